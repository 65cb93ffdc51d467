/* Which files a run may read. A mod is often someone else's work, so a path or a link in it must
 * not bring a private file into an output or a message. */
#pragma once

#include "fs/file.h"

/* Lets `fs` read a folder with all that is not hidden in it, or one file. `real` must last. */
void psk_allow(psk_arena *arena, psk_fs *fs, const char *real);
/* The same files and boundary, in `arena`, with no overlay or listings. */
psk_fs psk_copy_boundary(psk_arena *arena, const psk_fs *fs);
/* Whether the absolute `path` is within the boundary, once its links are resolved. One that leads
 * to nothing is, since it is only missing. */
bool psk_may_read(const psk_fs *fs, const char *path);

/* Whether to allow `folder` would leave out `real`, which is in it, as hidden. */
bool psk_is_hidden_below(const psk_fs *fs, const char *folder, const char *real);
/* Whether the last part of the absolute `path` is a symbolic link. */
bool psk_is_link(psk_arena *arena, const psk_fs *fs, const char *path);
