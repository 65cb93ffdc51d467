/* One particle of a played effect. Its whole life follows from its seed, so it can be asked for
 * at any age. */
#pragma once

#include "model/effect.h"

typedef struct {
    uint64_t state; /* 0 gives the middle of every range */
} psk_random;

typedef struct {
    double position[3], velocity[3], acceleration[3];
    double life; /* infinite for one that pulses */
    uint64_t look_seed;
} psk_birth;

typedef struct {
    double color[4];
    double width, height; /* below 0 if flipped */
    double angle;
} psk_look;

uint64_t psk_next_seed(psk_random *random);
/* From -1 to 1. */
double psk_wobble(psk_random *random);

psk_birth psk_draw_birth(const psk_effect *effect, uint64_t seed);
/* The unit vector along which a cone, sphere, spray or fan sends a particle, for three draws
 * from -1 to 1. */
void psk_launch_direction(const psk_effect *effect, const double draws[3], double direction[3]);
/* After `age`, a particle has moved by velocity * of_velocity + acceleration * of_acceleration. */
void psk_travel(const psk_effect *effect, double age, double *of_velocity, double *of_acceleration);
/* When it first falls to the ground, or infinity. */
double psk_landing_time(const psk_birth *birth);
void psk_position_at(const psk_effect *effect, const psk_birth *birth, double age,
                     double position[3]);
psk_look psk_look_at(const psk_effect *effect, const psk_birth *birth, double age);
