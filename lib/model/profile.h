/* A played effect boiled down to what every engine has: a steady rate, uniform ranges for
 * position and motion, and one straight fade. Means and variances are those of the effect. */
#pragma once

#include "model/effect.h"

typedef struct {
    double middle[3], spread[3];
} psk_box;

typedef struct {
    double rate;     /* while it emits */
    double duration; /* infinite if it never stops */
    double delay;
    double life, life_spread; /* as cut short by a full pool */

    double alive;  /* at the most */
    bool recycles; /* the pool is full, and ends particles early */
    bool flat;     /* it says nothing of depth */

    psk_box position, velocity, acceleration;

    double size[2], size_spread; /* [0] at birth, [1] at death */
    double color[2][4], color_spread[4];
    double period; /* of a fade that goes there and back, or 0 */
} psk_profile;

/* Marks each value that it takes up, as kept or as approximated. A writer then marks down
 * whatever part of the profile its format cannot hold. */
psk_profile psk_profile_of(const psk_effect *played);
/* The profile of a child that is started by `from`, for an engine that starts it by `to`. */
psk_profile psk_profile_as_child(const psk_effect *played, const psk_profile *parent,
                                 psk_trigger from, psk_trigger to);
/* Where launch directions lie, for a speed of 1. */
psk_box psk_launch_box(const psk_effect *played);

/* The farthest that a particle's centre gets from the centre of births. */
double psk_reach(const psk_profile *profile);
/* The number born in all, or in one life if emission never stops. */
double psk_births(const psk_profile *profile);
