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

/* These two need the life to be worked out. `cut` is the time that a full pool takes off it. */
void psk_profile_motion(const psk_effect *played, psk_profile *p);
void psk_profile_look(const psk_effect *played, double cut, psk_profile *p);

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
