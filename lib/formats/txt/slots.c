/* Where each value stands in a txt file. */
#include "formats/txt/txt.h"

#include "shared/slot.h"

#include <strings.h>

static const psk_node *last_statement(const psk_node *root, const psk_field *field)
{
    const psk_node *last = NULL;

    PSK_EACH_CHILD (node, root)
        if (node->kind == PSK_NODE_ELEMENT && strcasecmp(node->name, field->name) == 0)
            last = node;
    return last;
}

static const psk_node *as_value(const psk_node *node)
{
    return node && node->kind == PSK_NODE_STRING ? node : NULL;
}

static const psk_node *next_value(const psk_node *node)
{
    return node ? as_value(node->next) : NULL;
}

/* `value` may be NULL. */
static void list_values(psk_slotting *s, psk_slot *list, const psk_field *row, const char *key,
                        const psk_value *value)
{
    bool is_vector = row->type == PSK_TYPE_VECTOR;
    const psk_node *node = list->node ? as_value(list->node->first) : NULL;

    for (size_t i = 0; i < (is_vector ? 2 : 1); i++, node = next_value(node)) {
        psk_slot *slot =
            psk_describe_slot(s, psk_add_slot(s, list, PSK_SLOT_VALUE, "", node), row, key);

        slot->is_required = true;
        slot->channels = psk_width_of(PSK_TYPE_COLOR);
        if (is_vector) {
            psk_name_slot(s, slot, psk_concat(s->arena, key, i == 0 ? ".x" : ".y", ""));
            slot->type = PSK_TYPE_NUMBER;
            slot->part_of = PSK_TYPE_VECTOR;
        }
        if (value && is_vector)
            psk_fill_number(slot, value->n[i]);
        else if (value)
            psk_fill_value(slot, value);
    }
}

/* A graph is a first value, and then pairs of a value and a time. */
static void list_graph(psk_slotting *s, psk_slot *statement, const psk_field *field,
                       const psk_curve *curve)
{
    const psk_node *node = statement->node ? as_value(statement->node->first) : NULL;
    double milliseconds = psk_time_factor(s, curve, false) / TXT_MILLISECOND;
    size_t count = 0;

    for (const psk_node *value = node; value; value = next_value(value))
        count++;
    statement->is_rewritten = count != 2 * curve->points.count - 1;
    PSK_EACH (point, curve->points) {
        psk_slot *slot = psk_add_slot(s, statement, PSK_SLOT_VALUE, "", node);

        psk_describe_slot(s, slot, field, field->name);
        slot->type = field->type == PSK_TYPE_CURVE ? PSK_TYPE_NUMBER : PSK_TYPE_COLOR;
        slot->channels = psk_width_of(PSK_TYPE_COLOR);
        slot->has_value = true;
        memcpy(slot->n, point->value, sizeof slot->n);
        node = next_value(node);
        if (point == curve->points.items)
            continue;
        psk_fill_number(psk_add_slot(s, statement, PSK_SLOT_VALUE, "", node),
                        point->seconds * milliseconds);
        node = next_value(node);
    }
}

static psk_slot *add_range(psk_slotting *s, psk_slot *statement, const psk_field *field)
{
    return psk_add_slot(s, statement, PSK_SLOT_GROUP, txt_range_name(field),
                        statement->node ? txt_range_of(statement->node) : NULL);
}

static void list_jitter(psk_slotting *s, psk_slot *statement, const psk_field *field,
                        const psk_curve *curve)
{
    static const psk_field row = { "", PSK_TYPE_VECTOR };
    psk_value jitter = { .n = { curve->value_jitter, curve->time_jitter } };
    psk_slot *range = add_range(s, statement, field);

    list_values(s, range, &row, psk_concat(s->arena, field->name, ".", range->name),
                range->node ? &jitter : NULL);
}

static void list_range(psk_slotting *s, psk_slot *statement, const psk_field *field)
{
    psk_field built = txt_range_field(s->arena, field);
    const psk_field *row = psk_copy(s->arena, &built, sizeof built);
    psk_slot *range = add_range(s, statement, field);
    psk_value value;

    list_values(s, range, row, psk_concat(s->arena, field->name, ".", range->name),
                psk_hold_row(s, row, row->name, &value) ? &value : NULL);
    PSK_EACH (slot, range->children)
        psk_name_slot(s, *slot, row->name);
}

static void list_statement(psk_slotting *s, const psk_field *field)
{
    psk_slot *statement = psk_add_slot(s, s->root, PSK_SLOT_GROUP, field->name,
                                       last_statement(s->document->root, field));
    psk_value value;
    bool has_value = psk_hold_row(s, field, field->name, &value);

    if (txt_is_graph(field)) {
        if (has_value)
            list_graph(s, statement, field, value.curve);
        if (has_value && txt_range_name(field))
            list_jitter(s, statement, field, value.curve);
        return;
    }
    /* A range needs a value to stand behind. */
    if (!has_value && field->spread && !field->fallback) {
        value = (psk_value){ .n = { psk_params[field->param].plain } };
        has_value = true;
    }
    if (has_value && field->param == PSK_DURATION && isinf(value.n[0]))
        value.n[0] = 0;
    list_values(s, statement, field, field->name, has_value ? &value : NULL);
    if (txt_range_name(field))
        list_range(s, statement, field);
}

void txt_list_slots(psk_slotting *s)
{
    psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", s->document->root);
    PSK_EACH_FIELD (field, psk_txt.fields)
        list_statement(s, field);
}
