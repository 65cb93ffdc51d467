#include "project/edit_overrides.h"

#include "project/examine.h"
#include "project/survey.h"

typedef struct {
    psk_editor *editor;
    const psk_map *edited;
    psk_worker *worker;
    psk_map told;
} search;

/* NULL if the file is not edited. */
static const psk_map *edited_values(const search *s, const char *path)
{
    return psk_map_get(s->edited,
                       psk_real_path(s->worker->scratch, &s->editor->project->fs, path));
}

static bool may_override(const search *s, const psk_input *input)
{
    if (!input->outcome)
        return false;
    PSK_EACH (reached, input->outcome->reached)
        if ((reached->use.is_overridden || reached->is_child) && edited_values(s, reached->path))
            return true;
    return false;
}

static void tell_value(search *s, const psk_effect *effect, const psk_map *edited, const char *name,
                       const psk_value *value)
{
    psk_editor *e = s->editor;

    if (!value || value->origin != PSK_FROM_OVERRIDE || !value->node || !psk_map_get(edited, name))
        return;

    const char *note = psk_sprintf(
        e->arena, "%s:%zu: note: this overrides %s, so the new value in %s does not apply here",
        psk_edit_shown(e, value->node->document->path), psk_line_of(value->node), name,
        psk_edit_shown(e, effect->document->path));

    if (psk_map_add(e->arena, &s->told, note))
        psk_tell(e->run, PSK_OK, "%s", note);
}

static void tell_effect(search *s, const psk_effect *effect)
{
    const psk_map *edited = edited_values(s, effect->document->path);

    if (edited) {
        PSK_EACH_PARAM (param)
            tell_value(s, effect, edited, psk_params[param].name, effect->values[param]);
        PSK_EACH (extra, effect->extras)
            tell_value(s, effect, edited, extra->key, extra->value);
    }
    PSK_EACH (child, effect->children)
        if (child->path && child->merged)
            tell_effect(s, child->merged);
}

void psk_tell_overrides(psk_editor *e, const psk_map *edited)
{
    search s = { .editor = e, .edited = edited, .worker = &e->team.workers[0] };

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
