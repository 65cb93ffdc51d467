#include "assets/image.h"

#include "assets/decoders.h"
#include "assets/tiff.h"
#include "base/number.h"
#include "base/text.h"
#include "diag/limits.h"

#include <math.h>

psk_image psk_new_image(psk_arena *arena, size_t width, size_t height)
{
    return (psk_image){ width, height, psk_alloc_unset(arena, width * height * 4) };
}

const char *psk_read_image_file(psk_arena *arena, const psk_fs *fs, const char *path,
                                psk_content *file)
{
    int error = psk_read_file(arena, fs, path, PSK_MAX_IMAGE_SIZE, file);

    if (error)
        return psk_file_error(error);
    if (file->whole_size > file->size)
        return psk_sprintf(arena, "it is past the limit of %d MiB", PSK_MAX_IMAGE_SIZE >> 20);
    return NULL;
}

void psk_measure_image(psk_arena *arena, const psk_fs *fs, const char *path, uint32_t *width,
                       uint32_t *height)
{
    psk_image_header header;
    psk_content file;
    bool is_read = psk_read_image_header(arena, fs, path, &header) == 0;

    *width = is_read ? header.width : 0;
    *height = is_read ? header.height : 0;
    if (!is_read || header.type != PSK_IMAGE_UNKNOWN)
        return;

    /* A TIFF may say its size anywhere, and often does at its end. */
    psk_arena *scratch = psk_subarena(arena);

    if (psk_read_file(scratch, fs, path, PSK_TIFF_HEADER_SIZE, &file) == 0 && psk_is_tiff(&file) &&
        !psk_read_image_file(scratch, fs, path, &file) && psk_is_tiff(&file))
        psk_measure_tiff(&file, width, height);
    psk_arena_free(scratch);
}

static bool decode(psk_arena *arena, const psk_content *file, const psk_image_header *header,
                   const psk_image *image)
{
    switch (header->type) {
    case PSK_IMAGE_PNG:
        return psk_decode_png(file, image);
    case PSK_IMAGE_JPEG:
        return psk_decode_jpeg(arena, file, image);
    case PSK_IMAGE_BMP:
        return psk_decode_bmp(file, header, image);
    default:
        return psk_decode_tga(file, header, image);
    }
}

const char *psk_check_image_sides(psk_arena *arena, uint32_t width, uint32_t height)
{
    if (width > PSK_MAX_IMAGE_SIDE || height > PSK_MAX_IMAGE_SIDE)
        return psk_sprintf(arena, "it is past the limit of %d pixels a side", PSK_MAX_IMAGE_SIDE);
    return NULL;
}

const char *psk_decode_image(psk_arena *arena, const psk_content *file, psk_image_reading reading,
                             psk_image *image)
{
    psk_image_header header = psk_parse_image_header(file);
    const char *excess = psk_check_image_sides(arena, header.width, header.height);

    if (psk_is_tiff(file))
        return psk_decode_tiff(arena, file, image);
    if (header.type == PSK_IMAGE_UNKNOWN)
        return "it is not a BMP, TGA, PNG or JPEG";
    if (excess)
        return excess;
    if (header.cut_short || header.width == 0 || header.height == 0)
        return "it is damaged";
    if (reading == PSK_TGA_FROM_BOTTOM && header.type == PSK_IMAGE_TGA)
        header.top_down = header.right_to_left = false;
    *image = psk_new_image(arena, header.width, header.height);
    return decode(arena, file, &header, image)
               ? NULL
               : "it is damaged, or in a variant that pskit does not read";
}

void psk_brightness_to_alpha(const psk_image *image)
{
    for (size_t i = 0; i < image->width * image->height; i++) {
        uint8_t *pixel = image->pixels[i];

        pixel[3] = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 3);
        pixel[0] = pixel[1] = pixel[2] = UINT8_MAX;
    }
}

psk_image psk_stretch_image(psk_arena *arena, const psk_image *image, size_t width)
{
    psk_image stretched = psk_new_image(arena, width, image->height);
    double step = (double)image->width / (double)width;

    for (size_t i = 0; i < width * image->height; i++) {
        double x = psk_clamp(((double)(i % width) + 0.5) * step - 0.5, 0, (double)image->width - 1);
        const uint8_t *left = image->pixels[i / width * image->width + (size_t)x];
        const uint8_t *right = image->pixels[i / width * image->width + (size_t)ceil(x)];

        for (size_t c = 0; c < 4; c++)
            stretched.pixels[i][c] = (uint8_t)lround(psk_mix(left[c], right[c], x - floor(x)));
    }
    return stretched;
}
