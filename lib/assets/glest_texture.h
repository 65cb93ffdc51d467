/* What MegaGlest makes of an image file, as far as its header tells. */
#pragma once

#include "assets/image_header.h"

/* Whether the game loads it, and draws it as a paint program shows it. */
bool psk_glest_draws_rightly(const psk_image_header *header, bool luminance);
/* Whether PSK_AS_GLEST_SHOWS gives other pixels than PSK_AS_SAVED, so that a plain copy of a Glest
 * effect's texture would look different in another engine. */
bool psk_glest_turns_over(const psk_image_header *header);
