#include "diag/document.h"

void psk_append_node(psk_node *parent, psk_node *node)
{
    node->parent = parent;
    node->next = NULL;
    if (parent->last)
        parent->last->next = node;
    else
        parent->first = node;
    parent->last = node;
}

psk_node *psk_add_node(psk_document *document, psk_node *parent, psk_node_kind kind, psk_span span)
{
    psk_node *node = psk_alloc_unset(document->arena, sizeof *node);

    /* One by one, since clearing the whole node first takes twice as long. */
    node->kind = kind;
    node->broken = node->swallowed = false;
    node->name = node->text = "";
    node->number = 0;
    node->span = node->name_span = node->value_span = span;
    node->row = NULL;
    node->document = document;
    node->parent = node->first = node->last = node->next = NULL;
    document->node_count++;
    if (parent)
        psk_append_node(parent, node);
    return node;
}

const psk_node *psk_find_node(const psk_node *node, psk_node_kind kind, const char *name)
{
    if (node)
        PSK_EACH_CHILD (child, node)
            if (child->kind == kind && !child->swallowed && psk_equal(child->name, name))
                return child;
    return NULL;
}

const psk_node *psk_member(const psk_node *node, const char *name)
{
    const psk_node *found = NULL;

    if (node)
        PSK_EACH_CHILD (child, node)
            if (psk_equal(child->name, name))
                found = child;
    return found;
}

size_t psk_child_count(const psk_node *node)
{
    size_t count = 0;

    PSK_EACH_CHILD (child, node)
        count++;
    return count;
}

const char *psk_slice(const psk_document *document, psk_span span)
{
    return psk_strndup(document->arena, document->content.bytes + span.start,
                       span.end - span.start);
}

static void rewind_cursor(psk_position *at, const char *bytes, uint32_t first, uint32_t offset)
{
    size_t lines = 0;

    for (uint32_t i = offset; i < at->offset; i++)
        lines += psk_ends_line(bytes + i);
    if (lines == 0) {
        at->column -= psk_utf8_length(bytes + offset, at->offset - offset);
        at->offset = offset;
        return;
    }
    while (offset > first && !psk_ends_line(bytes + offset - 1))
        offset--;
    *at = (psk_position){ offset, at->line - lines, 1 };
}

psk_position psk_position_of(psk_document *document, uint32_t offset)
{
    const char *bytes = document->content.bytes;
    uint32_t first = (uint32_t)psk_bom_size(bytes, document->content.size);
    psk_position at = document->cursor;

    if (offset > document->content.size)
        offset = (uint32_t)document->content.size;
    if (at.line == 0 || offset <= first)
        at = (psk_position){ first, 1, 1 };
    else if (offset < at.offset)
        rewind_cursor(&at, bytes, first, offset);
    for (; at.offset < offset; at.offset++) {
        if (psk_ends_line(bytes + at.offset)) {
            at.line++;
            at.column = 1;
        } else {
            at.column += psk_utf8_length(bytes + at.offset, 1);
        }
    }
    document->cursor = at;
    return at;
}

size_t psk_line_of(const psk_node *node)
{
    return psk_position_of(node->document, node->span.start).line;
}

psk_span psk_word_at(const char *text, size_t offset, const char *others)
{
    size_t start = offset;
    size_t end = offset;

    while (start > 0 && (psk_is_word(text[start - 1]) || psk_is_among(text[start - 1], others)))
        start--;
    while (psk_is_word(text[end]) || psk_is_among(text[end], others))
        end++;
    return psk_span_of(start, end);
}
