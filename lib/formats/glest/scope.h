/* What the checks of one element share: elements.c, missing.c and strays.c. */
#pragma once

#include "formats/glest/glest.h"

/* One element being checked, or the root and its overrides together. */
typedef struct {
    const glest_context *x;
    glest_view *view;
    const psk_field *field; /* NULL at the root */
    const psk_node *element;
    const char *value; /* the element's own, or NULL if it has none or a wrong one */
    bool attributes_only;
    bool names_only;
    bool has_strays;
} glest_scope;

/* missing.c */
/* Whether the engine reads the row, given the element's value and the effect's shape. */
bool glest_applies(const glest_scope *s, const psk_field *row);
bool glest_is_missing(const glest_scope *s, const psk_field *row);
void glest_report_wrong_kind(glest_scope *s);
void glest_report_missing(const glest_scope *s);
const psk_node *glest_find_misspelt_key(const psk_node *element, const char *key);
void glest_report_missing_key(const glest_context *x, const psk_node *element, const char *key);

/* strays.c */
void glest_offer_rename(psk_diagnostic *finding, const psk_node *node, const char *name);
void glest_report_strays(glest_scope *s, const psk_node *parent);

static inline glest_slot *slot_of(const glest_scope *s, const psk_field *row)
{
    return &s->view->slots[row - s->view->fields.rows];
}

static inline psk_reporter *out_of(const glest_scope *s)
{
    return &s->x->checker->out;
}

/* The blend rules hold unless the user has said that the engine is MegaGlest. */
static inline bool is_checked(const glest_context *x, const psk_field *row)
{
    return glest_reads(row, x->engine, x->kind) ||
           ((row->flags & PSK_IS_BLEND) && !glest_engine_is_asked(x->checker));
}

static inline const psk_field *row_of(const glest_scope *s, const psk_node *node)
{
    return glest_row(s->view->fields, node, s->x->engine, s->x->kind);
}

/* The root's attributes and an element's own value are not looked up in the rows. */
static inline bool is_passed_over(const glest_scope *s, const psk_node *node)
{
    if (node->kind != PSK_NODE_ATTRIBUTE)
        return s->attributes_only || node->kind == PSK_NODE_NULL;
    if (!s->field)
        return true;

    const char *key = glest_key_of(s->field);

    return key && psk_equal(node->name, key);
}

static inline const char *shown(const psk_node *node)
{
    return psk_sprintf(node->document->arena,
                       node->kind == PSK_NODE_ATTRIBUTE ? "%.60s" : "<%.60s>", node->name);
}
