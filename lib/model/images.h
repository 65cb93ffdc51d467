/* The images that an effect's particles show. */
#pragma once

#include "model/effect.h"

/* The distinct paths of `textures`, as written, in order of first mention. With no `textures` there
 * are none, and every particle shows `texture`. */
psk_strings psk_images_of(psk_arena *arena, const psk_effect *effect);
