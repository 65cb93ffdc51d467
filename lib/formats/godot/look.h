/* What look.c draws particles with. */
#pragma once

#include "formats/godot/godot.h"

/* Godot's numbers for them. */
typedef enum { GODOT_BLEND_MIX = 0, GODOT_BLEND_ADD = 1, GODOT_BLEND_MULTIPLY = 3 } godot_blend;

/* shader.c */

/* The lines of particle.gdshaderinc, and then NULL. */
extern const char *const godot_shader_lines[];

/* A ShaderMaterial for particles in 3D, whose uniforms all have their defaults. */
godot_object *godot_add_material(const godot_part *part, godot_blend blend);
/* The material of an emitter's mesh. */
godot_object *godot_material_of(const godot_object *emitter);

/* line.c: gives a finished emitter a mesh that draws lines. */
void godot_draw_as_lines(const godot_part *part, godot_object *emitter);

/* overlap.c: how many of the part's sprites cover a typical pixel, which is at least 1. */
double godot_overlap_of(const godot_part *part);
