/* What psconv has in place of libgd when it is built without. */
#include "image/image.h"

#define ABSENT "it must be converted, and this psconv was built without libgd"

const char *image_decode(psk_arena *arena, const psk_content *file, image *picture)
{
    (void)arena, (void)file, (void)picture;
    return ABSENT;
}

const char *image_encode_png(psk_arena *arena, const image *picture, bool with_alpha,
                             psk_content *file)
{
    (void)arena, (void)picture, (void)with_alpha, (void)file;
    return ABSENT;
}
