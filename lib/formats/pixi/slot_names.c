/* The format's own names for its slots: the keys from the top, or from a behaviour's type, joined
 * by dots. Items of an array are numbered from 0. */
#include "formats/pixi/pixi.h"

#include "shared/slot.h"

/* `whole` is the key that the values in a list or a pair share, or NULL. */
static void name_members(psk_slotting *s, psk_slot *object, psk_fields fields, const char *key,
                         const char *whole);

static const char *key_below(const psk_slotting *s, const char *key, const char *name)
{
    return key ? psk_concat(s->arena, key, ".", name) : name;
}

static void name_value(psk_slotting *s, psk_slot *slot, const psk_field *row, const char *key,
                       const char *whole)
{
    psk_describe_slot(s, slot, row, key);
    slot->channels = 3;
    if (psk_is_one_of(row->name, "x y"))
        slot->part_of = PSK_TYPE_VECTOR;
    if (whole && psk_is_one_of(row->name, "x y min max start end value") &&
        (slot->node || slot->has_value))
        psk_name_slot(s, slot, whole);
}

static void name_items(psk_slotting *s, psk_slot *list, const psk_field *row, const char *key,
                       const char *whole)
{
    size_t index = 0;

    PSK_EACH_CHILD (node, list->node) {
        if (index == PSK_MAX_GRAPH_POINTS)
            return;

        const char *own = psk_sprintf(s->arena, "%s.%zu", key, index++);

        if (node->kind == PSK_NODE_OBJECT)
            name_members(s, psk_item_slot(s, list, PSK_SLOT_GROUP, node), row->members, own, whole);
        else if (node->kind == PSK_NODE_STRING)
            name_value(s, psk_item_slot(s, list, PSK_SLOT_VALUE, node), row, own, NULL);
    }
}

static void name_behaviors(psk_slotting *s, psk_slot *list, psk_fields fields)
{
    PSK_EACH_CHILD (node, list->node) {
        const psk_field *config = pixi_field(fields, node, "config");
        const char *type = pixi_text(node, "type");

        if (config)
            name_members(s,
                         psk_member_slot(s, psk_item_slot(s, list, PSK_SLOT_GROUP, node),
                                         PSK_SLOT_GROUP, "config"),
                         config->members, type, type);
    }
}

static void name_members(psk_slotting *s, psk_slot *object, psk_fields fields, const char *key,
                         const char *whole)
{
    psk_engine engine = psk_member(s->root->node, "behaviors") ? PSK_PIXI_5 : PSK_PIXI_4;

    PSK_EACH_FIELD (row, fields) {
        const char *own = key_below(s, key, row->name);
        bool is_list = row->flags & PSK_REPEATS;

        if (pixi_field(fields, object->node, row->name) != row ||
            (row->engines && row->engines != PSK_BIT(engine)) ||
            (is_list && !pixi_is(psk_member(object->node, row->name), PSK_NODE_ARRAY)))
            continue;
        if (is_list && row->engines == PSK_BIT(PSK_PIXI_5))
            name_behaviors(s, psk_member_slot(s, object, PSK_SLOT_LIST, row->name), row->members);
        else if (is_list)
            name_items(s, psk_member_slot(s, object, PSK_SLOT_LIST, row->name), row, own, whole);
        else if (row->members.count > 0)
            name_members(s, psk_member_slot(s, object, PSK_SLOT_GROUP, row->name), row->members,
                         own, own);
        else
            name_value(s, psk_member_slot(s, object, PSK_SLOT_VALUE, row->name), row, own, whole);
    }
}

void pixi_name_slots(psk_slotting *s)
{
    name_members(s, s->root, psk_pixi.fields, NULL, NULL);
}
