/* OpenGL's blend factors, and the blends that a pair of them makes. */
#pragma once

#include "formats/cocos/cocos.h"

typedef enum {
    ZERO = 0,
    ONE = 1,
    SRC_COLOR = 768,
    ONE_MINUS_SRC_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    DST_COLOR,
    ONE_MINUS_DST_COLOR,
    SRC_ALPHA_SATURATE,
} cocos_factor;

/* OpenGL's number for a factor, which some players of pex take by name; or nan. */
double cocos_blend_factor_named(psk_arena *arena, const char *name);
/* NULL if it is not a factor. */
const char *cocos_blend_factor_name(double number);
/* Gives a played effect the blend that is nearest to its pair of factors. `engine` is a
 * PSK_BIT(). */
void cocos_play_blend(psk_effect *effect, const cocos_units *units, unsigned engine);
/* Gives a stated effect the pair of factors for a blend. */
void cocos_set_blend(psk_effect *effect, psk_blend blend);
