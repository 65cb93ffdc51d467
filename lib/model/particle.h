/* What is drawn by chance for one particle of a played effect, and how it looks at an age. */
#pragma once

#include "model/effect.h"

typedef struct {
    uint64_t state; /* 0 gives the middle of every range */
} psk_random;

typedef struct {
    psk_vector position, velocity, acceleration;
    double life; /* with a tick, whole ticks, which may be 0 or fewer */
    uint64_t look_seed;
} psk_birth;

typedef struct {
    double color[4];
    double width, height; /* below 0 if flipped */
    double angle;
} psk_look;

uint64_t psk_next_seed(psk_random *random);
/* From -1 to 1. */
double psk_jitter(psk_random *random);

/* In seconds, or 0 for an effect that plays smoothly. */
double psk_tick_of(const psk_effect *effect);
/* With no tick, speed_growth multiplies a velocity by e to this power in a second. */
double psk_growth_exponent(const psk_effect *effect);

psk_birth psk_draw_birth(const psk_effect *effect, uint64_t seed);
/* The unit vector along which a cone, sphere, spray or fan sends a particle, for three draws
 * from -1 to 1. */
void psk_launch_direction(const psk_effect *effect, const double draws[3], double direction[3]);
/* After `age`, a particle has moved by velocity * of_velocity + acceleration * of_acceleration. */
void psk_travel(const psk_effect *effect, double age, double *of_velocity, double *of_acceleration);

/* How far colour and size are towards their end values, with no tick. `life` is its own. */
double psk_faded(const psk_effect *effect, double life, double age);
/* False if the effect has no such curve. */
bool psk_follow_curve(const psk_effect *effect, psk_param param, uint64_t look_seed, double age,
                      double value[4]);
/* `share` is how far it has faded. */
psk_look psk_look_of(const psk_effect *effect, uint64_t look_seed, double share, double age);
/* The same for a particle that is born with its parent's colour, which may be NULL. */
psk_look psk_look_from(const psk_effect *effect, const float *inherited, uint64_t look_seed,
                       double share, double age);
psk_look psk_look_at(const psk_effect *effect, const psk_birth *birth, double age);

/* The effect with another range of colours at birth, which fade by as much as its own did. */
psk_effect *psk_born_with(psk_arena *arena, const psk_effect *effect, const double color[4],
                          const double spread[4]);
/* For an engine whose children inherit nothing: the child with the colours that it would get. */
const psk_effect *psk_with_inherited_color(psk_arena *arena, const psk_effect *child,
                                           const psk_effect *parent, psk_trigger trigger);
