/* The part of Boo that particle scripts use: its tokens, its syntax tree, and their readers. */
#pragma once

#include "diag/findings.h"

#define BOO_MODIFIERS                                                                              \
    "static public private protected internal final override virtual abstract transient new "      \
    "partial"

enum { BOO_TAB_WIDTH = 4 };

typedef enum {
    BOO_WORD,
    BOO_NUMERAL,
    BOO_QUOTED,
    BOO_TIMESPAN, /* such as 3s */
    BOO_SYMBOL,
    BOO_EXOTIC /* valid, but not for us */
} boo_token_kind;

/* What a name does where it stands. */
typedef enum {
    BOO_NO_ROLE,
    BOO_USED,
    BOO_USED_AS_TYPE,
    BOO_USED_AS_MACRO,
    BOO_ASSIGNED,
    BOO_DECLARED,    /* for its scope */
    BOO_MEMBER_NAME, /* declared for the whole script */
} boo_role;

typedef struct {
    boo_token_kind kind;
    boo_role role;
    unsigned scope; /* the same for all the tokens of a method */
    bool is_whole;
    bool is_keyword;
    bool is_in_mistake; /* its line is not Boo */
    psk_span span;
    const char *text; /* of a string, with its escapes worked out */
    double number;
} boo_token;

/* A statement's worth of tokens, which brackets may spread over several lines of text. */
typedef struct {
    size_t indent;
    size_t first, end;
    bool broken;
} boo_line;

typedef struct {
    PSK_LIST(boo_token) tokens;
    PSK_LIST(boo_line) lines;
    bool mixes_indents;
} boo_source;

typedef enum {
    BOO_UNKNOWN,
    BOO_LITERAL, /* token */
    BOO_NAME,
    BOO_MEMBER, /* a.name */
    BOO_CALL,   /* a(b, b->next, ...) */
    BOO_UNARY,  /* name a */
    BOO_BINARY, /* a name b */
    BOO_CHOOSE, /* b if a else c */
    BOO_CAST,   /* a cast name */
    BOO_ASSIGN, /* a name b, with the declared type in token */
    BOO_RETURN, /* a may be NULL */
    BOO_IF,     /* if a: b else: c */
    BOO_WHILE,  /* while a: b */
    BOO_FOR,    /* for name in a: b */
    BOO_PASS,   /* or it declares a, of the type in token */
} boo_kind;

typedef struct boo_node {
    boo_kind kind;
    unsigned height;
    const char *name;
    const boo_token *token;
    psk_span span;
    const struct boo_node *a, *b, *c;
    const struct boo_node *next; /* in a block or a list of arguments */
} boo_node;

typedef struct {
    const boo_token *name;
    const boo_token *type; /* or NULL */
} boo_parameter;

typedef enum { BOO_FIELD, BOO_METHOD, BOO_OTHER } boo_member_kind;

typedef struct {
    boo_member_kind kind;
    bool outside; /* of the class */
    bool broken;
    const boo_token *name; /* NULL for some others */
    const boo_token *type; /* a field's, or a method's result; or NULL */
    PSK_LIST(boo_parameter) parameters;
    const boo_node *body; /* a field's value or a method's first statement, or NULL */
    size_t indent;
    psk_node *node; /* all its text */
} boo_member;

typedef struct {
    boo_source source;
    PSK_LIST(boo_member) members;
    psk_map by_name;            /* the first of each */
    const psk_node *controller; /* the class, or NULL */
    bool inherits;
    bool broken;
} boo_script;

/* `message` says what is wrong, and this adds what comes of it. */
psk_diagnostic *boo_report_syntax(psk_reporter *r, psk_place place, const char *message,
                                  const char *help);
/* False past a limit. */
bool boo_tokenize(psk_reporter *r, psk_document *document, boo_source *source);
/* Reports each line that is not Boo, and marks it as broken. False past a limit. */
bool boo_check_grammar(psk_reporter *r, psk_document *document, boo_source *source);

typedef struct {
    psk_arena *arena;
    const boo_token *at, *end;
    unsigned depth;
    bool failed;
    bool too_deep;
} boo_cursor;

bool boo_at(const boo_cursor *in, const char *text);
bool boo_accept(boo_cursor *in, const char *text);
/* NULL, and the cursor has failed, if no name is next. */
const boo_token *boo_take_name(boo_cursor *in);
/* The last part of a dotted name. */
const boo_token *boo_take_type(boo_cursor *in);
boo_node *boo_new_node(boo_cursor *in, boo_kind kind, const char *name, const boo_node *a,
                       const boo_node *b);
const boo_node *boo_take_expression(boo_cursor *in);

/* Leaves a boo_script in the document's `syntax`, and a node for each statement in its tree. */
void boo_read(psk_reporter *r, psk_document *document);
