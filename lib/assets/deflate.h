/* The gzip and zlib streams, by zlib. */
#pragma once

#include "fs/file.h"

typedef enum { PSK_INFLATED, PSK_INFLATE_DAMAGED, PSK_INFLATE_TOO_LARGE } psk_inflation;

bool psk_is_gzip(const psk_content *stream);
bool psk_is_zlib(const psk_content *stream);
/* Takes either kind. A stream of more than `most` bytes is refused before memory is taken for it.
 */
psk_inflation psk_inflate(psk_arena *arena, const psk_content *stream, size_t most,
                          psk_content *plain);
/* Unpacks only the first `size` bytes. False if there are not so many. */
bool psk_inflate_start(psk_arena *arena, const psk_content *stream, uint8_t *plain, size_t size);
/* With no time or system in its header. */
psk_content psk_gzip(psk_arena *arena, const psk_content *plain);
