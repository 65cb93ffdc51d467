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

enum { SMOOTH_MOST_SAMPLES = 700, SMOOTH_MOST_STREAMS = 4 };

/* Times are from the start of the effect, before any prerun. */
typedef struct {
    double rate, burst;
    double start, stop;
    double life, life_spread;
    double seen; /* the share of births that have a life, and so count in the rate and burst */
    double pool; /* that pauses births, or INFINITY */
} smooth_emission;

typedef struct {
    smooth_emission items[SMOOTH_MOST_STREAMS];
    size_t count;
} smooth_streams;

/* Up to four values over a particle's life. */
typedef struct {
    godot_stop stops[SMOOTH_MOST_SAMPLES];
    size_t count;
} smooth_trace;

/* smooth_births.c */

/* Steady streams, one after the other, that bear what an emission does as it fills its pool. */
smooth_streams smooth_streams_of_pool(const smooth_emission *m);
/* Godot bears a particle with a very short life again at once. This takes those lives out, and
 * keeps the number alive and their mean age. False if there are none. */
bool smooth_raise_shortest_life(smooth_emission *m);

/* smooth_plane.c */

/* psk_direction_of(), with no noise in its zeros. */
psk_vector smooth_heading(double degrees);
/* The places of births on a ring or a chain, in 2D, after smooth_set_fan(). */
void smooth_set_plane_shape(const smooth_emitter *e);
void smooth_set_orbit(const smooth_emitter *e);
/* Among how many emitters an orbit's lives and speeds of turning must be shared out. */
size_t smooth_count_bands(const godot_part *part, const smooth_emission *m);
void smooth_set_central_forces(const smooth_emitter *e);
void smooth_mark_plane(const godot_part *part);

/* smooth_motion.c */

/* Pixels in a unit for 2D, and 1 for 3D. */
double smooth_scale_of(const godot_part *part);
/* At most 256, from the effect's space to the scene's. */
void smooth_set_vectors(const smooth_emitter *e, const char *name, const psk_vector *vectors,
                        size_t count, double factor);
/* The direction and spread of the effect's heading and arc, in 2D, with these speeds. */
void smooth_set_fan(const smooth_emitter *e, double speed, double speed_spread);

/* The seed of the `number`th of any series of births. Never 0. */
uint64_t smooth_seed(size_t number);
/* The mean life of those that die on the ground or of old age. INFINITY if none dies there. */
double smooth_life_above_ground(const godot_part *part);
void smooth_set_motion(const smooth_emitter *e);
/* Has the script lead a trail along the path of the parent's particle with this seed, from an age
 * and for some seconds of each turn. */
void smooth_set_path(const godot_part *part, godot_object *node, uint64_t parent_seed, double age,
                     double seconds);
void smooth_mark_motion(const godot_part *part);

/* smooth_look.c */

bool smooth_launches_vary(const psk_effect *played);
/* Whether a force turns its particles aside. */
bool smooth_is_deflected(const psk_effect *played);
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
