/* An assignment as a user types it, such as `size*=1.2`, and its arithmetic. */
#pragma once

#include "model/value.h"

/* Far above any real value, and low enough that every format can write it. */
#define PSK_LARGEST_ASSIGNED 1e12

typedef struct {
    const char *name;
    char op; /* one of = * / + - */
    const char *text;
} psk_assignment;

/* A copy of the text between the two, without the white space at its ends. */
const char *psk_trimmed(psk_arena *arena, const char *start, const char *end);

/* Each of these returns NULL, or what is wrong with the assignment. */

const char *psk_parse_assignment(psk_arena *arena, const char *word, psk_assignment *a);
/* Applies it to `count` numbers. `type` tells whether they are a vector or a colour. The text may
 * end with `unit`, which may be NULL. */
const char *psk_assign_numbers(psk_arena *arena, const psk_assignment *a, psk_type type,
                               const char *unit, double *numbers, size_t count);
/* Gives the bool, choice, path or text that it names. `choices` may be NULL. */
const char *psk_assign_word(psk_arena *arena, const psk_assignment *a, psk_type type,
                            const char *const *choices, psk_value *value);

/* Makes two assignments of one such as `life=1..2` or `life=1.5+-0.5`. False if it is no range. */
bool psk_split_range(psk_arena *arena, const psk_assignment *a, const char *unit,
                     psk_assignment *middle, psk_assignment *spread);

static inline bool psk_multiplies(const psk_assignment *a)
{
    return a->op == '*' || a->op == '/';
}

static inline bool psk_is_curve_type(psk_type type)
{
    return type == PSK_TYPE_CURVE || type == PSK_TYPE_COLOR_CURVE;
}

static inline bool psk_is_word_type(psk_type type)
{
    return type == PSK_TYPE_BOOL || psk_is_text_type(type);
}
