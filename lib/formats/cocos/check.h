/* What the checks of a plist or a pex share. */
#pragma once

#include "formats/cocos/cocos.h"

typedef struct {
    psk_checker *c;
    const psk_use *use;
    const psk_format *format;
    const cocos_file *file;
    unsigned engines; /* that the file is checked for */
    bool is_pex, is_radius_mode;
    bool is_exact; /* the user has chosen the engine */
} cocos_checker;

/* "Cocos2d-JS and cocos2d-x": those of `engines` that the file is checked for. */
const char *cocos_engine_titles(const cocos_checker *x, unsigned engines);
/* The same, with the verb that agrees: "ignores" becomes "cocos2d-x and Cocos Creator ignore". */
const char *cocos_engines_do(const cocos_checker *x, unsigned engines, const char *verb);

/* For what some engines refuse: an error only if that leaves none to play the file. A pex has other
 * players than Starling, which ask for less. */
static inline psk_severity cocos_severity(const cocos_checker *x, unsigned refusing)
{
    return (x->engines & ~refusing) || (x->is_pex && !x->is_exact) ? PSK_WARNING : PSK_ERROR;
}

static inline const char *cocos_shown_name(const cocos_checker *x, cocos_row row, size_t part)
{
    return cocos_name_of(x->c->arena, x->format, (cocos_key){ row, part });
}

/* keys.c: what is unknown, missing or given twice, and values that are no numbers. */
void cocos_check_keys(const cocos_checker *x);
/* image.c */
void cocos_check_image(const cocos_checker *x);
