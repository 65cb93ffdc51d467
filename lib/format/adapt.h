/* What every format's adapt() has in common. */
#pragma once

#include "format/outputs.h"

void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why);
/* Copies a value, or a run of values, that the target holds as it is. */
void psk_carry(psk_effect *to, const psk_effect *played, psk_param first, psk_param last);
/* These round to the digits that a derived value deserves. */
void psk_put_number(psk_effect *to, psk_param param, double number);
void psk_put_numbers(psk_effect *to, psk_param param, const double *numbers);
/* Sets `middle` and the spread after it, leaving out whichever is zero. */
void psk_put_box(psk_effect *to, psk_param middle, const psk_box *box);
/* Takes the depth out of `profile`, for an engine that has only the screen. */
void psk_flatten(const psk_effect *played, psk_profile *profile);
/* Turns lines into small sprites, for an engine that draws only sprites. */
void psk_make_sprites(const psk_conversion *conversion, const psk_effect *played,
                      psk_profile *profile);
/* For an engine that gives all particles the same life. */
void psk_even_out_life(const psk_effect *played);
