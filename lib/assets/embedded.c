#include "assets/embedded.h"

#include "assets/deflate.h"
#include "assets/tiff.h"
#include "base/text.h"
#include "diag/limits.h"

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The padding may be left out. */
static bool from_base64(psk_arena *arena, const char *text, psk_content *content)
{
    uint8_t values[UINT8_MAX + 1] = { 0 }; /* one more than each digit's */
    char *bytes = psk_alloc_unset(arena, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;

    for (size_t i = 0; base64_digits[i]; i++)
        values[(uint8_t)base64_digits[i]] = (uint8_t)(i + 1);
    for (; values[(uint8_t)*text] || psk_is_space(*text); text++) {
        if (!values[(uint8_t)*text])
            continue;
        bits = bits << 6 | (values[(uint8_t)*text] - 1U);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (char)(bits >> bit_count & UINT8_MAX);
        }
    }
    bytes[size] = '\0';
    *content = psk_content_of(bytes, size);
    return !text[strspn(text, "=" PSK_SPACES)];
}

static const char *to_base64(psk_arena *arena, const psk_content *content)
{
    psk_text text = { .arena = arena };

    for (size_t at = 0; at < content->size; at += 3) {
        size_t count = content->size - at < 3 ? content->size - at : 3;
        uint32_t bits = psk_big_endian((const unsigned char *)content->bytes + at, count)
                        << 8 * (3 - count);

        for (size_t i = 0; i <= count; i++)
            psk_put_char(&text, base64_digits[bits >> (18 - 6 * i) & 63]);
        psk_put_repeated(&text, '=', 3 - count);
    }
    return psk_string(&text);
}

static psk_embedded refused(psk_embedded embedded, psk_embedded_state state, const char *fault)
{
    embedded.state = state;
    embedded.fault = fault;
    embedded.width = embedded.height = 0;
    return embedded;
}

/* Goes by the header of the unpacked file. */
static psk_embedded identified(psk_arena *arena, psk_embedded embedded)
{
    psk_image_header header = psk_parse_image_header(&embedded.file);

    embedded.is_tiff = psk_is_tiff(&embedded.file);
    if (embedded.is_tiff) {
        psk_measure_tiff(&embedded.file, &embedded.width, &embedded.height);
    } else if (header.type == PSK_IMAGE_PNG) {
        embedded.width = header.width;
        embedded.height = header.height;
    } else {
        return refused(embedded, PSK_EMBEDDED_NOT_AN_IMAGE, "it is not a PNG or a TIFF");
    }

    const char *excess = psk_check_image_sides(arena, embedded.width, embedded.height);

    if (excess)
        return refused(embedded, PSK_EMBEDDED_TOO_LARGE, excess);
    if (embedded.width == 0 || embedded.height == 0 ||
        (!embedded.is_tiff && psk_png_end(&embedded.file) == PSK_IMAGE_CUT))
        return refused(embedded, PSK_EMBEDDED_DAMAGED, "it is damaged");
    return embedded;
}

psk_embedded psk_unpack_image(psk_arena *arena, const char *text)
{
    psk_embedded embedded = { .packing = PSK_GZIPPED };
    psk_content stream;

    if (!from_base64(arena, text, &stream))
        return refused(embedded, PSK_EMBEDDED_NOT_BASE64, "it is not base64");
    if (psk_is_zlib(&stream))
        embedded.packing = PSK_ZLIB_PACKED;
    else if (!psk_is_gzip(&stream))
        return identified(arena, (psk_embedded){ .packing = PSK_NOT_PACKED, .file = stream });
    switch (psk_inflate(arena, &stream, PSK_MAX_IMAGE_SIZE, &embedded.file)) {
    case PSK_INFLATE_TOO_LARGE:
        return refused(
            embedded, PSK_EMBEDDED_TOO_LARGE,
            psk_sprintf(arena, "it is past the limit of %d MiB", PSK_MAX_IMAGE_SIZE >> 20));
    case PSK_INFLATE_DAMAGED:
        return refused(embedded, PSK_EMBEDDED_DAMAGED, "it is damaged");
    default:
        return identified(arena, embedded);
    }
}

const char *psk_embedded_as_png(psk_arena *arena, const psk_embedded *embedded, psk_content *png)
{
    psk_image image;

    *png = embedded->file;
    if (embedded->fault || !embedded->is_tiff)
        return embedded->fault;

    const char *fault = psk_decode_tiff(arena, &embedded->file, &image);

    if (!fault)
        *png = psk_encode_png(arena, &image, (psk_png_options){ .has_alpha = true });
    return fault;
}

const char *psk_pack_image(psk_arena *arena, const psk_content *file)
{
    psk_content stream = psk_gzip(arena, file);

    return to_base64(arena, &stream);
}
