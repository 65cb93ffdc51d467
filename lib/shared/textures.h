/* The images of a loaded effect, which are its `textures` list, on their way to an output. An
 * embedded one becomes a PNG file.
 *
 * A target that shows one image calls psk_asset_path() of outputs.h. One that shows several calls
 * psk_texture_path() for each: psk_texture_of() gives a frame's image, and psk_renamed_textures()
 * gives the flipbooks with the new paths. */
#pragma once

#include "model/images.h"
#include "shared/conversion.h"

/* The path of one image as the target's engine wants it, or NULL if there is none to give.
 * `texture` may be NULL. This gives PSK_TEXTURE_PARAMS and PSK_LUMINANCE their fates. */
const char *psk_texture_path(psk_conversion *conversion, const psk_effect *played,
                             const psk_texture *texture);
/* Only has it copied beside the output. Returns its name there, or NULL if assets are not being
 * copied or it cannot be. It marks nothing. */
const char *psk_copy_texture(psk_conversion *conversion, const psk_effect *effect,
                             const psk_texture *texture, psk_image_change change);
/* The bytes of its file, or of the PNG or TIFF that it embeds. Returns NULL, or why there are none.
 */
const char *psk_read_texture(psk_arena *arena, const psk_fs *fs, const psk_texture *texture,
                             psk_content *content);
