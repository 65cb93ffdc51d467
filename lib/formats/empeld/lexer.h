/* What tokens.c and literals.c share. */
#pragma once

#include "diag/limits.h"
#include "formats/empeld/boo.h"

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    boo_source *source;
    const char *text;
    size_t at;
    boo_line line;
    size_t brackets[PSK_MAX_NESTING + 1]; /* where each open one is */
    size_t depth;
    PSK_LIST(size_t) indents; /* of the open blocks */
    char indent_character;    /* the first that the script indents with */
    bool has_findings;
    bool has_odd_bracket;
    bool guesses_line_ends; /* inside brackets, since one of them is known to have no partner */
} boo_lexer;

/* Only a line's first mistake is reported. The result may be NULL. */
psk_diagnostic *boo_complain(boo_lexer *in, size_t start, size_t end, const char *message,
                             const char *help);
boo_token *boo_add_token(boo_lexer *in, boo_token_kind kind, size_t end);

void boo_take_number(boo_lexer *in);
void boo_take_string(boo_lexer *in);
/* `[| code |]`, as one token. */
void boo_take_quoted_code(boo_lexer *in);
/* Boo's block comments nest. */
size_t boo_block_comment_size(const char *text, bool *is_closed);
/* Of the regular expression that starts at `text`, or 0. */
size_t boo_pattern_size(const char *text);

static inline bool boo_is_name_character(char c)
{
    return psk_is_word(c) || (unsigned char)c >= 0x80;
}
