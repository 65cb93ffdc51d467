/* The images that an effect's particles show. */
#pragma once

#include "model/effect.h"

/* The parameters that say which they are. */
#define PSK_TEXTURE_PARAMS PSK_PARAMS(PSK_TEXTURE, PSK_TEXTURE_DATA, PSK_TEXTURES)

/* The distinct paths of `textures`, as written, in order of first mention. With no `textures` there
 * are none, and every particle shows `texture`. */
psk_strings psk_images_of(psk_arena *arena, const psk_effect *effect);

/* Gives a child with no file of its own its parent's, and its parent's texture if it states none.
 */
void psk_adopt(const psk_effect *parent, psk_effect *child);

/* Whether the image is written out in place of its name. */
bool psk_is_data_uri(const char *path);

/* NULL if it shows none. */
static inline const psk_texture *psk_first_texture(const psk_effect *loaded)
{
    return loaded->textures.count > 0 ? loaded->textures.items : NULL;
}

/* The loaded image that a frame of `textures` names. */
static inline const psk_texture *psk_texture_of(const psk_effect *loaded, const psk_frame *frame)
{
    return psk_map_get(&loaded->textures_by_path, frame->path);
}

/* A copy of `textures`, a value of `loaded`, that names each image by its item of `paths`. One
 * whose item is NULL keeps its name. */
psk_value *psk_renamed_textures(psk_arena *arena, const psk_effect *loaded,
                                const psk_value *textures, const char *const *paths);
