/* What editing needs to know of each syntax, and the helpers that the syntaxes share. */
#pragma once

#include "edit/patch.h"
#include "edit/style.h"

typedef struct {
    const char *usual_unit; /* of indentation */
    void (*set_value)(psk_patches *p, const psk_node *node, const char *text);
    void (*replace)(psk_patches *p, const psk_node *node, const char *source);
    void (*add)(psk_patches *p, const psk_node *parent, const psk_node *after, const char *source);
} psk_patcher;

extern const psk_patcher psk_xml_patcher, psk_json_patcher, psk_statement_patcher;

/* The document's format must have a syntax. */
const psk_patcher *psk_patcher_of(const psk_document *document);

const psk_style *psk_patch_style(psk_patches *p);
/* A line end, and the indentation of the line of `offset`. */
const char *psk_new_line_like(psk_patches *p, size_t offset);
/* Where a line can be added behind what ends at `offset`: past the comments that end its line. */
size_t psk_past_remarks(const psk_document *document, size_t offset);
void psk_patch_insert(psk_patches *p, size_t offset, const char *text);
/* The patch that gave `parent` its first children, or NULL. */
psk_patch *psk_filling_of(psk_patches *p, const psk_node *parent);

/* A plist's reader makes one node of a key and its value, which is its only child. */
static inline bool psk_is_plist_pair(const psk_node *node)
{
    return node->first && node->first->span.start >= node->value_span.end;
}
