/* Godot 4 scenes, which are only written. See pskit-godot(5).
 *
 * tree.c makes a node for the effect and for each child. Emitters are put under that node by
 * flat.c for a flat source, by fit.c for one with a tick, and otherwise by smooth.c. look.c says
 * how their particles are drawn, and script.c when they play. They mark what they lose, and
 * properties.c keeps what is written. */
#pragma once

#include "assets/mesh.h"
#include "formats/godot/scene.h"
#include "lower/ranges.h"
#include "shared/state.h"

extern const psk_format psk_godot;

enum { GODOT_MOST_PARTICLES = 100000 }; /* of one emitter */

/* A direction whose level part is shorter than this has its side along Z. */
#define GODOT_UPRIGHT 1e-4

/* Godot's EmissionShape. */
typedef enum {
    GODOT_POINT = 0,
    GODOT_SPHERE = 1,
    GODOT_SPHERE_SURFACE = 2,
    GODOT_BOX = 3,
    GODOT_POINTS = 4,
    GODOT_DIRECTED_POINTS = 5,
    GODOT_RING = 6
} godot_shape;

static inline psk_vector godot_squares(psk_vector v)
{
    return psk_times_each(v, v);
}

/* From variances to deviations. Rounding can leave a variance just below 0. */
static inline psk_vector godot_roots(psk_vector v)
{
    return psk_vector_of(sqrt(fmax(v.x, 0)), sqrt(fmax(v.y, 0)), sqrt(fmax(v.z, 0)));
}

/* One effect in a scene: the top one, a child or a splash. */
typedef struct godot_part {
    psk_conversion *conversion;
    godot_scene *scene;
    const psk_effect *played;
    const struct godot_part *parent; /* NULL for the top one and for a splash */
    psk_trigger trigger;             /* by which its parent starts it */
    psk_lowering steady;             /* of a child, as if it started with its parent's emitter */
    bool is_flat;                    /* the whole scene is 2D, in pixels and with Y down */
    godot_object *node;              /* stands, turns and flies as the effect does */
    godot_objects emitters;
    godot_object *mesh;   /* that its emitters share, in 3D */
    double sprite[2];     /* in 2D, the width and height that a scale of 1 covers */
    bool aligns;          /* in 2D, its texture is turned so that it can point along its velocity */
    size_t share, shares; /* it bears every `shares`th particle from this one on; 0 for all */
    const char *name;
    bool is_top, is_night, is_hidden;

    /* In seconds, and infinite for never. */
    double stops_at;     /* by itself or with its parent, unless the effect arrives first */
    double cut_short_at; /* by its parent, before its own end */
    double outlasts;     /* how long it goes on after the effect has arrived */
} godot_part;

/* Whether each of its parent's particles starts a copy of it. */
static inline bool godot_is_hosted(const godot_part *part)
{
    return part->parent && part->trigger != PSK_WITH_EMITTER;
}

static inline bool godot_draws_lines(const godot_part *part)
{
    return psk_choice(part->played, PSK_PRIMITIVE) == PSK_LINE;
}

static inline bool godot_is_fitted(const godot_part *part)
{
    return !part->is_flat && psk_number(part->played, PSK_TICK) > 0;
}

/* `params` ends with PSK_NO_PARAM. */
static inline void godot_approximate(const godot_part *part, const psk_param *params,
                                     const char *how)
{
    psk_mark_each(part->conversion->ledger, part->played, params, PSK_APPROXIMATED, how);
}

static inline void godot_drop(const godot_part *part, const psk_param *params, const char *why)
{
    psk_mark_each(part->conversion->ledger, part->played, params, PSK_DROPPED, why);
}

/* properties.c: only these keep a value. All else marks only losses. */

/* Keeps what the part's finished emitters state. */
void godot_settle_emitters(const godot_part *part);
/* Writes a parameter that acts as a property, just as it is. */
void godot_state(const godot_part *part, godot_object *object, const char *name, psk_param param);
/* Adds the node that holds a child. */
godot_object *godot_state_child(const godot_part *parent, const psk_child *child, const char *name);

/* tree.c: a Node2D or Node3D. */
godot_object *godot_add_holder(const godot_part *part, godot_object *parent, const char *name);
/* tree.c: adds a CPUParticles3D with a mesh 1 unit wide, or a bare CPUParticles2D, under the part's
 * node. */
godot_object *godot_add_emitter(godot_part *part);

/* fit.c and flat.c: these add the part's emitters, with their timing, shape, motion, size and
 * colour. Flight, children and, in 3D, all that look.c does are not theirs. */
void godot_fit(godot_part *part);
void godot_fit_flat(godot_part *part);
/* smooth.c: the same, for an effect with no tick, in 2D or 3D. */
void godot_fit_smooth(godot_part *part);
/* smooth_look.c: gives godot_fit()'s emitters what Glest does not have, such as spin and graphs. */
void godot_add_smooth_look(godot_part *part);

/* script.c */

/* The lines of pskit_effect.gd, and then NULL. */
extern const char *const godot_script_lines[];

/* Puts the script on the root, which must be before any of its properties. */
void godot_give_script(const godot_part *top);
/* Has the shared script start the emitter `start` seconds after its part begins, and stop its
 * births `stop` seconds after its part begins. Stopping with a
 * parent, or on arrival, is taken care of. */
void godot_schedule(godot_part *part, godot_object *emitter, double start, double stop);
void godot_schedule_model(godot_part *part, godot_object *model);
/* Fills in the part's times. */
void godot_work_out_ends(godot_part *part);
void godot_end_with_parent(godot_part *part, godot_object *emitter);
/* Particles that pulse last until births stop, and then for a life at most. */
void godot_end_pulses(const godot_part *part, godot_object *emitter);
/* Only the top effect of a scene can. */
bool godot_flies(const godot_part *part);
void godot_add_flight(const godot_part *top, godot_object *root);

/* team.c */

bool godot_has_team_color(const psk_effect *effect);
/* Glest shows an effect's own colour where it has no team, and a scene never does. */
void godot_mark_team_color(const godot_part *part);
/* Puts red into a colour that has faded so far, as much as is the team's, and returns that share.
 */
double godot_apply_team_color(const psk_effect *effect, double faded, double color[4]);
/* Those shares over a life. An emitter with a team's colour must also have a `color_ramp`. */
void godot_set_team_share(const godot_part *part, godot_object *emitter, const godot_stop *shares,
                          size_t count);

/* look.c */

enum { GODOT_DOT_PIXELS = 64 }; /* the width of the soft dot */

/* A mesh with a white material that has the texture, the blending and the primitive. */
void godot_give_mesh(godot_part *part, godot_object *emitter);
/* Godot's number for the effect's blending, which is the same in 2D and 3D. */
int godot_blend_mode(const godot_part *part);
/* For when the emitter has all its other properties. */
void godot_finish_look(const godot_part *part, godot_object *emitter);
/* A Texture2D with alpha: a file, which has a path, or else a soft dot. NULL for plain squares. */
godot_object *godot_texture_of(godot_part *part);
/* Whether an image can be copied as it is. Forward+ takes a grey one for linear light. */
bool godot_takes_image(const psk_image_header *header, psk_texture_use use);

/* model_look.c: gives the meshes of a model's node their materials. */
void godot_dress_model(const godot_part *part, godot_object *model, const psk_mesh *mesh);

/* order.c: for when the scene has all its nodes. */
void godot_order_drawing(const godot_part *top);
