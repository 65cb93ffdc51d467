/* Windows's drives, shares and backslashes, for the Windows build and for WebAssembly there. */
#pragma once

#include "fs/disk.h"

/* What NUL is called inside pskit. */
#define PSK_NULL_DEVICE "/dev/null"

/* The reasons for two failures that only Windows has. */
#define PSK_IN_USE_TEXT "Another program has the file open; close it there and try again"
#define PSK_BAD_NAME_TEXT "Windows does not allow such a name"

/* Fills `path` for one such as "C:name", which starts from that drive's own working folder. */
typedef bool psk_drive_resolver(const char *given, char path[PSK_PATH_SIZE]);

/* As psk_root_size() and psk_convert_path(). */
size_t psk_windows_root_size(const char *path);
bool psk_convert_windows_path(const char *given, char path[PSK_PATH_SIZE],
                              psk_drive_resolver *make_absolute);
