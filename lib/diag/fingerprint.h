/* Tells a place in a file by its text and not by its line, so that it can be found after edits.
 * Baselines hold these results, so they must not change. */
#pragma once

#include "diag/document.h"

enum { PSK_RINGS = 6 };

/* Hashes of ever longer stretches of text on each side of a place, without spaces and comments. */
typedef struct {
    uint8_t before[PSK_RINGS], after[PSK_RINGS];
} psk_surroundings;

typedef struct {
    const char *code; /* the tag, member or statement, as far as it is on the place's line */
    psk_surroundings near;
} psk_fingerprint;

/* The code is in the document's arena. */
psk_fingerprint psk_fingerprint_at(psk_place place);
/* From 0, for nothing in common, to 2 * PSK_RINGS. */
int psk_likeness(const psk_surroundings *a, const psk_surroundings *b);
