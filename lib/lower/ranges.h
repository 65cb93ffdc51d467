/* The arithmetic of uniform ranges: those with the mean and variance of something else. */
#pragma once

#include "model/effect.h"

#include <math.h>

typedef struct {
    psk_vector middle, spread;
} psk_box;

/* Where particles are born, and how they set off. */
typedef struct {
    psk_box place, velocity;
} psk_launch;

psk_box psk_box_of_moments(psk_vector mean, psk_vector mean_square);
/* A vector parameter with its spread. */
psk_box psk_box_at(const psk_effect *effect, psk_param middle);
/* The range of the sum of two independent draws. */
psk_box psk_add_boxes(psk_box a, psk_box b);
psk_box psk_scaled_box(psk_box box, double factor);
/* The mean square distance of a draw from the origin. */
double psk_mean_square(psk_box box);

/* The parameters that aim a cone, a fan or a spray. Ends with PSK_NO_PARAM. */
extern const psk_param psk_aiming_params[];
/* Where the launch directions of a cone, sphere, spray or fan lie, for a speed of 1. */
psk_box psk_launch_box(const psk_effect *effect);
/* Where births lie that are from `near` to `far` out along such directions. */
psk_box psk_birth_box(psk_box launch, double near, double far);

/* A column with a radius of 1, whose particles fly at about `velocity`. */
psk_launch psk_column_launch(psk_vector velocity);
/* What an effect's shape adds to its offset and its velocity. */
psk_launch psk_launch_of(const psk_effect *effect);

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
