/* psk_look_from() in the parts that a player keeps: what is the same for a whole effect, and what
 * holds for a particle's life. */
#pragma once

#include "model/curve.h"
#include "model/particle.h"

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

psk_aging psk_aging_of(const psk_effect *effect);
psk_drawn_look psk_draw_look(const psk_effect *effect, const float *inherited, uint64_t look_seed);
psk_look psk_aged_look(const psk_aging *aging, const psk_drawn_look *drawn, psk_age age);
/* The value of a curve of one number, or `otherwise` if it is NULL. */
double psk_curve_number(const psk_curve *curve, psk_param param, uint64_t look_seed, psk_age age,
                        double otherwise);

/* NULL if it has none. */
static inline const psk_curve *psk_curve_in(const psk_effect *effect, psk_param param)
{
    return effect->values[param] ? effect->values[param]->curve : NULL;
}
