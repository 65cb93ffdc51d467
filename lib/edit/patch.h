/* Changes to one document's text that leave every other byte as it is.
 *
 * Start a list as `{ .document = document }`. Spans and nodes are those of the document as it was
 * read, so patches may come in any order. Memory comes from the document's arena. */
#pragma once

#include "diag/document.h"

typedef struct {
    psk_span span;
    const char *text;
    /* For the first children of a node that had none: that node, and what follows the last. */
    const psk_node *filled;
    const char *closing;
} psk_patch;

typedef struct {
    psk_document *document;
    PSK_LIST(psk_patch) list;
    const struct psk_style *style; /* worked out when it is first needed */
} psk_patches;

/* Puts `text`, as it is, in place of `span`. Insertions at one place keep their order. */
void psk_patch_span(psk_patches *p, psk_span span, const char *text);

/* Gives a new value to an XML attribute, an XML element that holds text, a JSON scalar or a txt
 * value. `text` is plain, and is escaped here; quotes stay. A JSON string stays a string, and any
 * other JSON scalar takes `text` as it is. Does nothing if the node has that text already. */
void psk_patch_value(psk_patches *p, const psk_node *node, const char *text);

/* Puts `source` in place of a node: a whole XML element, a txt statement, or the value of a JSON
 * item or member, which keeps its key. `source` is as for psk_patch_add(). */
void psk_patch_node(psk_patches *p, const psk_node *node, const char *source);

/* Adds a child to `parent`, behind its child `after`, or last if that is NULL. `source` is valid in
 * the document's syntax, and is laid out here in the document's style:
 *
 *     <shape value="conical"><angle value="30"/></shape>
 *     <key>speed</key><real>2</real>                        (to a plist's dict)
 *     "lifetime": {"min": 1, "max": 2}                      (with no key, to an array)
 *     scale = 2 rndRange = 0.5;                             (to the root)
 */
void psk_patch_add(psk_patches *p, const psk_node *parent, const psk_node *after,
                   const char *source);
/* Adds an attribute behind the element's others. `text` is plain. */
void psk_patch_add_attribute(psk_patches *p, const psk_node *element, const char *name,
                             const char *text);

/* Puts `source` in place of all the values of a txt statement. Its range and its comments stay. */
void psk_patch_values(psk_patches *p, const psk_node *statement, const char *source);
/* Takes a txt statement out, and its line too if that has nothing else. */
void psk_patch_remove_statement(psk_patches *p, const psk_node *statement);

/* The patched text, in `arena`. A replacement that is asked for twice is made once. Its `bytes` are
 * NULL if two different patches overlap. */
psk_content psk_patched(psk_arena *arena, psk_patches *p);
