/* How much of a terminal a text takes. All text here has been through psk_printable(). */
#pragma once

#include "base/arena.h"

#define PSDUMP_ELLIPSIS "…"

size_t psdump_width_of(const char *text);
/* Puts an ellipsis in place of as much of the middle as is needed. `room` is at least 1. */
const char *psdump_cut_middle(psk_arena *arena, const char *text, size_t room);
