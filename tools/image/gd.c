#include "image/image.h"

#include "assets/image_header.h"
#include "core/text.h"

#include <gd.h>
#include <gdfonts.h>

#define NO_MEMORY "there is not enough memory"

enum { SHADE_BITS = 6, SHADES = 1 << 3 * SHADE_BITS, PALETTE_SAMPLES = 256 };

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

/* libgd ignores a PNG's colour profile, but lets libpng print its doubts about one. */
static psk_content without_profile(psk_arena *arena, const psk_content *file)
{
    enum { SIGNATURE = 8, FRAME = 12 }; /* a chunk's length, type and checksum */
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    psk_text kept = { .arena = arena };

    psk_put_bytes(&kept, file->bytes, SIGNATURE);
    for (size_t at = SIGNATURE, size; at + FRAME <= file->size; at += size) {
        size = FRAME + ((size_t)bytes[at] << 24 | (size_t)bytes[at + 1] << 16 |
                        (size_t)bytes[at + 2] << 8 | bytes[at + 3]);
        if (size > file->size - at)
            return *file;
        if (memcmp(bytes + at + 4, "iCCP", 4) != 0)
            psk_put_bytes(&kept, file->bytes + at, size);
    }
    return (psk_content){ .bytes = kept.bytes, .size = kept.size };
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
    if (header.type == PSK_IMAGE_PNG)
        content = without_profile(arena, file);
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

typedef struct {
    const image *frames;
    size_t count;
    int centiseconds;
    gdImagePtr palette; /* as large as a frame */
    uint8_t *entries;   /* each shade's place in the palette */
    psk_text *packed;   /* each frame's part of the file, which is empty if it could not be made */
} loop;

/* Fills `colors` with one colour of each shade that occurs, and returns how many there are. */
static size_t list_shades(psk_arena *arena, const loop *l, const uint8_t **colors)
{
    bool *seen = PSK_ARRAY(arena, bool, SHADES);
    size_t count = 0;

    for (const image *frame = l->frames; frame < l->frames + l->count; frame++) {
        for (size_t i = 0; i < frame->width * frame->height; i++) {
            const uint8_t *pixel = frame->pixels[i];

            if ((i > 0 && memcmp(pixel, frame->pixels[i - 1], 4) == 0) || seen[shade_of(pixel)])
                continue;
            seen[shade_of(pixel)] = true;
            colors[count++] = pixel;
        }
    }
    return count;
}

/* One palette for all the frames, so that nothing flickers. It is chosen from each shade that
 * occurs, however rarely, since the background would otherwise outvote the particles. */
static bool choose_palette(psk_arena *arena, const loop *l)
{
    const uint8_t **colors = (const uint8_t **)psk_alloc_unset(arena, SHADES * sizeof *colors);
    size_t count = list_shades(arena, l, colors);
    psk_cleanup *held = psk_defer(arena, destroy);
    gdImagePtr samples = held->resource = gdImageCreateTrueColor(PALETTE_SAMPLES, PALETTE_SAMPLES);
    const uint8_t *background = l->frames->pixels[l->frames->width * l->frames->height - 1];
    size_t room = (size_t)PALETTE_SAMPLES * PALETTE_SAMPLES;

    if (!samples || count == 0)
        return false;
    for (size_t n = 0; n < room; n++)
        samples->tpixels[n / PALETTE_SAMPLES][n % PALETTE_SAMPLES] =
            true_color(colors[n * count / room], false);
    if (!gdImageTrueColorToPalette(samples, 0, gdMaxColors - 1))
        return false;
    gdImageColorAllocate(l->palette, background[0], background[1], background[2]);
    for (int i = 0; i < gdImageColorsTotal(samples); i++)
        gdImageColorAllocate(l->palette, samples->red[i], samples->green[i], samples->blue[i]);
    psk_release(held);
    for (size_t n = 0; n < count; n++)
        l->entries[shade_of(colors[n])] =
            (uint8_t)gdImageColorClosest(l->palette, colors[n][0], colors[n][1], colors[n][2]);
    l->entries[shade_of(background)] = 0;
    return true;
}

typedef struct {
    size_t left, top, right, bottom;
} rectangle;

/* The part of a frame that differs from the one before it, and at least one pixel. */
static rectangle changed_part(const image *frame, const image *before)
{
    rectangle part = { .left = frame->width, .top = frame->height };

    for (size_t y = 0; y < frame->height; y++) {
        uint8_t(*now)[4] = &frame->pixels[y * frame->width];
        uint8_t(*then)[4] = &before->pixels[y * frame->width];
        size_t left = 0;
        size_t right = frame->width;

        if (memcmp(now, then, frame->width * sizeof *now) == 0)
            continue;
        while (left < part.left && memcmp(now[left], then[left], sizeof *now) == 0)
            left++;
        while (right > part.right && memcmp(now[right - 1], then[right - 1], sizeof *now) == 0)
            right--;
        part = (rectangle){
            .left = left, .top = y < part.top ? y : part.top, .right = right, .bottom = y + 1
        };
    }
    return part.bottom > 0 ? part : (rectangle){ .right = 1, .bottom = 1 };
}

static void pack_frame(void *context, size_t index, psk_worker *worker)
{
    const loop *l = context;
    const image *frame = &l->frames[index];
    rectangle part = index > 0 ? changed_part(frame, frame - 1)
                               : (rectangle){ .right = frame->width, .bottom = frame->height };
    psk_cleanup *held_bytes = psk_defer(worker->scratch, gdFree);
    psk_cleanup *held = psk_defer(worker->scratch, destroy);
    gdImagePtr copy = held->resource =
        gdImageCreate((int)(part.right - part.left), (int)(part.bottom - part.top));
    int size = 0;

    if (!copy)
        return;
    /* libgd takes the number of bits to a pixel from this. */
    copy->colorsTotal = l->palette->colorsTotal;
    for (size_t y = part.top; y < part.bottom; y++)
        for (size_t x = part.left; x < part.right; x++)
            copy->pixels[y - part.top][x - part.left] =
                l->entries[shade_of(frame->pixels[y * frame->width + x])];
    l->packed[index].arena = worker->kept;
    take_bytes(&l->packed[index],
               gdImageGifAnimAddPtr(copy, &size, 0, (int)part.left, (int)part.top, l->centiseconds,
                                    gdDisposalNone, NULL),
               &size, held_bytes);
}

const char *image_encode_gif(const psk_team *team, const image *frames, size_t count,
                             int centiseconds, psk_content *file)
{
    psk_arena *arena = team->arena;
    psk_cleanup *held_bytes = psk_defer(arena, gdFree);
    psk_cleanup *held = psk_defer(arena, destroy);
    loop l = { .frames = frames,
               .count = count,
               .centiseconds = centiseconds,
               .entries = PSK_ARRAY(arena, uint8_t, SHADES),
               .packed = PSK_ARRAY(arena, psk_text, count) };
    psk_text out = { .arena = arena };
    int size = 0;

    l.palette = held->resource = gdImageCreate((int)frames->width, (int)frames->height);
    if (!l.palette || !choose_palette(arena, &l) ||
        !take_bytes(&out, gdImageGifAnimBeginPtr(l.palette, &size, 1, 0), &size, held_bytes))
        return NO_MEMORY;
    psk_team_run(team, count, pack_frame, &l);
    psk_release(held);
    for (size_t n = 0; n < count; n++) {
        if (l.packed[n].size == 0)
            return NO_MEMORY;
        psk_put_bytes(&out, l.packed[n].bytes, l.packed[n].size);
    }
    if (!take_bytes(&out, gdImageGifAnimEndPtr(&size), &size, held_bytes))
        return NO_MEMORY;
    *file = (psk_content){ out.bytes, out.size, out.size };
    return NULL;
}

bool image_glyph_has(char c, size_t x, size_t y)
{
    return gdFontGetSmall()->data[((size_t)c * IMAGE_GLYPH_HEIGHT + y) * IMAGE_GLYPH_WIDTH + x] !=
           0;
}
