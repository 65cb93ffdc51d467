/* From a stated effect to psjson. */
#include "formats/psjson/psjson.h"

#include "core/path.h"

static void put_numbers(psk_json *json, const char *key, const double *numbers, size_t width)
{
    if (width == 1)
        psk_json_number(json, key, numbers[0]);
    else
        psk_json_numbers(json, key, numbers, width);
}

static void put_curve(psk_json *json, const char *key, const psk_curve *curve, size_t width)
{
    psk_json_object(json, key);
    put_numbers(json, "start", curve->points.items[0].value, width);
    psk_json_array(json, "steps");
    for (size_t i = 1; i < curve->points.count; i++) {
        psk_json_row(json, NULL);
        put_numbers(json, NULL, curve->points.items[i].value, width);
        psk_json_number(json, NULL, curve->points.items[i].seconds);
        psk_json_end_array(json);
    }
    psk_json_end_array(json);
    if (curve->value_jitter != 0 || curve->time_jitter != 0) {
        psk_json_number(json, "value_jitter", curve->value_jitter);
        psk_json_number(json, "time_jitter", curve->time_jitter);
    }
    psk_json_end_object(json);
}

void psjson_put_value(psk_json *json, const char *key, const psk_value *value)
{
    if (value->curve)
        put_curve(json, key, value->curve, psk_width_of(value->type));
    else if (value->type == PSK_TYPE_JSON)
        psk_json_node(json, key, value->node);
    else if (value->type == PSK_TYPE_BOOL)
        psk_json_bool(json, key, value->n[0] != 0);
    else if (value->type == PSK_TYPE_PATH && !*value->text)
        psk_json_null(json, key);
    else if (value->type == PSK_TYPE_PATH || value->type == PSK_TYPE_TEXT ||
             value->type == PSK_TYPE_CHOICE)
        psk_json_string(json, key, value->text);
    else
        put_numbers(json, key, value->n, psk_width_of(value->type));
}

static void put_group(psk_json *json, const psk_effect *effect, const psk_field *group)
{
    bool open = false;

    PSK_EACH_FIELD (field, group->members) {
        const psk_value *value = effect->values[field - psk_params];

        if (value && !open)
            psk_json_object(json, group->name);
        if (value)
            psjson_put_value(json, field->name, value);
        open = open || value;
    }
    if (open)
        psk_json_end_object(json);
}

static void put_extras(psk_json *json, const psk_effect *effect)
{
    psk_extras extras = psk_sorted_extras(json->out->arena, effect);

    psk_json_object(json, effect->dialect->name);
    PSK_EACH (extra, extras)
        psjson_put_value(json, extra->key, extra->value);
    psk_json_end_object(json);
}

static void put_body(psk_json *json, const psk_effect *effect, bool is_override)
{
    PSK_EACH_FIELD (group, psk_param_groups)
        put_group(json, effect, group);
    if (effect->dialect && effect->extras.count > 0)
        put_extras(json, effect);
    if (effect->children.count == 0 && !(is_override && effect->states_children))
        return;
    psk_json_array(json, "children");
    PSK_EACH (child, effect->children) {
        psk_json_object(json, NULL);
        psk_json_optional(json, "path", child->path);
        psk_json_string(json, "trigger", psk_trigger_names[child->trigger]);
        if (child->overrides) {
            psk_json_object(json, "overrides");
            put_body(json, child->overrides, true);
            psk_json_end_object(json);
        }
        psk_json_end_object(json);
    }
    psk_json_end_array(json);
}

void psjson_put_effect(psk_json *json, const psk_effect *stated)
{
    psk_arena *arena = json->out->arena;
    const char *base =
        psk_relative(arena, psk_folder_of(arena, stated->document->path), stated->base);

    psk_json_count(json, "psjson", PSJSON_VERSION);
    psk_json_optional(json, "kind", stated->kind ? psk_kind_names[stated->kind] : NULL);
    psk_json_object(json, "source");
    psk_json_optional(json, "format", stated->dialect ? stated->dialect->name : NULL);
    psk_json_optional(json, "engine", stated->engine ? psk_engine_names[stated->engine] : NULL);
    psk_json_optional(json, "base", psk_equal(base, ".") ? NULL : base);
    if (stated->partial)
        psk_json_bool(json, "partial", true);
    psk_json_end_object(json);
    put_body(json, stated, false);
}

void psjson_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    psk_json json = { .out = out };

    (void)scale;
    psk_json_object(&json, NULL);
    psjson_put_effect(&json, stated);
    psk_json_end_object(&json);
}
