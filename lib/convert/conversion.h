/* Converting one effect. A stated effect goes to psjson or to its own format as it is. For all else
 * it is played, lowered and written. */
#pragma once

#include "convert/formats.h"
#include "shared/conversion.h"
#include "sim/measure.h"

/* Fills in the results. Whatever it writes has been checked. */
void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated);
/* Plays the source, and the outputs as their engine would load them. False if it could not. */
bool psk_compare_outputs(const psk_conversion *conversion, psk_comparison *difference);
