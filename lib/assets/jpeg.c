/* JPEG, by libjpeg. */

#include "assets/decoders.h"

#include <stdio.h>

#include <jpeglib.h>

/* Each scan of a progressive file goes over all its pixels, and real files have about ten. */
enum { MOST_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} decoder;

static void fail(j_common_ptr jpeg)
{
    longjmp(((decoder *)jpeg)->escape, 1);
}

static void ignore(j_common_ptr jpeg)
{
    (void)jpeg;
}

static void limit_scans(j_common_ptr jpeg)
{
    if (((decoder *)jpeg)->jpeg.input_scan_number > MOST_SCANS)
        fail(jpeg);
}

/* A fourth channel is black ink. All four are stored inverted, so it multiplies the rest. */
static void store_row(const uint8_t *row, size_t channels, size_t width, uint8_t (*pixels)[4])
{
    for (size_t x = 0; x < width; x++, row += channels) {
        unsigned light = channels == 4 ? row[3] : UINT8_MAX;

        for (size_t c = 0; c < 3; c++)
            pixels[x][c] = (uint8_t)(row[channels == 1 ? 0 : c] * light / UINT8_MAX);
        pixels[x][3] = UINT8_MAX;
    }
}

static bool read_pixels(decoder *d, const psk_content *file, uint8_t *row, const psk_image *image)
{
    if (setjmp(d->escape))
        return false;
    jpeg_create_decompress(&d->jpeg);
    d->jpeg.progress = &d->progress;
    jpeg_mem_src(&d->jpeg, (const unsigned char *)file->bytes, (unsigned long)file->size);
    jpeg_read_header(&d->jpeg, TRUE);
    if (d->jpeg.image_width != image->width || d->jpeg.image_height != image->height ||
        d->jpeg.num_components == 2 || d->jpeg.num_components > 4)
        return false;
    jpeg_start_decompress(&d->jpeg);
    for (size_t y = 0; y < image->height; y++) {
        jpeg_read_scanlines(&d->jpeg, &row, 1);
        store_row(row, (size_t)d->jpeg.output_components, image->width,
                  &image->pixels[y * image->width]);
    }
    return true;
}

bool psk_decode_jpeg(psk_arena *arena, const psk_content *file, const psk_image *image)
{
    decoder *d = PSK_NEW(arena, decoder);
    uint8_t *row = psk_alloc(arena, 4 * image->width);

    d->jpeg.err = jpeg_std_error(&d->errors);
    d->errors.error_exit = fail;
    d->errors.output_message = ignore;
    d->progress.progress_monitor = limit_scans;

    bool is_read = read_pixels(d, file, row, image);

    jpeg_destroy_decompress(&d->jpeg);
    return is_read;
}
