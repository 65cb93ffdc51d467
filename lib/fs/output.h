/* Writing to standard output and standard error. */
#pragma once

#include "fs/process.h"

#include <stddef.h>

/* As fwrite(). A terminal must get whole UTF-8 characters. False, with errno set, if it fails. */
bool psk_write_stream(psk_stream stream, const char *bytes, size_t size);
