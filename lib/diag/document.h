/* One tree for every format: names, values and byte spans into the source. */
#pragma once

#include "base/text.h"
#include "diag/rules.h"
#include "fs/file.h"

typedef struct {
    uint32_t start, end;
} psk_span;

typedef enum {
    PSK_NODE_ELEMENT, /* or a statement of a text format */
    PSK_NODE_ATTRIBUTE,
    PSK_NODE_TEXT,     /* words that mean nothing to the engine */
    PSK_NODE_DISABLED, /* <!name ...> */
    PSK_NODE_OBJECT,
    PSK_NODE_ARRAY,
    PSK_NODE_STRING,
    PSK_NODE_NUMBER,
    PSK_NODE_BOOL,
    PSK_NODE_NULL,
} psk_node_kind;

typedef struct psk_node {
    psk_node_kind kind;
    bool broken;      /* the reader has reported it, and what it holds may be incomplete */
    bool swallowed;   /* the comment before it hides it from the engine */
    const char *name; /* never NULL */
    const char *text; /* never NULL */
    double number;
    psk_span span, name_span, value_span;
    const struct psk_field *row; /* where a format's table has it, once that has been looked up */
    struct psk_document *document;
    struct psk_node *parent, *first, *last, *next;
} psk_node;

typedef struct {
    uint32_t offset;
    size_t line, column; /* from 1; a column is a character */
} psk_position;

typedef struct psk_document {
    psk_arena *arena;
    const char *path; /* absolute */
    psk_content content;
    const struct psk_format *format;
    psk_node *root; /* NULL if nothing could be read */
    PSK_LIST(psk_span) comments;
    size_t node_count;
    bool recovered;      /* the parser refused it, and the reader went on by itself */
    unsigned engine;     /* the psk_engine that it is read for */
    void *syntax;        /* private to the format */
    psk_cleanup *parser; /* where xml_parse() keeps its parser for the next document, or NULL */
    psk_position cursor;

    /* How findings in it are reported. */
    const char *shown_path;
    const psk_level *levels; /* one for each rule, or NULL */
    bool in_scope;
    bool is_named; /* by the user, so it is never taken for unused */
    bool has_suppressions;
    size_t finding_count[PSK_SEVERITY_COUNT];
} psk_document;

typedef struct {
    psk_document *document;
    psk_span span;
} psk_place;

#define PSK_EACH_CHILD(child, node)                                                                \
    for (const psk_node *child = (node)->first; child; child = child->next)

/* `parent` may be NULL. */
psk_node *psk_add_node(psk_document *document, psk_node *parent, psk_node_kind kind, psk_span span);
void psk_append_node(psk_node *parent, psk_node *node);
/* The first of that kind and name. `node` may be NULL. */
const psk_node *psk_find_node(const psk_node *node, psk_node_kind kind, const char *name);
/* The last of that name, which is the one that counts in JSON and txt. `node` may be NULL. */
const psk_node *psk_member(const psk_node *node, const char *name);
size_t psk_child_count(const psk_node *node);
const char *psk_slice(const psk_document *document, psk_span span);

/* The letters, digits, underscores and `others` on both sides of `offset`. */
psk_span psk_word_at(const char *text, size_t offset, const char *others);

/* Takes time in step with the distance from the previous call. */
psk_position psk_position_of(psk_document *document, uint32_t offset);
size_t psk_line_of(const psk_node *node);

static inline psk_span psk_span_of(size_t start, size_t end)
{
    return (psk_span){ (uint32_t)start, (uint32_t)end };
}

/* A cursor is also at what ends just before it. */
static inline bool psk_touches(psk_span span, size_t offset)
{
    return span.start <= offset && offset <= span.end;
}

static inline psk_place psk_at_span(psk_document *document, size_t start, size_t end)
{
    return (psk_place){ document, psk_span_of(start, end) };
}

static inline psk_place psk_at_name(const psk_node *node)
{
    return (psk_place){ node->document, node->name_span };
}

static inline psk_place psk_at_value(const psk_node *node)
{
    return (psk_place){ node->document, node->value_span };
}

static inline bool psk_ends_line(const char *c)
{
    return *c == '\n' || (*c == '\r' && c[1] != '\n');
}
