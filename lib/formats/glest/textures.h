/* What MegaGlest makes of an image file that it loads, as far as the header tells. */
#pragma once

#include "assets/image_header.h"

typedef struct {
    const char *cause;  /* follows "the texture NAME"; NULL if it is drawn as it was saved */
    const char *result; /* follows "MegaGlest draws it" */
    const char *cure;
} glest_misreading;

glest_misreading glest_misreading_of(const psk_image_header *header, psk_texture_use use);
/* Whether the engine loads it, and draws it as it was saved. */
bool glest_takes_image(const psk_image_header *header, psk_texture_use use);
