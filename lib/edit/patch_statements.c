/* Patches to a list of `key = value, value;` statements, with the document's own spacing. */
#include "edit/syntaxes.h"

/* The text of `span` if it is `usual` with other spacing, of at most a space on each side. */
static const char *separator(const psk_document *document, psk_span span, const char *usual)
{
    const char *text = psk_slice(document, span);
    const char *mark = text + (*text == ' ');
    bool is_plain = *mark == usual[*usual == ' '] && (!mark[1] || psk_equal(mark + 1, " "));

    return is_plain ? text : usual;
}

static const char *styled(const psk_document *document, const char *source)
{
    const char *equals = " = ";
    const char *comma = ", ";

    PSK_EACH_CHILD (statement, document->root) {
        const psk_node *value = statement->first;

        if (!value)
            continue;
        equals =
            separator(document, psk_span_of(statement->name_span.end, value->span.start), equals);
        if (value->next && value->next->kind == PSK_NODE_STRING)
            comma =
                separator(document, psk_span_of(value->span.end, value->next->span.start), comma);
    }
    return psk_replace(document->arena, psk_replace(document->arena, source, " = ", equals), ", ",
                       comma);
}

static void add(psk_patches *p, const psk_node *parent, const psk_node *after, const char *source)
{
    psk_document *document = p->document;
    const char *text = styled(document, source);
    const char *line_end = psk_patch_style(p)->line_end;
    size_t size = document->content.size;

    if (!after)
        after = parent->last;
    if (after) {
        bool has_own_line = psk_starts_line(document, after->span.start);

        psk_patch_insert(
            p, has_own_line ? psk_past_remarks(document, after->span.end) : after->span.end,
            psk_concat(document->arena,
                       has_own_line ? psk_new_line_like(p, after->span.start) : " ", text, ""));
    } else if (psk_starts_line(document, size)) {
        psk_patch_insert(p, size, psk_concat(document->arena, text, line_end, ""));
    } else {
        psk_patch_insert(p, size, psk_concat(document->arena, line_end, text, ""));
    }
}

static void replace(psk_patches *p, const psk_node *node, const char *source)
{
    psk_patch_span(p, node->span, styled(p->document, source));
}

/* The syntax has no escapes. */
static void set_value(psk_patches *p, const psk_node *node, const char *text)
{
    psk_patch_span(p, node->value_span, text);
}

void psk_patch_values(psk_patches *p, const psk_node *statement, const char *source)
{
    const psk_document *document = p->document;
    psk_text out = { .arena = document->arena };
    psk_span span = { 0 };

    PSK_EACH_CHILD (node, statement)
        if (node->kind == PSK_NODE_STRING)
            span = psk_span_of(statement->first->span.start, node->span.end);
    if (span.end == 0)
        return;
    psk_put(&out, styled(document, source));
    PSK_EACH (comment, document->comments) {
        if (comment->start > span.start && comment->end < span.end) {
            const char *text = psk_slice(document, *comment);

            psk_putf(&out, " %.*s%s", (int)strcspn(text, "\r\n"), text,
                     psk_new_line_like(p, span.end));
        }
    }
    psk_patch_span(p, span, psk_string(&out));
}

void psk_patch_remove_statement(psk_patches *p, const psk_node *statement)
{
    const char *bytes = p->document->content.bytes;
    psk_span span = statement->span;
    size_t end = span.end + strspn(bytes + span.end, " \t");

    if (psk_starts_line(p->document, span.start) && psk_is_among(bytes[end], "\r\n"))
        span = psk_span_of(psk_indentation_at(p->document, span.start).start,
                           end + 1 + psk_starts_with(bytes + end, "\r\n"));
    psk_patch_span(p, span, "");
}

const psk_patcher psk_statement_patcher = {
    .usual_unit = "    ",
    .set_value = set_value,
    .replace = replace,
    .add = add,
};
