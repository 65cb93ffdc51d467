#pragma once

#include "model/effect.h"

/* A text that is equal for two played effects if they play the same, whatever their files are
 * called, and however those are laid out. */
const char *psdump_likeness_of(psk_arena *arena, const psk_fs *fs, const psk_effect *played);
