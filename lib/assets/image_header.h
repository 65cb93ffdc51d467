/* What the first and last bytes of an image file say about it. Nothing here decodes pixels. */
#pragma once

#include "fs/file.h"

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
    unsigned bits;          /* of a pixel */
    unsigned channels;      /* PNG and JPEG; a palette counts as one */
    uint32_t pixels_at;     /* BMP */
    bool top_down;          /* BMP and TGA */
    bool right_to_left;     /* TGA */
    bool packed;            /* TGA: run-length or palette coding */
    bool has_id;            /* TGA */
    bool has_clear_color;   /* PNG: a tRNS chunk, if that is within the bytes that were read */
    bool cut_short;
} psk_image_header;

typedef enum {
    PSK_IMAGE_WHOLE,
    PSK_IMAGE_UNENDED, /* a PNG with no end mark, whose pixels seem to be all there */
    PSK_IMAGE_CUT
} psk_image_end;

enum { PSK_TGA_HEADER_SIZE = 18, PSK_BMP_HEADER_SIZE = 54 };

psk_image_header psk_parse_image_header(const psk_content *content);
/* Returns 0 or a code for psk_file_error(). */
int psk_read_image_header(psk_arena *arena, const psk_fs *fs, const char *path,
                          psk_image_header *header);
/* How the file with this header ends. A damaged end past PSK_MAX_FILE_SIZE is not noticed. */
psk_image_end psk_read_image_end(psk_arena *arena, const psk_fs *fs, const char *path,
                                 const psk_image_header *header);
/* The same for the whole of a PNG in memory. */
psk_image_end psk_png_end(const psk_content *content);
const char *psk_image_type_name(psk_image_type type);
/* With its dot, or NULL for an unknown type. */
const char *psk_image_extension(psk_image_type type);
/* The type that a file's extension promises. */
psk_image_type psk_image_type_of_name(const char *path);
/* What a texture is for, since an engine may read the same file differently for each. */
typedef enum { PSK_COLOR_TEXTURE, PSK_LUMINANCE_TEXTURE, PSK_MODEL_TEXTURE } psk_texture_use;

/* Whether it is a PNG, a JPEG, or a BMP or TGA of the sort that the simplest readers take. */
bool psk_is_plain_image(const psk_image_header *header);

static inline uint32_t psk_little_endian(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;

    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint32_t psk_big_endian(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;

    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}
