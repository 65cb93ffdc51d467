/* How a file is laid out, so that new text can look like the old. */
#pragma once

#include "diag/document.h"

typedef struct psk_style {
    const char *line_end;
    const char *unit; /* one level of indentation */
} psk_style;

/* What most of the file's lines do. `usual_unit` is for a file that indents none. */
psk_style psk_style_of(const psk_document *document, const char *usual_unit);

/* The spaces and tabs that start the line of `offset`. */
psk_span psk_indentation_at(const psk_document *document, size_t offset);
/* The white space, line breaks included, that ends at `offset`. */
psk_span psk_space_before(const psk_document *document, size_t offset);
bool psk_has_line_break(const psk_document *document, psk_span span);

static inline bool psk_starts_line(const psk_document *document, size_t offset)
{
    return psk_indentation_at(document, offset).end == offset;
}
