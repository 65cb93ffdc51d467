/* How every thread enters the library. */
#pragma once

#include "base/arena.h"

/* psk_try() in the C locale. */
bool psk_enter(psk_arena *arena, void (*work)(void *context), void *context);
