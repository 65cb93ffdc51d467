#include "assets/glest_texture.h"

bool psk_glest_draws_rightly(const psk_image_header *header, bool luminance)
{
    return psk_is_plain_image(header) && !(luminance && header->width % 4 != 0);
}

bool psk_glest_turns_over(const psk_image_header *header)
{
    return header->type == PSK_IMAGE_TGA && header->top_down;
}
