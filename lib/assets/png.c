/* PNG, by libpng. Values are taken as they are stored, with no gamma, as games take them. */

#include "assets/decoders.h"
#include "base/text.h"

#include <png.h>

#define MARK_KEY "Software"

/* zlib's level 3 takes half the time of its default, for a twentieth more bytes. */
enum { COMPRESSION_LEVEL = 3 };

static void fail(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    psk_content *rest = png_get_io_ptr(png);

    if (size > rest->size)
        png_error(png, "cut short");
    memcpy(bytes, rest->bytes, size);
    rest->bytes += size;
    rest->size -= size;
}

static bool read_pixels(png_structp png, png_infop info, const psk_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    /* Text and colour profiles are compressed, and could take any amount of memory. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (png_get_image_width(png, info) != image->width ||
        png_get_image_height(png, info) != image->height)
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);

    int passes = png_set_interlace_handling(png);

    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, image->pixels[y * image->width], NULL);
    return true;
}

bool psk_decode_png(const psk_content *file, const psk_image *image)
{
    psk_content rest = *file;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    png_infop info = png_create_info_struct(png);

    png_set_read_fn(png, &rest, take_bytes);

    bool is_read = info && read_pixels(png, info, image);

    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

typedef struct {
    png_structp png;
    png_infop info;
} writer;

static void free_writer(void *resource)
{
    writer *w = resource;

    png_destroy_write_struct(&w->png, &w->info);
}

static void add_bytes(png_structp png, png_bytep bytes, size_t size)
{
    psk_put_bytes(png_get_io_ptr(png), (const char *)bytes, size);
}

static void flush(png_structp png)
{
    (void)png;
}

static bool write_pixels(png_structp png, png_infop info, const psk_image *image,
                         psk_png_options options)
{
    char key[] = MARK_KEY;
    char mark[] = PSK_PICTURE_MARK;

    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 options.has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (options.is_marked)
        png_set_text(
            png, info,
            &(png_text){ .compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = mark }, 1);
    png_write_info(png, info);
    if (!options.has_alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, image->pixels[y * image->width]);
    png_write_end(png, NULL);
    return true;
}

psk_content psk_encode_png(psk_arena *arena, const psk_image *image, psk_png_options options)
{
    psk_text file = { .arena = arena };
    writer *w = PSK_NEW(arena, writer);
    psk_cleanup *held = psk_defer(arena, free_writer);

    held->resource = w;
    w->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    w->info = png_create_info_struct(w->png);
    png_set_write_fn(w->png, &file, add_bytes, flush);
    if (!w->info || !write_pixels(w->png, w->info, image, options))
        psk_out_of_memory(arena);
    psk_release(held);
    return psk_content_of(file.bytes, file.size);
}

bool psk_is_marked_png(const psk_content *file)
{
    enum { SECOND_CHUNK_TYPE_AT = 37 };
    static const char chunk[] = "tEXt" MARK_KEY "\0" PSK_PICTURE_MARK;

    return file->size > SECOND_CHUNK_TYPE_AT + sizeof chunk &&
           memcmp(file->bytes + SECOND_CHUNK_TYPE_AT, chunk, sizeof chunk - 1) == 0;
}
