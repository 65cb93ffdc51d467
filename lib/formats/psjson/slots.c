/* Where each value stands in a psjson file. */
#include "formats/psjson/psjson.h"

#include "shared/psjson_version.h"
#include "shared/slot.h"

static void list_body(psk_slotting *s, psk_slot *body);

/* One number, or an array of them. */
static void list_numbers(psk_slotting *s, psk_slot *slot, const double *numbers, size_t width)
{
    const psk_node *node = slot->node ? slot->node->first : NULL;

    if (width == 1) {
        psk_fill_number(slot, numbers[0]);
        return;
    }
    slot->form = PSK_SLOT_LIST;
    for (size_t i = 0; i < width; i++, node = node ? node->next : NULL)
        psk_fill_number(psk_add_slot(s, slot, PSK_SLOT_VALUE, "", node), numbers[i])->is_required =
            true;
}

/* A step is a value and the time taken to reach it. */
static void list_steps(psk_slotting *s, psk_slot *steps, const psk_curve *curve, size_t width)
{
    const psk_node *node = steps->node ? steps->node->first : NULL;

    steps->is_rewritten = !steps->node || psk_child_count(steps->node) != curve->points.count - 1;
    for (size_t i = 1; i < curve->points.count; i++, node = node ? node->next : NULL) {
        psk_slot *step = psk_add_slot(s, steps, PSK_SLOT_LIST, "", node);

        list_numbers(s, psk_add_slot(s, step, PSK_SLOT_VALUE, "", node ? node->first : NULL),
                     curve->points.items[i].value, width);
        psk_fill_number(psk_add_slot(s, step, PSK_SLOT_VALUE, "", node ? node->last : NULL),
                        curve->points.items[i].seconds);
    }
}

static void list_curve(psk_slotting *s, psk_slot *slot, const psk_value *value)
{
    const psk_curve *curve = value->curve;
    size_t width = psk_width_of(value->type);

    slot->form = PSK_SLOT_GROUP;
    list_numbers(s, psk_member_slot(s, slot, PSK_SLOT_VALUE, "start"), curve->points.items->value,
                 width);
    list_steps(s, psk_member_slot(s, slot, PSK_SLOT_LIST, "steps"), curve, width);
    if (curve->is_over_life || psk_member(slot->node, "over"))
        psk_fill_text(psk_member_slot(s, slot, PSK_SLOT_VALUE, "over"),
                      curve->is_over_life ? "life" : "seconds");
}

static void list_lines(psk_slotting *s, psk_slot *slot, const psk_polylines *lines)
{
    const psk_polyline *line = lines->items;

    slot->form = PSK_SLOT_LIST;
    PSK_EACH_CHILD (points, slot->node) {
        const psk_vector *point = (line++)->items;

        PSK_EACH_CHILD (node, points)
            list_numbers(s, psk_add_slot(s, slot, PSK_SLOT_VALUE, "", node), (point++)->n, 2);
    }
}

/* `value` may be NULL. */
static void list_value(psk_slotting *s, psk_slot *slot, const psk_value *value)
{
    bool is_array = slot->type == PSK_TYPE_VECTOR || slot->type == PSK_TYPE_COLOR;

    if (is_array) {
        list_numbers(s, slot, value ? value->n : (const double[4]){ 0 }, psk_width_of(slot->type));
        PSK_EACH (part, slot->children) {
            (*part)->has_value = value != NULL;
            (*part)->part_of = slot->type;
            (*part)->keys = slot->keys;
            (*part)->param = slot->param;
        }
    } else if (value && value->curve) {
        list_curve(s, slot, value);
    } else if (value && value->lines && slot->node) {
        list_lines(s, slot, value->lines);
    } else if (value && !value->flipbooks) {
        psk_fill_value(slot, value);
    }
}

static void list_parameter(psk_slotting *s, psk_slot *body, psk_param param)
{
    const psk_field *row = &psk_params[param];
    psk_slot *group = psk_member_slot(s, body, PSK_SLOT_GROUP, psk_group_of(param)->name);
    psk_slot *slot = psk_member_slot(s, group, PSK_SLOT_VALUE, row->name);

    psk_describe_slot(s, slot, row, psk_concat(s->arena, group->name, ".", row->name));
    slot->param = param;
    list_value(s, slot, psk_hold(s, param));
}

/* An older file has some parameters among its extras, in their format's units. Sets `is_extra` for
 * each of those. */
static void list_extras(psk_slotting *s, psk_slot *body, bool *is_extra)
{
    const psk_format *dialect = s->effect->dialect;
    bool has_former_name = dialect->former_name && psk_member(body->node, dialect->former_name);
    psk_slot *extras = psk_member_slot(s, body, PSK_SLOT_GROUP,
                                       has_former_name ? dialect->former_name : dialect->name);

    if (!extras->node)
        return;
    PSK_EACH_CHILD (node, extras->node) {
        const psk_field *row = psk_field_with_key(dialect, node->name);
        psk_value value;

        if (!row || !psk_hold_row(s, row, node->name, &value) || value.node != node ||
            row->type == PSK_TYPE_GROUP)
            continue;
        is_extra[row->param] = true;
        list_value(s,
                   psk_describe_slot(s, psk_add_slot(s, extras, PSK_SLOT_VALUE, node->name, node),
                                     row, node->name),
                   &value);
    }
}

static void list_child(const psk_slotting *s, const psk_node *child, const psk_effect *overrides)
{
    psk_slotting inner = {
        .arena = s->arena, .scale = s->scale, .effect = overrides, .is_child = true, .root = s->root
    };

    if (overrides)
        list_body(&inner, psk_add_slot(&inner, s->root, PSK_SLOT_GROUP, "",
                                       psk_member(child, "overrides")));
}

static void list_body(psk_slotting *s, psk_slot *body)
{
    bool is_extra[PSK_PARAM_COUNT] = { false };

    if (s->effect->dialect)
        list_extras(s, body, is_extra);
    PSK_EACH_PARAM (param)
        if (!is_extra[param])
            list_parameter(s, body, param);
    PSK_EACH (child, s->effect->children)
        list_child(s, child->reference->node, child->overrides);
    if (s->effect->arrival_node)
        list_child(s, s->effect->arrival_node, s->effect->on_arrival);
}

void psjson_list_slots(psk_slotting *s)
{
    psk_slot *root = psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", s->document->root);
    psk_slot *version = psk_member_slot(s, root, PSK_SLOT_VALUE, "psjson");

    psk_fill_number(version, fmax(version->node->number, psjson_version_for(s->effect)));
    list_body(s, root);
}
