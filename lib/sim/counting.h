/* Plays one emitter that has a tick and stands still, and notes the life of each particle and the
 * look of them all. That shows what a pool, a tick and a fading rate make of the parameters.
 *
 * Times are seconds from the end of the emitter's wait and delay. */
#pragma once

#include "model/effect.h"

typedef struct {
    float born, lived;
    float moved, faded; /* for how long, and how far: each summed over the time that it is drawn */
    float left[2];      /* of its life, when it was first and last drawn */
    float out;          /* the square of its level distance from the offset, at birth */
} sim_life;

/* Of the particles that are alive at one time. */
typedef struct {
    double time, alive;
    psk_vector centre, spread;
    double age, age_spread;
    double faded; /* how far colour and size are towards their end values */
} sim_moment;

typedef struct {
    double step, span;
    double begins;     /* the wait and the delay */
    double births_end; /* infinite if there is no end to them */
    bool is_cut_short; /* births go on until something outside stops the emitter, if ever */
    bool is_whole;     /* the span holds all the births; otherwise its middle third is typical */
    double weight;     /* how many particles of one run each life stands for */
    PSK_LIST(sim_life) lives;
    PSK_LIST(sim_moment) moments;
} sim_counts;

/* `stopped` is when something outside stops it, from its creation, or infinite. Children,
 * collisions, sways and a prerun play no part. The work is bounded, and the result repeatable. */
sim_counts sim_count_particles(psk_arena *arena, const psk_effect *played, double stopped);
/* Turns sums, with sums of squares for the spreads, into a moment. Each particle that was counted
 * stands for `weight`. */
void sim_finish_moment(sim_moment *moment, double weight);
