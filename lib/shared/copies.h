/* Copies of an effect's textures and models, as the target's engine takes them. */
#pragma once

#include "fs/guarded.h"
#include "shared/conversion.h"

/* The images that a run has prepared, so that effects which share one do not each convert it. */
typedef struct psk_image_cache {
    psk_guarded guarded;
    psk_map images; /* by how each is copied, with its path or with the identity of its content */
} psk_image_cache;

/* Adds a copy of an image, or of a model with its textures, to the outputs. Returns its name there.
 * If it cannot be copied, says so and returns NULL. */
const char *psk_copy_file(psk_conversion *conversion, const char *file, psk_copying how);
/* The same for a file that must be an image, such as a model's texture. */
const char *psk_copy_image(psk_conversion *conversion, const char *file, psk_copying how);
/* The same for an embedded image that is whole, which becomes a PNG. */
const char *psk_copy_embedded(psk_conversion *conversion, const char *data, const char *stem,
                              psk_copying how);
/* A safe name, with no extension, for the copy of the image at `path`. */
const char *psk_copy_stem(psk_arena *arena, const char *path, psk_texture_use use);
/* For one that the game may supply, so this is only a remark. */
void psk_tell_absent_texture(psk_conversion *conversion, const char *path);
/* `fault` follows "the model NAME". */
void psk_tell_bad_model(psk_conversion *conversion, const char *file, const char *fault);
/* Says which children of the effect cannot come along. */
void psk_tell_missing_children(psk_conversion *conversion, const psk_effect *effect);
