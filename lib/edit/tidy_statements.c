/* Gives each statement a line of its own, and indents the lines that continue it. */
#include "edit/tidier.h"

/* Indents each line that starts within `span`. */
static void indent_lines(psk_tidier *t, psk_span span, size_t depth)
{
    for (size_t at = span.start; at < span.end; at++)
        if (!psk_is_space(t->bytes[at]) && at > 0 && psk_is_space(t->bytes[at - 1]))
            psk_reindent(t, at, depth);
}

static bool follows_semicolon(const psk_tidier *t, size_t offset)
{
    size_t end = psk_space_before(t->document, offset).start;

    return end > 0 && t->bytes[end - 1] == ';';
}

void psk_tidy_statements(psk_tidier *t)
{
    size_t done = 0;

    PSK_EACH_CHILD (node, t->document->root) {
        size_t start = node->span.start;

        indent_lines(t, psk_span_of(done, start), 0);
        /* Words behind a statement are a remark on it, although they have no comment's mark. */
        if (node->kind == PSK_NODE_ELEMENT && follows_semicolon(t, start))
            psk_start_line(t, start, 0);
        else
            psk_reindent(t, start, 0);
        indent_lines(t, psk_span_of(start + 1, node->span.end), 1);
        done = node->span.end;
    }
    indent_lines(t, psk_span_of(done, t->document->content.size), 0);
}
