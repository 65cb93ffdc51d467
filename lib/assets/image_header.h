/* What the first and last bytes of an image file say about it. Nothing here decodes pixels. */
#pragma once

#include "core/file.h"

typedef enum {
    PSK_IMAGE_UNKNOWN,
    PSK_IMAGE_BMP,
    PSK_IMAGE_TGA,
    PSK_IMAGE_PNG,
    PSK_IMAGE_JPEG
} psk_image_type;

typedef struct {
    psk_image_type type;
    uint32_t width, height; /* 0 if the header does not get that far */
    unsigned bits;
    bool top_down; /* BMP */
    bool packed;   /* TGA: run-length or palette coding */
    bool has_id;   /* TGA */
    bool cut_short;
} psk_image_header;

typedef enum {
    PSK_IMAGE_WHOLE,
    PSK_IMAGE_UNENDED, /* a PNG with no end mark, whose pixels seem to be all there */
    PSK_IMAGE_CUT
} psk_image_end;

enum { PSK_TGA_HEADER_SIZE = 18 };

psk_image_header psk_parse_image_header(const psk_content *content);
/* Returns 0 or a code for psk_file_error(). */
int psk_read_image_header(psk_arena *arena, const char *path, psk_image_header *header);
/* How the file with this header ends. A damaged end past PSK_MAX_FILE_SIZE is not noticed. */
psk_image_end psk_read_image_end(psk_arena *arena, const char *path,
                                 const psk_image_header *header);
const char *psk_image_type_name(psk_image_type type);
/* With its dot, or NULL for an unknown type. */
const char *psk_image_extension(psk_image_type type);
/* The type that a file's extension promises. */
psk_image_type psk_image_type_of_name(const char *path);
/* Whether it is a PNG, a JPEG, or a BMP or TGA of the sort that the simplest readers take. */
bool psk_is_plain_image(const psk_image_header *header);
