/* Reading and writing images. This is the only code that uses libgd, and it is optional. */
#pragma once

#include "core/file.h"
#include "core/parallel.h"

enum { IMAGE_MOST_BYTES = 80 * 1024 * 1024, IMAGE_MOST_SIDE = 4096 };

typedef struct {
    size_t width, height;
    uint8_t (*pixels)[4]; /* red, green, blue, alpha; top row first */
} image;

/* Each of these returns what went wrong, or NULL. */
const char *image_decode(psk_arena *arena, const psk_content *file, image *picture);
const char *image_encode_png(psk_arena *arena, const image *picture, bool with_alpha,
                             psk_content *file);
/* A loop of equally large frames. The file is in the team's arena. */
const char *image_encode_gif(const psk_team *team, const image *frames, size_t count,
                             int centiseconds, psk_content *file);

enum { IMAGE_GLYPH_WIDTH = 6, IMAGE_GLYPH_HEIGHT = 13 };

/* Whether a pixel of a printable ASCII character is inked. */
bool image_glyph_has(char c, size_t x, size_t y);

/* Its pixels are not set. */
static inline image image_new(psk_arena *arena, size_t width, size_t height)
{
    return (image){ width, height, psk_alloc_unset(arena, width * height * 4) };
}

/* Moves each pixel's brightness into its alpha, and leaves it only its hue, so that it adds the
 * same light. An engine that blends in linear light darkens a dim colour, but not a low alpha. */
static inline void image_light_to_alpha(const image *picture)
{
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        uint8_t *pixel = picture->pixels[i];
        unsigned most = 0;

        for (size_t c = 0; c < 3; c++)
            most = pixel[c] > most ? pixel[c] : most;
        for (size_t c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(most > 0 ? (pixel[c] * 255U + most / 2) / most : UINT8_MAX);
        pixel[3] = (uint8_t)((pixel[3] * most + UINT8_MAX / 2) / UINT8_MAX);
    }
}

/* What Glest's luminance means: white, with the brightness for alpha. */
static inline void image_brightness_to_alpha(const image *picture)
{
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        uint8_t *pixel = picture->pixels[i];

        pixel[3] = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 3);
        pixel[0] = pixel[1] = pixel[2] = UINT8_MAX;
    }
}
