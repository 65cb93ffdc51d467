/* Reads a file with libxml2 or else by recovery, and reports what the blanking found. */
#include "formats/glest/glest.h"
#include "formats/glest/xml.h"

static xml_tree start_tree(psk_reporter *r, psk_document *document)
{
    xml_tree tree = { .reporter = r, .document = document };

    document->node_count = 0;
    tree.top = tree.open = psk_add_node(document, NULL, PSK_NODE_ELEMENT, (psk_span){ 0 });
    xml_blank(&tree);
    return tree;
}

static void report_touch(const xml_tree *tree, const xml_touch *touch)
{
    const psk_node *root = tree->document->root;
    const char *markup = tree->document->content.bytes + touch->at;
    bool inside = root && touch->at > root->span.start && touch->at < root->span.end;
    psk_place place = psk_at_span(tree->document, touch->at, touch->at + 1);
    psk_diagnostic *finding = NULL;

    if (inside && touch->element && !xml_has_closing_tag(touch->element))
        touch->element->swallowed = true;
    else if (!inside || (markup[1] != '!' && markup[1] != '?'))
        finding = psk_report(
            tree->reporter, PSK_RULE_SWALLOWED_ELEMENT, place,
            "the engine cuts this '%c' out with the comment before it, and then refuses the file",
            *markup);
    else if (touch->wakes_markup)
        finding = psk_report_as(
            tree->reporter, PSK_WARNING, PSK_RULE_SWALLOWED_ELEMENT, place,
            "this comment touches the one before it, so the engine reads the tags inside it");
    psk_help(finding, "put a space or a line break after -->");
    psk_offer_fix(finding, touch->wakes_markup && inside ? PSK_UNSAFE_FIX : PSK_SAFE_FIX,
                  psk_span_of(touch->at, touch->at), " ");
}

static void report_blanked(const xml_tree *tree)
{
    psk_document *document = tree->document;

    PSK_EACH (touch, tree->touches)
        report_touch(tree, touch);
    if (tree->unclosed) {
        const char *text = document->content.bytes + tree->unclosed;
        bool is_comment = psk_starts_with(text, "!--");
        const char *end = *text == '?' ? "?>" : ">";

        psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                            psk_at_span(document, tree->unclosed - 1, tree->unclosed + 1),
                            "this %s never ends, so the engine refuses the file",
                            is_comment ? "comment" : "declaration"),
                 "end it with %s", is_comment ? "-->" : end);
    }
    if (tree->size < document->content.size && document->root && !document->root->broken)
        psk_report_as(tree->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                      psk_at_span(document, tree->size, tree->size + 1),
                      "the engine stops reading at this NUL byte");
}

void glest_read(psk_reporter *r, psk_document *document)
{
    xml_tree tree = start_tree(r, document);

    if (!xml_parse(&tree)) {
        document->recovered = true;
        tree = start_tree(r, document);
        if (!xml_recover(&tree))
            return;
    }
    for (psk_node *node = tree.top->first; node && !document->root; node = node->next)
        if (node->kind == PSK_NODE_ELEMENT)
            document->root = node;
    report_blanked(&tree);
}
