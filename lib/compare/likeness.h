/* Tells duplicates: of effects, and of their assets. */
#pragma once

#include "fs/file.h"
#include "model/effect.h"

/* A text that is equal for two played effects if they play the same, whatever their files are
 * called, and however those are laid out. With no `fs`, its textures and models are left out. */
const char *psk_likeness_of(psk_arena *arena, const psk_fs *fs, const psk_effect *played);
/* A text that is equal for files with the same bytes. NULL if `file` is, or cannot be read. */
const char *psk_fingerprint_of_file(psk_arena *arena, const psk_fs *fs, const char *file);
