/* Has jansson print a tree, and keeps its short arrays on one line. Like all that prints numbers,
 * this runs under psk_enter(). */
#pragma once

#include "base/json_tree.h"

/* Where and how JSON is printed. Start one as `{ .out = &text }`. */
typedef struct {
    psk_text *out;
    bool one_line;
    bool rows_of_text; /* short arrays of strings stay on one line, as those of numbers do */
    size_t depth;      /* of the items of the long list */
    bool has_item;     /* whether that list has one yet */
} psk_json;

/* Each of these frees the tree that it prints, which must be a root. */

void psk_put_json(const psk_json *json, psk_json_tree root);
/* A long list is never held whole. Print what comes before the psk_json_gap() of `frame`, then
 * each item, then what comes after the gap, for which the frame may have gained more keys. */
void psk_put_json_head(psk_json *json, psk_json_tree frame);
void psk_put_json_item(psk_json *json, psk_json_tree item);
void psk_put_json_tail(const psk_json *json, psk_json_tree frame);

/* On one line, without the brackets. */
const char *psk_json_items_as_text(psk_json_tree array);
