/* Writes a mesh as binary glTF 2.0. */
#pragma once

#include "assets/mesh.h"
#include "fs/file.h"

typedef struct {
    const char *uri; /* of a PNG or JPEG, or NULL for none */
    bool has_alpha;
} psk_gltf_texture;

/* The mesh has at least one part, and `textures` has an item for each. */
psk_content psk_write_glb(psk_arena *arena, const psk_mesh *mesh, const psk_gltf_texture *textures);

/* The name of the node that such a file has for a part, from 0. */
const char *psk_glb_part_name(psk_arena *arena, size_t index);
