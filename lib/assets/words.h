/* The little-endian numbers of 32 bits that both sorts of model file are made of. */
#pragma once

#include "base/text.h"
#include "fs/file.h"

#include <stdint.h>

static inline void psk_put_word(psk_text *out, size_t word)
{
    for (unsigned i = 0; i < sizeof(uint32_t); i++)
        psk_put_char(out, (char)(word >> (8 * i) & 0xFF));
}

static inline void psk_put_floats(psk_text *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;

        memcpy(&word, &values[i], sizeof word);
        psk_put_word(out, word);
    }
}

static inline uint32_t psk_read_word(const psk_content *content, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)content->bytes + at;

    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void psk_read_floats(const psk_content *content, size_t at, float *values,
                                   size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word = psk_read_word(content, at + i * sizeof word);

        memcpy(&values[i], &word, sizeof word);
    }
}
