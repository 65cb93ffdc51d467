/* Converting one effect. */
#pragma once

#include "convert/formats.h"
#include "shared/conversion.h"

/* Fills in the results. Whatever it writes has been checked. */
void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated);
/* The outputs as their engine would load them. NULL if they cannot be read. */
psk_effect *psk_read_back(const psk_conversion *conversion);
