/* Reads a file with libxml2 or else by recovery, and reports what the blanking found. */
#include "formats/glest/glest.h"
#include "formats/glest/xml.h"

static xml_tree start_tree(psk_reporter *r, psk_document *document, psk_engine engine)
{
    xml_tree tree = { .reporter = r, .document = document, .engine = &glest_engines[engine] };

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
    psk_help(finding, GLEST_PART_FROM_COMMENT);
    psk_offer_fix(finding, touch->wakes_markup && inside ? PSK_UNSAFE_FIX : PSK_SAFE_FIX,
                  psk_span_of(touch->at, touch->at), " ");
}

static void report_blanked(const xml_tree *tree)
{
    psk_document *document = tree->document;

    PSK_EACH (touch, tree->touches)
        report_touch(tree, touch);
    if (tree->comment_in_tag)
        psk_help(
            psk_report(tree->reporter, PSK_RULE_SYNTAX,
                       psk_at_span(document, tree->comment_in_tag - 1, tree->comment_in_tag + 3),
                       "this comment is inside a tag" GLEST_REFUSED),
            "move it out of the tag");
    if (tree->unclosed) {
        const char *text = document->content.bytes + tree->unclosed;
        bool is_comment = psk_starts_with(text, "!--");
        const char *end = *text == '?' ? "?>" : ">";

        psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                            psk_at_span(document, tree->unclosed - 1, tree->unclosed + 1),
                            "this %s never ends" GLEST_REFUSED,
                            is_comment ? "comment" : "declaration"),
                 "end it with %s", is_comment ? "-->" : end);
    }
    if (tree->size < document->content.size && document->root && !document->root->broken)
        psk_report_as(tree->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                      psk_at_span(document, tree->size, tree->size + 1),
                      "the engine stops reading at this NUL byte");
}

/* False if the reader had to give up. */
static bool finish_tree(xml_tree *tree, bool is_parsed)
{
    psk_document *document = tree->document;

    document->recovered = !is_parsed;
    if (!is_parsed && !xml_recover(tree))
        return false;
    if (!is_parsed && tree->engine->checks_references)
        xml_check_references(tree);
    for (psk_node *node = tree->top->first; node && !document->root; node = node->next)
        if (node->kind == PSK_NODE_ELEMENT)
            document->root = node;
    return true;
}

/* For a file that nothing else gives an engine. This reads a copy, and reports nothing. */
static psk_engine engine_by_content(const psk_document *document)
{
    psk_arena *scratch = psk_subarena(document->arena);
    psk_document copy = { .arena = scratch, .path = document->path, .content = document->content };
    psk_reporter silent = { .arena = scratch, .muted = true };
    xml_tree tree = start_tree(&silent, &copy, PSK_MEGAGLEST);
    bool is_gae =
        finish_tree(&tree, false) && copy.root && (glest_evidence(&copy) & PSK_BIT(PSK_GAE));

    psk_arena_free(scratch);
    return is_gae ? PSK_GAE : PSK_MEGAGLEST;
}

/* Most users play MegaGlest, and the file was taken for GAE by its content alone. */
static void warn_of_touches(const xml_tree *tree)
{
    PSK_EACH (touch, tree->touches)
        if (touch->element)
            psk_help(psk_report(tree->reporter, PSK_RULE_GAE_ONLY,
                                psk_at_span(tree->document, touch->at, touch->at + 1),
                                "checked for GAE, but MegaGlest would lose this element, which "
                                "touches the comment before it"),
                     GLEST_PART_FROM_COMMENT);
}

void glest_read(psk_reporter *r, psk_document *document)
{
    psk_engine engine = document->engine ? (psk_engine)document->engine : PSK_MEGAGLEST;
    xml_tree tree = start_tree(r, document, engine);
    bool is_parsed = xml_parse(&tree);

    if (!document->engine && (!is_parsed || tree.touches.count > 0))
        engine = engine_by_content(document);
    if (tree.engine != &glest_engines[engine]) {
        warn_of_touches(&tree);
        tree = start_tree(r, document, engine);
        is_parsed = xml_parse(&tree);
    }
    if (!is_parsed)
        tree = start_tree(r, document, engine);
    if (finish_tree(&tree, is_parsed))
        report_blanked(&tree);
}
