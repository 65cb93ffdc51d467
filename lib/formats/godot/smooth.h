/* Emitters for an effect that plays smoothly, as all but Glest's do, in 2D or in 3D.
 *
 * smooth.c decides which emitters there are and when they run. smooth_motion.c and smooth_look.c
 * fill each one in. */
#pragma once

#include "formats/godot/godot.h"
#include "model/particle.h"

/* Godot reads a curve at a share of a particle's own life, and a source at its age. */
typedef struct {
    godot_part *part;
    godot_object *node;
    double life; /* how long the mean particle is seen */
    double span; /* its age when Godot's curves end; it is hidden from `life` to then */
    /* If not 0, the seed of the one birth that the emitter repeats, and of the parent's particle
     * that it rides on. */
    uint64_t own_seed, parent_seed;
} smooth_emitter;

enum { SMOOTH_MOST_SAMPLES = 600 };

/* Up to four values over a particle's life. */
typedef struct {
    godot_stop stops[SMOOTH_MOST_SAMPLES];
    size_t count;
} smooth_trace;

/* smooth_motion.c */

/* The seed of the `number`th of any series of births. Never 0. */
uint64_t smooth_seed(size_t number);
/* The mean life of those that die on the ground or of old age. INFINITY if none dies there. */
double smooth_life_above_ground(const godot_part *part);
void smooth_set_motion(const smooth_emitter *e);
/* Has the script lead a trail along the path of the parent's particle with this seed, from an age
 * and for some seconds of each turn. */
void smooth_set_path(godot_part *part, godot_object *node, uint64_t parent_seed, double age,
                     double seconds);
void smooth_mark_motion(const godot_part *part);

/* smooth_look.c */

void smooth_set_look(const smooth_emitter *e);
void smooth_mark_look(const godot_part *part);

/* smooth_trace.c */

/* The parameters whose graphs a trace follows. Ends with PSK_NO_PARAM. */
extern const psk_param smooth_graphs[];
/* The moments at which to sample a life, which include every corner of the effect's graphs. */
smooth_trace *smooth_new_trace(const smooth_emitter *e);
/* Whether smooth_new_trace() has room for the corners of a graph over `life`. */
bool smooth_follows_graph(const psk_curve *graph, double life);
/* Ends a trace where the particle's life does, with `value` set to 0 from there on. */
void smooth_hide_after_life(const smooth_emitter *e, smooth_trace *trace, size_t value);
/* Leaves out the stops that lie on a line between others. False if what is left is constant. */
bool smooth_simplify(smooth_trace *trace);
/* Divides the first values by the largest in size, and returns that. */
double smooth_normalize(smooth_trace *trace);
void smooth_set_curve(const smooth_emitter *e, const char *name, const smooth_trace *trace);
/* Sets `name`_min and `name`_max. */
void smooth_set_range(const smooth_emitter *e, const char *name, double middle, double spread);
