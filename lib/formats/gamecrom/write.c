/* From a stated effect to GameCrom JSON. */
#include "formats/gamecrom/gamecrom.h"

#include "core/json_writer.h"
#include "core/number.h"

#include <math.h>

static const char *css_of(psk_arena *arena, const double color[4])
{
    unsigned red = psk_to_byte(color[0]);
    unsigned green = psk_to_byte(color[1]);
    unsigned blue = psk_to_byte(color[2]);
    unsigned alpha = psk_to_byte(color[3]);

    if (fabs(color[3] * 255 - alpha) > 1e-9)
        return psk_sprintf(arena, "rgba(%u, %u, %u, %s)", red, green, blue,
                           psk_digits(color[3], PSK_DIGITS_WRITTEN).text);
    return psk_sprintf(arena, alpha == 255 ? "#%02x%02x%02x" : "#%02x%02x%02x%02x", red, green,
                       blue, alpha);
}

static void put_pair(psk_json *json, const psk_effect *effect, const psk_field *first,
                     psk_scale scale)
{
    double factor = psk_factor(first, scale);
    double middle = psk_number(effect, first->param) / factor;
    double spread = fabs(psk_number(effect, first->spread)) / factor;
    double ends[2] = { middle, -psk_part(effect, first->param, 1) / factor };

    json->digits = psk_digits_for(effect->values[first->param]);
    for (size_t i = 0; i < 2; i++) {
        if (first->fallback)
            ends[i] = psk_round_against(middle + (i == 0 ? -spread : spread), middle + spread);
        psk_json_number(json, first[i].name, ends[i]);
    }
}

static void put_value(psk_json *json, const psk_effect *effect, const psk_field *field,
                      psk_scale scale)
{
    const psk_value *css = psk_extra_of(effect, GAMECROM_CSS_KEY);
    psk_value value;

    if (!psk_fetch(effect, field, field->name, scale, &value)) {
        if (field->type == PSK_TYPE_COLOR && css)
            psk_json_string(json, field->name, css->text);
        return;
    }
    json->digits = psk_digits_for(&value);
    if (field->type == PSK_TYPE_COLOR)
        psk_json_string(json, field->name, css_of(json->out->arena, value.n));
    else if (field->type == PSK_TYPE_BOOL)
        psk_json_bool(json, field->name, value.n[0] != 0);
    else if (field->type != PSK_TYPE_NUMBER)
        psk_json_optional(json, field->name, *value.text ? value.text : NULL);
    else if (isfinite(value.n[0]))
        psk_json_number(json, field->name, value.n[0]);
}

static void put_fields(psk_json *json, const psk_effect *effect, psk_fields fields, psk_scale scale)
{
    for (const psk_field *field = fields.rows; field < fields.rows + fields.count;
         field += 1 + gamecrom_starts_pair(field)) {
        if (field->type == PSK_TYPE_GROUP) {
            psk_json_object(json, field->name);
            put_fields(json, effect, field->members, scale);
            psk_json_end_object(json);
        } else if (!gamecrom_starts_pair(field)) {
            put_value(json, effect, field, scale);
        } else if (effect->values[field->param]) {
            put_pair(json, effect, field, scale);
        }
    }
}

void gamecrom_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    psk_json json = { .out = out };
    psk_fields fields = psk_gamecrom.fields;
    psk_extras extras = psk_sorted_extras(out->arena, stated);

    psk_json_object(&json, NULL);
    psk_json_string(&json, fields.rows->name, GAMECROM_TYPE);
    PSK_EACH (extra, extras)
        if (extra->value->type == PSK_TYPE_JSON && !psk_field_named(fields, extra->key))
            psk_json_node(&json, extra->key, extra->value->node);
    put_fields(&json, stated, (psk_fields){ fields.rows + 1, fields.count - 1 }, scale);
    psk_json_end_object(&json);
}
