/* An effect as it is played, in a form that needs no knowledge of its engine. */
#pragma once

#include "shared/conversion.h"

/* Returns an effect of no format, with its children inside it, that plays as `played` does. What it
 * takes from `played` is kept, and what nobody gave is assumed. */
psk_effect *psk_resolve(psk_conversion *conversion, const psk_effect *played);
