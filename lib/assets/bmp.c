/* BMP: true colour, or a palette with or without run-length coding. */

#include "assets/decoders.h"

enum { INFO_AT = 14, COMPRESSION_AT = 30, INFO_WITH_ALPHA = 56 };
enum { UNCOMPRESSED, RUNS_OF_8_BITS, RUNS_OF_4_BITS, WITH_MASKS };
enum { END_OF_ROW, END_OF_IMAGE, SKIP };

typedef struct {
    uint32_t masks[4];
    unsigned bits;
    const unsigned char *palette; /* or NULL */
    size_t palette_size;
    bool has_runs;
} coding;

static bool read_coding(const psk_content *file, const psk_image_header *header, coding *c)
{
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    uint64_t info_size = psk_little_endian(bytes + INFO_AT, 4);
    uint32_t compression = psk_little_endian(bytes + COMPRESSION_AT, 4);
    size_t mask_count = info_size >= INFO_WITH_ALPHA ? 4 : 3;

    if (header->bits == 16)
        *c = (coding){ .masks = { 0x7C00, 0x03E0, 0x001F } };
    else
        *c = (coding){ .masks = { 0xFF0000, 0x00FF00, 0x0000FF } };
    c->bits = header->bits;
    if (INFO_AT + info_size > header->pixels_at || header->pixels_at > file->size)
        return false;
    if (header->bits <= 8) {
        c->palette = bytes + INFO_AT + info_size;
        c->palette_size = (size_t)(header->pixels_at - INFO_AT - info_size) / 4;
    }
    c->has_runs = (compression == RUNS_OF_8_BITS && header->bits == 8) ||
                  (compression == RUNS_OF_4_BITS && header->bits == 4);
    if (compression != WITH_MASKS || c->palette)
        return compression == UNCOMPRESSED || c->has_runs;
    if (PSK_BMP_HEADER_SIZE + 4 * mask_count > header->pixels_at)
        return false;
    for (size_t i = 0; i < mask_count; i++)
        c->masks[i] = psk_little_endian(bytes + PSK_BMP_HEADER_SIZE + 4 * i, 4);
    return true;
}

static uint32_t value_at(const coding *c, const unsigned char *row, size_t x)
{
    unsigned bits = c->bits;

    if (!c->palette)
        return psk_little_endian(row + x * bits / 8, bits / 8);

    size_t index = row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);

    return index < c->palette_size ? psk_little_endian(c->palette + 4 * index, 3) : 0;
}

static uint8_t channel_of(uint32_t value, uint32_t mask)
{
    return mask ? (uint8_t)(((uint64_t)(value & mask) * UINT8_MAX + mask / 2) / mask) : UINT8_MAX;
}

static void store(const coding *c, uint32_t value, uint8_t pixel[4])
{
    for (size_t i = 0; i < 4; i++)
        pixel[i] = channel_of(value, c->masks[i]);
}

static bool read_rows(const coding *c, const unsigned char *bytes, size_t size, bool top_down,
                      const psk_image *image)
{
    size_t row_size = (image->width * c->bits + 7) / 8;
    size_t stride = (row_size + 3) / 4 * 4;

    if (stride * (image->height - 1) + row_size > size)
        return false;
    for (size_t y = 0; y < image->height; y++) {
        const unsigned char *row = bytes + (top_down ? y : image->height - 1 - y) * stride;

        for (size_t x = 0; x < image->width; x++)
            store(c, value_at(c, row, x), image->pixels[y * image->width + x]);
    }
    return true;
}

/* Pairs of bytes: a count and the byte to repeat, or 0 and then a command or a count of plain
 * pixels. What is skipped has the palette's first colour. */
static bool read_runs(const coding *c, const unsigned char *bytes, size_t size,
                      const psk_image *image)
{
    size_t x = 0;
    size_t y = 0;

    for (size_t i = 0; i < image->width * image->height; i++)
        store(c, value_at(c, (const unsigned char[]){ 0 }, 0), image->pixels[i]);
    for (size_t at = 0; y < image->height;) {
        if (at + 2 > size)
            return y == image->height - 1 && x >= image->width;

        const unsigned char *pair = bytes + at;
        bool repeats = pair[0] > 0;
        size_t count = repeats ? pair[0] : pair[1];

        at += 2;
        if (!repeats && count == END_OF_IMAGE)
            break;
        if (!repeats && count == END_OF_ROW) {
            x = 0;
            y++;
            continue;
        }
        if (!repeats)
            at += count == SKIP ? 2 : (count * c->bits + 15) / 16 * 2;
        if (at > size)
            return false;
        if (!repeats && count == SKIP) {
            x += pair[2];
            y += pair[3];
            continue;
        }
        for (size_t i = 0; i < count && x < image->width; i++, x++)
            store(c, repeats ? value_at(c, pair + 1, i % (8 / c->bits)) : value_at(c, pair + 2, i),
                  image->pixels[(image->height - 1 - y) * image->width + x]);
    }
    return true;
}

bool psk_decode_bmp(const psk_content *file, const psk_image_header *header, const psk_image *image)
{
    unsigned bits = header->bits;
    coding c;

    if (bits == 0 || bits > 32 || (bits < 8 ? 8 % bits : bits % 8) != 0 ||
        !read_coding(file, header, &c))
        return false;

    const unsigned char *bytes = (const unsigned char *)file->bytes + header->pixels_at;
    size_t size = file->size - header->pixels_at;

    return c.has_runs ? read_runs(&c, bytes, size, image)
                      : read_rows(&c, bytes, size, header->top_down, image);
}
