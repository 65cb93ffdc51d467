/* What an effect looks like, in words. */
#pragma once

#include "model/effect.h"

/* Of the emitter alone, such as "an endless stream of glowing orange sprites that rise and shrink".
 */
const char *psk_appearance_of(psk_arena *arena, const psk_effect *played);
