#include "convert/scaling.h"

#include "shared/state.h"

#include <string.h>

/* 1 for a length, a speed or an acceleration; -1 for what is per length; and otherwise 0. */
static int power_of_length(const psk_field *field)
{
    static const char *const lengths[] = { "unit", "cell", "pixel" };
    const char *unit = field && field->unit ? field->unit : "";
    const char *per = strchr(unit, '/');

    for (size_t i = 0; i < PSK_COUNT(lengths); i++) {
        if (psk_starts_with(unit, lengths[i]))
            return 1;
        if (per && psk_starts_with(per + 1, lengths[i]))
            return -1;
    }
    return 0;
}

static const psk_polylines *scaled_lines(psk_arena *arena, const psk_polylines *lines,
                                         double factor)
{
    psk_polylines *scaled = PSK_NEW(arena, psk_polylines);

    PSK_EACH (line, *lines) {
        psk_polyline points = { 0 };

        PSK_EACH (point, *line)
            PSK_PUSH(arena, points, psk_times(*point, factor));
        PSK_PUSH(arena, *scaled, points);
    }
    return scaled;
}

static const psk_value *scaled_value(psk_arena *arena, const psk_field *field,
                                     const psk_value *value, double factor)
{
    int power = value && value->type != PSK_TYPE_JSON ? power_of_length(field) : 0;

    if (power == 0)
        return value;

    psk_value scaled = *value;
    double by = power > 0 ? factor : 1 / factor;

    for (size_t i = 0; i < PSK_COUNT(scaled.n); i++)
        scaled.n[i] *= by;
    if (value->curve)
        scaled.curve = psk_scaled_curve(arena, value->curve, by);
    if (value->lines)
        scaled.lines = scaled_lines(arena, value->lines, by);
    if (psk_same_value(value, &scaled))
        return value;
    scaled.text = "";
    scaled.idle = false;
    /* A writer may leave a default out, and this is no longer one. */
    if (value->origin == PSK_FROM_DEFAULT)
        scaled.origin = PSK_FROM_ENGINE;
    if (value->origin != PSK_FROM_ENGINE)
        scaled.from[0] = value;
    return psk_copy(arena, &scaled, sizeof scaled);
}

/* A line's width is in pixels of the screen, which do not grow with the world. */
static bool is_line_width(const psk_effect *effect, psk_param param)
{
    return psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE && psk_params[param].group == PSK_SIZING;
}

/* `effect` is `whole`, or else overrides that have been merged into it. */
static psk_effect *scale(psk_arena *arena, const psk_effect *effect, const psk_effect *whole,
                         double factor)
{
    psk_effect *scaled = psk_shallow_copy(arena, effect);

    if (effect == whole && !effect->values[PSK_SIZE] && !effect->partial &&
        !is_line_width(whole, PSK_SIZE))
        psk_derive(scaled, PSK_SIZE, psk_number(effect, PSK_SIZE), NULL);
    PSK_EACH_PARAM (param)
        if (!is_line_width(whole, param))
            scaled->values[param] =
                scaled_value(arena, &psk_params[param], scaled->values[param], factor);
    PSK_EACH (extra, scaled->extras)
        if (effect->dialect)
            extra->value = scaled_value(arena, psk_extra_field(effect->dialect, extra->key),
                                        extra->value, factor);
    PSK_EACH (child, scaled->children) {
        const psk_effect *merged = child->path && child->merged ? child->merged : child->overrides;

        if (child->overrides && (child->merged || !child->path))
            child->overrides = scale(arena, child->overrides, merged, factor);
        if (child->merged)
            child->merged = psk_scaled(arena, child->merged, factor);
    }
    if (effect->on_arrival)
        scaled->on_arrival = psk_scaled(arena, effect->on_arrival, factor);
    return scaled;
}

psk_effect *psk_scaled(psk_arena *arena, const psk_effect *effect, double factor)
{
    return factor == 1 ? psk_shallow_copy(arena, effect) : scale(arena, effect, effect, factor);
}

static bool has_code(const psk_effect *effect)
{
    PSK_EACH (extra, effect->extras)
        if (effect->dialect && effect->dialect->plain_code && extra->value->type == PSK_TYPE_TEXT &&
            !extra->value->idle)
            return true;
    return false;
}

/* How near a projectile must come is not for a file to say, and psk_mark_unscaled() names it. */
static bool plays_alike(const psk_effect *a, const psk_effect *b)
{
    if (has_code(a) || a->children.count != b->children.count)
        return false;
    PSK_EACH_PARAM (param) {
        if (param == PSK_ARRIVAL || !(psk_acts(a, param) || psk_acts(b, param)))
            continue;
        if (!a->values[param] || !b->values[param] ||
            !psk_same_value(a->values[param], b->values[param]))
            return false;
    }
    for (size_t i = 0; i < a->children.count; i++)
        if (a->children.items[i].merged &&
            !plays_alike(a->children.items[i].merged, b->children.items[i].merged))
            return false;
    return true;
}

bool psk_scales_as_stated(const psk_conversion *conversion)
{
    psk_arena *arena = conversion->arena;
    const psk_effect *source = conversion->source;
    double factor = conversion->length_factor;

    return factor == 1 ||
           plays_alike(psk_play(arena, psk_scaled(arena, source, factor), conversion->scale),
                       psk_scaled(arena, psk_play(arena, source, conversion->scale), factor));
}

static void mark_uncopied(psk_ledger *ledger, const psk_effect *scaled, bool is_stated)
{
    const char *how = "its file is not copied, so it keeps its size";

    psk_approximate(ledger, scaled->values[PSK_MODEL], how);
    PSK_EACH (child, scaled->children) {
        if (is_stated && child->path)
            psk_approximate(ledger, child->reference, how);
        else if (child->merged)
            mark_uncopied(ledger, child->merged, is_stated);
    }
    if (scaled->on_arrival)
        mark_uncopied(ledger, scaled->on_arrival, is_stated);
}

void psk_mark_unscaled(psk_conversion *conversion, const psk_effect *scaled, bool is_stated)
{
    if (conversion->length_factor == 1)
        return;
    if (!psk_copies_assets(conversion))
        mark_uncopied(conversion->ledger, scaled, is_stated);
    if (!is_stated)
        return;

    const psk_value *arrival =
        psk_play(conversion->arena, scaled, conversion->scale)->values[PSK_ARRIVAL];

    if (arrival && arrival->origin == PSK_FROM_ENGINE)
        psk_assume(conversion, "arrival", psk_show_written(conversion->arena, arrival),
                   "its engine decides how near a projectile must come, whatever the scale");
}
