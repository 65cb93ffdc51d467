/* The lengths in behaviours that are carried whole, and so are in no parameter. */
#include "formats/pixi/pixi.h"

#include "shared/slot.h"

static void scale_members(psk_slotting *s, psk_slot *object, psk_fields fields,
                          bool keys_are_lengths);

/* `slot` has a node, of any kind. */
static void scale_value(psk_slotting *s, psk_slot *slot, psk_fields members, bool is_length)
{
    if (pixi_is(slot->node, PSK_NODE_ARRAY)) {
        slot->form = PSK_SLOT_LIST;
        PSK_EACH_CHILD (item, slot->node)
            scale_value(s, psk_add_slot(s, slot, PSK_SLOT_VALUE, "", item), members, is_length);
    } else if (pixi_is(slot->node, PSK_NODE_OBJECT)) {
        slot->form = PSK_SLOT_GROUP;
        scale_members(s, slot, members, is_length);
    } else if (is_length && !isnan(pixi_number(slot->node))) {
        psk_fill_number(slot, pixi_number(slot->node) * s->length_factor);
    }
}

static void scale_members(psk_slotting *s, psk_slot *object, psk_fields fields,
                          bool keys_are_lengths)
{
    PSK_EACH_FIELD (row, fields) {
        bool is_length = (row->unit && psk_starts_with(row->unit, "pixels")) ||
                         (keys_are_lengths && psk_is_one_of(row->name, "list value start end"));

        if (pixi_field(fields, object->node, row->name) == row &&
            psk_member(object->node, row->name))
            scale_value(s, psk_member_slot(s, object, PSK_SLOT_VALUE, row->name), row->members,
                        is_length);
    }
}

/* Only movements and shapes add to those that the parameters hold. Any other is overruled. */
static void scale_behavior(psk_slotting *s, psk_slot *behaviors, const psk_node *item)
{
    psk_fields fields = psk_field_named(psk_pixi.fields, "behaviors")->members;
    const char *type = pixi_text(item, "type");
    const psk_node *config = psk_member(item, "config");
    const psk_field *row = pixi_field(fields, item, "config");
    pixi_role role = pixi_role_of(type);

    if (!*type)
        return;
    if (!row)
        PSK_PUSH(s->arena, s->unscaled, psk_concat(s->arena, "behaviour ", type, ""));
    else if (psk_equal(type, "spawnShape") && !pixi_field(row->members, config, "data"))
        PSK_PUSH(s->arena, s->unscaled,
                 psk_concat(s->arena, "shape ", pixi_text(config, "type"), ""));
    else if (role == PIXI_MOVE || role == PIXI_SPAWN)
        scale_members(s, psk_add_slot(s, behaviors, PSK_SLOT_GROUP, "", item), fields, false);
}

void pixi_scale_carried(psk_slotting *s, psk_slot *behaviors)
{
    PSK_EACH (extra, s->effect->extras)
        if (psk_starts_with(extra->key, PIXI_CARRIED) && extra->value->type == PSK_TYPE_JSON)
            scale_behavior(s, behaviors, extra->value->node);
}
