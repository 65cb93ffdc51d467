/* Writing a file so that it is old or new at every moment. Missing folders are made. These return
 * 0 or a code for psk_file_error(). */
#pragma once

#include "fs/disk.h"

#include <errno.h>

/* Windows has none, and no other error there has this number. */
#ifndef ESTALE
#define ESTALE 1000
#endif

/* What a file held when it was read. */
typedef struct {
    const char *bytes;
    size_t size;
} psk_old_text;

/* Writes beside `path` and renames. A file that is replaced keeps its mode, owner and extended
 * attributes. Where a new file cannot have them all, the old one is written over: a full disk still
 * leaves it whole, but a kill may not. A link of either sort is replaced, and not written through.
 */
int psk_write_file(const char *path, const char *bytes, size_t size);
/* The same for a change to that very file, so all of its names get the new text. ESTALE if at the
 * last moment the file is gone or does not hold `old`. */
int psk_update_file(const char *path, psk_old_text old, const char *bytes, size_t size);
int psk_remove_file(const char *path);
bool psk_file_holds(const char *path, const char *bytes, size_t size);
/* Whether the path is a name such as /dev/stdout, which is added to even if it leads to a file. */
bool psk_is_open_stream(const char *path);
