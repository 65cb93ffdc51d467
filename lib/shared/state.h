/* From a played effect to the effect that a target format states. */
#pragma once

#include "shared/conversion.h"

/* Lowers `played` to what the conversion's target holds, and states it in that format's terms. */
const psk_effect *psk_lower_for(psk_conversion *conversion, const psk_effect *played);
