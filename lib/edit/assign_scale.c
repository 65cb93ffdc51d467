/* Multiplies every length in a file, by the rules that a conversion scales by. */
#include "edit/draft.h"

#include "convert/load.h"
#include "convert/scaling.h"

/* A length that the file leaves to a default has to be written once it is scaled. */
static psk_effect *with_defaults(psk_arena *arena, const psk_effect *stated,
                                 const psk_effect *played)
{
    psk_effect *effect = psk_shallow_copy(arena, stated);

    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];

        if (!stated->values[param] && value &&
            (value->origin != PSK_FROM_ENGINE || (param == PSK_SIZE && !value->from[0])))
            effect->values[param] = value;
    }
    return effect;
}

static bool is_formula(const psk_format *dialect, const psk_extra *extra)
{
    const psk_field *row = psk_extra_field(dialect, extra->key);

    return row && row->type == PSK_TYPE_TEXT && !extra->value->idle &&
           (dialect->plain_code || (row->flags & PSK_ALWAYS_MATTERS));
}

static void note_unscaled(psk_draft *d, const psk_effect *stated)
{
    if (psk_path(stated, PSK_MODEL))
        psk_note_of_draft(d, "its model %s keeps its size", psk_path(stated, PSK_MODEL));
    PSK_EACH (extra, stated->extras)
        if (is_formula(stated->dialect, extra))
            psk_note_of_draft(d, "its %s is a formula, which is not scaled", extra->key);
}

static void scale_effect(psk_revision *r, double factor)
{
    const psk_effect *stated = psk_revised_effect(r);
    const psk_effect *before = with_defaults(r->arena, stated, psk_play_in_draft(r->draft, stated));
    psk_effect *after = psk_scaled(r->arena, before, factor);
    psk_slotting slots = psk_list_slots(r, (psk_slotting){ .effect = stated });

    if (!slots.holds[PSK_SIZE])
        psk_enlarge(after, factor);
    slots = psk_patch_effect(r, before, (psk_slotting){ .effect = after, .length_factor = factor });
    PSK_EACH (name, slots.unscaled)
        psk_note_of_draft(r->draft, "its %s is unknown to pskit, so it is not scaled", *name);
    note_unscaled(r->draft, stated);
}

void psk_scale_draft(psk_draft *d, double factor)
{
    psk_revision r = psk_start_revision(d);

    for (; factor != 1 && r.index < d->effects.count; r.index++)
        scale_effect(&r, factor);
    psk_finish_revision(&r);
}

psk_content psk_scale_overrides(psk_checker *c, psk_references references, double factor)
{
    psk_document *unit = references.items->use.overrides->document;
    psk_draft d = { .checker = c, .use.document = unit };
    psk_revision r = psk_start_revision(&d);

    c->out.muted = true;
    PSK_EACH (reference, references) {
        psk_use use = reference->use;
        int error;

        use.document = psk_open_child(c, reference->file, unit->format, &error);
        if (!use.document)
            continue;

        psk_effects effects = psk_load_effects(c, &use);

        PSK_EACH (effect, effects)
            psk_patch_effect(&r, *effect,
                             (psk_slotting){ .effect = psk_scaled(r.arena, *effect, factor),
                                             .overrides = use.overrides });
    }

    psk_content text = psk_patched(r.arena, &r.patches);

    return text.bytes ? text : unit->content;
}
