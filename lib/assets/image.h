/* Pictures in memory, and reading and writing them. */
#pragma once

#include "assets/image_header.h"
#include "core/parallel.h"

typedef struct {
    size_t width, height;
    uint8_t (*pixels)[4]; /* red, green, blue, alpha; top row first */
} psk_image;

typedef enum {
    PSK_AS_SAVED,      /* as a paint program shows it */
    PSK_AS_GLEST_SHOWS /* which turns some TGAs over; what the game garbles is read as saved */
} psk_image_reading;

/* Its pixels are not set. */
psk_image psk_new_image(psk_arena *arena, size_t width, size_t height);

/* Reads a file to decode or copy. Returns what went wrong, or NULL. A file or an image past the
 * limits is refused. */
const char *psk_read_image_file(psk_arena *arena, const char *path, psk_content *file);

/* Each of these returns what went wrong, or NULL. */
const char *psk_decode_image(psk_arena *arena, const psk_content *file, psk_image_reading reading,
                             psk_image *image);
const char *psk_encode_png(psk_arena *arena, const psk_image *image, bool with_alpha,
                           psk_content *file);
/* A PNG that MegaGlest draws as `image`, in a texture with this `luminance`. */
const char *psk_encode_glest_texture(psk_arena *arena, const psk_image *image, bool luminance,
                                     psk_content *file);
/* A loop of equally large frames. The file is in the team's arena. */
const char *psk_encode_gif(const psk_team *team, const psk_image *frames, size_t count,
                           int centiseconds, psk_content *file);

/* Moves each pixel's brightness into its alpha, and leaves it only its hue, so that it adds the
 * same light. An engine that blends in linear light darkens a dim colour, but not a low alpha. */
void psk_light_to_alpha(const psk_image *image);
/* What Glest's luminance means: white, with the brightness for alpha. */
void psk_brightness_to_alpha(const psk_image *image);
