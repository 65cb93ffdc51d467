/* From a stated effect to GameCrom JSON. */
#include "formats/gamecrom/gamecrom.h"

#include "base/json_writer.h"
#include "base/number.h"
#include "diag/limits.h"
#include "syntax/json_copy.h"

#include <math.h>

typedef struct {
    const psk_effect *effect;
    psk_scale scale;
    bool checked; /* each value so far is within what its row allows */
} writer;

static const char *css_of(psk_arena *arena, const double color[4])
{
    unsigned red = psk_to_byte(color[0]);
    unsigned green = psk_to_byte(color[1]);
    unsigned blue = psk_to_byte(color[2]);
    unsigned alpha = psk_to_byte(color[3]);

    if (fabs(color[3] * 255 - alpha) > 1e-9)
        return psk_sprintf(arena, "rgba(%u, %u, %u, %s)", red, green, blue,
                           psk_digits(color[3], PSK_DIGITS_WRITTEN).text);

    const unsigned channels[] = { red, green, blue, alpha };
    psk_text text = { .arena = arena };

    psk_put_char(&text, '#');
    for (size_t i = 0; i < (alpha == 255 ? 3 : 4); i++) {
        psk_put_char(&text, PSK_HEX_DIGITS[channels[i] / 16]);
        psk_put_char(&text, PSK_HEX_DIGITS[channels[i] % 16]);
    }
    return psk_string(&text);
}

/* The bounds are round numbers, so rounding takes no value past them. */
static void put_number(writer *w, psk_json_tree json, const psk_field *field, double number)
{
    w->checked = w->checked && fabs(number) <= PSK_MAX_NUMBER && psk_in_range(field, number);
    psk_json_number(json, field->name, number);
}

static void put_pair(writer *w, psk_json_tree json, const psk_field *first)
{
    double factor = psk_factor(first, w->scale);
    double middle = psk_number(w->effect, first->param) / factor;
    double spread = fabs(psk_number(w->effect, first->spread)) / factor;
    double ends[2] = { middle, -psk_part(w->effect, first->param, 1) / factor };

    json.digits = psk_digits_for(w->effect->values[first->param]);
    for (size_t i = 0; i < 2; i++) {
        if (first->fallback)
            ends[i] = psk_round_against(middle + (i == 0 ? -spread : spread), middle + spread);
        put_number(w, json, &first[i], ends[i]);
    }
}

static void put_value(writer *w, psk_json_tree json, const psk_field *field)
{
    psk_value value;

    if (!psk_fetch(w->effect, field, field->name, w->scale, &value)) {
        const psk_value *css = psk_extra_of(w->effect, GAMECROM_CSS_KEY);

        if (field->type == PSK_TYPE_COLOR && css) {
            psk_json_string(json, field->name, css->text);
            w->checked = false;
        }
        return;
    }
    json.digits = psk_digits_for(&value);
    if (field->type == PSK_TYPE_COLOR)
        psk_json_string(json, field->name, css_of(json.arena, value.n));
    else if (field->type == PSK_TYPE_BOOL)
        psk_json_bool(json, field->name, value.n[0] != 0);
    else if (field->type != PSK_TYPE_NUMBER)
        psk_json_optional(json, field->name, *value.text ? value.text : NULL);
    else if (isfinite(value.n[0]))
        put_number(w, json, field, value.n[0]);
}

static void put_fields(writer *w, psk_json_tree json, psk_fields fields)
{
    for (const psk_field *field = fields.rows; field < fields.rows + fields.count;
         field += 1 + gamecrom_starts_pair(field)) {
        if (field->type == PSK_TYPE_GROUP) {
            put_fields(w, psk_json_object(json, field->name), field->members);
        } else if (!gamecrom_starts_pair(field)) {
            put_value(w, json, field);
        } else if (w->effect->values[field->param]) {
            put_pair(w, json, field);
        }
    }
}

bool gamecrom_write_checked(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    writer w = { .effect = stated, .scale = scale, .checked = true };
    psk_json_tree json = psk_json_new(out->arena, "{}");
    psk_fields fields = psk_gamecrom.fields;
    psk_extras extras = psk_sorted_extras(out->arena, stated);

    psk_json_string(json, fields.rows->name, GAMECROM_TYPE);
    PSK_EACH (extra, extras) {
        if (extra->value->type == PSK_TYPE_JSON && !psk_field_named(fields, extra->key)) {
            psk_json_node(json, extra->key, extra->value->node);
            w.checked = false;
        }
    }
    put_fields(&w, json, (psk_fields){ fields.rows + 1, fields.count - 1 });
    psk_put_json(&(psk_json){ .out = out }, json);
    return w.checked && out->size <= PSK_MAX_FILE_SIZE;
}

void gamecrom_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    gamecrom_write_checked(out, stated, scale);
}
