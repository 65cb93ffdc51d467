/* Builds the tree from libxml2's events. They give the names and the values but no positions, so
 * each event is then found in the text, which libxml2 has checked that far. */
#include "formats/glest/xml.h"

#include "core/limits.h"

#include <libxml/parser.h>
#include <limits.h>

_Static_assert(PSK_MAX_FILE_SIZE <= INT_MAX, "libxml2 takes a size as an int");

/* libxml2 compares each attribute of a tag with all the others, so a tag with more than this is
 * left to xml_recover(). */
enum { MOST_ATTRIBUTES = 1000, SURELY_UNCROWDED = 16384 };
/* So is a file with more nodes than this: libxml2 2.9 slows down with each new name it meets. */
enum { MOST_NODES = 50000 };

/* How libxml2 hands over every & in a value, unless it is allowed to expand entities. */
#define AMPERSAND "&#38;"

typedef struct {
    xml_tree *tree;
    xmlParserCtxtPtr parser;
    const char *name;           /* of the event in hand */
    const xmlChar **attributes; /* its names and values in turn, up to a NULL; or NULL */
    bool is_empty;              /* the last start tag ended with "/>" */
    bool stopped, out_of_memory;
} parsing;

static size_t skip_spaces(const char *text, size_t at)
{
    while (psk_is_space(text[at]))
        at++;
    return at;
}

static size_t find(const char *text, size_t from, char c)
{
    return (size_t)(psk_find_or_end(text + from, c) - text);
}

static const char *copy_value(psk_arena *arena, const char *value)
{
    char *copy = psk_strdup(arena, value);
    char *out = copy;

    if (!strchr(value, '&'))
        return copy;
    while (*value) {
        *out++ = *value;
        value += psk_starts_with(value, AMPERSAND) ? strlen(AMPERSAND) : 1;
    }
    *out = '\0';
    return copy;
}

static bool has_tab_or_line_break(const char *text, psk_span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if (text[at] != ' ' && psk_is_space(text[at]))
            return true;
    return false;
}

/* Returns where the attribute ends. */
static size_t take_attribute(xml_tree *tree, size_t start, const char *name, const char *value)
{
    psk_arena *arena = tree->document->arena;
    const char *text = tree->text;
    size_t length = strlen(name);
    size_t quote = skip_spaces(text, skip_spaces(text, start + length) + strlen("="));
    psk_span span = psk_span_of(quote + 1, find(text, quote + 1, text[quote]));
    psk_node *attribute = xml_add_attribute(tree, psk_span_of(start, start + length), span);

    attribute->name = psk_strndup(arena, name, length);
    /* libxml2 has made spaces of those, as XML demands. The engine keeps them. */
    if (has_tab_or_line_break(text, span))
        attribute->text = xml_as_engine_reads(tree, span);
    else
        attribute->text = copy_value(arena, value);
    return span.end + 1;
}

static void take_start_tag(void *context)
{
    parsing *s = context;
    xml_tree *tree = s->tree;
    size_t length = strlen(s->name);
    size_t start = find(tree->text, tree->done, '<');
    psk_node *element = xml_open(tree, start, psk_span_of(start + 1, start + 1 + length));
    size_t at = skip_spaces(tree->text, element->name_span.end);

    element->name = psk_strndup(tree->document->arena, s->name, length);
    for (const xmlChar **pair = s->attributes; pair && *pair; pair += 2)
        at = skip_spaces(tree->text,
                         take_attribute(tree, at, (const char *)pair[0], (const char *)pair[1]));
    s->is_empty = tree->text[at] == '/';
    at += s->is_empty;
    /* libxml2 tells of a tag before it has seen whether the tag ends. */
    if (tree->text[at] == '>')
        xml_end_start_tag(tree, at + 1);
    else
        s->stopped = true;
}

static void take_end_tag(void *context)
{
    const parsing *s = context;
    xml_tree *tree = s->tree;
    size_t start = find(tree->text, tree->done, '<');
    size_t name_start = start + strlen("</");
    psk_span name = psk_span_of(name_start, name_start + strlen(s->name));

    xml_add_gap(tree, start);
    xml_close(tree, name, find(tree->text, name.end, '>') + 1);
}

/* Running out of memory must not unwind through libxml2. */
static void take(parsing *s, void (*step)(void *context))
{
    if (s->stopped)
        return;
    s->out_of_memory = !psk_try(s->tree->document->arena, step, s);
    s->stopped = s->stopped || s->out_of_memory || !xml_is_within_limits(s->tree) ||
                 s->tree->document->node_count > MOST_NODES;
    if (s->stopped)
        xmlStopParser(s->parser);
}

static void on_start(void *context, const xmlChar *name, const xmlChar **attributes)
{
    parsing *s = context;

    s->name = (const char *)name;
    s->attributes = attributes;
    take(s, take_start_tag);
}

static void on_end(void *context, const xmlChar *name)
{
    parsing *s = context;

    s->name = (const char *)name;
    if (!s->is_empty)
        take(s, take_end_tag);
    else if (!s->stopped)
        xml_close(s->tree, (psk_span){ 0 }, s->tree->done);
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

/* With declarations blanked, libxml2 meets no DOCTYPE, entity or encoding, and opens nothing. */
bool xml_parse(xml_tree *tree)
{
    /* The engine knows no namespaces. Only the first version of SAX gives xmlns as an attribute
     * like any other, in its place, and names with their prefixes. */
    xmlSAXHandler events = { .initialized = 1, .startElement = on_start, .endElement = on_end };
    parsing s = { .tree = tree };

    if (tree->text[skip_spaces(tree->text, 0)] != '<' || has_crowded_tag(tree))
        return false;
    s.parser = xmlCreatePushParserCtxt(&events, &s, NULL, 0, NULL);
    if (!s.parser)
        psk_out_of_memory(tree->document->arena);
    xmlCtxtUseOptions(s.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOERROR |
                                    XML_PARSE_NOWARNING);

    bool well_formed = xmlParseChunk(s.parser, tree->text, (int)tree->size, 1) == 0;

    xmlFreeParserCtxt(s.parser);
    if (s.out_of_memory)
        psk_out_of_memory(tree->document->arena);
    /* A libxml2 that is built without SAX1 parses the text, but tells of no element. */
    return well_formed && !s.stopped && tree->depth == 0 && tree->top->first;
}

/* libxml2 wants this before any thread uses it. */
__attribute__((constructor)) static void start_libxml2(void)
{
    xmlInitParser();
}
