#include "assets/deflate.h"

#include "assets/image_header.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, ANY_WINDOW = MAX_WBITS + 32, MEMORY_LEVEL = 8 };
enum { GZIP_LEAST_SIZE = 18, GZIP_ANY_SYSTEM = 255 };
enum { BEST_RATIO = 1032 }; /* that deflate can reach */

bool psk_is_gzip(const psk_content *stream)
{
    return stream->size >= 2 && memcmp(stream->bytes, "\x1F\x8B", 2) == 0;
}

/* Its two first bytes name the method, and are a multiple of 31. */
bool psk_is_zlib(const psk_content *stream)
{
    const unsigned char *bytes = (const unsigned char *)stream->bytes;

    return stream->size >= 2 && (bytes[0] & 0x8F) == Z_DEFLATED &&
           psk_big_endian(bytes, 2) % 31 == 0;
}

/* Fills `plain`, and only counts what does not fit, until the count is past `most`. Sets `size` to
 * the count, and returns whether the stream ended well. */
static bool run(psk_arena *arena, const psk_content *stream, uint8_t *plain, size_t room,
                size_t most, size_t *size)
{
    uint8_t spill[16384];
    z_stream z = { .next_in = (const Bytef *)stream->bytes,
                   .avail_in = (uInt)stream->size,
                   .avail_out = (uInt)room };
    int status = inflateInit2(&z, ANY_WINDOW);

    z.next_out = plain;
    while (status == Z_OK && z.total_out <= most) {
        if (z.avail_out == 0) {
            z.next_out = spill;
            z.avail_out = sizeof spill;
        }
        status = inflate(&z, Z_NO_FLUSH);
    }
    *size = z.total_out;
    inflateEnd(&z);
    if (status == Z_MEM_ERROR)
        psk_out_of_memory(arena);
    return status == Z_STREAM_END;
}

/* What the end of a gzip stream says that it holds, or 0 if that cannot be so. */
static size_t stated_size(const psk_content *stream)
{
    if (!psk_is_gzip(stream) || stream->size < GZIP_LEAST_SIZE)
        return 0;

    size_t size = psk_little_endian((const unsigned char *)stream->bytes + stream->size - 4, 4);

    return size / BEST_RATIO <= stream->size ? size : 0;
}

psk_inflation psk_inflate(psk_arena *arena, const psk_content *stream, size_t most,
                          psk_content *plain)
{
    size_t stated = stated_size(stream);
    size_t room = stated <= most ? stated : 0;
    uint8_t *bytes = psk_alloc_unset(arena, room + 1);
    size_t size;
    bool is_whole = run(arena, stream, bytes, room, most, &size);

    if (size > most)
        return PSK_INFLATE_TOO_LARGE;
    if (!is_whole)
        return PSK_INFLATE_DAMAGED;
    if (size > room) {
        bytes = psk_alloc_unset(arena, size + 1);
        run(arena, stream, bytes, size, most, &size);
    }
    bytes[size] = '\0';
    *plain = psk_content_of((const char *)bytes, size);
    return PSK_INFLATED;
}

bool psk_inflate_start(psk_arena *arena, const psk_content *stream, uint8_t *plain, size_t size)
{
    size_t found;

    run(arena, stream, plain, size, size - 1, &found);
    return found >= size;
}

psk_content psk_gzip(psk_arena *arena, const psk_content *plain)
{
    size_t room = compressBound((uLong)plain->size) + GZIP_LEAST_SIZE;
    uint8_t *bytes = psk_alloc(arena, room + 1);
    gz_header header = { .os = GZIP_ANY_SYSTEM };
    z_stream z = { .next_in = (const Bytef *)plain->bytes,
                   .avail_in = (uInt)plain->size,
                   .next_out = bytes,
                   .avail_out = (uInt)room };
    bool is_packed = deflateInit2(&z, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                                  Z_DEFAULT_STRATEGY) == Z_OK &&
                     deflateSetHeader(&z, &header) == Z_OK && deflate(&z, Z_FINISH) == Z_STREAM_END;

    deflateEnd(&z);
    if (!is_packed)
        psk_out_of_memory(arena);
    return psk_content_of((const char *)bytes, z.total_out);
}
