/* Multiplying every length of an effect. Which values are lengths follows from their units. */
#pragma once

#include "shared/conversion.h"

/* A copy, with its children and its splash, whose changed values are derived from the old ones. */
psk_effect *psk_scaled(psk_arena *arena, const psk_effect *effect, double factor);
/* Whether scaling what the source states scales all that its engine plays. It does not where the
 * engine takes a length from elsewhere, as from an image or from code. */
bool psk_scales_as_stated(const psk_conversion *conversion);
/* Tells the ledger of the lengths that the output leaves as they were: those in files that are not
 * copied, and those that are its engine's own. `scaled` is stated, or else played. */
void psk_mark_unscaled(psk_conversion *conversion, const psk_effect *scaled, bool is_stated);
