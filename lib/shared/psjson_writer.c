/* From a stated effect to psjson. */
#include "shared/psjson_writer.h"

#include "base/number.h"
#include "diag/limits.h"
#include "fs/path.h"
#include "shared/psjson_version.h"
#include "syntax/json_copy.h"

#include <float.h>
#include <math.h>

/* With all the digits of a double allowed, it takes the fewest that read back as the same one. */
static void put_number(psk_json_tree json, const char *key, double number)
{
    if (json.digits < DBL_DECIMAL_DIG || !isfinite(number)) {
        psk_json_number(json, key, number);
        return;
    }

    psk_numeral numeral;
    double read_back = NAN;

    for (int digits = PSK_DIGITS_STORED; digits <= DBL_DECIMAL_DIG && read_back != number;
         digits++) {
        numeral = psk_digits(number, digits);
        psk_parse_number(numeral.text, &read_back);
    }
    psk_json_node(json, key,
                  &(psk_node){ .kind = PSK_NODE_NUMBER, .text = numeral.text, .number = number });
}

static void put_numbers(psk_json_tree json, const char *key, const double *numbers, size_t width)
{
    if (width == 1) {
        put_number(json, key, numbers[0]);
        return;
    }

    psk_json_tree list = psk_json_array(json, key);

    for (size_t i = 0; i < width; i++)
        put_number(list, NULL, numbers[i]);
}

static void put_curve(psk_json_tree json, const psk_curve *curve, size_t width)
{
    put_numbers(json, "start", curve->points.items[0].value, width);

    psk_json_tree steps = psk_json_array(json, "steps");

    for (size_t i = 1; i < curve->points.count; i++) {
        psk_json_tree step = psk_json_array(steps, NULL);

        put_numbers(step, NULL, curve->points.items[i].value, width);
        put_number(step, NULL, curve->points.items[i].seconds);
    }
    if (curve->is_over_life)
        psk_json_string(json, "over", "life");
    if (curve->is_stepped)
        psk_json_bool(json, "stepped", true);
    if (curve->value_jitter != 0 || curve->time_jitter != 0) {
        put_number(json, "value_jitter", curve->value_jitter);
        put_number(json, "time_jitter", curve->time_jitter);
    }
}

static void put_lines(psk_json_tree list, const psk_polylines *lines)
{
    PSK_EACH (line, *lines) {
        psk_json_tree points = psk_json_array(list, NULL);

        PSK_EACH (point, *line)
            put_numbers(points, NULL, point->n, 2);
    }
}

static void put_flipbook(psk_json_tree json, const psk_flipbook *flipbook)
{
    psk_json_tree frames = psk_json_array(json, "frames");

    PSK_EACH (frame, flipbook->frames) {
        if (frame->count == 1) {
            psk_json_string(frames, NULL, frame->path);
            continue;
        }
        psk_json_tree held = psk_json_object(frames, NULL);

        psk_json_string(held, "path", frame->path);
        psk_json_count(held, "count", frame->count);
    }
    if (flipbook->rate != 0)
        put_number(json, "frame_rate", flipbook->rate);
    if (flipbook->loops)
        psk_json_bool(json, "loops", true);
}

static void put_flipbooks(psk_json_tree list, const psk_flipbooks *flipbooks)
{
    PSK_EACH (flipbook, *flipbooks) {
        if (psk_is_still(flipbook))
            psk_json_string(list, NULL, flipbook->frames.items[0].path);
        else
            put_flipbook(psk_json_object(list, NULL), flipbook);
    }
}

void psjson_put_value(psk_json_tree json, const char *key, const psk_value *value)
{
    if (value->curve)
        put_curve(psk_json_object(json, key), value->curve, psk_width_of(value->type));
    else if (value->type == PSK_TYPE_LINES)
        put_lines(psk_json_array(json, key), psk_lines_in(value));
    else if (value->type == PSK_TYPE_FLIPBOOKS)
        put_flipbooks(psk_json_array(json, key), psk_flipbooks_in(value));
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

/* Few of the parameters are set, so they are listed once for all the groups. */
static void put_groups(psk_json_tree json, const psk_effect *effect)
{
    PSK_LIST(psk_param) set = { 0 };

    PSK_EACH_PARAM (param)
        if (effect->values[param])
            PSK_PUSH(json.arena, set, param);
    PSK_EACH_FIELD (group, psk_param_groups) {
        psk_json_tree members = { 0 };

        PSK_EACH (param, set) {
            if (psk_group_of(*param) != group)
                continue;
            if (!members.value)
                members = psk_json_object(json, group->name);
            psjson_put_value(members, psk_params[*param].name, effect->values[*param]);
        }
    }
}

static void put_extras(psk_json_tree json, const psk_effect *effect)
{
    psk_extras extras = psk_sorted_extras(json.arena, effect);

    PSK_EACH (extra, extras)
        psjson_put_value(json, extra->key, extra->value);
}

static void put_body(psk_json_tree json, const psk_effect *effect, bool is_override);

static void put_child(psk_json_tree list, const char *path, psk_trigger trigger,
                      const psk_effect *overrides)
{
    psk_json_tree item = psk_json_object(list, NULL);

    psk_json_optional(item, "path", path);
    psk_json_string(item, "trigger", psk_trigger_names[trigger]);
    if (overrides)
        put_body(psk_json_object(item, "overrides"), overrides, true);
}

static void put_body(psk_json_tree json, const psk_effect *effect, bool is_override)
{
    bool has_splash = psk_holds_splash(effect);

    put_groups(json, effect);
    if (effect->dialect && effect->extras.count > 0)
        put_extras(psk_json_object(json, effect->dialect->name), effect);
    if (effect->children.count == 0 && !has_splash && !(is_override && effect->states_children))
        return;

    psk_json_tree children = psk_json_array(json, "children");

    PSK_EACH (child, effect->children)
        put_child(children, child->path, child->trigger, child->overrides);
    if (has_splash)
        put_child(children, NULL, PSK_ON_ARRIVAL, effect->on_arrival);
}

static void put_source(psk_json_tree json, const psk_effect *stated)
{
    const char *base =
        psk_relative(json.arena, psk_folder_of(json.arena, stated->document->path), stated->base);

    psk_json_optional(json, "format", stated->dialect ? stated->dialect->name : NULL);
    psk_json_optional(json, "engine", stated->engine ? psk_engine_names[stated->engine] : NULL);
    psk_json_optional(json, "base", psk_equal(base, ".") ? NULL : base);
    if (stated->partial)
        psk_json_bool(json, "partial", true);
}

psk_json_tree psjson_tree_of(psk_arena *arena, const psk_effect *stated)
{
    psk_json_tree json = psk_json_new(arena, "{s:i}", "psjson", psjson_version_for(stated));
    psk_json_tree body = json;

    psk_json_optional(json, "kind", stated->kind ? psk_kind_names[stated->kind] : NULL);
    if (!stated->is_resolved)
        put_source(psk_json_object(json, "source"), stated);
    /* In an effect of a format, the last digits are only noise from the change of units. One of no
     * format is played just as it stands, and a last digit can move a birth to another tick. */
    if (!stated->dialect)
        body.digits = DBL_DECIMAL_DIG;
    put_body(body, stated, false);
    return json;
}

void psjson_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    (void)scale;
    psk_put_json(&(psk_json){ .out = out }, psjson_tree_of(out->arena, stated));
}

/* Whether psjson_check() takes the value, and reading gives it back. */
static bool is_sure(const psk_field *field, const psk_value *value)
{
    if (!field || value->curve || value->lines || value->flipbooks || value->type != field->type ||
        value->type == PSK_TYPE_JSON)
        return false;
    if (value->type == PSK_TYPE_PATH || value->type == PSK_TYPE_TEXT ||
        value->type == PSK_TYPE_CHOICE)
        return psk_is_ascii(value->text, strlen(value->text)) &&
               (!field->choices || psk_index_of(field->choices, value->text) >= 0);
    for (size_t i = 0; i < psk_width_of(value->type) && value->type != PSK_TYPE_BOOL; i++) {
        double number = value->n[i];

        if (!(fabs(number) <= PSK_MAX_NUMBER) || !psk_in_range(field, number) ||
            (value->type == PSK_TYPE_INTEGER && number != floor(number)))
            return false;
    }
    return true;
}

/* Curves, lists, children and foreign JSON have limits of their own, and are left to the reader. */
bool psjson_write_checked(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    psjson_write(out, stated, scale);
    PSK_EACH_PARAM (param)
        if (stated->values[param] && !is_sure(&psk_params[param], stated->values[param]))
            return false;
    PSK_EACH (extra, stated->extras)
        if (!stated->dialect ||
            !is_sure(psk_extra_field(stated->dialect, extra->key), extra->value))
            return false;
    return stated->children.count == 0 && !psk_holds_splash(stated) &&
           out->size <= PSK_MAX_FILE_SIZE;
}
