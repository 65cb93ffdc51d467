/* BMP, with a palette or true colour, and no compression. */

#include "assets/decoders.h"

enum { INFO_AT = 14, COMPRESSION_AT = 30, INFO_WITH_ALPHA = 56 };
enum { UNCOMPRESSED = 0, WITH_MASKS = 3 };

typedef struct {
    uint32_t masks[4];
    const unsigned char *palette; /* or NULL */
    size_t palette_size;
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
    if (INFO_AT + info_size > header->pixels_at)
        return false;
    if (header->bits <= 8) {
        c->palette = bytes + INFO_AT + info_size;
        c->palette_size = (size_t)(header->pixels_at - INFO_AT - info_size) / 4;
    }
    if (compression != WITH_MASKS || c->palette)
        return compression == UNCOMPRESSED;
    if (PSK_BMP_HEADER_SIZE + 4 * mask_count > header->pixels_at)
        return false;
    for (size_t i = 0; i < mask_count; i++)
        c->masks[i] = psk_little_endian(bytes + PSK_BMP_HEADER_SIZE + 4 * i, 4);
    return true;
}

static uint32_t value_at(const coding *c, const unsigned char *row, size_t x, unsigned bits)
{
    if (!c->palette)
        return psk_little_endian(row + x * bits / 8, bits / 8);

    size_t index = row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);

    return index < c->palette_size ? psk_little_endian(c->palette + 4 * index, 3) : 0;
}

static uint8_t channel_of(uint32_t value, uint32_t mask)
{
    return mask ? (uint8_t)(((uint64_t)(value & mask) * UINT8_MAX + mask / 2) / mask) : UINT8_MAX;
}

bool psk_decode_bmp(const psk_content *file, const psk_image_header *header, const psk_image *image)
{
    unsigned bits = header->bits;
    uint64_t row_size = ((uint64_t)image->width * bits + 7) / 8;
    uint64_t stride = (row_size + 3) / 4 * 4;
    coding c;

    if (bits == 0 || bits > 32 || (bits < 8 ? 8 % bits : bits % 8) != 0 ||
        header->pixels_at + stride * (image->height - 1) + row_size > file->size ||
        !read_coding(file, header, &c))
        return false;
    for (size_t y = 0; y < image->height; y++) {
        size_t stored = header->top_down ? y : image->height - 1 - y;
        const unsigned char *row =
            (const unsigned char *)file->bytes + header->pixels_at + stored * stride;

        for (size_t x = 0; x < image->width; x++) {
            uint32_t value = value_at(&c, row, x, bits);

            for (size_t i = 0; i < 4; i++)
                image->pixels[y * image->width + x][i] = channel_of(value, c.masks[i]);
        }
    }
    return true;
}
