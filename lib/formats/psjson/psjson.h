/* psjson: a stated effect, whole, as JSON. */
#pragma once

#include "base/json_writer.h"
#include "shared/format.h"

/* A file gets the oldest version that has all its keys. */
enum { PSJSON_FIRST_VERSION = 1, PSJSON_NEWEST_VERSION = 2 };

extern const psk_format psk_psjson;
extern const psk_fields psjson_child_fields, psjson_curve_fields;

void psjson_check(psk_checker *c, const psk_use *use);
void psjson_find_context(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor);
void psjson_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void psjson_write(psk_text *out, const psk_effect *stated, psk_scale scale);
/* The top object, for a caller that has more to add. */
psk_json_tree psjson_tree_of(psk_arena *arena, const psk_effect *stated);
void psjson_put_value(psk_json_tree json, const char *key, const psk_value *value);
/* The format that a file names as its source, or for its extras; or NULL. */
const psk_format *psjson_source_named(psk_format_list formats, const char *name);
