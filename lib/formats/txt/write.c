/* From a stated effect to the txt syntax. */
#include "formats/txt/txt.h"

#include "base/number.h"

#include <math.h>

const char *txt_legal_path(psk_arena *arena, const char *path)
{
    const char *plain = psk_printable(arena, path + strspn(path, " "));
    size_t size = strlen(plain);
    psk_text out = { .arena = arena };

    while (size > 0 && plain[size - 1] == ' ')
        size--;
    for (const char *c = plain; c < plain + size; c++) {
        bool doubled = *c == '/' && c[1] == '/' && (c == plain || c[-1] == ' ' || c[2] == '/');

        if (!doubled)
            psk_put_char(&out, *c == ';' || *c == '=' ? '_' : *c);
    }
    return psk_string(&out);
}

static void put_numbers(psk_text *out, const double *numbers, size_t count, int digits)
{
    for (size_t i = 0; i < count; i++)
        psk_putf(out, "%s%s", i > 0 ? ", " : "", psk_digits(numbers[i], digits).text);
}

static void put_colour(psk_text *out, const double color[4])
{
    for (size_t i = 0; i < 4; i++)
        psk_putf(out, "%02x", psk_to_byte(color[i]));
}

static void put_graph(psk_text *out, const psk_field *field, const psk_value *value)
{
    const psk_curve *curve = value->curve;

    PSK_EACH (point, curve->points) {
        psk_put(out, point == curve->points.items ? "" : ",\n    ");
        if (field->type == PSK_TYPE_CURVE)
            put_numbers(out, point->value, 1, psk_digits_for(value));
        else
            put_colour(out, point->value);
        if (point != curve->points.items)
            psk_putf(out, ", %s",
                     psk_digits(point->seconds / TXT_MILLISECOND, psk_digits_for(value)).text);
    }
    if (curve->value_jitter != 0 || curve->time_jitter != 0) {
        psk_put(out, ",\n    rndRangeOT = ");
        put_numbers(out, (const double[]){ curve->value_jitter, curve->time_jitter }, 2,
                    PSK_DIGITS_WRITTEN);
    }
}

static void put_with_range(psk_text *out, const psk_effect *effect, const psk_field *field,
                           psk_value *value, psk_scale scale)
{
    psk_field row = txt_range_field(out->arena, field);
    size_t count = field->type == PSK_TYPE_VECTOR ? 2 : 1;
    psk_value range;

    if (isinf(value->n[0]))
        value->n[0] = 0;
    put_numbers(out, value->n, count, psk_digits_for(value));
    if (psk_fetch(effect, &row, row.name, scale, &range)) {
        psk_putf(out, " %s = ", txt_range_name(field));
        put_numbers(out, range.n, count, psk_digits_for(&range));
    }
}

static bool fetch(const psk_effect *effect, const psk_field *field, psk_scale scale,
                  psk_value *value)
{
    if (txt_is_attachment(field)) {
        value->text = effect->children.count > 0 ? effect->children.items[0].path : NULL;
        return value->text != NULL;
    }
    if (psk_fetch(effect, field, field->name, scale, value))
        return field->type != PSK_TYPE_PATH || *value->text;
    /* A range needs a value to stand behind. */
    *value = (psk_value){ .n = { psk_params[field->param].plain / psk_factor(field, scale) } };
    return field->spread && effect->values[field->spread];
}

void txt_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    PSK_EACH_FIELD (field, psk_txt.fields) {
        psk_value value;

        if (!fetch(stated, field, scale, &value))
            continue;
        psk_putf(out, "%s = ", field->name);
        if (field->type == PSK_TYPE_PATH && value.text)
            psk_put(out, txt_legal_path(out->arena, value.text));
        else if (txt_is_graph(field) && value.curve)
            put_graph(out, field, &value);
        else if (field->type == PSK_TYPE_COLOR)
            put_colour(out, value.n);
        else if (txt_range_name(field))
            put_with_range(out, stated, field, &value, scale);
        else
            psk_put(out, psk_show_value(out->arena, &value, 1));
        psk_put(out, ";\n");
    }
}
