#include "model/field.h"

#include "base/text.h"

const psk_field *psk_field_named(psk_fields fields, const char *name)
{
    PSK_EACH_FIELD (field, fields)
        if (*field->name == *name && psk_equal(field->name, name))
            return field;
    return NULL;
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

size_t psk_width_of(psk_type type)
{
    if (type == PSK_TYPE_COLOR || type == PSK_TYPE_COLOR_CURVE)
        return 4;
    return type == PSK_TYPE_VECTOR ? 3 : 1;
}
