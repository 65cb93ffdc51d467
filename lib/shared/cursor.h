/* What stands at one place in a file that is being typed, as the file's format sees it.
 *
 * A reader guesses at what a finished file meant. Here the text is unfinished, and the question is
 * what may come next, so each format has a small, forgiving walk of its own. */
#pragma once

#include "shared/checker.h"

typedef struct {
    const psk_field *field;
    const char *text; /* what is written for it */
} psk_candidate;

/* All zeros is a place with nothing to say, such as a comment. */
typedef struct psk_cursor_context {
    psk_span span;          /* of the name or value, without quotes; empty where none is begun */
    const psk_field *field; /* that it names or is the value of, or NULL */
    bool is_value;
    PSK_LIST(psk_candidate) candidates; /* the fields that could be named here */

    const char *value;   /* the field's, as written; several numbers have commas. Or NULL */
    const char *meaning; /* of the value, where the field's row alone cannot tell; or NULL */
    const char *before_word, *after_word; /* what a choice or a path needs around it, or NULL */
    bool quotes_all;                      /* true and false need them too */
    const char *base;                     /* where paths start, if not where the use says */
    const char *animations; /* the extensions that an animation may have, spaced; NULL: any */
    const char *reference;  /* the path of the effect that it refers to, or NULL */
} psk_cursor_context;

void psk_add_candidate(psk_arena *arena, psk_cursor_context *cursor, const psk_field *field,
                       const char *text);
/* Without the white space at its ends. */
psk_span psk_trim_span(const char *text, psk_span span);
size_t psk_line_start(const char *text, size_t offset);
