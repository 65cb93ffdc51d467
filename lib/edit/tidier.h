/* What the syntaxes share in tidying. Each walks its text from the start, and says for each token
 * what white space belongs before it. All that it does not mention is copied. */
#pragma once

#include "edit/style.h"

typedef struct {
    const psk_document *document;
    const char *bytes;
    psk_style style;
    psk_text out;
    size_t copied;
    size_t next_comment;
} psk_tidier;

/* Makes the token at `offset` start a line. Blank lines before it stay. */
void psk_start_line(psk_tidier *t, size_t offset, size_t depth);
/* Indents the token if it starts a line already. */
void psk_reindent(psk_tidier *t, size_t offset, size_t depth);
/* Puts the token on the line of the one before, with `space` between them. */
void psk_join_line(psk_tidier *t, size_t offset, const char *space);
/* The comment that holds the byte at `offset`, or NULL. Offsets must not go back. */
const psk_span *psk_comment_at(psk_tidier *t, size_t offset);

void psk_tidy_xml(psk_tidier *t);
void psk_tidy_json(psk_tidier *t);
void psk_tidy_statements(psk_tidier *t);
