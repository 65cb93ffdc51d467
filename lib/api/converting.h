/* What converting an open file and converting paths have in common. */
#pragma once

#include "convert/conversion.h"
#include "project/options.h"

#include <pskit.h>

/* Gives `model` the target, kind, engine and scale, and `options` the engine that inputs are read
 * as. Returns what is wrong with the settings, or NULL. */
const char *psk_apply_convert_settings(psk_arena *arena, const psk_convert_settings *settings,
                                       psk_options *options, psk_conversion *model);
/* Converts, and gives `result` its code, error, ledger and comparison, which live in `kept`. */
void psk_convert_into(psk_converted *result, psk_arena *kept, psk_conversion *conversion,
                      const psk_effect *effect, const psk_convert_settings *settings);
