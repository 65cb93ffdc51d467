/* The font of the labels, which has printable ASCII. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PSK_GLYPH_WIDTH = 6, PSK_GLYPH_HEIGHT = 13 };

/* Whether a pixel of the character is inked. */
bool psk_glyph_has(char c, size_t x, size_t y);
