#include "shared/slot.h"

#include "base/number.h"

psk_slot *psk_add_slot(psk_slotting *s, psk_slot *parent, psk_slot_form form, const char *name,
                       const psk_node *node)
{
    psk_slot *slot = PSK_NEW(s->arena, psk_slot);

    *slot = (psk_slot){ .form = form, .name = name, .node = node, .type = PSK_TYPE_NUMBER };
    if (parent)
        PSK_PUSH(s->arena, parent->children, slot);
    else
        s->root = slot;
    return slot;
}

psk_slot *psk_member_slot(psk_slotting *s, psk_slot *object, psk_slot_form form, const char *name)
{
    PSK_EACH (child, object->children)
        if (psk_equal((*child)->name, name))
            return *child;
    return psk_add_slot(s, object, form, name, psk_member(object->node, name));
}

psk_slot *psk_item_slot(psk_slotting *s, psk_slot *list, psk_slot_form form, const psk_node *node)
{
    PSK_EACH (child, list->children)
        if ((*child)->node == node)
            return *child;
    return psk_add_slot(s, list, form, "", node);
}

void psk_name_slot(const psk_slotting *s, psk_slot *slot, const char *key)
{
    if (!s->is_child)
        PSK_PUSH(s->arena, slot->keys, key);
}

psk_slot *psk_describe_slot(const psk_slotting *s, psk_slot *slot, const psk_field *row,
                            const char *key)
{
    slot->row = row;
    slot->param = row->param;
    slot->type = row->type;
    psk_name_slot(s, slot, key);
    return slot;
}

psk_slot *psk_fill_number(psk_slot *slot, double number)
{
    slot->has_value = true;
    slot->n[0] = number;
    return slot;
}

psk_slot *psk_fill_text(psk_slot *slot, const char *text)
{
    if (!psk_is_text_type(slot->type))
        slot->type = PSK_TYPE_TEXT;
    slot->has_value = true;
    slot->text = text;
    return slot;
}

psk_slot *psk_fill_value(psk_slot *slot, const psk_value *value)
{
    if (psk_is_text_type(slot->type))
        return psk_fill_text(slot, value->text);
    slot->has_value = true;
    memcpy(slot->n, value->n, sizeof slot->n);
    return slot;
}

const psk_value *psk_hold(psk_slotting *s, psk_param param)
{
    s->holds[param] = true;
    return s->effect->values[param];
}

bool psk_hold_row(psk_slotting *s, const psk_field *row, const char *key, psk_value *value)
{
    s->holds[row->param] = true;
    return psk_fetch(s->effect, row, key, s->scale, value);
}

/* How far a range about `middle` can reach before one of its ends makes no sense. */
static double room_about(psk_param param, double middle)
{
    if (param == PSK_OPACITY)
        return fmin(middle, 1 - middle);
    return param == PSK_LIFE || param == PSK_SIZE || param == PSK_SCALE ? middle : INFINITY;
}

void psk_hold_range(psk_slotting *s, psk_param param, double ends[2])
{
    double middle = psk_number(s->effect, param);
    double spread = psk_number(s->effect, psk_params[param].spread);
    double largest = fabs(middle) + fabs(spread);

    if (s->assigned == param && room_about(param, middle) >= 0)
        spread = copysign(fmin(fabs(spread), room_about(param, middle)), spread);
    s->holds[param] = s->holds[psk_params[param].spread] = true;
    ends[0] = psk_round_against(middle - spread, largest);
    ends[1] = psk_round_against(middle + spread, largest);
}

double psk_time_factor(const psk_slotting *s, const psk_curve *curve, bool over_life)
{
    double life = psk_number(s->effect, PSK_LIFE);

    if (curve->is_over_life == over_life || !(life > 0))
        return 1;
    return over_life ? 1 / life : life;
}
