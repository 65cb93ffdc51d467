/* One palette for all the frames of a loop, so that nothing flickers. */
#pragma once

#include "assets/image.h"

enum { PSK_PALETTE_SIZE = 256, PSK_SHADE_BITS = 6 };

typedef struct {
    uint8_t colors[PSK_PALETTE_SIZE][3]; /* the first is just the background's */
    size_t count;
    uint8_t entries[1 << 3 * PSK_SHADE_BITS]; /* by psk_shade_of() */
} psk_palette;

/* The background is the first frame's last pixel. */
const psk_palette *psk_choose_palette(psk_arena *arena, const psk_image *frames, size_t count);

static inline size_t psk_shade_of(const uint8_t pixel[4])
{
    size_t shade = 0;

    for (size_t c = 0; c < 3; c++)
        shade = shade << PSK_SHADE_BITS | pixel[c] >> (8 - PSK_SHADE_BITS);
    return shade;
}
