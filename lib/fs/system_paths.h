/* How this system writes paths. Inside pskit a path is UTF-8, with '/' between its parts. */
#pragma once

#include "fs/disk.h"

/* The length of what makes a path absolute: "/", and on Windows "C:/" or "//server/share/" too.
 * 0 for a relative path. */
size_t psk_root_size(const char *path);
/* Puts a path that a user gave into pskit's form. False if it is to be taken as it is. */
bool psk_convert_path(const char *given, char path[PSK_PATH_SIZE]);
