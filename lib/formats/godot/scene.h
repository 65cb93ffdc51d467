/* A Godot scene: nodes and resources with typed properties. It knows nothing of effects.
 *
 * Setting a property again replaces it. Godot applies properties in the order of their first
 * setting. A number that is not finite, or too large for Godot, becomes the nearest that it has. */
#pragma once

#include "base/text.h"
#include "base/vector.h"

typedef struct godot_object godot_object;

typedef struct {
    const char *name;
    const char *text;       /* the value as a scene spells it, or NULL for a resource */
    godot_object *resource; /* or NULL */
} godot_property;

typedef PSK_LIST(godot_object *) godot_objects;

typedef struct {
    psk_arena *arena;
    godot_objects files;      /* only those that something refers to are written */
    godot_objects nodes;      /* the root is first, and a parent is before its children */
    godot_object *shaders[4]; /* that its materials share, by Godot's number for their blending */
} godot_scene;

struct godot_object {
    godot_scene *scene;
    const char *type;     /* NULL for a node that is part of its parent's `source` */
    const char *name;     /* of a node */
    godot_object *parent; /* of a node; NULL for the root */
    const char *path;     /* of a resource in another file, from the scene's folder */
    godot_object *source; /* the scene in another file that a node is an instance of, or NULL */
    PSK_LIST(godot_property) properties;
    size_t id; /* the writer's number for a resource, or 0 */
};

/* A point of a curve, which has one value, or of a gradient, which has four. */
typedef struct {
    double at; /* from 0 to 1, and never less than that of the point before */
    double value[4];
} godot_stop;

/* The name may be any text. It is changed to one that Godot takes and no sibling has. */
godot_object *godot_add_node(godot_scene *scene, godot_object *parent, const char *type,
                             const char *name);
/* It is written only if something refers to it. */
godot_object *godot_add_resource(godot_scene *scene, const char *type);
/* The same path gives the same resource. */
godot_object *godot_add_file(godot_scene *scene, const char *type, const char *path);
/* Both run in straight lines between their stops. */
godot_object *godot_add_curve(godot_scene *scene, const godot_stop *stops, size_t count);
godot_object *godot_add_gradient(godot_scene *scene, const godot_stop *stops, size_t count);

void godot_set_bool(godot_object *object, const char *name, bool value);
void godot_set_integer(godot_object *object, const char *name, long value);
void godot_set_number(godot_object *object, const char *name, double value);
void godot_set_text(godot_object *object, const char *name, const char *text);
void godot_set_vector2(godot_object *object, const char *name, const double value[2]);
void godot_set_vector3(godot_object *object, const char *name, psk_vector value);
void godot_set_color(godot_object *object, const char *name, const double value[4]);
/* Any type that is a list of numbers, such as "PackedVector3Array" with three for each item. */
void godot_set_numbers(godot_object *object, const char *name, const char *type,
                       const double *numbers, size_t count);
void godot_set_resource(godot_object *object, const char *name, godot_object *resource);
void godot_unset(godot_object *object, const char *name);
/* NULL if it was never set. */
const godot_property *godot_property_of(const godot_object *object, const char *name);
double godot_number_of(const godot_object *object, const char *name, double otherwise);

/* Puts any text in quotes, so that Godot reads it as that text. */
void godot_put_quoted(psk_text *out, const char *text);
/* write.c: the text of a .tscn file. */
void godot_write_scene(psk_text *out, godot_scene *scene);
/* verify.c: the first fault in such a text, or NULL. */
const char *godot_verify(psk_arena *arena, const char *text);
