#include "model/value.h"

#include "base/number.h"
#include "model/curve.h"

#include <math.h>

void psk_add_point(psk_arena *arena, psk_curve *curve, const double *value, size_t width,
                   double seconds)
{
    psk_point point = { .seconds = seconds, .reached = psk_curve_length(curve) + seconds };

    memcpy(point.value, value, width * sizeof *value);
    PSK_PUSH(arena, curve->points, point);
}

double psk_curve_length(const psk_curve *curve)
{
    return curve->points.count > 0 ? curve->points.items[curve->points.count - 1].reached : 0;
}

PSK_HOT psk_curve_place psk_place_on_curve(const psk_curve *curve, double time)
{
    const psk_point *before = curve->points.items;
    const psk_point *after = before + curve->points.count - 1;
    double length = after->reached;

    if (curve->is_over_life)
        time = psk_clamp(time, 0, length);
    else if (time > length && length > 0)
        time = fmod(time, length);
    while (after > before + 1) {
        const psk_point *middle = before + (size_t)(after - before) / 2;

        if (middle->reached <= time)
            before = middle;
        else
            after = middle;
    }
    if (curve->is_stepped)
        return (psk_curve_place){ before, after, time >= after->reached };
    return (psk_curve_place){ before, after,
                              after->seconds > 0 ? (time - before->reached) / after->seconds : 1 };
}

void psk_curve_at(const psk_curve *curve, double seconds, double value[4])
{
    psk_curve_place place = psk_place_on_curve(curve, seconds);

    for (size_t i = 0; i < 4; i++)
        value[i] = psk_part_at(place, i);
}

psk_curve *psk_scaled_curve(psk_arena *arena, const psk_curve *curve, double factor)
{
    psk_curve *scaled = psk_copy(arena, curve, sizeof *curve);

    scaled->points.items =
        psk_copy(arena, curve->points.items, curve->points.count * sizeof(psk_point));
    scaled->points.capacity = curve->points.count;
    PSK_EACH (point, scaled->points)
        for (size_t i = 0; i < 4; i++)
            point->value[i] *= factor;
    return scaled;
}

const psk_polylines *psk_lines_in(const psk_value *value)
{
    static const psk_polylines none = { 0 };

    return value && value->lines ? value->lines : &none;
}

const psk_flipbooks *psk_flipbooks_in(const psk_value *value)
{
    static const psk_flipbooks none = { 0 };

    return value && value->flipbooks ? value->flipbooks : &none;
}

bool psk_is_still(const psk_flipbook *flipbook)
{
    return flipbook->frames.count == 1 && flipbook->frames.items[0].count == 1 &&
           flipbook->rate == 0 && !flipbook->loops;
}

bool psk_does_nothing(const psk_field *field, const psk_value *value)
{
    if ((field->flags & PSK_ALWAYS_MATTERS) || value->curve || value->type == PSK_TYPE_JSON)
        return false;
    if (value->type == PSK_TYPE_LINES || value->type == PSK_TYPE_FLIPBOOKS)
        return psk_lines_in(value)->count == 0 && psk_flipbooks_in(value)->count == 0;
    if (value->type == PSK_TYPE_TEXT || value->type == PSK_TYPE_PATH)
        return !*value->text;
    for (size_t i = 0; i < psk_width_of(value->type); i++)
        if (value->n[i] != field->plain)
            return false;
    return true;
}

bool psk_is_written(const psk_value *value)
{
    return value->origin == PSK_FROM_FILE || value->origin == PSK_FROM_OVERRIDE;
}
