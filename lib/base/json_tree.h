/* Builds jansson's values so that running out of memory leaks none: an arena holds the root, and
 * every other value is given to its parent as soon as it is made. */
#pragma once

#include "base/text.h"

/* An object or an array that can be added to. It lasts until its root is printed or its arena is
 * emptied. */
typedef struct {
    psk_arena *arena;
    struct json_t *value;
    psk_cleanup *root;
    int digits; /* for the numbers added through it, and through the trees that it gives */
} psk_json_tree;

/* A root, by a format of json_pack(). Each "s" must be UTF-8, so pass a user's text through
 * psk_json_text(). Use no "s*", which takes a lack of memory for a missing value. */
psk_json_tree psk_json_new(psk_arena *arena, const char *format, ...);
/* `text`, with U+FFFD for each byte that is not UTF-8. */
const char *psk_json_text(psk_arena *arena, const char *text);

/* These add to `parent`. `key` is NULL in an array. Keys and text may be any bytes. */

/* As psk_json_new(). */
psk_json_tree psk_json_pack(psk_json_tree parent, const char *key, const char *format, ...);
psk_json_tree psk_json_object(psk_json_tree parent, const char *key);
psk_json_tree psk_json_array(psk_json_tree parent, const char *key);
void psk_json_string(psk_json_tree parent, const char *key, const char *value);
/* Adds nothing if `value` is NULL. */
void psk_json_optional(psk_json_tree parent, const char *key, const char *value);
/* What is not finite becomes null. */
void psk_json_number(psk_json_tree parent, const char *key, double value);
void psk_json_numbers(psk_json_tree parent, const char *key, const double *values, size_t count);
void psk_json_count(psk_json_tree parent, const char *key, size_t value);
void psk_json_bool(psk_json_tree parent, const char *key, bool value);
void psk_json_null(psk_json_tree parent, const char *key);
/* A number that keeps the spelling `text`. */
void psk_json_numeral(psk_json_tree parent, const char *key, double number, const char *text);
/* Marks an empty array as the long list of psk_put_json_head() and psk_put_json_tail(). */
void psk_json_gap(psk_json_tree array);

/* How jansson prints the start of a placeholder: a string that begins with a NUL, as no other can.
 * The rest of it is a number as a file had it, or nothing for the gap. */
#define PSK_JSON_PLACEHOLDER "\"\\u0000"
