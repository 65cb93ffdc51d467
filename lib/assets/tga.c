/* TGA: grey, true colour or a palette, each with or without run-length coding. */

#include "assets/decoders.h"

enum { WITH_PALETTE = 1, GREY = 3, RUN_LENGTH = 8, REPEATS = 0x80 };

typedef struct {
    const unsigned char *next, *end;
    size_t pixel_size;
    unsigned coding;
    const unsigned char *palette;
    size_t first_entry, entry_count, entry_size;
    size_t left; /* pixels in the present packet */
    bool repeats;
} reader;

static void store_color(const unsigned char *bytes, size_t size, bool is_grey, uint8_t pixel[4])
{
    pixel[3] = size == 4 || (is_grey && size == 2) ? bytes[size - 1] : UINT8_MAX;
    for (size_t c = 0; c < 3; c++) {
        if (is_grey || size == 1)
            pixel[c] = bytes[0];
        else if (size == 2)
            pixel[c] =
                (uint8_t)((psk_little_endian(bytes, 2) >> (10 - 5 * c) & 31) * UINT8_MAX / 31);
        else
            pixel[c] = bytes[2 - c];
    }
}

/* The bytes of the next pixel, or NULL if the file ends first. */
static const unsigned char *take_pixel(reader *r)
{
    if (r->left == 0 && r->next < r->end) {
        r->repeats = *r->next & REPEATS;
        r->left = (size_t)(*r->next++ & ~REPEATS) + 1;
    }
    if ((size_t)(r->end - r->next) < r->pixel_size)
        return NULL;

    const unsigned char *bytes = r->next;

    if (--r->left == 0 || !r->repeats)
        r->next += r->pixel_size;
    return bytes;
}

static bool read_pixel(reader *r, uint8_t pixel[4])
{
    const unsigned char *bytes = take_pixel(r);

    if (!bytes)
        return false;
    if (r->coding != WITH_PALETTE) {
        store_color(bytes, r->pixel_size, r->coding == GREY && r->pixel_size <= 2, pixel);
        return true;
    }

    size_t entry = psk_little_endian(bytes, r->pixel_size) - r->first_entry;

    if (entry < r->entry_count)
        store_color(r->palette + entry * r->entry_size, r->entry_size, false, pixel);
    return entry < r->entry_count;
}

bool psk_decode_tga(const psk_content *file, const psk_image_header *header, const psk_image *image)
{
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    size_t palette_at = PSK_TGA_HEADER_SIZE + (size_t)bytes[0];
    reader r = { .end = bytes + file->size,
                 .pixel_size = (header->bits + 7) / 8,
                 .coding = bytes[2] & ~(unsigned)RUN_LENGTH,
                 .first_entry = psk_little_endian(bytes + 3, 2),
                 .entry_count = bytes[1] ? psk_little_endian(bytes + 5, 2) : 0,
                 .entry_size = ((size_t)bytes[7] + 7) / 8,
                 .left = bytes[2] & RUN_LENGTH ? 0 : SIZE_MAX };
    size_t pixels_at = palette_at + r.entry_count * r.entry_size;

    if (pixels_at > file->size ||
        (r.coding == WITH_PALETTE && (r.entry_size < 2 || r.entry_size > 4)))
        return false;
    r.palette = bytes + palette_at;
    r.next = bytes + pixels_at;
    for (size_t row = 0; row < image->height; row++) {
        size_t y = header->top_down ? row : image->height - 1 - row;

        for (size_t column = 0; column < image->width; column++) {
            size_t x = header->right_to_left ? image->width - 1 - column : column;

            if (!read_pixel(&r, image->pixels[y * image->width + x]))
                return false;
        }
    }
    return true;
}
