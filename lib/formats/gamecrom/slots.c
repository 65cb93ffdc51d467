/* Where each value stands in one system of a GameCrom file. */
#include "formats/gamecrom/gamecrom.h"

#include "shared/slot.h"

static psk_slot *add_key(psk_slotting *s, psk_slot *object, const psk_field *field)
{
    psk_slot *slot = psk_member_slot(s, object, PSK_SLOT_VALUE, field->name);

    if (*object->name)
        psk_name_slot(s, slot, psk_concat(s->arena, object->name, ".", field->name));
    slot->hex_prefix = "#";
    return psk_describe_slot(s, slot, field, field->name);
}

/* x and y, or a least and a greatest value. */
static void list_pair(psk_slotting *s, psk_slot *object, const psk_field *first)
{
    double numbers[2] = { psk_part(s->effect, first->param, 0),
                          -psk_part(s->effect, first->param, 1) };
    bool has_value = psk_hold(s, first->param) || !first->fallback;

    if (first->fallback)
        psk_hold_range(s, first->param, numbers);
    for (size_t i = 0; i < 2; i++) {
        psk_slot *slot = add_key(s, object, first + i);

        /* One end of a range is neither its middle nor its spread. */
        if (first->fallback)
            slot->param = PSK_NO_PARAM;
        if (has_value)
            psk_fill_number(slot, numbers[i] / psk_factor(first, s->scale));
    }
}

static void list_object(psk_slotting *s, psk_slot *object, psk_fields fields)
{
    for (const psk_field *field = fields.rows; field < fields.rows + fields.count;
         field += 1 + gamecrom_starts_pair(field)) {
        psk_value value;

        if (gamecrom_starts_pair(field)) {
            list_pair(s, object, field);
        } else if (field->type == PSK_TYPE_GROUP) {
            list_object(s, psk_member_slot(s, object, PSK_SLOT_GROUP, field->name), field->members);
        } else {
            psk_slot *slot = add_key(s, object, field);

            if (psk_hold_row(s, field, field->name, &value))
                psk_fill_value(slot, &value);
        }
    }
}

void gamecrom_list_slots(psk_slotting *s)
{
    const gamecrom_systems *systems = s->document->syntax;
    const psk_node *system = systems->items[s->index];

    list_object(s, psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", system),
                gamecrom_data_of(system) == system ? gamecrom_data_fields : psk_gamecrom.fields);
}
