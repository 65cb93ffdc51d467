#pragma once

#include <stddef.h>
#include <stdint.h>

/* Reads `data` as the format called `target`. For "round-trip" it goes by the content, and also
 * writes it and reads it again. For "g3d" it is a model. Aborts if a promise is broken. */
void fuzz(const char *target, const uint8_t *data, size_t size);
