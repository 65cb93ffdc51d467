#include "formats/cocos/blend.h"

#include <math.h>

static const struct {
    cocos_factor number;
    const char *name;
} factors[] = {
    { ZERO, "zero" },
    { ONE, "one" },
    { SRC_COLOR, "src_color" },
    { ONE_MINUS_SRC_COLOR, "one_minus_src_color" },
    { SRC_ALPHA, "src_alpha" },
    { ONE_MINUS_SRC_ALPHA, "one_minus_src_alpha" },
    { DST_ALPHA, "dst_alpha" },
    { ONE_MINUS_DST_ALPHA, "one_minus_dst_alpha" },
    { DST_COLOR, "dst_color" },
    { ONE_MINUS_DST_COLOR, "one_minus_dst_color" },
    { SRC_ALPHA_SATURATE, "src_alpha_saturate" },
};

/* The first row of a blend is the pair that is written for it. */
static const struct pair {
    cocos_factor source, destination;
    psk_blend blend;
    const char *difference; /* NULL if there is none */
    bool ignores_alpha;
} pairs[] = {
    { SRC_ALPHA, ONE_MINUS_SRC_ALPHA, PSK_ALPHA },
    { ONE, ONE_MINUS_SRC_ALPHA, PSK_ALPHA },
    { ONE, ZERO, PSK_ALPHA, "draws solid squares, which now blend by their alpha" },
    { SRC_ALPHA, ONE, PSK_ADDITIVE },
    { SRC_ALPHA, ONE, PSK_MASKED_ADDITIVE },
    { ONE, ONE, PSK_ADDITIVE, .ignores_alpha = true },
    { SRC_COLOR, ONE, PSK_ADDITIVE,
      "adds the square of the colour, so dim parts are now brighter" },
    { ONE, ONE_MINUS_SRC_COLOR, PSK_SCREEN, .ignores_alpha = true },
    { ONE_MINUS_DST_COLOR, ONE, PSK_SCREEN, .ignores_alpha = true },
    { DST_COLOR, ONE_MINUS_SRC_ALPHA, PSK_MULTIPLY },
    { DST_COLOR, ZERO, PSK_MULTIPLY,
      "darkens under the whole square, and now only where it has alpha" },
    { ZERO, SRC_COLOR, PSK_MULTIPLY,
      "darkens under the whole square, and now only where it has alpha" },
};

double cocos_blend_factor_named(psk_arena *arena, const char *name)
{
    name = psk_replace(arena, psk_lower(arena, name), "source", "src");
    name = psk_replace(arena, name, "destination", "dst");
    name += psk_starts_with(name, "gl_") ? strlen("gl_") : 0;
    for (size_t i = 0; i < PSK_COUNT(factors); i++)
        if (psk_equal(name, factors[i].name))
            return factors[i].number;
    return NAN;
}

const char *cocos_blend_factor_name(double number)
{
    for (size_t i = 0; i < PSK_COUNT(factors); i++)
        if ((int)factors[i].number == number)
            return factors[i].name;
    return NULL;
}

/* As it acts on an opaque screen, whose alpha is 1. */
static cocos_factor factor_of(const psk_effect *effect, const cocos_units *units, cocos_row row,
                              cocos_factor usual)
{
    const psk_value *value = cocos_value_of(effect, row);
    const char *text = cocos_written(effect, units, (cocos_key){ .row = row }).text;
    double number = value ? value->n[0] : NAN;

    if (!value && text)
        number = cocos_blend_factor_named(effect->arena, text);
    if (!cocos_blend_factor_name(number))
        return usual;
    if (number == DST_ALPHA || number == ONE_MINUS_DST_ALPHA)
        return number == DST_ALPHA ? ONE : ZERO;
    return (cocos_factor)number;
}

static struct pair nearest_pair(cocos_factor source, cocos_factor destination)
{
    struct pair nearest = { source, destination, PSK_ALPHA,
                            "has no equal, so the nearest blend stands in" };

    for (size_t i = 0; i < PSK_COUNT(pairs); i++)
        if (pairs[i].source == source && pairs[i].destination == destination)
            return pairs[i];
    if (destination == ONE)
        nearest.blend = PSK_ADDITIVE;
    else if (destination == ONE_MINUS_SRC_COLOR && source != ZERO)
        nearest.blend = PSK_SCREEN;
    else if (source == DST_COLOR || source == ZERO)
        nearest.blend = PSK_MULTIPLY;
    return nearest;
}

/* A missing factor is 0 in cocos2d-x, and that of alpha blending in Creator. */
void cocos_play_blend(psk_effect *effect, const cocos_units *units, unsigned engine)
{
    bool is_x = engine & COCOS_X;
    cocos_factor source = factor_of(effect, units, COCOS_BLEND_SOURCE, is_x ? ZERO : SRC_ALPHA);
    cocos_factor destination =
        factor_of(effect, units, COCOS_BLEND_DESTINATION, is_x ? ZERO : ONE_MINUS_SRC_ALPHA);
    struct pair pair = nearest_pair(source, destination);
    psk_value *blend =
        psk_derive(effect, PSK_BLEND, pair.blend, cocos_value_of(effect, COCOS_BLEND_SOURCE));

    blend->from[1] = cocos_value_of(effect, COCOS_BLEND_DESTINATION);
    if (pair.ignores_alpha)
        psk_derive(effect, PSK_IGNORES_ALPHA, 1, blend->from[0])->from[1] = blend->from[1];
    if (pair.difference)
        PSK_PUSH(effect->arena, effect->inexact,
                 (psk_note){ blend, psk_sprintf(effect->arena, "the pair (%s, %s) %s",
                                                cocos_blend_factor_name(pair.source),
                                                cocos_blend_factor_name(pair.destination),
                                                pair.difference) });
}

static void set_factor(psk_effect *effect, cocos_row row, cocos_factor number)
{
    psk_set_extra(effect, &cocos_rows[row], cocos_rows[row].name, (psk_value){ .n = { number } });
}

void cocos_set_blend(psk_effect *effect, psk_blend blend)
{
    const struct pair *pair = pairs;

    while (pair->blend != blend && pair < pairs + PSK_COUNT(pairs) - 1)
        pair++;
    set_factor(effect, COCOS_BLEND_SOURCE, pair->source);
    set_factor(effect, COCOS_BLEND_DESTINATION, pair->destination);
}
