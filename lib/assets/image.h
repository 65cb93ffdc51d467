/* Pictures in memory, and reading and writing them. A function that returns a string gives NULL,
 * or what went wrong. */
#pragma once

#include "assets/image_header.h"

/* What marks a picture as one that psview made. */
#define PSK_PICTURE_MARK "psview (pskit)"

typedef struct {
    size_t width, height;
    uint8_t (*pixels)[4]; /* red, green, blue, alpha; top row first */
} psk_image;

typedef enum {
    PSK_AS_SAVED,       /* as a paint program shows it */
    PSK_TGA_FROM_BOTTOM /* a TGA starts at the bottom left whatever its header says, as in Glest */
} psk_image_reading;

typedef struct {
    bool has_alpha;
    bool is_marked; /* with PSK_PICTURE_MARK */
} psk_png_options;

/* Its pixels are not set. */
psk_image psk_new_image(psk_arena *arena, size_t width, size_t height);
const char *psk_read_image_file(psk_arena *arena, const psk_fs *fs, const char *path,
                                psk_content *file);
/* 0 by 0 if it cannot be read. */
void psk_measure_image(psk_arena *arena, const psk_fs *fs, const char *path, uint32_t *width,
                       uint32_t *height);
const char *psk_check_image_sides(psk_arena *arena, uint32_t width, uint32_t height);
/* An image past the limit is refused before any of it is decoded. */
const char *psk_decode_image(psk_arena *arena, const psk_content *file, psk_image_reading reading,
                             psk_image *image);
psk_content psk_encode_png(psk_arena *arena, const psk_image *image, psk_png_options options);
/* A marked loop of equally large frames. */
psk_content psk_encode_gif(psk_arena *arena, const psk_image *frames, size_t count,
                           int centiseconds);
/* Whether the start of a PNG or a GIF has the mark just where we put it. */
bool psk_is_marked_png(const psk_content *file);
bool psk_is_marked_gif(const psk_content *file);

/* What Glest's luminance means: white, with the brightness for alpha. */
void psk_brightness_to_alpha(const psk_image *image);
psk_image psk_stretch_image(psk_arena *arena, const psk_image *image, size_t width);
