/* A played effect's parameters, in the form in which a step needs them.
 *
 * Time is counted in *beats*: ticks for an effect that has a tick, and otherwise seconds. */
#pragma once

#include "base/vectorf.h"
#include "model/effect.h"

#include <math.h>

/* How often anything is looked at that has no tick of its own. */
#define SIM_SLICE 0.025
/* What never ends, or keeps growing, is given room for this many seconds. */
#define SIM_HORIZON 60.0
/* No number of a particle is greater, so that a float holds it. */
#define SIM_GREATEST 1e30
/* Times that differ by less than this are the same. */
#define SIM_INSTANT 1e-9

typedef struct {
    bool is_ticked;
    double beat;           /* in seconds */
    psk_stepping stepping; /* smooth, if it has a tick */
    double step;           /* the seconds of a tick or a frame, or 0 if it plays any time */
    float decimals;        /* 10 to the power of those that are kept, or 0 to keep all */

    double wait, delay, duration;
    double rate, rate_fade, gap, gap_spread, burst;
    double wave, chance; /* 1 with no gap */
    double pool;
    psk_when_full when_full;
    bool starts_late, fades_late, lingers, ends_with_parent, cuts_off;

    double life, swing; /* the full life, and one swing of the fade or 0 */
    psk_fade fade;
    bool skips, life_wraps;

    double boost;
    double growth; /* with a tick, a step's factor; otherwise the exponent for a second */
    float late_pull;
    bool is_local, offset_turns, velocity_turns, tail_at_emitter;
    bool collides, bounces;
    double bounce;

    bool is_steered; /* it moves by psk_steer() */
    bool has_course; /* a particle needs its birth for life */
    bool flies;
    bool sways;
    bool has_plain_look;        /* size and colour only fade, and are the same for all particles */
    float color[2][4], size[2]; /* [0] at birth, [1] at death */
    bool takes_team[2];         /* the team's colour stands in for that one */
} sim_rules;

/* Each particle stands for `weight` of the effect's. */
sim_rules sim_rules_of(const psk_effect *played, double weight);

/* In beats from the end of the wait: when the last particle may be born, and when the emitter
 * stops, if nothing stops it from outside. */
double sim_births_end(const sim_rules *rules);
double sim_own_end(const sim_rules *rules);

/* An estimate, from the parameters alone. */
typedef struct {
    double settled; /* when the last particle is gone, or an endless effect is at its fullest */
    bool endless;
} sim_timing;

sim_timing sim_timing_of(const psk_effect *played);

/* Cuts towards 0, in single precision. `decimals` is that of the rules, and not 0. */
static inline float sim_cut_float(float number, float decimals)
{
    float shifted = number * decimals;

    /* From 2^23 on, every float is whole. */
    return (fabsf(shifted) < 0x1p23F ? (float)(int32_t)shifted : shifted) / decimals;
}

/* A float that cannot overflow on the way from a double. */
static inline float sim_float(double number)
{
    return fabs(number) < SIM_GREATEST ? (float)number : (float)copysign(SIM_GREATEST, number);
}

static inline double sim_cut(const sim_rules *rules, double number)
{
    return rules->decimals > 0 ? sim_cut_float(sim_float(number), rules->decimals) : number;
}

/* Rounds as the engine's numbers are, if they are cut at all. */
static inline double sim_single(const sim_rules *rules, double number)
{
    return rules->decimals > 0 ? sim_float(number) : number;
}

static inline psk_vectorf sim_floats(psk_vector a)
{
    return psk_vectorf_of(sim_float(a.x), sim_float(a.y), sim_float(a.z));
}

static inline psk_vector sim_cut_vector(const sim_rules *rules, psk_vector a)
{
    return psk_vector_of(sim_cut(rules, a.x), sim_cut(rules, a.y), sim_cut(rules, a.z));
}
