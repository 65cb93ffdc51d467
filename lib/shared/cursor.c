#include "shared/cursor.h"

void psk_add_candidate(psk_arena *arena, psk_cursor_context *cursor, const psk_field *field,
                       const char *text)
{
    PSK_PUSH(arena, cursor->candidates, (psk_candidate){ .field = field, .text = text });
}

psk_span psk_trim_span(const char *text, psk_span span)
{
    while (span.start < span.end && psk_is_space(text[span.start]))
        span.start++;
    while (span.start < span.end && psk_is_space(text[span.end - 1]))
        span.end--;
    return span;
}

size_t psk_line_start(const char *text, size_t offset)
{
    while (offset > 0 && !psk_is_among(text[offset - 1], "\r\n"))
        offset--;
    return offset;
}
