/* Godot 4 scenes, which are only written. See pskit-godot(5).
 *
 * tree.c makes a node for the effect and for each child. fit.c, or flat.c for a flat source, puts
 * emitters under that node, and look.c says how their particles are drawn. Whatever writes a value
 * also gives it its fate in the ledger. */
#pragma once

#include "format/adapt.h"
#include "formats/godot/scene.h"

extern const psk_format psk_godot;

/* One effect in a scene: the top one, a child or a splash. */
typedef struct godot_part {
    psk_conversion *conversion;
    godot_scene *scene;
    const psk_effect *played;
    const struct godot_part *parent; /* NULL for the top one and for a splash */
    psk_trigger trigger;             /* by which its parent starts it */
    psk_profile profile;             /* of a child, as if it started with its parent's emitter */
    bool is_flat;                    /* the whole scene is 2D, in pixels and with Y down */
    godot_object *node;              /* stands, turns and flies as the effect does */
    godot_objects emitters;
    godot_object *mesh; /* that its emitters share, in 3D */
} godot_part;

/* tree.c */

/* Adds a CPUParticles3D with a mesh 1 unit wide, or a bare CPUParticles2D, under the part's node.
 */
godot_object *godot_add_emitter(godot_part *part);
/* Has the shared script start the emitter `start` seconds after its part begins, and stop its
 * births `stop` seconds after its part begins. 0 and INFINITY need no script. The script also stops
 * the births of a projectile, and of those children that have no end, when it arrives. */
void godot_schedule(godot_part *part, godot_object *emitter, double start, double stop);

/* fit.c and flat.c: these add the part's emitters, with their timing, shape, motion, size and
 * colour. Flight, children and, in 3D, all that look.c does are not theirs. */
void godot_fit(godot_part *part);
void godot_fit_flat(godot_part *part);

/* look.c */

/* A mesh with a white material that has the texture, the blending and the primitive. */
godot_object *godot_mesh_of(godot_part *part);
/* The Texture2D, with alpha. NULL for plain squares. */
godot_object *godot_texture_of(godot_part *part);
