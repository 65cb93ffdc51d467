/* Finding the key or value at a place in unfinished JSON. */
#pragma once

#include "shared/cursor.h"

typedef struct {
    const psk_node *object; /* that the place is in, or NULL if there is nothing to say */
    const psk_node *member; /* of `object`; NULL between members */
    psk_span span;
    bool is_value, is_quoted, is_closed;
} psk_json_place;

/* Gives the document, which has not been read, a tree of whatever it holds so far. */
psk_json_place psk_json_place_at(psk_document *document, size_t offset);
/* Fills in what `fields` say of the place. An object may have several tables. */
void psk_fill_json_context(const psk_json_place *place, psk_fields fields,
                           psk_cursor_context *cursor);
