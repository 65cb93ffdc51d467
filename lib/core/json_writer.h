/* Writes JSON as it goes, so that a long report is never held whole. */
#pragma once

#include "core/document.h"

/* Start one as `{ .out = &text }`. In each call `key` is NULL inside an array and at the top. */
typedef struct {
    psk_text *out;
    bool one_line;
    int digits; /* 0 means PSK_DIGITS_STORED */
    size_t depth;
    size_t inline_from; /* the depth of the outermost open row, or 0 */
    bool has_item;
} psk_json;

void psk_json_object(psk_json *json, const char *key);
void psk_json_array(psk_json *json, const char *key);
/* An array on one line. */
void psk_json_row(psk_json *json, const char *key);
void psk_json_end_object(psk_json *json);
void psk_json_end_array(psk_json *json);

void psk_json_string(psk_json *json, const char *key, const char *value);
/* Writes nothing if `value` is NULL. */
void psk_json_optional(psk_json *json, const char *key, const char *value);
/* What is not finite becomes null. */
void psk_json_number(psk_json *json, const char *key, double value);
void psk_json_numbers(psk_json *json, const char *key, const double *values, size_t count);
void psk_json_count(psk_json *json, const char *key, size_t value);
void psk_json_bool(psk_json *json, const char *key, bool value);
void psk_json_null(psk_json *json, const char *key);
/* Copies a value that was read as JSON. */
void psk_json_node(psk_json *json, const char *key, const psk_node *node);
/* The same, as one line of text. */
const char *psk_json_text_of(psk_arena *arena, const psk_node *node);
