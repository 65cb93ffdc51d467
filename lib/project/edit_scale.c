/* Plans `scale`: the effects, and then what the units among the paths override in them. */
#include "project/edit.h"

#include "base/number.h"
#include "convert/scaling.h"
#include "project/edit_effects.h"
#include "project/edit_overrides.h"
#include "project/parts.h"
#include "project/survey.h"

typedef struct {
    psk_editor *editor;
    psk_map effects, units; /* the real paths of those that are scaled */
    psk_strings played;     /* and of the effects that those play */
    psk_strings flying;     /* and of those that have a flight speed */
} plan;

static const char *real_path_of(const plan *p, const char *path)
{
    psk_editor *e = p->editor;

    return psk_real_path(e->arena, &e->project->fs, psk_strdup(e->arena, path));
}

static void list_children(plan *p, const psk_effect *effect)
{
    PSK_EACH (child, effect->children) {
        if (child->path && child->merged)
            PSK_PUSH(p->editor->arena, p->played, real_path_of(p, child->merged->document->path));
        if (child->merged)
            list_children(p, child->merged);
    }
}

static void scale_file(void *context, psk_draft *d, const char *real_path)
{
    plan *p = context;

    if (psk_acts(d->effects.items[0], PSK_FLIGHT_SPEED))
        PSK_PUSH(p->editor->arena, p->flying, real_path);
    list_children(p, d->effects.items[0]);
    psk_scale_draft(d, p->editor->factor);
}

static void scale_overrides(plan *p, const psk_input *unit)
{
    psk_editor *e = p->editor;
    psk_input_task t;
    bool is_broken;
    const psk_document *document = psk_open_to_patch(e, unit, &t, &is_broken);

    if (!document || is_broken)
        return;

    psk_references references = psk_list_references(&t, document->content, document->format);
    psk_references scaled = { 0 };

    PSK_EACH (reference, references)
        if (reference->use.is_overridden &&
            psk_map_get(&p->effects, real_path_of(p, reference->file)))
            PSK_PUSH(t.checker.arena, scaled, *reference);
    if (scaled.count == 0)
        return;
    psk_map_add(e->arena, &p->units, real_path_of(p, unit->path));
    psk_edit_text(e, unit->path, document->content,
                  psk_scale_overrides(&t.checker, scaled, e->factor));
}

static void scale_unit(plan *p, const psk_input *unit)
{
    bool overrides = false;

    PSK_EACH (reached, unit->outcome->reached) {
        overrides = overrides || reached->use.is_overridden;
        if (reached->referrer)
            PSK_PUSH(p->editor->arena, p->played, real_path_of(p, reached->path));
    }
    if (overrides && !psk_map_get(&p->units, real_path_of(p, unit->path)))
        scale_overrides(p, unit);
}

static void tell_unscaled_effects(const plan *p)
{
    psk_editor *e = p->editor;
    psk_map told = { 0 };

    PSK_EACH (path, p->played)
        if (!psk_map_get(&p->effects, *path) && psk_map_add(e->arena, &told, *path))
            psk_tell(e->run, PSK_OK,
                     "note: %s is not scaled, though a scaled effect or unit plays it; name it too "
                     "to scale it",
                     psk_edit_shown(e, *path));
}

/* The game decides how far a projectile flies, and that distance is not scaled. */
static void tell_flight_times(const plan *p)
{
    psk_editor *e = p->editor;

    if (p->flying.count == 0 || e->factor == 1)
        return;
    psk_tell(e->run, PSK_OK,
             "note: flight_speed is scaled in %s%s, so over the same distance a projectile arrives "
             "%s; to put the speed back, give psedit set 'flight_speed/=%s' the same paths",
             psk_edit_shown(e, p->flying.items[0]), psk_likewise(e->arena, p->flying.count),
             e->factor < 1 ? "later" : "sooner", psk_digits(e->factor, PSK_DIGITS_WRITTEN).text);
}

static psk_override_fate judge_override(void *context, const psk_overridden *override)
{
    const plan *p = context;
    const psk_effect *scaled =
        psk_scaled(override->effect->arena, override->effect, p->editor->factor);
    const psk_value *value =
        override->param ? scaled->values[override->param] : psk_extra_of(scaled, override->name);
    const char *holder = real_path_of(p, override->value->node->document->path);

    if (value == override->value)
        return PSK_OVERRIDE_UNAFFECTED;
    return psk_map_get(&p->units, holder) || psk_map_get(&p->effects, holder) ? PSK_OVERRIDE_SCALED
                                                                              : PSK_OVERRIDE_WINS;
}

void psk_plan_scale(psk_editor *e)
{
    plan p = { .editor = e };

    p.effects = psk_edit_effects(e, scale_file, &p);
    if (e->run->worst != PSK_OK)
        return;
    PSK_EACH (input, e->inputs)
        if ((*input)->in_scope && psk_is_referrer(*input))
            scale_unit(&p, *input);
    tell_unscaled_effects(&p);
    tell_flight_times(&p);
    psk_tell_overrides(e, &p.effects, judge_override, &p);
}
