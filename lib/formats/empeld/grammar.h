/* What the files share that hold a script against the whole of Boo's grammar. They build nothing:
 * they find where a line stops being Boo, and give each name its role. */
#pragma once

#include "formats/empeld/boo.h"

/* What the lines of a block may be. */
typedef enum {
    BOO_NO_BLOCK,
    BOO_IN_MODULE,
    BOO_IN_CLASS,
    BOO_IN_INTERFACE,
    BOO_IN_CODE,
    BOO_IN_MACRO, /* members or code, as also in a property and after a module's types */
} boo_block;

/* One line being followed. Once `wanted` is set, `at` stays on the mistake and nothing matches. */
typedef struct {
    boo_token *first, *at, *end;
    const char *wanted; /* what should stand at `at`, or NULL */
    boo_block opens;    /* the block that must follow the line */
    unsigned depth;
    bool too_deep;
    bool is_trial; /* it may be taken back, so it must not go deep */
} boo_walk;

#define BOO_WANTS_COLON "a colon"
#define BOO_WANTS_VALUE "a value"
#define BOO_WANTS_NAME "a name"
#define BOO_WANTS_MEMBER "a field or a def"
#define BOO_WANTS_END "the end of the line"
#define BOO_WANTS_BLOCK "a new line"
#define BOO_WANTS_COMMA "a comma or a closing bracket"

/* grammar_words.c. `words` are separated by spaces. */
bool boo_token_is(const boo_token *token, const char *words);
bool boo_is_name(const boo_token *token);
bool boo_sees(const boo_walk *w, size_t ahead, const char *words);
bool boo_sees_name(const boo_walk *w, size_t ahead);
bool boo_sees_value(const boo_walk *w, size_t ahead);
bool boo_sees_end(const boo_walk *w);
bool boo_skip(boo_walk *w, const char *words);
void boo_want(boo_walk *w, const char *wanted);
void boo_need(boo_walk *w, const char *word, const char *wanted);
/* False past the limit. The caller lowers `depth` again after true. */
bool boo_descend(boo_walk *w);

/* grammar_values.c */
void boo_walk_name(boo_walk *w, boo_role role);
void boo_walk_type(boo_walk *w);
/* `name` or `name as Type`, and more after commas. */
void boo_walk_variables(boo_walk *w);
/* Up to the closing bracket, which is left. */
void boo_walk_parameters(boo_walk *w);
/* From after the opening parenthesis. */
void boo_walk_arguments(boo_walk *w);
void boo_walk_expression(boo_walk *w);
void boo_walk_list(boo_walk *w);

/* grammar_statements.c */
bool boo_sees_macro(const boo_walk *w);
/* A statement with no block, as a closure may hold. */
void boo_walk_simple_statement(boo_walk *w);
/* From a colon: the rest of the line, or the promise of a block. */
void boo_walk_body(boo_walk *w, boo_block block);
/* After `=` or `return`. */
void boo_walk_value_or_block(boo_walk *w);
void boo_walk_code(boo_walk *w);

/* grammar_members.c */
void boo_walk_attributes(boo_walk *w);
void boo_walk_line(boo_walk *w, boo_block block);

/* habits.c: reports the mistake that `w` stopped at, with the Boo for what was meant. */
void boo_report_mistake(psk_reporter *r, psk_document *document, const boo_walk *w);
