/* Reads a file with libxml2 or else by recovery, and reports what the blanking found. */
#include "syntax/xml_tree.h"

static xml_tree start_tree(psk_reporter *r, psk_document *document, const psk_xml_dialect *dialect)
{
    xml_tree tree = { .reporter = r, .document = document, .dialect = dialect };

    document->root = NULL;
    document->node_count = 0;
    tree.top = tree.open = psk_add_node(document, NULL, PSK_NODE_ELEMENT, (psk_span){ 0 });
    xml_blank(&tree);
    return tree;
}

static void report_blanked(const xml_tree *tree)
{
    psk_document *document = tree->document;

    if (tree->comment_in_tag)
        psk_help(
            psk_report(tree->reporter, PSK_RULE_SYNTAX,
                       psk_at_span(document, tree->comment_in_tag - 1, tree->comment_in_tag + 3),
                       "this comment is inside a tag" XML_REFUSED),
            "move it out of the tag");
    if (tree->unclosed) {
        const char *text = document->content.bytes + tree->unclosed;
        bool is_comment = psk_starts_with(text, "!--");
        const char *end = *text == '?' ? "?>" : ">";

        psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                            psk_at_span(document, tree->unclosed - 1, tree->unclosed + 1),
                            "this %s never ends" XML_REFUSED,
                            is_comment ? "comment" : "declaration"),
                 "end it with %s", is_comment ? "-->" : end);
    }
    if (tree->size < document->content.size && document->root && !document->root->broken)
        psk_report_as(tree->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                      psk_at_span(document, tree->size, tree->size + 1),
                      "the engine stops reading at this NUL byte");
}

/* Recovery words a mistake better, so this is only for a file in which it found none. */
static void report_fault(const xml_tree *tree)
{
    psk_document *document = tree->document;
    size_t at = tree->fault.at < tree->size ? tree->fault.at : tree->size;

    if (*tree->fault.what && !tree->dialect->is_lenient && tree->mistakes == 0 && !tree->unclosed)
        psk_report(tree->reporter, PSK_RULE_SYNTAX, psk_at_span(document, at, at),
                   "this is not XML (%s)" XML_REFUSED,
                   psk_valid_utf8(document->arena, tree->fault.what, strlen(tree->fault.what)));
}

static void finish_tree(const xml_tree *tree)
{
    psk_document *document = tree->document;

    for (psk_node *node = tree->top->first; node && !document->root; node = node->next)
        if (node->kind == PSK_NODE_ELEMENT)
            document->root = node;
    if (document->root && !tree->dialect->ignores_text)
        xml_set_texts(tree, document->root);
    report_blanked(tree);
    report_fault(tree);
}

bool psk_read_clean_xml(psk_reporter *r, psk_document *document, const psk_xml_dialect *dialect)
{
    xml_tree tree = start_tree(r, document, dialect);

    document->recovered = false;
    if (tree.touches.count > 0 || !xml_parse(&tree))
        return false;
    finish_tree(&tree);
    return true;
}

psk_xml_touches psk_read_xml_as(psk_reporter *r, psk_document *document,
                                const psk_xml_dialect *dialect)
{
    xml_tree tree = start_tree(r, document, dialect);

    document->recovered = !xml_parse(&tree);
    if (document->recovered) {
        xml_fault fault = tree.fault;

        tree = start_tree(r, document, dialect);
        tree.fault = fault;
        if (!xml_recover(&tree))
            return (psk_xml_touches){ 0 };
        if (!dialect->takes_bad_references)
            xml_check_references(&tree);
    }
    finish_tree(&tree);
    return tree.touches;
}

void psk_read_xml(psk_reporter *r, psk_document *document)
{
    psk_read_xml_as(r, document, &(psk_xml_dialect){ 0 });
}

psk_span psk_xml_closing_name(const psk_node *element)
{
    size_t start = element->value_span.end + strlen("</");

    return psk_span_of(start,
                       start + strcspn(element->document->content.bytes + start, XML_NAME_ENDS));
}

psk_xml_name psk_xml_root_name(const char *bytes)
{
    psk_xml_name name = { "" };

    while (bytes && (bytes = strchr(bytes, '<'))) {
        if (psk_starts_with(bytes, "<!--")) {
            bytes = strstr(bytes + 1, "-->");
        } else if (*++bytes != '?' && *bytes != '!') {
            size_t size = strcspn(bytes, PSK_SPACES "/><");

            memcpy(name.text, bytes, size < sizeof name.text ? size : sizeof name.text - 1);
            break;
        }
    }
    return name;
}
