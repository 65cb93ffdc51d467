#include "model/field.h"

#include "base/spelling.h"
#include "base/text.h"

const psk_field *psk_field_named(psk_fields fields, const char *name)
{
    PSK_EACH_FIELD (field, fields)
        if (*field->name == *name && psk_equal(field->name, name))
            return field;
    return NULL;
}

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

psk_param psk_param_named(const char *name)
{
    PSK_EACH_PARAM (param)
        if (psk_equal(psk_params[param].name, name))
            return param;
    return PSK_NO_PARAM;
}

psk_fields psk_params_in(psk_arena *arena, const psk_field *group)
{
    PSK_LIST(psk_field) rows = { 0 };

    PSK_EACH_PARAM (param) {
        psk_field row = psk_params[param];

        row.param = param;
        if (psk_group_of(param) == group)
            PSK_PUSH(arena, rows, row);
    }
    return (psk_fields){ .rows = rows.items, .count = rows.count };
}

/* nan passes, as it does in the engines. */
bool psk_in_range(const psk_field *field, double value)
{
    return !((field->flags & PSK_HAS_MIN) && value < field->min) &&
           !((field->flags & PSK_HAS_MAX) && value > field->max);
}

const char *psk_describe_range(psk_arena *arena, const psk_field *field)
{
    if (field->flags & PSK_HAS_MAX)
        return psk_sprintf(arena, "from %g to %g", field->min, field->max);
    return field->flags & PSK_HAS_MIN ? psk_sprintf(arena, "%g or more", field->min) : NULL;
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

size_t psk_width_of(psk_type type)
{
    if (type == PSK_TYPE_COLOR || type == PSK_TYPE_COLOR_CURVE)
        return 4;
    return type == PSK_TYPE_VECTOR ? 3 : 1;
}
