/* What only the formats ask of their fields: a search by key or by spelling, and their units. */
#include "model/field.h"

#include "base/spelling.h"

const psk_field *psk_field_after(psk_fields fields, const psk_field *previous, const char *name)
{
    size_t passed = previous ? (size_t)(previous - fields.rows) + 1 : 0;
    const psk_field *field =
        previous ? psk_field_named((psk_fields){ previous + 1, fields.count - passed }, name)
                 : NULL;

    return field ? field : psk_field_named(fields, name);
}

const psk_field *psk_field_at(psk_fields fields, const char *key)
{
    size_t size = strcspn(key, ".");

    if (size > 0 && strspn(key, PSK_DIGITS) == size && key[size])
        return psk_field_at(fields, key + size + 1);
    PSK_EACH_FIELD (field, fields)
        if (strncmp(field->name, key, size) == 0 && field->name[size] == '\0')
            return key[size] ? psk_field_at(field->members, key + size + 1) : field;
    return NULL;
}

const psk_field *psk_closest_field(psk_fields fields, const char *typed)
{
    psk_speller speller = { .typed = typed };
    const psk_field *closest = NULL;

    PSK_EACH_FIELD (field, fields)
        if (psk_spell(&speller, field->name))
            closest = field;
    return closest;
}

double psk_factor(const psk_field *field, psk_scale scale)
{
    double factor = field->scale != 0 ? field->scale : 1;

    if (field->flags & PSK_IN_PIXELS)
        factor /= scale.pixels_per_unit;
    if (field->flags & PSK_PER_CYCLE)
        factor *= scale.cycle_rate;
    if (field->flags & PSK_PER_CYCLE_SQUARED)
        factor *= scale.cycle_rate * scale.cycle_rate;
    return factor;
}
