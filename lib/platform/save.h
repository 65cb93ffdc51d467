/* Writing a file so that it is old or new at every moment. Missing folders are made. These return
 * 0 or a code for psk_file_error(). */
#pragma once

#include "platform/files.h"

/* Writes beside `path` and renames. A file that is replaced keeps its mode and owner. */
int psk_write_file(const char *path, const char *bytes, size_t size);
/* Writes a file with no name and then names it, which is quicker. It fails if anything is at
 * `path`, on some file systems, and before Linux 6.10 for all users but root. */
int psk_create_file(const char *path, const char *bytes, size_t size);
