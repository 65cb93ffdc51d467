/* Fitting Godot's emitters to a played 3D effect that has a tick.
 *
 * One CPUParticles3D has a steady rate and one life for all. So the effect is played, its particles
 * are sorted by when they were born and how long they lived, and each lot becomes a *layer*: one
 * emitter. A *plan* is a few layers. Plans are tried from the plainest on, against a model of how
 * Godot plays them, and the first that is close enough is written. */
#pragma once

#include "base/number.h"
#include "formats/godot/godot.h"
#include "sim/counting.h"

enum { FIT_MOST_LAYERS = 8 };

/* The largest difference that passes for the same by eye, as a share of the effect's own scale. */
#define FIT_CLOSE 0.09
/* Godot misses births if a lifetime is no longer than a frame. */
#define FIT_FEWEST_TICKS 1.1

/* A cloud of newborn particles, axis by axis. */
typedef struct {
    psk_vector place, place_variance;
    psk_vector velocity, velocity_variance;
    psk_vector covariance; /* of place and velocity */
    double speed_scatter;  /* the share of the mean square of the speeds that is their variance */
} fit_cloud;

/* Godot's way to say where particles set off to. Angles are in degrees. */
typedef struct {
    psk_vector direction;
    double spread, flatness;
    double speed[2]; /* the least and the most */
    psk_vector velocity, velocity_variance;
} fit_aim;

typedef struct {
    godot_shape kind;
    double radius, inner_radius;
    psk_vector extents; /* half of each side; a ring has only its height */
    psk_vector variance;
} fit_shape;

/* What is fitted. */
typedef struct {
    psk_arena *arena;
    psk_ledger *ledger;
    const psk_effect *played;
    sim_counts counts; /* with the shortest lives first */
    fit_cloud births;
    fit_aim aim;
    double stops_at;      /* as its part does */
    double trail_speed;   /* at which the emitter leaves its particles behind */
    bool ends_on_arrival; /* a projectile stops it, at a time that only the game knows */
} fit_subject;

typedef struct {
    double start, window; /* of its births, by the particle count's clock */
    double rate, life;
    bool is_open;    /* births go on for as long as the effect's do, which is `window` here */
    bool is_lasting; /* its particles never die, and `life` is the period of their look */
    bool is_baked;

    double left[2];   /* of the source's life, at the two ends of this one */
    double fade_bias; /* the share of the way that its fade is drawn to its end, or below 0 its
                         start */
    double pace;      /* of its motion, where 1 is the source's */
    double reach;     /* of its places from the axis, where 1 is that of all births */

    fit_shape shape;
    fit_cloud cloud;
    double launch;    /* multiplies the velocities of births */
    psk_vector drift; /* is then added to them */
    psk_vector gravity;
    bool accelerates; /* along its velocity, by a curve */
} fit_layer;

typedef struct {
    fit_layer layers[FIT_MOST_LAYERS];
    size_t count;
    double error;
} fit_plan;

/* When something other than itself stops an effect, in seconds, and how fast it is carried. */
typedef struct {
    double stops_at, cut_short_at, arrives_at;
    double trail_speed;
} fit_setting;

typedef struct {
    fit_subject subject; /* without its lists of lives and moments */
    fit_plan plan;
} fit_emitters;

/* fit.c: the pass. It knows nothing of scenes, and marks only losses. */
fit_emitters fit_effect(psk_arena *arena, psk_ledger *ledger, const psk_effect *played,
                        fit_setting setting);

static inline psk_vector fit_rounded(psk_vector v, int digits)
{
    return psk_vector_of(psk_round(v.x, digits), psk_round(v.y, digits), psk_round(v.z, digits));
}

/* fit_birth.c */
fit_cloud fit_births_of(const psk_effect *played);
fit_aim fit_aim_at(const fit_cloud *births);
/* Gives a layer its shape, cloud and forces, from its life and reach. */
void fit_launch(const fit_subject *subject, fit_layer *layer);
/* How far a velocity of 1 at birth has carried a particle. */
double fit_way(const fit_subject *subject, const fit_layer *layer, double age);

/* fit_model.c */
bool fit_is_one_shot(const fit_layer *layer);
double fit_amount(const fit_layer *layer);
/* Godot's `lifetime`. It is longer than the life where a particle must wait for its next turn. */
double fit_cycle(const fit_layer *layer);
/* How far colour and size have faded, at a share of the layer's life. */
double fit_faded(const fit_subject *subject, const fit_layer *layer, double share);
/* Biases the layer's fade if it is not near this mean, as when particles live for a tick or two. */
void fit_match_fade(const fit_subject *subject, fit_layer *layer, double mean);
/* Sets the plan's error. If that is too large, it first moves the layers' numbers to lessen it. */
void fit_judge(const fit_subject *subject, fit_plan *plan);

/* fit_plan.c. A plan has no layers if no particle is ever born. */
fit_plan fit_choose_plan(const fit_subject *subject);

/* fit_emitter.c */
void fit_add_emitter(godot_part *part, const fit_subject *subject, const fit_layer *layer);

/* fit_ledger.c */
void fit_mark_losses(const fit_subject *subject, const fit_plan *plan);
