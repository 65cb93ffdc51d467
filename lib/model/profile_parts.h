/* What the files that work out a profile share. */
#pragma once

#include "model/profile.h"

#include <math.h>

/* Seconds: one tick of the coarsest engine. */
#define PSK_SHORTEST_TIME 0.025

/* Records that `params` went into `traits`. `loss` is NULL if they did so exactly. */
void psk_feed(psk_profile *p, const psk_param *params, psk_traits traits, const char *loss);
/* Records that `params` are approximated, in whichever traits they go into. */
void psk_note_loss(psk_profile *p, const psk_param *params, const char *how);
/* Records that `params` go into no trait. */
void psk_leave_out(psk_profile *p, const psk_param *params, const char *why);

/* How much of its motion and fade a particle shows, against one that is played smoothly. */
typedef struct {
    double of_velocity, of_acceleration, of_fade;
} psk_pace;

typedef struct {
    double cut; /* the time that a full pool takes off each life */
    psk_pace pace;
} psk_ageing;

/* For an effect with a tick: turns the starting rate and the stated duration into the steady rate
 * and the time of its births. Returns whether the burst is still to be added. */
bool psk_profile_ticked_births(const psk_effect *played, psk_profile *p);
/* What missed steps add to the mean life, where `alive` would be alive without them. */
double psk_skipped_time(const psk_effect *played, double alive);
/* `life` includes the time that is `skipped`. */
psk_pace psk_pace_of(const psk_effect *played, double life, double skipped);

/* This needs the emission to be worked out, and the two after it need the life. */
psk_ageing psk_profile_life(const psk_effect *played, psk_profile *p);
void psk_profile_motion(const psk_effect *played, const psk_pace *pace, psk_profile *p);
void psk_profile_look(const psk_effect *played, const psk_ageing *ageing, psk_profile *p);

/* Adds an independent uniform range to one axis. */
void psk_add_range(psk_box *box, size_t axis, double middle, double spread);

/* A uniform range has a variance of a third of its spread squared. */
static inline double psk_spread_of(double mean_square, double mean)
{
    double variance = mean_square - mean * mean;

    return variance > 1e-12 * mean_square && variance > 1e-20 ? sqrt(3 * variance) : 0;
}

/* The middle of one of `count` equal steps from -1 to 1. */
static inline double psk_grid_point(size_t index, size_t count)
{
    return (2 * (double)index + 1) / (double)count - 1;
}
