/* An image inside an effect's text: base64 of a PNG or a TIFF, which is usually gzipped. */
#pragma once

#include "assets/image.h"

typedef enum { PSK_GZIPPED, PSK_ZLIB_PACKED, PSK_NOT_PACKED } psk_packing;

typedef enum {
    PSK_EMBEDDED_WHOLE,
    PSK_EMBEDDED_NOT_BASE64,
    PSK_EMBEDDED_DAMAGED,
    PSK_EMBEDDED_NOT_AN_IMAGE, /* neither a PNG nor a TIFF */
    PSK_EMBEDDED_TOO_LARGE     /* past PSK_MAX_IMAGE_SIZE or PSK_MAX_IMAGE_SIDE */
} psk_embedded_state;

typedef struct {
    psk_embedded_state state;
    const char *fault; /* the state in words, as "it is ..."; NULL if it is whole */
    psk_packing packing;
    bool is_tiff;
    psk_content file;       /* the PNG or TIFF, for psk_decode_image() */
    uint32_t width, height; /* 0 unless it is whole */
} psk_embedded;

/* White space in `text` counts for nothing. No pixels are decoded, and what would unpack to more
 * than the limit is refused without taking that memory. */
psk_embedded psk_unpack_image(psk_arena *arena, const char *text);
/* The image as a PNG file: its own bytes if it is one. Returns NULL, or what went wrong. */
const char *psk_embedded_as_png(psk_arena *arena, const psk_embedded *embedded, psk_content *png);
/* Base64 of the gzipped file, on one line. The same file always gives the same text. */
const char *psk_pack_image(psk_arena *arena, const psk_content *file);
