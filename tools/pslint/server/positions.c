/* Between byte offsets and the protocol's lines and columns. */
#include "pslint/server/server.h"

lsp_text lsp_index_text(psk_arena *arena, const char *bytes, size_t size)
{
    lsp_text text = { .content = psk_content_of(bytes, size),
                      .is_ascii = psk_is_ascii(bytes, size) };

    PSK_PUSH(arena, text.lines, 0);
    for (size_t at = 0; at < size; at++)
        if (psk_ends_line(bytes + at))
            PSK_PUSH(arena, text.lines, at + 1);
    return text;
}

size_t lsp_line_at(const lsp_text *text, size_t offset)
{
    size_t low = 0;

    for (size_t high = text->lines.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;

        if (text->lines.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

size_t lsp_end_of_line(const lsp_text *text, size_t line)
{
    if (line + 1 >= text->lines.count)
        return text->content.size;

    size_t end = text->lines.items[line + 1] - 1;

    return end > text->lines.items[line] && text->content.bytes[end - 1] == '\r' ? end - 1 : end;
}

/* A character's first byte counts for all its code units. */
static size_t units_of(char c)
{
    unsigned char byte = (unsigned char)c;

    if (byte >= 0xF0)
        return 2;
    return (byte & 0xC0) != 0x80;
}

static bool take_count(const json_t *position, const char *key, uint64_t *count)
{
    const json_t *value = json_object_get(position, key);

    *count = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

bool lsp_offset_of(const lsp_text *text, const json_t *position, size_t *offset)
{
    uint64_t line;
    uint64_t units;

    if (!take_count(position, "line", &line) || !take_count(position, "character", &units))
        return false;
    *offset = text->content.size;
    if (line >= text->lines.count)
        return true;

    size_t end = lsp_end_of_line(text, (size_t)line);
    size_t at = text->lines.items[line];

    while (at < end && units_of(text->content.bytes[at]) <= units)
        units -= units_of(text->content.bytes[at++]);
    *offset = at;
    return true;
}

bool lsp_span_of(const lsp_text *text, const json_t *range, psk_span *span)
{
    size_t start;
    size_t end;

    if (!lsp_offset_of(text, json_object_get(range, "start"), &start) ||
        !lsp_offset_of(text, json_object_get(range, "end"), &end) || end < start)
        return false;
    *span = psk_span_of(start, end);
    return true;
}

static json_t *position_at(const lsp_text *text, size_t offset)
{
    size_t line = lsp_line_at(text, offset);
    size_t start = text->lines.items[line];
    size_t end = lsp_end_of_line(text, line);
    size_t units = 0;

    end = offset < end ? offset : end;
    if (text->is_ascii)
        units = end - start;
    else
        for (size_t at = start; at < end; at++)
            units += units_of(text->content.bytes[at]);
    return json_pack("{sIsI}", "line", (json_int_t)line, "character", (json_int_t)units);
}

json_t *lsp_range(const lsp_text *text, size_t start, size_t end)
{
    return json_pack("{soso}", "start", position_at(text, start), "end", position_at(text, end));
}
