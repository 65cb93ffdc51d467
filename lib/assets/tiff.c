#include "assets/tiff.h"

#include "assets/deflate.h"
#include "base/text.h"

enum { ENTRY_SIZE = 12 };
enum {
    WIDTH = 256,
    HEIGHT,
    BITS,
    COMPRESSION,
    PHOTOMETRIC = 262,
    FILL_ORDER = 266,
    STRIP_OFFSETS = 273,
    ORIENTATION,
    SAMPLES = 277,
    ROWS_PER_STRIP,
    STRIP_SIZES,
    PLANES = 284,
    PREDICTOR = 317,
    TILE_WIDTH = 322,
    EXTRA_SAMPLES = 338,
    SAMPLE_FORMAT
};
enum { UNCOMPRESSED = 1, LZW = 5, DEFLATE = 8, PACK_BITS = 32773, OLD_DEFLATE = 32946 };
enum { WHITE_IS_ZERO, BLACK_IS_ZERO, RGB };
enum { ASSOCIATED_ALPHA = 1, DIFFERENCES = 2 };
enum { LZW_CLEAR = 256, LZW_END, LZW_FIRST, LZW_CODES = 4096 };

/* The tags of which only one value is read. */
static const struct {
    unsigned tag;
    uint32_t unsaid, wanted;
    const char *otherwise;
} demands[] = {
    { TILE_WIDTH, 0, 0, "tiles" },
    { BITS, 1, 8, "other than 8 bits a channel" },
    { SAMPLE_FORMAT, 1, 1, "signed or floating-point samples" },
    { PLANES, 1, 1, "a plane for each channel" },
    { FILL_ORDER, 1, 1, "its bits in reverse" },
    { ORIENTATION, 1, 1, "a turned or mirrored picture" },
};

typedef struct {
    const unsigned char *bytes;
    size_t size;
    size_t entries_at, entry_count; /* of the first directory, which is all in the file */
} tiff;

/* The numbers under one tag, which are all in the file. */
typedef struct {
    size_t at, count, item_size;
} numbers;

static uint32_t number_at(const tiff *t, size_t at, size_t size)
{
    return *t->bytes == 'M' ? psk_big_endian(t->bytes + at, size)
                            : psk_little_endian(t->bytes + at, size);
}

bool psk_is_tiff(const psk_content *file)
{
    return file->size >= PSK_TIFF_HEADER_SIZE &&
           (memcmp(file->bytes, "II*\0", 4) == 0 || memcmp(file->bytes, "MM\0*", 4) == 0);
}

static tiff open_tiff(const psk_content *file)
{
    tiff t = { .bytes = (const unsigned char *)file->bytes, .size = file->size };
    size_t at = number_at(&t, 4, 4);

    if (at <= t.size - 2 && number_at(&t, at, 2) <= (t.size - 2 - at) / ENTRY_SIZE) {
        t.entries_at = at + 2;
        t.entry_count = number_at(&t, at, 2);
    }
    return t;
}

static numbers numbers_of(const tiff *t, unsigned tag)
{
    static const size_t sizes[] = { [1] = 1, [3] = 2, [4] = 4 }; /* by type */

    for (size_t i = 0; i < t->entry_count; i++) {
        size_t at = t->entries_at + i * ENTRY_SIZE;
        uint32_t type = number_at(t, at + 2, 2);

        if (number_at(t, at, 2) != tag || type >= PSK_COUNT(sizes) || sizes[type] == 0)
            continue;

        numbers found = { .at = at + 8,
                          .count = number_at(t, at + 4, 4),
                          .item_size = sizes[type] };

        if (found.count > 4 / found.item_size)
            found.at = number_at(t, found.at, 4);
        if (found.at <= t->size && found.count <= (t->size - found.at) / found.item_size)
            return found;
    }
    return (numbers){ 0 };
}

static uint32_t item_of(const tiff *t, numbers list, size_t index, uint32_t otherwise)
{
    return index < list.count ? number_at(t, list.at + index * list.item_size, list.item_size)
                              : otherwise;
}

static uint32_t value_of(const tiff *t, unsigned tag, uint32_t otherwise)
{
    return item_of(t, numbers_of(t, tag), 0, otherwise);
}

void psk_measure_tiff(const psk_content *file, uint32_t *width, uint32_t *height)
{
    tiff t = open_tiff(file);

    *width = value_of(&t, WIDTH, 0);
    *height = value_of(&t, HEIGHT, 0);
}

static size_t colors_of(const tiff *t)
{
    return value_of(t, PHOTOMETRIC, RGB) == RGB ? 3 : 1;
}

/* What the file has that is not read, or NULL. */
static const char *unread_feature(const tiff *t)
{
    uint32_t compression = value_of(t, COMPRESSION, UNCOMPRESSED);
    uint32_t samples = value_of(t, SAMPLES, 1);

    for (size_t i = 0; i < PSK_COUNT(demands); i++)
        if (value_of(t, demands[i].tag, demands[i].unsaid) != demands[i].wanted)
            return demands[i].otherwise;
    if (value_of(t, PHOTOMETRIC, RGB) > RGB)
        return "a palette, or colours other than grey and RGB";
    if (samples != colors_of(t) && samples != colors_of(t) + 1)
        return "channels other than colour and alpha";
    if (compression != UNCOMPRESSED && compression != LZW && compression != DEFLATE &&
        compression != OLD_DEFLATE && compression != PACK_BITS)
        return "a compression other than LZW, deflate and PackBits";
    return NULL;
}

/* A byte n below 128 is followed by n + 1 plain bytes, and one above by a byte to repeat 257 - n
 * times. */
static bool unpack_bits(const psk_content *strip, uint8_t *out, size_t size)
{
    const uint8_t *next = (const uint8_t *)strip->bytes;
    const uint8_t *end = next + strip->size;

    while (size > 0 && next < end) {
        size_t head = *next++;
        bool repeats = head > 128;
        size_t count = repeats ? 257 - head : head + 1;
        size_t taken = repeats ? 1 : count;

        if (head == 128)
            continue;
        if (count > size || taken > (size_t)(end - next))
            return false;
        for (size_t i = 0; i < count; i++)
            *out++ = next[repeats ? 0 : i];
        next += taken;
        size -= count;
    }
    return size == 0;
}

/* Codes grow from 9 bits to 12, each time one code before they must. LZW_END if there are no more.
 */
static size_t take_code(const psk_content *strip, size_t *bit, size_t known)
{
    size_t width = 9;
    size_t code = 0;

    while (width < 12 && known >= (size_t)1 << width)
        width++;
    if (*bit + width > 8 * strip->size)
        return LZW_END;
    for (; width > 0; width--, ++*bit)
        code = code << 1 | ((size_t)(uint8_t)strip->bytes[*bit / 8] >> (7 - *bit % 8) & 1);
    return code;
}

/* Each new code stands for what one code wrote and the byte after that, so it is a part of the
 * output. */
static bool unpack_lzw(const psk_content *strip, uint8_t *out, size_t size)
{
    struct {
        uint32_t start, size;
    } words[LZW_CODES];
    size_t known = LZW_FIRST;
    size_t bit = 0;

    for (size_t at = 0; at < size;) {
        size_t code = take_code(strip, &bit, known);
        size_t start = at;

        if (code == LZW_END || code >= known)
            return false;
        if (code == LZW_CLEAR) {
            known = LZW_FIRST;
            continue;
        }
        if (code < LZW_CLEAR)
            out[at++] = (uint8_t)code;
        for (size_t i = 0; code >= LZW_FIRST && i < words[code].size && at < size; i++)
            out[at++] = out[words[code].start + i];
        if (known < LZW_CODES) {
            words[known].start = (uint32_t)start;
            words[known++].size = (uint32_t)(at - start + 1);
        }
    }
    return true;
}

static bool unpack(psk_arena *arena, uint32_t compression, const psk_content *strip, uint8_t *out,
                   size_t size)
{
    switch (compression) {
    case UNCOMPRESSED:
        if (strip->size >= size)
            memcpy(out, strip->bytes, size);
        return strip->size >= size;
    case LZW:
        return unpack_lzw(strip, out, size);
    case PACK_BITS:
        return unpack_bits(strip, out, size);
    default:
        return psk_inflate_start(arena, strip, out, size);
    }
}

static bool read_strips(psk_arena *arena, const tiff *t, uint8_t *samples, size_t row_size,
                        size_t height)
{
    uint32_t compression = value_of(t, COMPRESSION, UNCOMPRESSED);
    numbers offsets = numbers_of(t, STRIP_OFFSETS);
    numbers sizes = numbers_of(t, STRIP_SIZES);
    size_t rows = value_of(t, ROWS_PER_STRIP, UINT32_MAX);
    size_t unread = t->size; /* strips that overlap could otherwise be any amount of work */

    for (size_t y = 0, i = 0; y < height; y += rows, i++) {
        size_t at = item_of(t, offsets, i, UINT32_MAX);

        if (rows > height - y)
            rows = height - y;

        size_t size = compression == UNCOMPRESSED ? rows * row_size : item_of(t, sizes, i, 0);

        if (rows == 0 || at > t->size || size > t->size - at || size > unread)
            return false;

        psk_content strip = psk_content_of((const char *)t->bytes + at, size);

        unread -= size;
        if (!unpack(arena, compression, &strip, samples + y * row_size, rows * row_size))
            return false;
    }
    return true;
}

static void add_up_differences(uint8_t *samples, size_t channels, const psk_image *image)
{
    size_t row_size = channels * image->width;

    for (uint8_t *row = samples; row < samples + row_size * image->height; row += row_size)
        for (size_t i = channels; i < row_size; i++)
            row[i] = (uint8_t)(row[i] + row[i - channels]);
}

static void store_pixels(const tiff *t, const uint8_t *samples, size_t channels,
                         const psk_image *image)
{
    size_t colors = colors_of(t);
    bool is_inverted = value_of(t, PHOTOMETRIC, RGB) == WHITE_IS_ZERO;
    bool is_premultiplied = value_of(t, EXTRA_SAMPLES, 0) == ASSOCIATED_ALPHA;

    for (size_t i = 0; i < image->width * image->height; i++, samples += channels) {
        unsigned alpha = channels > colors ? samples[colors] : UINT8_MAX;

        for (size_t c = 0; c < 3; c++) {
            unsigned level = samples[c % colors];

            if (is_premultiplied && alpha > 0)
                level = level < alpha ? (level * UINT8_MAX + alpha / 2) / alpha : UINT8_MAX;
            image->pixels[i][c] = (uint8_t)(is_inverted ? UINT8_MAX - level : level);
        }
        image->pixels[i][3] = (uint8_t)alpha;
    }
}

const char *psk_decode_tiff(psk_arena *arena, const psk_content *file, psk_image *image)
{
    tiff t = open_tiff(file);
    uint32_t width = value_of(&t, WIDTH, 0);
    uint32_t height = value_of(&t, HEIGHT, 0);
    size_t channels = value_of(&t, SAMPLES, 1);
    const char *excess = psk_check_image_sides(arena, width, height);
    const char *feature = unread_feature(&t);

    if (excess || width == 0 || height == 0)
        return excess ? excess : "it is damaged";
    if (feature)
        return psk_concat(arena, "it is a TIFF with ", feature, ", which pskit does not read");

    uint8_t *samples = psk_alloc_unset(arena, channels * width * height);

    if (!read_strips(arena, &t, samples, channels * width, height))
        return "it is damaged";
    *image = psk_new_image(arena, width, height);
    if (value_of(&t, PREDICTOR, 1) == DIFFERENCES)
        add_up_differences(samples, channels, image);
    store_pixels(&t, samples, channels, image);
    return NULL;
}
