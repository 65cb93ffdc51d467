/* psk_look_from() in the parts that a player keeps: what is the same for a whole effect, and what
 * holds for a particle's life. The rest is inline, since it is most of the work of a step. */
#pragma once

#include "model/curve.h"
#include "model/particle.h"

#define PSK_INLINE static inline __attribute__((always_inline))

/* A number that starts at `start`, and gains `change` over a fade, a life or a second. */
typedef struct {
    double start, change;
} psk_ramp;

/* All that is drawn by chance of a particle's look. */
typedef struct {
    psk_ramp color[4], size;          /* over its fade */
    psk_ramp scale, scale_x, scale_y; /* over a second */
    psk_ramp angle;                   /* over its life */
    double opacity, spin;
    uint64_t seed;
} psk_drawn_look;

/* What changes all of an effect's particles alike. Each curve may be NULL. */
typedef struct {
    const psk_curve *color, *opacity, *scale, *scale_x, *scale_y, *angle;
    double aspect, spin_acceleration;
} psk_aging;

/* Where one particle reads a curve, and what it multiplies the values by. */
typedef struct {
    psk_curve_place place;
    double gain;
} psk_curve_reading;

psk_aging psk_aging_of(const psk_effect *effect);
psk_drawn_look psk_draw_look(const psk_effect *effect, const float *inherited, uint64_t look_seed);
psk_curve_reading psk_read_with_jitter(const psk_curve *curve, psk_param param, uint64_t look_seed,
                                       double time);

/* NULL if it has none. */
static inline const psk_curve *psk_curve_in(const psk_effect *effect, psk_param param)
{
    return effect->values[param] ? effect->values[param]->curve : NULL;
}

PSK_INLINE psk_curve_reading psk_read_curve(const psk_curve *curve, psk_param param,
                                            uint64_t look_seed, psk_age age)
{
    double time = curve->is_over_life ? age.lived : age.seconds;

    if (curve->time_jitter != 0 || curve->value_jitter != 0)
        return psk_read_with_jitter(curve, param, look_seed, time);
    return (psk_curve_reading){ psk_place_on_curve(curve, time), 1 };
}

/* The value of a curve of one number, or `otherwise` if it is NULL. */
PSK_INLINE double psk_curve_number(const psk_curve *curve, psk_param param, uint64_t look_seed,
                                   psk_age age, double otherwise)
{
    if (!curve)
        return otherwise;

    psk_curve_reading reading = psk_read_curve(curve, param, look_seed, age);

    return psk_part_at(reading.place, 0) * reading.gain;
}

static inline double psk_along(psk_ramp ramp, double share)
{
    return ramp.start + ramp.change * share;
}

/* `tint` is zeroed if there is no curve of colours. */
PSK_INLINE double psk_aged_channel(const psk_drawn_look *drawn, size_t part, double faded,
                                   const psk_curve_reading *tint)
{
    double value = psk_along(drawn->color[part], faded);

    if (tint->place.before)
        value *= psk_part_at(tint->place, part) * tint->gain;
    return psk_clamp(value, 0, 1);
}

PSK_INLINE psk_look psk_aged_look(const psk_aging *aging, const psk_drawn_look *drawn, psk_age age)
{
    uint64_t seed = drawn->seed;
    psk_curve_reading tint = { 0 };

    if (aging->color)
        tint = psk_read_curve(aging->color, PSK_COLOR_CURVE, seed, age);

    double opacity =
        drawn->opacity * psk_curve_number(aging->opacity, PSK_OPACITY_CURVE, seed, age, 1);
    double scale = psk_along(drawn->scale, age.seconds) *
                   psk_curve_number(aging->scale, PSK_SCALE_CURVE, seed, age, 1);
    double scale_x = psk_along(drawn->scale_x, age.seconds) *
                     psk_curve_number(aging->scale_x, PSK_SCALE_X_CURVE, seed, age, 1);
    double scale_y = psk_along(drawn->scale_y, age.seconds) *
                     psk_curve_number(aging->scale_y, PSK_SCALE_Y_CURVE, seed, age, 1);
    double size = psk_along(drawn->size, age.faded) * scale;
    double spin = drawn->spin + aging->spin_acceleration * age.seconds / 2;

    return (psk_look){
        .color = { psk_aged_channel(drawn, 0, age.faded, &tint),
                   psk_aged_channel(drawn, 1, age.faded, &tint),
                   psk_aged_channel(drawn, 2, age.faded, &tint),
                   psk_clamp(psk_aged_channel(drawn, 3, age.faded, &tint) * opacity, 0, 1) },
        .width = size * scale_x,
        .height = size * scale_y * aging->aspect,
        .angle = psk_along(drawn->angle, age.lived) + spin * age.seconds +
                 psk_curve_number(aging->angle, PSK_ANGLE_CURVE, seed, age, 0),
    };
}
