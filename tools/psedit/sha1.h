/* SHA-1, as FIPS 180-4 gives it. Git names a file's bytes by it. */
#pragma once

#include "base/text.h"

/* As 40 hexadecimal digits. */
const char *psedit_sha1(psk_arena *arena, const char *bytes, size_t size);
