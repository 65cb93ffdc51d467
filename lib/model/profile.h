/* A played effect boiled down to what every engine has: a steady rate, uniform ranges for
 * position and motion, and one straight fade. Means and variances are those of the effect.
 *
 * Working one out marks nothing. It only remembers which values went into which of its traits, so
 * that they get their fate when an adapter takes those into its output: see format/adapt.h. */
#pragma once

#include "model/effect.h"

/* A life of more ticks than this is not much changed by a tick more or less. */
enum { PSK_FEW_TICKS = 10 };

typedef struct {
    double middle[3], spread[3];
} psk_box;

/* The parts of a profile that an adapter can take. Each is a bit, so that | makes a set. */
typedef enum {
    PSK_TRAIT_RATE = 1 << 0,
    PSK_TRAIT_DURATION = 1 << 1,
    PSK_TRAIT_DELAY = 1 << 2,
    PSK_TRAIT_LIFE = 1 << 3,
    PSK_TRAIT_LIFE_SPREAD = 1 << 4,
    PSK_TRAIT_POSITION = 1 << 5,
    PSK_TRAIT_POSITION_SPREAD = 1 << 6,
    PSK_TRAIT_VELOCITY = 1 << 7,
    PSK_TRAIT_VELOCITY_SPREAD = 1 << 8,
    PSK_TRAIT_ACCELERATION = 1 << 9,
    PSK_TRAIT_ACCELERATION_SPREAD = 1 << 10,
    PSK_TRAIT_SIZE = 1 << 11,
    PSK_TRAIT_SIZE_END = 1 << 12,
    PSK_TRAIT_SIZE_SPREAD = 1 << 13,
    PSK_TRAIT_COLOR = 1 << 14,
    PSK_TRAIT_COLOR_END = 1 << 15,
    PSK_TRAIT_COLOR_SPREAD = 1 << 16,
    PSK_TRAIT_OPACITY_SPREAD = 1 << 17,
} psk_trait;

typedef unsigned psk_traits;

/* What a profile made of one parameter. */
typedef struct {
    psk_traits traits; /* that it went into */
    const char *loss;  /* how it was approximated, or why it went into none; NULL if it is exact */
} psk_ingredient;

typedef struct {
    double rate;     /* while it emits */
    double duration; /* infinite if it never stops */
    double delay;
    double life, life_spread; /* as cut short by a full pool */

    double alive;  /* at the most */
    double copies; /* among which the births of one emitter have been shared out */
    bool recycles; /* the pool is full, and ends particles early */
    bool flat;     /* it says nothing of depth */

    psk_box position, velocity, acceleration;
    double children_at[3]; /* where those stand that start with the emitter */

    double size[2], size_spread; /* [0] at birth, [1] at death */
    double color[2][4], color_spread[4];
    double period; /* of a fade that goes there and back, or 0 */

    psk_ingredient ingredients[PSK_PARAM_COUNT];
} psk_profile;

psk_profile psk_profile_of(const psk_effect *played);
/* The profile of a child that is started by `from`, for an engine that starts it by `to`. */
psk_profile psk_profile_as_child(const psk_effect *played, const psk_profile *parent,
                                 psk_trigger from, psk_trigger to);
/* A trait's numbers: three for a position, velocity or acceleration, four for a colour, or one. */
const double *psk_trait_numbers(const psk_profile *profile, psk_trait trait);
/* Records that the values in `traits` are approximated, for whatever changes a profile. */
void psk_note_change(psk_profile *profile, psk_traits traits, const char *how);
/* Whether two numbers differ by more than the digits that a derived value is written with. */
bool psk_differs(double a, double b);
/* The parameters that aim a cone, a fan or a spray. Ends with PSK_NO_PARAM. */
extern const psk_param psk_aiming_params[];
/* Where launch directions lie, for a speed of 1. */
psk_box psk_launch_box(const psk_effect *played);

/* The number born in all, or in one life if emission never stops. */
double psk_births(const psk_profile *profile);
