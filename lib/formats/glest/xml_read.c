/* Drives libxml2 over the blanked text, and reports what the blanking found. */
#include "formats/glest/glest.h"
#include "formats/glest/xml.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

/* libxml2 compares each attribute of a tag with all the others. */
enum { MOST_ATTRIBUTES = 1000, SURELY_UNCROWDED = 16384 };
enum { MOST_NAME_BYTES = 16384 };

typedef struct {
    xml_tree *tree;
    xmlParserCtxtPtr parser;
    bool is_empty; /* the last start tag ended with "/>" */
    bool stopped, out_of_memory;
} parsing;

static size_t skip_spaces(const char *text, size_t at)
{
    while (psk_is_space(text[at]))
        at++;
    return at;
}

static psk_span name_at(const char *text, size_t start)
{
    size_t end = start;

    while ((unsigned char)text[end] > ' ' && text[end] != '=' && text[end] != '/' &&
           text[end] != '>')
        end++;
    return psk_span_of(start, end);
}

/* libxml2 has checked the tag but tells no positions, so walk its quotes. */
static void take_start_tag(void *context)
{
    parsing *s = context;
    xml_tree *tree = s->tree;
    const char *text = tree->text;
    size_t start = (size_t)(strchrnul(text + tree->done, '<') - text);
    size_t at = xml_open(tree, start, name_at(text, start + 1))->name_span.end;

    for (at = skip_spaces(text, at); text[at] && text[at] != '/' && text[at] != '>';
         at = skip_spaces(text, at + 1)) {
        psk_span name = name_at(text, at);
        size_t quote = skip_spaces(text, skip_spaces(text, name.end) + 1);

        at = (size_t)(strchrnul(text + quote + 1, text[quote]) - text);
        xml_add_attribute(tree, name, psk_span_of(quote + 1, at));
    }
    s->is_empty = text[at] == '/';
    xml_end_start_tag(tree, at + 1 + s->is_empty);
}

static void take_end_tag(void *context)
{
    const parsing *s = context;
    xml_tree *tree = s->tree;
    size_t start = (size_t)(strchrnul(tree->text + tree->done, '<') - tree->text);

    xml_add_gap(tree, start);
    xml_close(tree, name_at(tree->text, start + 2),
              (size_t)(strchrnul(tree->text + start, '>') - tree->text) + 1);
}

/* Running out of memory must not unwind through libxml2. */
static void take(parsing *s, void (*step)(void *context))
{
    if (s->stopped)
        return;
    s->out_of_memory = !psk_try(s->tree->document->arena, step, s);
    s->stopped = s->out_of_memory || s->tree->done >= s->tree->size + (s->tree->depth == 0) ||
                 !xml_is_within_limits(s->tree);
    if (s->stopped)
        xmlStopParser(s->parser);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int default_count, const xmlChar **attributes)
{
    parsing *s = context;
    const xmlChar *next = s->parser->input->cur;

    (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)default_count, (void)attributes;
    /* libxml2 calls this before it has seen whether the tag ends. */
    s->stopped = s->stopped || !s->parser->wellFormed ||
                 !(next[0] == '>' || (next[0] == '/' && next[1] == '>'));
    take(s, take_start_tag);
    if (s->is_empty && !s->stopped)
        xml_close(s->tree, (psk_span){ 0 }, s->tree->done);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    parsing *s = context;

    (void)name, (void)prefix, (void)uri;
    s->stopped = s->stopped || !s->parser->wellFormed;
    if (!s->is_empty)
        take(s, take_end_tag);
    s->is_empty = false;
}

static bool has_crowded_tag(const xml_tree *tree)
{
    size_t count = 0;

    for (size_t i = 0; tree->size > SURELY_UNCROWDED && i < tree->size && count <= MOST_ATTRIBUTES;
         i++)
        count = tree->text[i] == '<' ? 0 : count + (tree->text[i] == '=');
    return count > MOST_ATTRIBUTES;
}

static void free_parser(void *parser)
{
    xmlFreeParserCtxt(parser);
}

/* A parser that has met nothing odd serves again, with the names that it has learnt. */
static void put_away(xmlParserCtxtPtr parser, psk_cleanup *spare, bool well_formed)
{
    if (spare && well_formed && xmlDictGetUsage(parser->dict) < MOST_NAME_BYTES) {
        xmlCtxtReset(parser);
        spare->release = free_parser;
        spare->resource = parser;
    } else {
        xmlFreeParserCtxt(parser);
    }
}

/* A string as input spares libxml2 a copy, and a try for more input at every step. The names that
 * we cut out of it are in tags that the parser has passed. */
static xmlParserCtxtPtr start_parser(const xml_tree *tree)
{
    psk_cleanup *spare = tree->document->spare_parser;
    xmlParserCtxtPtr parser = spare && spare->resource ? spare->resource : xmlNewParserCtxt();

    if (spare)
        spare->resource = NULL;

    xmlParserInputPtr input =
        parser ? xmlNewStringInputStream(parser, (const xmlChar *)tree->text) : NULL;

    if (!input || inputPush(parser, input) < 0) {
        xmlFreeParserCtxt(parser);
        psk_out_of_memory(tree->document->arena);
    }
    return parser;
}

/* With declarations blanked, libxml2 meets no DOCTYPE, entity or encoding, and opens nothing. */
static bool parse(xml_tree *tree)
{
    parsing s = { .tree = tree };

    if (tree->text[skip_spaces(tree->text, 0)] != '<' || has_crowded_tag(tree))
        return false;
    s.parser = start_parser(tree);
    xmlCtxtUseOptions(s.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOERROR |
                                    XML_PARSE_NOWARNING);
    *s.parser->sax = (xmlSAXHandler){ .initialized = XML_SAX2_MAGIC,
                                      .startElementNs = on_start,
                                      .endElementNs = on_end };
    s.parser->userData = &s;
    xmlParseDocument(s.parser);

    bool well_formed = s.parser->wellFormed && !s.stopped && tree->depth == 0;

    put_away(s.parser, tree->document->spare_parser, well_formed);
    if (s.out_of_memory)
        psk_out_of_memory(tree->document->arena);
    return well_formed;
}

/* libxml2 wants this before any thread uses it. */
__attribute__((constructor)) static void start_libxml2(void)
{
    xmlInitParser();
}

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

        psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                            psk_at_span(document, tree->unclosed - 1, tree->unclosed + 1),
                            "this %s never ends, so the engine refuses the file",
                            is_comment ? "comment" : "declaration"),
                 "end it with %s",
                 is_comment     ? "-->"
                 : *text == '?' ? "?>"
                                : ">");
    }
    if (tree->size < document->content.size && document->root && !document->root->broken)
        psk_report_as(tree->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                      psk_at_span(document, tree->size, tree->size + 1),
                      "the engine stops reading at this NUL byte");
}

void glest_read(psk_reporter *r, psk_document *document)
{
    xml_tree tree = start_tree(r, document);

    if (!parse(&tree)) {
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
