#include "base/json_writer.h"

#include "base/number.h"

#include <jansson.h>

enum { INDENT = 2, LONGEST_ROW = 120 };

#define GAP PSK_JSON_PLACEHOLDER "\""

/* Not through a callback, since our allocations must not unwind through jansson. */
static char *dump(psk_json_tree tree, size_t flags)
{
    char usual[8192];
    size_t size = json_dumpb(tree.value, usual, sizeof usual, flags);

    if (size == 0)
        psk_out_of_memory(tree.arena);
    if (size <= sizeof usual)
        return psk_strndup(tree.arena, usual, size);

    char *text = psk_alloc(tree.arena, size + 1);

    if (json_dumpb(tree.value, text, size, flags) != size)
        psk_out_of_memory(tree.arena);
    return text;
}

static bool has_control_past_ascii(const char *text)
{
    size_t size = strlen(text);

    if (psk_is_ascii(text, size))
        return false;
    for (size_t at = 0; at < size; at++) {
        uint32_t code;

        if (psk_utf8_decode(text + at, size - at, &code) > 1 && psk_is_control(code))
            return true;
    }
    return false;
}

/* JSON allows the control characters from DEL on, and the marks that reorder a line, but a terminal
 * acts on them. jansson escapes them only with all that is not ASCII, and DEL not at all. */
static const char *print_and_free(psk_json_tree root, size_t flags)
{
    flags |= JSON_REAL_PRECISION(PSK_DIGITS_STORED);

    const char *text = dump(root, flags);

    if (has_control_past_ascii(text))
        text = dump(root, flags | JSON_ENSURE_ASCII);
    psk_release(root.root);
    return strchr(text, '\x7F') ? psk_replace(root.arena, text, "\x7F", "\\u007F") : text;
}

static const char *with_copied_numbers(psk_arena *arena, const char *text)
{
    psk_text filled = { .arena = arena };

    for (const char *found; (found = strstr(text, PSK_JSON_PLACEHOLDER));) {
        const char *number = found + strlen(PSK_JSON_PLACEHOLDER);
        size_t size = strcspn(number, "\"");

        psk_put_bytes(&filled, text, (size_t)(found - text));
        psk_put_bytes(&filled, number, size);
        text = number + size + 1;
    }
    return filled.size > 0 ? psk_concat(arena, filled.bytes, text, "") : text;
}

/* The layout goes by lines: jansson gives each item its own, and escapes the breaks in strings. */

static const char *past_indent(const char *line_break)
{
    return line_break + 1 + strspn(line_break + 1, " ");
}

/* `at` is the line break after a "[". Returns the "]" if the array is a row, or else NULL. A row is
 * short and has no objects. One that ends in an array is a list of rows. */
static const char *end_of_row(const psk_json *json, const char *at)
{
    size_t depth = 1;
    bool after_array = false;

    for (size_t width = 0; *at && width <= LONGEST_ROW;) {
        const char *line = past_indent(at);

        if (*line == '{' || (*line == '"' && !json->rows_of_text))
            return NULL;
        if (*line == ']' && --depth == 0)
            return after_array ? NULL : line;
        at = line + strcspn(line, "\n");
        depth += at[-1] == '[';
        after_array = *line == '[' || *line == ']';
        width += (size_t)(at - line) + 1;
    }
    return NULL;
}

static void put_laid_out(const psk_json *json, const char *text, size_t depth)
{
    const char *row_end = NULL;

    text = with_copied_numbers(json->out->arena, text);
    for (const char *start = text, *at; (at = strchr(text, '\n'));) {
        bool opens_array = at > start && at[-1] == '[';

        psk_put_bytes(json->out, text, (size_t)(at - text));
        if (!row_end || at > row_end)
            row_end = opens_array ? end_of_row(json, at) : NULL;
        if (row_end) {
            psk_put(json->out, at[-1] == ',' ? " " : "");
            text = past_indent(at);
        } else {
            psk_put_char(json->out, '\n');
            psk_put_repeated(json->out, ' ', INDENT * depth);
            text = at + 1;
        }
    }
    psk_put(json->out, text);
}

void psk_put_json(const psk_json *json, psk_json_tree root)
{
    put_laid_out(json, print_and_free(root, json->one_line ? 0 : JSON_INDENT(INDENT)), 0);
    psk_put_char(json->out, '\n');
}

void psk_put_json_head(psk_json *json, psk_json_tree frame)
{
    const char *text = print_and_free(frame, JSON_INDENT(INDENT));
    const char *gap = strstr(text, GAP);
    const char *line_break = gap;

    while (*line_break != '\n')
        line_break--;
    put_laid_out(json, psk_strndup(frame.arena, text, (size_t)(line_break - text)), 0);
    json->depth = (size_t)(gap - line_break - 1) / INDENT;
    json->has_item = false;
}

void psk_put_json_item(psk_json *json, psk_json_tree item)
{
    put_laid_out(json, json->has_item ? ",\n" : "\n", json->depth);
    put_laid_out(json, print_and_free(item, JSON_INDENT(INDENT)), json->depth);
    json->has_item = true;
}

void psk_put_json_tail(const psk_json *json, psk_json_tree frame)
{
    const char *tail = strstr(print_and_free(frame, JSON_INDENT(INDENT)), GAP) + strlen(GAP);

    put_laid_out(json, json->has_item ? tail : past_indent(tail), 0);
    psk_put_char(json->out, '\n');
}

const char *psk_json_items_as_text(psk_json_tree array)
{
    return with_copied_numbers(array.arena, print_and_free(array, JSON_EMBED));
}
