#include "project/edit_overrides.h"

#include "project/examine.h"
#include "project/survey.h"

typedef struct {
    psk_editor *editor;
    const psk_map *edited;
    psk_override_judge *judge;
    void *context;
    psk_worker *worker;
    psk_map told;
} search;

/* The real path of an edited file, or NULL. */
static const char *edited_path(const search *s, const char *path)
{
    const char *real_path = psk_real_path(s->worker->scratch, &s->editor->project->fs, path);

    return psk_map_get(s->edited, real_path) ? real_path : NULL;
}

static bool may_override(const search *s, const psk_input *input)
{
    if (!input->outcome)
        return false;
    PSK_EACH (reached, input->outcome->reached)
        if ((reached->use.is_overridden || reached->is_child) && edited_path(s, reached->path))
            return true;
    return false;
}

static void tell_value(search *s, psk_overridden override)
{
    psk_editor *e = s->editor;
    const psk_value *value = override.value;

    if (!value || value->origin != PSK_FROM_OVERRIDE || !value->node)
        return;

    psk_override_fate fate = s->judge(s->context, &override);

    if (fate == PSK_OVERRIDE_UNAFFECTED)
        return;

    const char *note = psk_sprintf(
        e->arena,
        fate == PSK_OVERRIDE_WINS
            ? "%s:%zu: note: this overrides %s, so the new value in %s does not apply here"
            : "%s:%zu: note: this overrides %s in %s, so it is scaled too",
        psk_edit_shown(e, value->node->document->path), psk_line_of(value->node), override.name,
        psk_edit_shown(e, override.effect->document->path));

    if (psk_map_add(e->arena, &s->told, note))
        psk_tell(e->run, PSK_OK, "%s", note);
}

static void tell_effect(search *s, const psk_effect *effect)
{
    const char *path = edited_path(s, effect->document->path);

    if (path) {
        PSK_EACH_PARAM (param)
            tell_value(s, (psk_overridden){ effect, path, param, psk_params[param].name,
                                            effect->values[param] });
        PSK_EACH (extra, effect->extras)
            tell_value(s, (psk_overridden){ effect, path, PSK_NO_PARAM, extra->key, extra->value });
    }
    PSK_EACH (child, effect->children)
        if (child->path && child->merged)
            tell_effect(s, child->merged);
}

void psk_tell_overrides(psk_editor *e, const psk_map *edited, psk_override_judge *judge,
                        void *context)
{
    search s = { .editor = e,
                 .edited = edited,
                 .judge = judge,
                 .context = context,
                 .worker = &e->team.workers[0] };

    PSK_EACH (input, e->inputs) {
        psk_arena_reset(s.worker->scratch);
        if (!may_override(&s, *input))
            continue;

        psk_examined whole = psk_examine(e->project, *input, s.worker);

        PSK_EACH (part, whole.parts)
            PSK_EACH (effect, part->effects)
                tell_effect(&s, *effect);
    }
}
