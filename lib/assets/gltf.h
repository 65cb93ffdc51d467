/* A mesh as binary glTF 2.0. */
#pragma once

#include "assets/mesh.h"
#include "fs/file.h"

#define PSK_GLTF_GENERATOR "pskit"

typedef struct {
    const char *uri; /* of a PNG or JPEG, or NULL for none */
    bool has_alpha;
} psk_gltf_texture;

/* The mesh has at least one part, and `textures` has an item for each. */
psk_content psk_write_glb(psk_arena *arena, const psk_mesh *mesh, const psk_gltf_texture *textures);

/* The name of the node that such a file has for a part, from 0. */
const char *psk_glb_part_name(psk_arena *arena, size_t index);

/* gltf_read.c */

bool psk_is_glb(const psk_content *content);
/* Reads what psk_write_glb() wrote, and refuses other files, since it knows only that much of glTF.
 * Returns NULL, or the fault in words that follow "the model NAME". */
const char *psk_read_glb(psk_arena *arena, const psk_content *content, psk_mesh *mesh);
