/* A still 3D model as it is drawn, whatever file it came from. It has the world's units and axes,
 * and its front is +z. */
#pragma once

#include "base/arena.h"
#include "base/vectorf.h"

#include <stdint.h>

/* Every number is finite. */
typedef struct {
    float position[3];
    float normal[3]; /* of length 1 */
    float uv[2];     /* from the texture's top left corner; it repeats */
} psk_vertex;

/* It is white but for its texture, whose alpha is how opaque it is. */
typedef struct {
    psk_vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;        /* three to a triangle, anticlockwise from the front */
    size_t index_count;       /* never 0 */
    const char *texture_name; /* or NULL */
    const char *texture_file; /* NULL if it has none, or that is missing */
    bool is_opaque;           /* its texture is known to have no use for alpha */
    bool two_sided;
    bool glows; /* it takes no light, and adds its own to what is behind it */
} psk_mesh_part;

typedef struct {
    PSK_LIST(psk_mesh_part) parts;
    size_t frame_count; /* of the animation whose first frame this is */
} psk_mesh;

/* Gets the lowest and the highest corner of the box around the vertices of some parts. */
void psk_bound_parts(const psk_mesh_part *parts, size_t count, psk_vectorf box[2]);

/* The product, or the nearest to it that a float can hold. */
float psk_scaled_length(float length, double factor);
void psk_scale_mesh(const psk_mesh *mesh, double factor);
