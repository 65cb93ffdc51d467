/* Resolving many links on the disk. The system starts from the root for each, and an installed mod
 * may have hundreds, so this resolves each folder once. */
#pragma once

#include "fs/exact.h"

/* As psk_disk_resolve(), for an absolute path that is a link to a plain file. False for all else,
 * which is left to the system. */
bool psk_resolve_link(psk_folder_cache *cache, const char *path, char resolved[PSK_PATH_SIZE]);
