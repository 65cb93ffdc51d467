/* Keeps an author's comments when an effect is written in the format of its own file. */
#pragma once

#include "shared/conversion.h"

/* `text` is `stated` as the target writes it. Returns it with each comment before the value that
 * it stood before, or beside, in the source. Those leftovers of `stated` are then marked as kept.
 */
const char *psk_restore_comments(const psk_conversion *conversion, psk_effect *stated,
                                 const char *text);
