/* From a stated effect to the JSON of particle-emitter 5. */
#include "formats/pixi/pixi.h"

#include "base/json_writer.h"
#include "base/number.h"
#include "syntax/json_copy.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    psk_arena *arena;
    const psk_effect *effect;
    double pixels; /* in a unit */
    psk_extras extras;
    psk_json_tree behaviors;
    const char *wanted; /* the type that the source had for the role being written, or "" */
    psk_json_tree item; /* the behaviour that was started last */
} writer;

typedef struct {
    double least, most;
} range;

static bool wants(const writer *w, const char *type)
{
    return psk_equal(w->wanted, type);
}

static const char *text_extra(const writer *w, const char *key)
{
    const psk_value *value = psk_extra_of(w->effect, key);

    return value && value->type == PSK_TYPE_TEXT ? value->text : NULL;
}

static void put_json_extra(const writer *w, psk_json_tree json, const char *name, const char *key)
{
    const psk_value *value = psk_extra_of(w->effect, key);

    if (value && value->type == PSK_TYPE_JSON)
        psk_json_node(json, name, value->node);
}

static psk_json_tree with_digits_of(const writer *w, psk_json_tree json, psk_param param)
{
    json.digits =
        w->effect->values[param] ? psk_digits_for(w->effect->values[param]) : PSK_DIGITS_WRITTEN;
    return json;
}

static void put_param(const writer *w, psk_json_tree json, const char *key, psk_param param,
                      double factor)
{
    psk_json_number(with_digits_of(w, json, param), key, psk_number(w->effect, param) * factor);
}

static range range_about(double middle, double spread)
{
    double scale = fabs(middle) + fabs(spread);

    return (range){ psk_round_against(middle - spread, scale),
                    psk_round_against(middle + spread, scale) };
}

static range range_of(const writer *w, psk_param param, double factor)
{
    return range_about(psk_number(w->effect, param) * factor,
                       psk_number(w->effect, psk_params[param].spread) * factor);
}

static void put_range(psk_json_tree json, const char *least, const char *most, range ends)
{
    psk_json_number(json, least, ends.least);
    psk_json_number(json, most, ends.most);
}

static void put_xy(const writer *w, psk_json_tree json, psk_vector vector)
{
    psk_json_number(json, "x", vector.x * w->pixels);
    psk_json_number(json, "y", 0 - vector.y * w->pixels);
}

/* Returns its config, whose numbers have the digits that suit `param`. */
static psk_json_tree start_behavior(writer *w, const char *type, psk_param param)
{
    w->item = psk_json_object(w->behaviors, NULL);
    psk_json_string(w->item, "type", type);
    return with_digits_of(w, psk_json_object(w->item, "config"), param);
}

/* Lists */

static const psk_curve *curve_of(const writer *w, pixi_role role)
{
    const psk_value *value = w->effect->values[psk_params[pixi_lists[role].param].curve];

    return value ? value->curve : NULL;
}

static const char *hex_of(const writer *w, const double factor[4])
{
    unsigned bytes[3];

    for (size_t i = 0; i < 3; i++)
        bytes[i] = psk_to_byte(psk_part(w->effect, PSK_COLOR, i) * factor[i]);
    return psk_sprintf(w->arena, "%02x%02x%02x", bytes[0], bytes[1], bytes[2]);
}

static void put_key(const writer *w, psk_json_tree keys, pixi_role role, double time,
                    const double value[4], double factor)
{
    psk_json_tree key = psk_json_object(keys, NULL);

    psk_json_number(key, "time", time);
    if (role == PIXI_COLOR)
        psk_json_string(key, "value", hex_of(w, value));
    else
        psk_json_number(key, "value", value[0] * factor);
}

/* The engine goes straight from the first key to a second one at 1 or later, and reads no more. */
static void put_keys(const writer *w, psk_json_tree keys, pixi_role role, const psk_curve *curve,
                     double factor)
{
    const psk_point *first = curve->points.items;
    const psk_point *last = first + curve->points.count - 1;
    double end[4];

    put_key(w, keys, role, 0, first->value, factor);
    if (last > first && psk_round(first[1].reached, keys.digits) < 1) {
        for (const psk_point *point = first + 1; point <= last; point++)
            put_key(w, keys, role, point->reached, point->value, factor);
        if (!curve->is_stepped && psk_round(last->reached, keys.digits) < 1)
            put_key(w, keys, role, 1, last->value, factor);
    } else if (last > first && !curve->is_stepped) {
        psk_curve_at(curve, 1, end);
        put_key(w, keys, role, 1, end, factor);
    }
}

/* Whether the engine would keep only the first key, and crash unless the list is stepped. */
static bool is_constant(psk_json_tree keys)
{
    const json_t *first = json_object_get(json_array_get(keys.value, 0), "value");
    const json_t *second = json_object_get(json_array_get(keys.value, 1), "value");

    return !second || (json_array_size(keys.value) == 2 && json_equal(first, second));
}

static void put_list(const writer *w, psk_json_tree config, pixi_role role, double factor)
{
    const psk_curve *curve = curve_of(w, role);
    psk_json_tree list = psk_json_object(config, pixi_lists[role].name);
    psk_json_tree keys = psk_json_array(list, "list");

    if (curve &&
        psk_digits_for(w->effect->values[psk_params[pixi_lists[role].param].curve]) < keys.digits)
        keys.digits = PSK_DIGITS_DERIVED;
    if (curve)
        put_keys(w, keys, role, curve, factor);
    else
        put_key(w, keys, role, 0, (double[]){ 1, 1, 1, 1 }, factor);
    if (is_constant(keys) || (curve && curve->is_stepped))
        psk_json_bool(list, "isStepped", true);
    put_json_extra(w, list, "ease", pixi_lists[role].ease);
}

static void put_multiplied_list(const writer *w, psk_json_tree config, pixi_role role, range ends)
{
    if (ends.most == 0)
        ends = (range){ ends.most, ends.least };
    put_list(w, config, role, ends.most);
    psk_json_number(config, "minMult", ends.most != 0 ? ends.least / ends.most : 1);
}

/* Behaviours */

static void put_alpha(writer *w)
{
    double alpha = psk_number(w->effect, PSK_OPACITY) * psk_part(w->effect, PSK_COLOR, 3);

    if (curve_of(w, PIXI_ALPHA) || wants(w, "alpha"))
        put_list(w, start_behavior(w, "alpha", PSK_OPACITY), PIXI_ALPHA, alpha);
    else if (alpha != 1 || *w->wanted)
        psk_json_number(start_behavior(w, "alphaStatic", PSK_OPACITY), "alpha", alpha);
}

static void put_scale(writer *w)
{
    range scale = range_of(w, PSK_SCALE, 1);

    if (curve_of(w, PIXI_SCALE) || wants(w, "scale"))
        put_multiplied_list(w, start_behavior(w, "scale", PSK_SCALE), PIXI_SCALE, scale);
    else if (scale.least != 1 || scale.most != 1 || *w->wanted)
        put_range(start_behavior(w, "scaleStatic", PSK_SCALE), "min", "max", scale);
}

static void put_color(writer *w)
{
    const char *hex = hex_of(w, (double[]){ 1, 1, 1, 1 });

    if (curve_of(w, PIXI_COLOR) || wants(w, "color"))
        put_list(w, start_behavior(w, "color", PSK_COLOR), PIXI_COLOR, 1);
    else if (!psk_equal(hex, "ffffff") || *w->wanted)
        psk_json_string(start_behavior(w, "colorStatic", PSK_COLOR), "color", hex);
}

static void put_acceleration(writer *w, range speed)
{
    psk_json_tree config = start_behavior(w, "moveAcceleration", PSK_SPEED);
    double limit = psk_number(w->effect, PSK_MAX_SPEED);

    put_xy(w, with_digits_of(w, psk_json_object(config, "accel"), PSK_ACCELERATION),
           psk_vector_at(w->effect, PSK_ACCELERATION));
    put_range(config, "minStart", "maxStart", speed);
    psk_json_bool(config, "rotate", psk_choice(w->effect, PSK_FACING) == PSK_ALONG_FLIGHT);
    if (w->effect->values[PSK_MAX_SPEED])
        psk_json_number(with_digits_of(w, config, PSK_MAX_SPEED), "maxSpeed",
                        isfinite(limit) ? limit * w->pixels : 0);
}

static void put_move(writer *w)
{
    range speed = range_of(w, PSK_SPEED, w->pixels);
    const char *path = text_extra(w, PIXI_PATH);
    bool accelerates = psk_any_acts(w->effect, PSK_PARAMS(PSK_ACCELERATION, PSK_MAX_SPEED)) ||
                       psk_choice(w->effect, PSK_FACING) == PSK_ALONG_FLIGHT;

    if (path) {
        psk_json_tree config = start_behavior(w, "movePath", PSK_SPEED);

        psk_json_string(config, "path", path);
        put_multiplied_list(w, config, PIXI_MOVE, speed);
    } else if (curve_of(w, PIXI_MOVE) || (wants(w, "moveSpeed") && !accelerates)) {
        put_multiplied_list(w, start_behavior(w, "moveSpeed", PSK_SPEED), PIXI_MOVE, speed);
    } else if (accelerates || wants(w, "moveAcceleration")) {
        put_acceleration(w, speed);
    } else if (speed.least != 0 || speed.most != 0 || *w->wanted) {
        put_range(start_behavior(w, "moveSpeedStatic", PSK_SPEED), "min", "max", speed);
    }
}

static bool is_outward(const psk_effect *effect)
{
    return psk_choice(effect, PSK_SHAPE) == PSK_RING && psk_flag(effect, PSK_OUTWARD);
}

static bool is_burst(const psk_effect *effect)
{
    return is_outward(effect) && effect->values[PSK_BEARING_STEP] &&
           (psk_acts(effect, PSK_BEARING_STEP) ||
            psk_number(effect, PSK_RADIUS) == psk_number(effect, PSK_MIN_RADIUS));
}

static bool is_chain(const psk_effect *effect)
{
    return psk_choice(effect, PSK_SHAPE) == PSK_CHAIN && effect->values[PSK_LINES];
}

/* The part of the offset that is written in the shape. */
static psk_vector centre_of(const psk_effect *effect)
{
    const psk_value *centre = psk_extra_of(effect, PIXI_CENTRE);

    return centre && !is_burst(effect) && !is_chain(effect) ? psk_vector_from(centre->n)
                                                            : psk_vector_of(0, 0, 0);
}

static psk_vector difference(psk_vector a, psk_vector b)
{
    return psk_vector_of(psk_round_against(a.x - b.x, fabs(a.x) + fabs(b.x)),
                         psk_round_against(a.y - b.y, fabs(a.y) + fabs(b.y)), 0);
}

static psk_json_tree start_shape(writer *w, const char *type, psk_param param)
{
    psk_json_tree config = start_behavior(w, "spawnShape", param);

    psk_json_string(config, "type", type);
    return param == PSK_LINES ? psk_json_array(config, "data") : psk_json_object(config, "data");
}

static void put_chain(writer *w)
{
    const psk_polylines *lines = w->effect->values[PSK_LINES]->lines;
    psk_json_tree data = start_shape(w, "polygonalChain", PSK_LINES);

    PSK_EACH (line, *lines) {
        psk_json_tree points = lines->count > 1 ? psk_json_array(data, NULL) : data;

        PSK_EACH (point, *line)
            put_xy(w, psk_json_object(points, NULL), *point);
    }
}

static void put_rect(writer *w)
{
    psk_json_tree data = start_shape(w, "rect", PSK_OFFSET_SPREAD);
    psk_vector half = psk_times(psk_vector_at(w->effect, PSK_OFFSET_SPREAD), w->pixels);
    psk_vector centre = psk_times(centre_of(w->effect), w->pixels);

    psk_json_number(data, "x", range_about(centre.x, half.x).least);
    psk_json_number(data, "y", range_about(0 - centre.y, half.y).least);
    psk_json_number(data, "w", 2 * half.x);
    psk_json_number(data, "h", 2 * half.y);
}

static void put_spawn(writer *w)
{
    const psk_effect *effect = w->effect;

    if (is_burst(effect)) {
        psk_json_tree config = start_behavior(w, "spawnBurst", PSK_BEARING);

        psk_json_number(config, "start",
                        range_about(psk_number(effect, PSK_BEARING), PIXI_RIGHT).least);
        put_param(w, config, "spacing", PSK_BEARING_STEP, 1);
        put_param(w, config, "distance", PSK_RADIUS, w->pixels);
    } else if (psk_choice(effect, PSK_SHAPE) == PSK_RING) {
        psk_json_tree data = start_shape(w, "torus", PSK_RADIUS);

        put_xy(w, data, centre_of(effect));
        put_param(w, data, "radius", PSK_RADIUS, w->pixels);
        put_param(w, data, "innerRadius", PSK_MIN_RADIUS, w->pixels);
        psk_json_bool(data, "affectRotation", is_outward(effect));
    } else if (is_chain(effect)) {
        put_chain(w);
    } else if (psk_acts(effect, PSK_OFFSET_SPREAD) || psk_length(centre_of(effect)) > 0 ||
               *w->wanted) {
        put_rect(w);
    }
}

static void put_rotation(writer *w)
{
    double middle =
        range_about(psk_number(w->effect, PSK_HEADING), is_outward(w->effect) ? 0 : PIXI_RIGHT)
            .least;
    range aim = range_about(middle, psk_number(w->effect, PSK_ARC) / 2);

    if (psk_any_acts(w->effect, PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD, PSK_SPIN_ACCELERATION)) ||
        wants(w, "rotation")) {
        psk_json_tree config = start_behavior(w, "rotation", PSK_HEADING);

        put_range(config, "minStart", "maxStart", aim);
        put_range(with_digits_of(w, config, PSK_SPIN), "minSpeed", "maxSpeed",
                  range_of(w, PSK_SPIN, 1));
        put_param(w, config, "accel", PSK_SPIN_ACCELERATION, 1);
    } else if (aim.least != 0 || aim.most != 0 || *w->wanted) {
        put_range(start_behavior(w, "rotationStatic", PSK_HEADING), "min", "max", aim);
    }
}

static void put_upright(writer *w)
{
    if (psk_choice(w->effect, PSK_FACING) != PSK_UPRIGHT)
        return;

    psk_json_tree config = start_behavior(w, "noRotation", PSK_ANGLE);

    if (w->effect->values[PSK_ANGLE])
        put_param(w, config, "rotation", PSK_ANGLE, 1);
}

static void put_blending(writer *w)
{
    const char *name = w->effect->values[PSK_BLEND]
                           ? pixi_blend_names[psk_choice(w->effect, PSK_BLEND)]
                           : text_extra(w, PIXI_BLEND);

    if (name)
        psk_json_string(start_behavior(w, "blendMode", PSK_BLEND), "blendMode", name);
}

static void put_flipbook(psk_json_tree anim, const psk_flipbook *book)
{
    psk_json_number(anim, "framerate", book->rate > 0 ? book->rate : -1);
    psk_json_bool(anim, "loop", book->loops);

    psk_json_tree frames = psk_json_array(anim, "textures");

    PSK_EACH (frame, book->frames) {
        if (frame->count == 1) {
            psk_json_string(frames, NULL, frame->path);
            continue;
        }

        psk_json_tree held = psk_json_object(frames, NULL);

        psk_json_string(held, "texture", frame->path);
        psk_json_count(held, "count", frame->count);
    }
}

static void put_textures(writer *w, const psk_flipbooks *books)
{
    bool is_animated = psk_starts_with(w->wanted, "animated");
    bool is_ordered = psk_choice(w->effect, PSK_TEXTURE_ORDER) == PSK_IN_TURN;

    PSK_EACH (book, *books)
        is_animated = is_animated || book->frames.count != 1;
    if (!is_animated) {
        psk_json_tree config =
            start_behavior(w, is_ordered ? "textureOrdered" : "textureRandom", PSK_TEXTURES);
        psk_json_tree textures = psk_json_array(config, "textures");

        PSK_EACH (book, *books)
            psk_json_string(textures, NULL, book->frames.items->path);
    } else if (books->count == 1 && !wants(w, "animatedRandom")) {
        put_flipbook(psk_json_object(start_behavior(w, "animatedSingle", PSK_TEXTURES), "anim"),
                     books->items);
    } else {
        psk_json_tree anims =
            psk_json_array(start_behavior(w, "animatedRandom", PSK_TEXTURES), "anims");

        PSK_EACH (book, *books)
            put_flipbook(psk_json_object(anims, NULL), book);
    }
}

static void put_texture(writer *w)
{
    const psk_value *several = w->effect->values[PSK_TEXTURES];
    const char *path = psk_path(w->effect, PSK_TEXTURE);

    if (several && several->flipbooks->count > 0)
        put_textures(w, several->flipbooks);
    else if (path)
        psk_json_string(start_behavior(w, "textureSingle", PSK_TEXTURE), "texture", path);
}

static void (*const writers[PIXI_ROLE_COUNT])(writer *w) = {
    [PIXI_ALPHA] = put_alpha,     [PIXI_SCALE] = put_scale,       [PIXI_COLOR] = put_color,
    [PIXI_MOVE] = put_move,       [PIXI_SPAWN] = put_spawn,       [PIXI_ROTATION] = put_rotation,
    [PIXI_UPRIGHT] = put_upright, [PIXI_BLENDING] = put_blending, [PIXI_TEXTURE] = put_texture,
};

/* What is carried */

/* `path` leads through objects and arrays that are there already, and its rest is the key. */
static void put_at_path(psk_json_tree json, const char *path, const psk_node *node)
{
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        json_t *inner =
            json_is_array(json.value)
                ? json_array_get(json.value, strtoul(path, NULL, 10))
                : json_object_get(json.value, psk_strndup(json.arena, path, (size_t)(dot - path)));

        if (!json_is_object(inner) && !json_is_array(inner))
            break;
        json.value = inner;
    }
    if (json_is_object(json.value) && !json_object_get(json.value, path))
        psk_json_node(json, path, node);
}

static void put_carried_keys(const writer *w, psk_json_tree json, const char *owner)
{
    const char *prefix = psk_concat(w->arena, owner, ".", "");

    PSK_EACH (extra, w->extras)
        if (extra->value->type == PSK_TYPE_JSON && psk_starts_with(extra->key, prefix))
            put_at_path(json, extra->key + strlen(prefix), extra->value->node);
}

static void put_role(writer *w, pixi_role role, const char *wanted)
{
    w->wanted = wanted;
    w->item.value = NULL;
    writers[role](w);
    if (w->item.value)
        put_carried_keys(w, w->item, json_string_value(json_object_get(w->item.value, "type")));
}

static const char *carried_key(const writer *w, size_t number)
{
    return psk_sprintf(w->arena, PIXI_CARRIED "%zu", number);
}

static void put_behaviors(writer *w)
{
    bool is_written[PIXI_ROLE_COUNT] = { [PIXI_NO_ROLE] = true };
    const char *order = text_extra(w, PIXI_ORDER);
    size_t carried = 0;

    while (order && *order) {
        const char *type = psk_strndup(w->arena, order, strcspn(order, " "));
        pixi_role role = pixi_role_of(type);

        if (psk_equal(type, "*"))
            put_json_extra(w, w->behaviors, NULL, carried_key(w, ++carried));
        else if (psk_equal(type, "spawnPoint"))
            start_behavior(w, type, PSK_SHAPE);
        else if (!is_written[role])
            put_role(w, role, type);
        is_written[role] = true;
        order += strlen(type);
        order += strspn(order, " ");
    }
    for (pixi_role role = PIXI_ALPHA; role < PIXI_ROLE_COUNT; role++)
        if (!is_written[role])
            put_role(w, role, "");
    while (psk_extra_of(w->effect, carried_key(w, ++carried)))
        put_json_extra(w, w->behaviors, NULL, carried_key(w, carried));
}

/* The emitter */

static void put_emitter_key(const writer *w, psk_json_tree json, const psk_field *field)
{
    const psk_value *value =
        field->param ? w->effect->values[field->param] : psk_extra_of(w->effect, field->name);

    if (!value)
        return;
    if (field->type == PSK_TYPE_BOOL)
        psk_json_bool(json, field->name, value->n[0] != 0);
    else if (field->param == PSK_DURATION && isinf(value->n[0]))
        psk_json_number(json, field->name, -1);
    else if (field->param == PSK_DURATION && value->n[0] == 0) /* which would be for ever */
        put_param(w, json, field->name, PSK_GAP, 1);
    else if (isfinite(value->n[0]))
        put_param(w, json, field->name, field->param, 1);
}

void pixi_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    writer w = { .arena = out->arena,
                 .effect = stated,
                 .pixels = scale.pixels_per_unit,
                 .extras = psk_sorted_extras(out->arena, stated) };
    psk_json_tree json = psk_json_new(out->arena, "{}");

    if (stated->values[PSK_LIFE] || !psk_extra_of(stated, PIXI_EMITTER ".lifetime"))
        put_range(with_digits_of(&w, psk_json_object(json, "lifetime"), PSK_LIFE), "min", "max",
                  range_of(&w, PSK_LIFE, 1));
    PSK_EACH_FIELD (field, psk_pixi.fields)
        if (!field->engines && field->type != PSK_TYPE_GROUP)
            put_emitter_key(&w, json, field);
    if (stated->values[PSK_OFFSET] || psk_length(centre_of(stated)) > 0)
        put_xy(&w, with_digits_of(&w, psk_json_object(json, "pos"), PSK_OFFSET),
               difference(psk_vector_at(stated, PSK_OFFSET), centre_of(stated)));
    put_json_extra(&w, json, "ease", PIXI_EASE_ALL);
    w.behaviors = psk_json_array(json, "behaviors");
    put_behaviors(&w);
    put_carried_keys(&w, json, PIXI_EMITTER);
    psk_put_json(&(psk_json){ .out = out }, json);
}
