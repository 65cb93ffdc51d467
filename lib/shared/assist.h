/* What an editor asks about a place in a file: what is this, what may I write, where does it lead.
 *
 * The use's document has its format and text, and has not been read. */
#pragma once

#include "shared/checker.h"

typedef struct {
    psk_span span;
    const char *markdown; /* NULL if there is nothing to say */
} psk_hover;

typedef enum {
    PSK_SUGGEST_FIELD,
    PSK_SUGGEST_CHOICE,
    PSK_SUGGEST_FILE,
    PSK_SUGGEST_FOLDER
} psk_suggestion_kind;

typedef struct {
    psk_suggestion_kind kind;
    const char *label;
    const char *text;     /* takes the place of the span */
    const char *markdown; /* or NULL */
} psk_suggestion;

/* All that may stand there, whatever has been typed of it: the editor picks out what matches. */
typedef struct {
    psk_span span;
    PSK_LIST(psk_suggestion) list;
} psk_suggestions;

psk_hover psk_hover_at(psk_checker *c, const psk_use *use, size_t offset);
psk_suggestions psk_suggest_at(psk_checker *c, const psk_use *use, size_t offset);
/* The absolute path of the effect that is referred to there, or NULL. */
const char *psk_definition_at(psk_checker *c, const psk_use *use, size_t offset);
