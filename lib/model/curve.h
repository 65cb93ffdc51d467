/* Reading a curve. It is inline since a player reads several for each particle in each step. */
#pragma once

#include "base/number.h"
#include "model/value.h"

#define PSK_INLINE static inline __attribute__((always_inline))

/* A time on a curve, as a share of the way between two of its points. */
typedef struct {
    const psk_point *before, *after;
    double share;
} psk_curve_place;

PSK_INLINE psk_curve_place psk_place_on_curve(const psk_curve *curve, double time)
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

static inline double psk_part_at(psk_curve_place place, size_t part)
{
    return psk_mix(place.before->value[part], place.after->value[part], place.share);
}
