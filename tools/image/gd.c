#include "image/image.h"

#include "core/image_header.h"
#include "core/text.h"

#include <gd.h>
#include <gdfonts.h>

#define NO_MEMORY "there is not enough memory"

enum { SHADE_BITS = 6, PALETTE_SAMPLES = 256 };

static void destroy(void *picture)
{
    gdImageDestroy(picture);
}

/* We say what went wrong ourselves. */
static void keep_quiet(int priority, const char *format, va_list arguments)
{
    (void)priority, (void)format, (void)arguments;
}

__attribute__((constructor)) static void start_libgd(void)
{
    gdSetErrorMethod(keep_quiet);
}

/* libgd reads no grey TGA, which Glest does, so it gets the same picture in 24 bits. */
static psk_content widen_grey_tga(psk_arena *arena, const psk_content *file, size_t pixels)
{
    char *bytes = psk_alloc(arena, PSK_TGA_HEADER_SIZE + 3 * pixels);

    memcpy(bytes, file->bytes, PSK_TGA_HEADER_SIZE);
    bytes[2] = 2;
    bytes[16] = 24;
    bytes[17] &= 0x30;
    for (size_t i = 0; i < pixels; i++)
        memset(bytes + PSK_TGA_HEADER_SIZE + 3 * i, file->bytes[PSK_TGA_HEADER_SIZE + i], 3);
    return (psk_content){ bytes, PSK_TGA_HEADER_SIZE + 3 * pixels };
}

static gdImagePtr read_with_gd(psk_image_type type, psk_content file)
{
    static gdImagePtr (*const readers[])(int size, void *data) = {
        [PSK_IMAGE_BMP] = gdImageCreateFromBmpPtr,
        [PSK_IMAGE_TGA] = gdImageCreateFromTgaPtr,
        [PSK_IMAGE_PNG] = gdImageCreateFromPngPtr,
        [PSK_IMAGE_JPEG] = gdImageCreateFromJpegPtr,
    };

    return readers[type]((int)file.size, (void *)file.bytes);
}

const char *image_decode(psk_arena *arena, const psk_content *file, image *picture)
{
    psk_image_header header = psk_parse_image_header(file);
    psk_content content = *file;

    if (header.type == PSK_IMAGE_UNKNOWN)
        return "it is not a BMP, TGA, PNG or JPEG";
    if (header.width > IMAGE_MOST_SIDE || header.height > IMAGE_MOST_SIDE ||
        file->whole_size > file->size)
        return psk_sprintf(arena, "it is past the limit of %d pixels a side", IMAGE_MOST_SIDE);
    if (header.cut_short || header.width == 0 || header.height == 0)
        return "it is damaged";
    if (header.type == PSK_IMAGE_TGA && header.bits == 8 && !header.packed && !header.has_id)
        content = widen_grey_tga(arena, file, (size_t)header.width * header.height);
    /* Some programs do not say how many bits are alpha, and libgd insists. */
    if (header.type == PSK_IMAGE_TGA && header.bits == 32) {
        char *bytes = psk_copy(arena, file->bytes, file->size);

        bytes[17] = (char)((bytes[17] & 0x30) | 8);
        content.bytes = bytes;
    }

    psk_cleanup *held = psk_defer(arena, destroy);
    gdImagePtr read = held->resource = read_with_gd(header.type, content);

    if (!read)
        return "it is damaged, or in a variant that libgd does not read";
    *picture = image_new(arena, (size_t)gdImageSX(read), (size_t)gdImageSY(read));
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        int color =
            gdImageGetTrueColorPixel(read, (int)(i % picture->width), (int)(i / picture->width));
        const uint8_t pixel[4] = { (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                   (uint8_t)((gdAlphaMax - (color >> 24 & gdAlphaMax)) * 255 /
                                             gdAlphaMax) };

        memcpy(picture->pixels[i], pixel, sizeof pixel);
    }
    psk_release(held);
    return NULL;
}

/* Adds what libgd made to `file`, and frees it. */
static bool take_bytes(psk_text *file, void *bytes, const int *size, psk_cleanup *held)
{
    held->resource = bytes;
    psk_put_bytes(file, bytes, bytes ? (size_t)*size : 0);
    psk_release(held);
    return bytes != NULL;
}

static int true_color(const uint8_t pixel[4], bool with_alpha)
{
    return (with_alpha ? gdAlphaMax - pixel[3] / 2 : 0) << 24 | pixel[0] << 16 | pixel[1] << 8 |
           pixel[2];
}

const char *image_encode_png(psk_arena *arena, const image *picture, bool with_alpha,
                             psk_content *file)
{
    psk_cleanup *held_bytes = psk_defer(arena, gdFree);
    psk_cleanup *held = psk_defer(arena, destroy);
    gdImagePtr copy = held->resource =
        gdImageCreateTrueColor((int)picture->width, (int)picture->height);
    psk_text out = { .arena = arena };
    int size = 0;

    if (!copy)
        return NO_MEMORY;
    for (size_t i = 0; i < picture->width * picture->height; i++)
        copy->tpixels[i / picture->width][i % picture->width] =
            true_color(picture->pixels[i], with_alpha);
    gdImageSaveAlpha(copy, with_alpha);

    bool made = take_bytes(&out, gdImagePngPtr(copy, &size), &size, held_bytes);

    psk_release(held);
    *file = (psk_content){ out.bytes, out.size, out.size };
    return made ? NULL : NO_MEMORY;
}

static size_t shade_of(const uint8_t pixel[4])
{
    enum { DROPPED = 8 - SHADE_BITS };

    return (size_t)(pixel[0] >> DROPPED) << 2 * SHADE_BITS |
           (size_t)(pixel[1] >> DROPPED) << SHADE_BITS | (size_t)(pixel[2] >> DROPPED);
}

/* One palette for all the frames, so that nothing flickers. It is chosen from each shade that
 * occurs, however rarely, since the background would otherwise outvote the particles. */
static bool choose_palette(psk_arena *arena, const image *frames, size_t count, gdImagePtr frame)
{
    psk_cleanup *held = psk_defer(arena, destroy);
    bool *seen = PSK_ARRAY(arena, bool, (size_t)1 << 3 * SHADE_BITS);
    gdImagePtr samples = held->resource = gdImageCreateTrueColor(PALETTE_SAMPLES, PALETTE_SAMPLES);
    const uint8_t *background = frames->pixels[frames->width * frames->height - 1];
    size_t taken = 0;
    size_t room = (size_t)PALETTE_SAMPLES * PALETTE_SAMPLES;

    if (!samples)
        return false;
    for (size_t n = 0; n < count * frames->width * frames->height && taken < room; n++) {
        const uint8_t *pixel = frames[n / (frames->width * frames->height)]
                                   .pixels[n % (frames->width * frames->height)];

        if (!seen[shade_of(pixel)])
            samples->tpixels[taken / PALETTE_SAMPLES][taken % PALETTE_SAMPLES] =
                true_color(pixel, false);
        taken += !seen[shade_of(pixel)];
        seen[shade_of(pixel)] = true;
    }
    for (size_t n = taken; n < room && taken > 0; n++)
        samples->tpixels[n / PALETTE_SAMPLES][n % PALETTE_SAMPLES] =
            samples->tpixels[n % taken / PALETTE_SAMPLES][n % taken % PALETTE_SAMPLES];
    if (!gdImageTrueColorToPalette(samples, 0, gdMaxColors - 1))
        return false;
    gdImageColorAllocate(frame, background[0], background[1], background[2]);
    for (int i = 0; i < gdImageColorsTotal(samples); i++)
        gdImageColorAllocate(frame, samples->red[i], samples->green[i], samples->blue[i]);
    psk_release(held);
    return true;
}

const char *image_encode_gif(psk_arena *arena, const image *frames, size_t count, int centiseconds,
                             psk_content *file)
{
    psk_cleanup *held_bytes = psk_defer(arena, gdFree);
    psk_cleanup *held = psk_defer(arena, destroy);
    gdImagePtr frame = held->resource = gdImageCreate((int)frames->width, (int)frames->height);
    uint16_t *entries =
        PSK_ARRAY(arena, uint16_t,
                  (size_t)1 << 3 * SHADE_BITS); /* each shade's place in the palette, plus 1 */
    psk_text out = { .arena = arena };
    int size = 0;
    bool made = frame && choose_palette(arena, frames, count, frame) &&
                take_bytes(&out, gdImageGifAnimBeginPtr(frame, &size, 1, 0), &size, held_bytes);

    entries[shade_of(frames->pixels[frames->width * frames->height - 1])] = 1;
    for (size_t n = 0; n < count && made; n++) {
        for (size_t i = 0; i < frames->width * frames->height; i++) {
            const uint8_t *pixel = frames[n].pixels[i];
            uint16_t *entry = &entries[shade_of(pixel)];

            if (*entry == 0)
                *entry = (uint16_t)(1 + gdImageColorClosest(frame, pixel[0], pixel[1], pixel[2]));
            frame->pixels[i / frames->width][i % frames->width] = (unsigned char)(*entry - 1);
        }
        made = take_bytes(
            &out, gdImageGifAnimAddPtr(frame, &size, 0, 0, 0, centiseconds, gdDisposalNone, NULL),
            &size, held_bytes);
    }
    made = made && take_bytes(&out, gdImageGifAnimEndPtr(&size), &size, held_bytes);
    psk_release(held);
    *file = (psk_content){ out.bytes, out.size, out.size };
    return made ? NULL : NO_MEMORY;
}

bool image_glyph_has(char c, size_t x, size_t y)
{
    return gdFontGetSmall()->data[((size_t)c * IMAGE_GLYPH_HEIGHT + y) * IMAGE_GLYPH_WIDTH + x] !=
           0;
}
