/* One particle of a played effect: what is drawn by chance at its birth (particle.c), and where it
 * is (motion.c) and how it looks (look.c) at an age. */
#pragma once

#include "model/effect.h"

/* In seconds: one frame of an effect with a stepping, and the longest step of a force. */
#define PSK_FRAME (1.0 / 60)

typedef struct {
    uint64_t state; /* 0 gives the middle of every range */
} psk_random;

typedef struct {
    psk_vector position, velocity, acceleration;
    double life; /* with a tick, whole ticks, which may be 0 or fewer */
    uint64_t look_seed;
    double heading;    /* the way that it sets off, in degrees clockwise from straight up */
    psk_vector centre; /* of its orbit, or of the two forces */
    double radial, tangential;
    struct {
        double radius, radius_end, speed;
    } orbit;
} psk_birth;

typedef struct {
    psk_vector position, velocity;
    double age;
    double speed_factor; /* what speed_curve gives at that age */
} psk_motion;

typedef struct {
    double seconds;
    double lived; /* the share of its own life */
    double faded; /* how far colour and size are towards their end values */
} psk_age;

typedef struct {
    double color[4];
    double width, height; /* below 0 if flipped */
    double angle;
} psk_look;

uint64_t psk_next_seed(psk_random *random);
/* From -1 to 1. */
double psk_jitter(psk_random *random);
/* One number of a parameter, within its spread. */
double psk_draw_part(const psk_effect *effect, psk_param param, size_t part, psk_random *random);

/* In seconds, or 0 for an effect that plays smoothly. */
double psk_tick_of(const psk_effect *effect);
/* With no tick, speed_growth multiplies a velocity by e to this power in a second. */
double psk_growth_exponent(const psk_effect *effect);

/* Any particle of a wave. */
psk_birth psk_draw_birth(const psk_effect *effect, uint64_t seed);
/* The one at `index` in its wave, from 0. */
psk_birth psk_draw_birth_in_wave(const psk_effect *effect, uint64_t seed, size_t index);
/* The unit vector along a heading, in the plane of the screen. */
psk_vector psk_direction_of(double heading);
/* The unit vector along which a cone, sphere, spray or fan sends a particle, for three draws
 * from -1 to 1. */
void psk_launch_direction(const psk_effect *effect, const double draws[3], double direction[3]);

/* Where a particle is at `age`, and how fast it goes, under every parameter of motion but those of
 * the ground. Unless it is steered, this takes the same short time at any age. */
psk_motion psk_motion_at(const psk_effect *effect, const psk_birth *birth, double age);
/* Whether psk_travel() falls short: there is an orbit, a speed curve or limit, a force about the
 * centre, or a stepping. */
bool psk_is_steered(const psk_effect *effect);
/* A steered particle's motion at birth, and one step of it. They leave out its sway. */
psk_motion psk_set_off(const psk_effect *effect, const psk_birth *birth);
void psk_steer(const psk_effect *effect, const psk_birth *birth, psk_motion *motion,
               double seconds);
psk_vector psk_sway_of(const psk_effect *effect, uint64_t look_seed, psk_age age);
/* After `age`, one that is not steered has moved by velocity * of_velocity + acceleration *
 * of_acceleration. */
void psk_travel(const psk_effect *effect, double age, double *of_velocity, double *of_acceleration);

/* How far colour and size are towards their end values, with no tick. `life` is its own. */
double psk_faded(const psk_effect *effect, double life, double age);
psk_age psk_age_of(const psk_effect *effect, double life, double seconds);
/* False if the effect has no such curve. */
bool psk_follow_curve(const psk_effect *effect, psk_param param, uint64_t look_seed, psk_age age,
                      double value[4]);
psk_look psk_look_at(const psk_effect *effect, const psk_birth *birth, double age);
/* The same but for its facing. `inherited` is the colour that its parent gave it, or NULL. */
psk_look psk_look_from(const psk_effect *effect, const float *inherited, uint64_t look_seed,
                       psk_age age);
/* What `facing` adds to the angle of a particle that set off along `heading`. */
double psk_facing_angle(psk_facing facing, double heading, psk_vector velocity);

/* The effect with another range of colours at birth, which fade by as much as its own did. */
psk_effect *psk_born_with(psk_arena *arena, const psk_effect *effect, const double color[4],
                          const double spread[4]);
/* For an engine whose children inherit nothing: the child with the colours that it would get. */
const psk_effect *psk_with_inherited_color(psk_arena *arena, const psk_effect *child,
                                           const psk_effect *parent, psk_trigger trigger);
