#include "formats/glest/textures.h"

#define SAVE_AS_RGBA "save it as a PNG of RGBA, with 8 bits a channel"

/* The reader tells a PNG's channels by the bytes in a pixel, and knows only 3 and 4. Of any other
 * number it takes the first byte for a grey. A model's texture goes to OpenGL with them all. */
static glest_misreading misreading_of_png(const psk_image_header *header, psk_texture_use use)
{
    const char *deep = "has 16 bits a channel";
    const char *grey_alpha = "is a grey PNG with alpha";
    bool is_deep = header->bits == 16 * header->channels;

    if (is_deep && (use == PSK_MODEL_TEXTURE || header->channels == 2))
        return (glest_misreading){ deep, "in false colours", SAVE_AS_RGBA };
    if (is_deep && header->channels > 2)
        return (glest_misreading){ deep, "from its red channel alone, with no colour and no alpha",
                                   SAVE_AS_RGBA };
    if (header->channels == 2 && use == PSK_MODEL_TEXTURE)
        return (glest_misreading){ grey_alpha, "in false colours, or crashes", SAVE_AS_RGBA };
    if (header->channels == 2 && use == PSK_COLOR_TEXTURE)
        return (glest_misreading){ grey_alpha, "without its alpha, as a solid square",
                                   SAVE_AS_RGBA };
    return (glest_misreading){ 0 };
}

/* The reader packs the rows, and OpenGL takes each to start at a multiple of 4 bytes. An effect's
 * colour texture always has 4 bytes a pixel, and a model's has the file's own number. */
static bool is_sheared(const psk_image_header *header, psk_texture_use use)
{
    if (header->width % 4 == 0 || header->height == 1 || use == PSK_COLOR_TEXTURE)
        return false;
    if (use == PSK_LUMINANCE_TEXTURE)
        return true;
    /* Grey and a palette are widened to three channels, and a clear colour adds a fourth. */
    if (header->type == PSK_IMAGE_PNG)
        return header->channels != 4 && !header->has_clear_color;
    return header->bits != 32;
}

glest_misreading glest_misreading_of(const psk_image_header *header, psk_texture_use use)
{
    const char *origin = "save it with its origin at the bottom left, or as a PNG";

    if (header->type == PSK_IMAGE_PNG && misreading_of_png(header, use).cause)
        return misreading_of_png(header, use);
    if (header->type == PSK_IMAGE_BMP && header->pixels_at > PSK_BMP_HEADER_SIZE)
        return (glest_misreading){ "has a header of more than 54 bytes",
                                   "shifted sideways and wrapped round",
                                   "save it with no colour space information, or as a PNG" };
    if (header->type == PSK_IMAGE_TGA && header->top_down)
        return (glest_misreading){ "has its origin at the top", "upside down", origin };
    if (header->type == PSK_IMAGE_TGA && header->right_to_left)
        return (glest_misreading){ "has its origin at the right", "mirrored", origin };
    if (header->type == PSK_IMAGE_JPEG && header->channels == 4)
        return (glest_misreading){ "is a CMYK JPEG", "in false colours", "save it as RGB" };
    if (is_sheared(header, use))
        return (glest_misreading){ "has a width that is no multiple of 4",
                                   "sheared into slanting stripes",
                                   "scale it to a width that is a multiple of 4" };
    return (glest_misreading){ 0 };
}

bool glest_takes_image(const psk_image_header *header, psk_texture_use use)
{
    return psk_is_plain_image(header) && !glest_misreading_of(header, use).cause;
}
