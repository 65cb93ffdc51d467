/* Builds the document tree from tags, in the order in which they come. */
#include "syntax/xml_tree.h"

#include "diag/limits.h"

#include <stdio.h>

/* Text is named after its first word, which tells if it is an element that lost its '<'. */
static void add_loose(xml_tree *tree, psk_node_kind kind, psk_span span, size_t name_start)
{
    psk_node *node = psk_add_node(tree->document, tree->open, kind, span);
    const char *bytes = tree->document->content.bytes;
    size_t name_end = name_start;

    while (name_end < span.end && (psk_is_word(bytes[name_end]) || bytes[name_end] == '-'))
        name_end++;
    node->name = psk_slice(tree->document, psk_span_of(name_start, name_end));
}

static void add_text(xml_tree *tree, size_t start, size_t end)
{
    while (start < end && psk_is_space(tree->text[start]))
        start++;
    while (end > start && psk_is_space(tree->text[end - 1]))
        end--;
    if (start < end)
        add_loose(tree, PSK_NODE_TEXT, psk_span_of(start, end), start);
}

void xml_add_gap(xml_tree *tree, size_t end)
{
    if (tree->depth > 0 && !tree->dialect->ignores_text) {
        tree->done = end;
        return;
    }
    for (; tree->next_skipped < tree->skipped.count && xml_is_within_limits(tree);
         tree->next_skipped++) {
        psk_span span = tree->skipped.items[tree->next_skipped];
        bool is_cdata = tree->document->content.bytes[span.start + 2] == '[';

        if (span.start >= end)
            break;
        if (span.start < tree->done)
            continue;
        add_text(tree, tree->done, span.start);
        if (tree->depth > 0)
            add_loose(tree, is_cdata ? PSK_NODE_TEXT : PSK_NODE_DISABLED, span, span.start + 2);
        else if (is_cdata)
            xml_note_fault(tree, span.start, "CDATA stands outside the root element");
        tree->done = span.end;
    }
    add_text(tree, tree->done, end);
    tree->done = end;
}

psk_node *xml_open(xml_tree *tree, size_t start, psk_span name)
{
    xml_add_gap(tree, start);

    psk_node *element =
        psk_add_node(tree->document, tree->open, PSK_NODE_ELEMENT, psk_span_of(start, start));

    element->name_span = name;
    for (; tree->next_touch < tree->touches.count &&
           tree->touches.items[tree->next_touch].at <= start;
         tree->next_touch++)
        if (tree->touches.items[tree->next_touch].at == start)
            tree->touches.items[tree->next_touch].element = element;
    tree->open = element;
    tree->depth++;
    return element;
}

psk_node *xml_add_attribute(xml_tree *tree, psk_span name, psk_span value)
{
    psk_node *attribute = psk_add_node(tree->document, tree->open, PSK_NODE_ATTRIBUTE,
                                       (psk_span){ name.start, value.end });

    attribute->name_span = name;
    attribute->value_span = value;
    return attribute;
}

void xml_end_start_tag(xml_tree *tree, size_t end)
{
    tree->done = end;
    tree->open->span.end = tree->open->value_span.start = (uint32_t)end;
}

void xml_close(xml_tree *tree, size_t start, size_t end)
{
    if (start == end)
        tree->open->value_span.start = (uint32_t)end;
    tree->open->value_span.end = (uint32_t)start;
    tree->open->span.end = (uint32_t)end;
    tree->open = tree->open->parent;
    tree->depth--;
    tree->done = end;
}

void xml_note_fault(xml_tree *tree, size_t at, const char *what)
{
    if (*tree->fault.what)
        return;
    tree->fault.at = at;
    snprintf(tree->fault.what, sizeof tree->fault.what, "%.*s", (int)strcspn(what, "\n"), what);
}

bool xml_is_within_limits(const xml_tree *tree)
{
    return tree->depth <= PSK_MAX_NESTING && tree->document->node_count <= PSK_MAX_NODES;
}
