#include "assets/image_header.h"

#include "base/text.h"
#include "diag/limits.h"

enum { PNG_LEAST_SIZE = 57, FIRST_READ = 64, LONG_READ = 256 * 1024 };

/* Each row but the last is padded to a multiple of `alignment` bytes. */
static bool lacks_pixels(const psk_image_header *header, const psk_content *content,
                         size_t header_size, unsigned alignment)
{
    uint64_t row = (uint64_t)header->width * header->bits / 8;
    uint64_t padding = (alignment - row % alignment) % alignment;
    double pixel_bytes = (double)(row + padding) * header->height - (double)padding;

    return (double)content->whole_size < (double)header_size + pixel_bytes;
}

static psk_image_header parse_bmp(const unsigned char *bytes, const psk_content *content)
{
    psk_image_header header = { .type = PSK_IMAGE_BMP, .cut_short = true };

    if (content->size < PSK_BMP_HEADER_SIZE)
        return header;

    uint32_t height = psk_little_endian(bytes + 22, 4);

    header.width = psk_little_endian(bytes + 18, 4);
    header.pixels_at = psk_little_endian(bytes + 10, 4);
    header.top_down = height > INT32_MAX;
    header.height = header.top_down ? 0 - height : height;
    header.bits = psk_little_endian(bytes + 28, 2);
    header.cut_short = header.bits >= 24 && lacks_pixels(&header, content, PSK_BMP_HEADER_SIZE, 4);
    return header;
}

static bool has_clear_color(const unsigned char *bytes, size_t size)
{
    enum { SIGNATURE = 8, FRAME = 12 }; /* a chunk's length, type and checksum */

    for (uint64_t at = SIGNATURE; at + FRAME <= size && memcmp(bytes + at + 4, "IDAT", 4) != 0;
         at += FRAME + (uint64_t)psk_big_endian(bytes + at, 4))
        if (memcmp(bytes + at + 4, "tRNS", 4) == 0)
            return true;
    return false;
}

static psk_image_header parse_png(const unsigned char *bytes, const psk_content *content)
{
    static const unsigned char channels_of_type[8] = { 1, 0, 3, 1, 2, 0, 4 };
    psk_image_header header = { .type = PSK_IMAGE_PNG,
                                .cut_short = content->size < PNG_LEAST_SIZE };

    if (!header.cut_short) {
        header.width = psk_big_endian(bytes + 16, 4);
        header.height = psk_big_endian(bytes + 20, 4);
        header.channels = channels_of_type[bytes[25] & 7];
        header.bits = header.channels * bytes[24];
        header.has_clear_color = has_clear_color(bytes, content->size);
    }
    return header;
}

static psk_image_header parse_jpeg(const unsigned char *bytes, const psk_content *content)
{
    psk_image_header header = { .type = PSK_IMAGE_JPEG };
    size_t at = 2;

    while (at + 9 <= content->size && bytes[at] == 0xFF) {
        unsigned marker = bytes[at + 1];

        if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            header.height = psk_big_endian(bytes + at + 5, 2);
            header.width = psk_big_endian(bytes + at + 7, 2);
            header.channels = bytes[at + 9];
            header.bits = 8 * header.channels;
            return header;
        }
        /* Any number of 0xFF may stand before a marker. */
        at += marker == 0xFF ? 1 : 2 + psk_big_endian(bytes + at + 2, 2);
    }
    header.cut_short = at + 9 > content->whole_size;
    return header;
}

/* TGA has no signature, so go by whether its fields make sense. */
static psk_image_header parse_tga(const unsigned char *bytes, const psk_content *content)
{
    psk_image_header header = { .type = PSK_IMAGE_UNKNOWN };

    if (content->size < PSK_TGA_HEADER_SIZE)
        return header;

    unsigned coding = bytes[2] & ~8U;

    if (bytes[1] > 1 || coding < 1 || coding > 3 || bytes[16] < 8 || bytes[16] > 32)
        return header;
    header.type = PSK_IMAGE_TGA;
    header.width = psk_little_endian(bytes + 12, 2);
    header.height = psk_little_endian(bytes + 14, 2);
    header.bits = bytes[16];
    header.packed = bytes[2] != 2 && bytes[2] != 3;
    header.has_id = bytes[0] != 0;
    header.top_down = bytes[17] & 0x20;
    header.right_to_left = bytes[17] & 0x10;
    header.cut_short = !header.packed && lacks_pixels(&header, content, PSK_TGA_HEADER_SIZE, 1);
    return header;
}

psk_image_header psk_parse_image_header(const psk_content *content)
{
    const unsigned char *bytes = (const unsigned char *)content->bytes;

    if (psk_starts_with(content->bytes, "BM"))
        return parse_bmp(bytes, content);
    if (psk_starts_with(content->bytes, "\x89PNG\r\n\x1A\n"))
        return parse_png(bytes, content);
    if (psk_starts_with(content->bytes, "\xFF\xD8"))
        return parse_jpeg(bytes, content);
    return parse_tga(bytes, content);
}

int psk_read_image_header(psk_arena *arena, const psk_fs *fs, const char *path,
                          psk_image_header *header)
{
    psk_content content;
    int error = psk_read_file(arena, fs, path, FIRST_READ, &content);

    *header = psk_parse_image_header(&content);
    /* A JPEG's size comes after any thumbnail and colour profile. So does a PNG's clear colour,
     * which matters only where it decides whether rows fill whole words. */
    if (header->type == PSK_IMAGE_JPEG ||
        (header->type == PSK_IMAGE_PNG && header->width % 4 != 0)) {
        psk_arena *scratch = psk_subarena(arena);

        error = psk_read_file(scratch, fs, path, LONG_READ, &content);
        *header = psk_parse_image_header(&content);
        psk_arena_free(scratch);
    }
    return error;
}

/* A reader needs the IDAT chunks, which hold the pixels, and nothing after them. */
psk_image_end psk_png_end(const psk_content *content)
{
    enum { SIGNATURE = 8, CHUNK_HEAD = 8, CHUNK_FRAME = 12, LEAST_BUFFER = 1024 };
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    uint32_t last = 0;
    uint32_t before_last = 0;
    bool has_pixels = false;

    for (uint64_t at = SIGNATURE; at + CHUNK_HEAD <= content->size;) {
        uint32_t size = psk_big_endian(bytes + at, 4);
        bool is_pixels = memcmp(bytes + at + 4, "IDAT", 4) == 0;

        if (has_pixels && !is_pixels)
            return PSK_IMAGE_WHOLE;
        at += (uint64_t)size + CHUNK_FRAME;
        if (at > content->size)
            return PSK_IMAGE_CUT;
        if (is_pixels) {
            has_pixels = true;
            before_last = last;
            last = size;
        }
    }

    /* It ends between chunks. Writers split the pixels into equal pieces, usually a power of two
     * in size, so a full piece is not the last. */
    bool is_full = last == before_last || (last >= LEAST_BUFFER && (last & (last - 1)) == 0);

    return is_full ? PSK_IMAGE_CUT : PSK_IMAGE_UNENDED;
}

/* Looks for the end marker, and steps over segments, since a thumbnail has one of its own. */
static psk_image_end jpeg_end(const psk_content *content)
{
    enum { FIRST_SEGMENT = 0xC0, FIRST_BARE = 0xD0, END = 0xD9, FILL = 0xFF };
    const unsigned char *bytes = (const unsigned char *)content->bytes;

    for (size_t at = 2; at + 1 < content->size; at++) {
        unsigned marker = bytes[at + 1];
        bool is_bare = marker >= FIRST_BARE && marker <= END;

        if (bytes[at] != FILL || marker < FIRST_SEGMENT || marker == FILL)
            continue;
        if (marker == END)
            return PSK_IMAGE_WHOLE;
        if (!is_bare && at + 4 <= content->size)
            at += 1 + psk_big_endian(bytes + at + 2, 2);
    }
    return PSK_IMAGE_CUT;
}

psk_image_end psk_read_image_end(psk_arena *arena, const psk_fs *fs, const char *path,
                                 const psk_image_header *header)
{
    static const char png_mark[] = "IEND\xAE\x42\x60\x82";
    static const char jpeg_mark[] = "\xFF\xD9";
    bool is_png = header->type == PSK_IMAGE_PNG;
    const char *mark = is_png ? png_mark : jpeg_mark;

    if (header->cut_short)
        return PSK_IMAGE_CUT;
    if ((!is_png && header->type != PSK_IMAGE_JPEG) ||
        psk_file_ends_with(fs, path, mark, strlen(mark)))
        return PSK_IMAGE_WHOLE;

    /* It may only have more bytes after its end. */
    psk_arena *scratch = psk_subarena(arena);
    psk_image_end end = PSK_IMAGE_WHOLE;
    psk_content content;

    if (psk_read_file(scratch, fs, path, PSK_MAX_FILE_SIZE, &content) == 0 &&
        content.size == content.whole_size)
        end = is_png ? psk_png_end(&content) : jpeg_end(&content);
    psk_arena_free(scratch);
    return end;
}

static const struct {
    const char *name;
    const char *extension, *other_extension;
} types[] = {
    [PSK_IMAGE_UNKNOWN] = { "unknown", NULL, NULL }, [PSK_IMAGE_BMP] = { "BMP", ".bmp", ".bmp" },
    [PSK_IMAGE_TGA] = { "TGA", ".tga", ".tga" },     [PSK_IMAGE_PNG] = { "PNG", ".png", ".png" },
    [PSK_IMAGE_JPEG] = { "JPEG", ".jpg", ".jpeg" },
};

const char *psk_image_type_name(psk_image_type type)
{
    return types[type].name;
}

const char *psk_image_extension(psk_image_type type)
{
    return types[type].extension;
}

psk_image_type psk_image_type_of_name(const char *path)
{
    for (size_t i = PSK_IMAGE_BMP; i < PSK_COUNT(types); i++)
        if (psk_ends_with(path, types[i].extension) ||
            psk_ends_with(path, types[i].other_extension))
            return (psk_image_type)i;
    return PSK_IMAGE_UNKNOWN;
}

bool psk_is_plain_image(const psk_image_header *header)
{
    if (header->type == PSK_IMAGE_PNG || header->type == PSK_IMAGE_JPEG)
        return true;
    if ((header->type == PSK_IMAGE_BMP && header->top_down) || header->packed || header->has_id)
        return false;
    return header->bits == 24 ||
           (header->type == PSK_IMAGE_TGA && (header->bits == 8 || header->bits == 32));
}
