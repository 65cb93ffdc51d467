#include "psedit/sha1.h"

enum { BLOCK_SIZE = 64, LENGTH_SIZE = 8, STEPS = 80, WORDS = 5 };

static uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

/* The step's function and its constant. */
static uint32_t mix(size_t step, uint32_t b, uint32_t c, uint32_t d)
{
    if (step < 20)
        return ((b & c) | (~b & d)) + 0x5a827999U;
    if (step < 40)
        return (b ^ c ^ d) + 0x6ed9eba1U;
    if (step < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdcU;
    return (b ^ c ^ d) + 0xca62c1d6U;
}

static void take_block(uint32_t hash[WORDS], const unsigned char *block)
{
    uint32_t w[STEPS] = { 0 };
    uint32_t v[WORDS];

    for (size_t i = 0; i < BLOCK_SIZE; i++)
        w[i / 4] = w[i / 4] << 8 | block[i];
    for (size_t i = BLOCK_SIZE / 4; i < STEPS; i++)
        w[i] = rotate(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
    memcpy(v, hash, sizeof v);
    for (size_t i = 0; i < STEPS; i++) {
        uint32_t next = rotate(v[0], 5) + mix(i, v[1], v[2], v[3]) + v[4] + w[i];

        v[4] = v[3];
        v[3] = v[2];
        v[2] = rotate(v[1], 30);
        v[1] = v[0];
        v[0] = next;
    }
    for (size_t i = 0; i < WORDS; i++)
        hash[i] += v[i];
}

const char *psedit_sha1(psk_arena *arena, const char *bytes, size_t size)
{
    uint32_t hash[WORDS] = { 0x67452301U, 0xefcdab89U, 0x98badcfeU, 0x10325476U, 0xc3d2e1f0U };
    unsigned char last[2 * BLOCK_SIZE] = { 0 };
    size_t left = size % BLOCK_SIZE;
    size_t last_size = left + LENGTH_SIZE < BLOCK_SIZE ? BLOCK_SIZE : sizeof last;
    psk_text digits = { .arena = arena };

    for (size_t at = 0; at < size - left; at += BLOCK_SIZE)
        take_block(hash, (const unsigned char *)bytes + at);
    memcpy(last, bytes + size - left, left);
    last[left] = 0x80;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        last[last_size - 1 - i] = (unsigned char)((uint64_t)size * 8 >> (8 * i));
    for (size_t at = 0; at < last_size; at += BLOCK_SIZE)
        take_block(hash, last + at);
    for (size_t i = 0; i < WORDS; i++)
        psk_putf(&digits, "%08lx", (unsigned long)hash[i]);
    return psk_string(&digits);
}
