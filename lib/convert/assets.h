/* Finding the images and the model of an effect that has been lifted. */
#pragma once

#include "model/effect.h"
#include "shared/checker.h"

/* An effect that names no image is given the checker's, if that has one. */
void psk_find_assets(psk_checker *c, const psk_use *use, psk_effect *effect);
