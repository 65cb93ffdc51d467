/* Reading a curve. */
#pragma once

#include "base/number.h"
#include "model/value.h"

/* Marks what a player calls for each particle in each step, for a build that has those inlined. */
#ifndef PSK_HOT
#define PSK_HOT
#endif

/* A time on a curve, as a share of the way between two of its points. */
typedef struct {
    const psk_point *before, *after;
    double share;
} psk_curve_place;

psk_curve_place psk_place_on_curve(const psk_curve *curve, double time);

static inline double psk_part_at(psk_curve_place place, size_t part)
{
    return psk_mix(place.before->value[part], place.after->value[part], place.share);
}
