/* psjson: a stated effect, whole, as JSON. */
#pragma once

#include "shared/psjson_writer.h"

extern const psk_format psk_psjson;
extern const psk_field psjson_top_rows[4];
extern const psk_fields psjson_top_fields, psjson_child_fields, psjson_curve_fields,
    psjson_flipbook_fields, psjson_frame_fields;

void psjson_check(psk_checker *c, const psk_use *use);
void psjson_find_context(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor);
void psjson_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void psjson_list_slots(struct psk_slotting *s);
/* The format that a file names as its source, or for its extras; or NULL. */
const psk_format *psjson_source_named(psk_format_list formats, const char *name);
