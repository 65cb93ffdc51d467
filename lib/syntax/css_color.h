/* Colours as CSS writes them. */
#pragma once

#include "base/arena.h"

typedef enum {
    PSK_CSS_INVALID,
    PSK_CSS_COLOR,
    PSK_CSS_UNSUPPORTED /* valid, but we cannot work it out */
} psk_css_result;

/* Red, green, blue and alpha, from 0 to 1. */
psk_css_result psk_parse_css_color(const char *text, double color[4]);
/* The name that was probably meant, or NULL. */
const char *psk_closest_css_color(const char *typed);

/* A colour given as an option. Its "#" may be left out, since a shell takes that for a comment. */
bool psk_parse_typed_color(psk_arena *arena, const char *text, double color[4]);
