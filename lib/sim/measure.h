/* What a simulation looks like in numbers, and how far two effects differ. */
#pragma once

#include "sim/simulation.h"

/* With no particle alive, the rest is 0. */
typedef struct {
    double alive;
    double centre[3];
    double deviation[3];
    double spread; /* the root mean square distance from the centre */
    double size;
    double color[4];
} psk_moment;

/* The mean of `count` simulations. */
psk_moment psk_measure(const psk_simulation *simulations, size_t count, double time);

/* Each is a mean over time, weighted by the particles alive. */
typedef struct {
    double alive, size;    /* as shares of the source's */
    double centre, spread; /* as shares of the source's reach */
    double color;          /* of the range from 0 to 1 */
    double seconds;
    bool flat; /* depth was left out, since one of the two has none */
} psk_difference;

psk_difference psk_compare(psk_arena *arena, const psk_effect *source, const psk_effect *result,
                           bool flat);
/* How far a played effect's particles get from where they are born, children included. */
double psk_effect_reach(psk_arena *arena, const psk_effect *played);
