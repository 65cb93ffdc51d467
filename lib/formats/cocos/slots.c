/* Where each value stands in a plist or a pex. */
#include "formats/cocos/cocos.h"

#include "formats/cocos/blend.h"
#include "shared/slot.h"

/* A file has no rate and no blend, but only what the engine works them out from. */
static const psk_effect *in_own_terms(psk_slotting *s)
{
    psk_effect *effect = psk_shallow_copy(s->arena, s->effect);
    const psk_value *given_rate = cocos_value_of(effect, COCOS_EMISSION_RATE);
    double rate = psk_number(effect, PSK_RATE);

    s->holds[PSK_RATE] = s->holds[PSK_BLEND] = true;
    if (s->assigned == PSK_BLEND)
        cocos_set_blend(effect, (psk_blend)psk_choice(effect, PSK_BLEND));
    if (s->assigned != PSK_RATE)
        return effect;
    if (given_rate)
        psk_set_extra(effect, &cocos_rows[COCOS_EMISSION_RATE], given_rate->name,
                      (psk_value){ .n = { rate } });

    double pool = rate * fmax(psk_number(effect, PSK_LIFE), 1.0 / COCOS_FRAME_RATE);

    /* A slow rate must not be rounded to none. */
    psk_set_number(effect, PSK_POOL, rate > 0 ? fmax(pool, 1) : 0);
    return effect;
}

static void describe(const psk_slotting *s, psk_slot *slot, cocos_key key)
{
    const psk_field *row = &cocos_rows[key.row];
    const char *element = cocos_pex_element(key.row);

    psk_describe_slot(s, slot, row, row->name);
    psk_name_slot(s, slot, cocos_plist_key(s->arena, key));
    psk_name_slot(s, slot, psk_concat(s->arena, element, ".", cocos_pex_attribute(key)));
    if (row->members.count > 0) {
        slot->type = PSK_TYPE_NUMBER;
        slot->part_of = row->type;
    }
}

static void list_row(psk_slotting *s, psk_slot *parent, cocos_row row, const cocos_units *units)
{
    const cocos_file *file = s->document->syntax;
    const psk_value *value = cocos_value_of(s->effect, row);

    s->holds[cocos_rows[row].param] = true;
    COCOS_EACH_PART (key, row) {
        const psk_node *node = file->slots[row][key.part].value;
        psk_slot *slot =
            units->is_pex
                ? psk_add_slot(s, parent, PSK_SLOT_VALUE, cocos_pex_attribute(key), node)
                : psk_add_slot(s, parent, PSK_SLOT_ENTRY, cocos_plist_key(s->arena, key), node);

        describe(s, slot, key);
        slot->is_required = units->is_pex && !cocos_is_text(row);
        if (value && cocos_is_text(row))
            psk_fill_text(slot, value->text);
        else if (value)
            psk_fill_number(slot, cocos_from_effect(units, key, value->n[key.part]));
    }
}

void cocos_list_slots(psk_slotting *s)
{
    const cocos_file *file = s->document->syntax;
    cocos_units units = { s->document->format == &psk_pex, cocos_is_radius_mode(file), s->scale };
    psk_slot *root = psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", file->top);

    s->effect = in_own_terms(s);
    COCOS_EACH_ELEMENT (first) {
        const psk_node *entry = file->slots[first]->entry;
        psk_slot *parent = root;

        if (!entry && !cocos_is_read_by(first, s->document->format->engines))
            continue;
        if (units.is_pex)
            parent = psk_add_slot(s, root, PSK_SLOT_GROUP, cocos_pex_element(first), entry);
        for (cocos_row row = first; row <= cocos_last_pex_row(first); row++)
            list_row(s, parent, row, &units);
    }
}
