/* Median cut, over each shade that occurs however rarely: the background would otherwise outvote
 * the particles. */

#include "assets/palette.h"

typedef PSK_LIST(const uint8_t *) pixels;

typedef struct {
    const uint8_t **colors;
    size_t count;
    size_t widest; /* the channel */
    int low, high; /* in that channel */
} box;

static pixels list_shades(psk_arena *arena, const psk_image *frames, size_t count,
                          const uint8_t *background)
{
    bool *seen = PSK_ARRAY(arena, bool, 1 << 3 * PSK_SHADE_BITS);
    pixels shades = { 0 };

    seen[psk_shade_of(background)] = true;
    for (const psk_image *frame = frames; frame < frames + count; frame++) {
        for (size_t i = 0; i < frame->width * frame->height; i++) {
            const uint8_t *pixel = frame->pixels[i];

            if (memcmp(pixel, background, 4) == 0 || seen[psk_shade_of(pixel)])
                continue;
            seen[psk_shade_of(pixel)] = true;
            PSK_PUSH(arena, shades, pixel);
        }
    }
    return shades;
}

static box box_around(const uint8_t **colors, size_t count)
{
    box b = { .colors = colors, .count = count };

    for (size_t c = 0; c < 3; c++) {
        int low = UINT8_MAX;
        int high = 0;

        for (size_t i = 0; i < count; i++) {
            low = colors[i][c] < low ? colors[i][c] : low;
            high = colors[i][c] > high ? colors[i][c] : high;
        }
        if (high - low > b.high - b.low)
            b = (box){ colors, count, c, low, high };
    }
    return b;
}

/* Leaves the lower half in `b`, and returns the upper. */
static box split(box *b)
{
    size_t lower = 0;

    for (size_t i = 0; i < b->count; i++) {
        const uint8_t *color = b->colors[i];

        if (2 * color[b->widest] <= b->low + b->high) {
            b->colors[i] = b->colors[lower];
            b->colors[lower++] = color;
        }
    }

    box upper = box_around(b->colors + lower, b->count - lower);

    *b = box_around(b->colors, lower);
    return upper;
}

static void add_mean(psk_palette *palette, const box *b)
{
    size_t sums[3] = { 0 };

    for (size_t i = 0; i < b->count; i++) {
        palette->entries[psk_shade_of(b->colors[i])] = (uint8_t)palette->count;
        for (size_t c = 0; c < 3; c++)
            sums[c] += b->colors[i][c];
    }
    for (size_t c = 0; c < 3 && b->count > 0; c++)
        palette->colors[palette->count][c] = (uint8_t)((sums[c] + b->count / 2) / b->count);
    palette->count++;
}

const psk_palette *psk_choose_palette(psk_arena *arena, const psk_image *frames, size_t count)
{
    const uint8_t *background = frames->pixels[frames->width * frames->height - 1];
    pixels shades = list_shades(arena, frames, count, background);
    psk_palette *palette = PSK_NEW(arena, psk_palette);
    box boxes[PSK_PALETTE_SIZE - 1] = { box_around(shades.items, shades.count) };
    size_t box_count = 1;

    while (box_count < PSK_COUNT(boxes)) {
        box *widest = boxes;

        for (box *b = boxes; b < boxes + box_count; b++)
            if (b->high - b->low > widest->high - widest->low)
                widest = b;
        if (widest->high == widest->low)
            break;
        boxes[box_count++] = split(widest);
    }
    memcpy(palette->colors[palette->count++], background, 3);
    for (size_t i = 0; i < box_count; i++)
        add_mean(palette, &boxes[i]);
    return palette;
}
