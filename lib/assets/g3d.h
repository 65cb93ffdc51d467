/* G3D models of versions 2, 3 and 4.
 *
 * Functions that return a string give NULL, or the fault in words that follow "the model NAME". */
#pragma once

#include "assets/mesh.h"
#include "fs/file.h"

enum { PSK_G3D_NAME_SIZE = 64, PSK_G3D_MOST_PARTS = UINT16_MAX };
enum { PSK_G3D_TWO_SIDED = 2, PSK_G3D_GLOWS = 8 }; /* bits of a mesh's properties, in version 4 */

typedef struct {
    const char *name; /* in lower case, as it is looked for */
    size_t at;        /* of its PSK_G3D_NAME_SIZE bytes */
} psk_g3d_texture;

/* One mesh of the file. Each `_at` is the place of an array that is known to be whole. */
typedef struct {
    const char *name; /* NULL before version 4 */
    uint32_t frame_count, vertex_count, index_count;
    size_t positions_at, normals_at, indices_at;
    size_t uvs_at;       /* or 0 */
    const char *texture; /* the name of the one that colours it, or NULL */
    bool two_sided, glows;
} psk_g3d_part;

/* Where everything in a file is. */
typedef struct {
    psk_content content;
    PSK_LIST(psk_g3d_part) parts;
    PSK_LIST(psk_g3d_texture) textures; /* of every sort, once for each mention */
} psk_g3d;

/* g3d.c: the structure. This decodes no vertices, and fails just where the engine does. */

bool psk_is_g3d(const psk_content *content);
const char *psk_walk_g3d(psk_arena *arena, const psk_content *content, psk_g3d *model);
const char *psk_read_g3d(psk_arena *arena, const psk_fs *fs, const char *path, psk_g3d *model);
/* The file that the engine takes for a texture of the model at `path`, or NULL. */
const char *psk_find_g3d_texture(psk_arena *arena, const psk_fs *fs, const char *path,
                                 const char *name);

/* g3d_mesh.c: the first frame. */

/* Does not look for textures. */
const char *psk_build_g3d_mesh(psk_arena *arena, const psk_g3d *model, psk_mesh *mesh);

/* g3d_write.c */

/* Version 4, with one frame. `textures` has a name or NULL for each part, of which there are at
 * most PSK_G3D_MOST_PARTS. */
psk_content psk_write_g3d(psk_arena *arena, const psk_mesh *mesh, const char *const *textures);
/* The model's bytes, with the positions of every frame multiplied. */
psk_content psk_scaled_g3d(psk_arena *arena, const psk_g3d *model, double factor);
