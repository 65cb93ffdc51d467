/* Builds the tree from libxml2's events. They give the names and the values but no positions, so
 * each event is then found in the text, which libxml2 has checked that far. */
#include "syntax/xml_tree.h"

#include "diag/limits.h"
#include "fs/threads.h"

#include <libxml/parser.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

_Static_assert(PSK_MAX_FILE_SIZE <= INT_MAX, "libxml2 takes a size as an int");

/* libxml2 compares each attribute of a tag with all the others, so a tag with more than this is
 * left to xml_recover(). */
enum { MOST_ATTRIBUTES = 1000, SURELY_UNCROWDED = 16384 };
/* So is a file with more nodes than this: libxml2 2.9 slows down with each new name it meets. */
enum { MOST_NODES = 50000 };

/* How libxml2 hands over every & in a value, unless it is allowed to expand entities. */
#define AMPERSAND "&#38;"

/* A name comes in two parts, since libxml2 knows namespaces. The engine knows none. */
typedef struct {
    const xmlChar *local, *prefix;
} split_name;

/* libxml2 gives each attribute as these pointers in turn. */
enum { LOCAL_NAME, PREFIX, NAMESPACE, VALUE, VALUE_END, ATTRIBUTE_PARTS };

typedef struct {
    xmlParserCtxtPtr parser;
    size_t nodes_met; /* in all the texts that it has parsed */

    xml_tree *tree;
    split_name name; /* of the start tag in hand */
    const xmlChar **attributes;
    int attribute_count;
    int declaration_count; /* of its xmlns attributes, which are not among the others */
    size_t start;          /* of the text that libxml2 is given */
    bool is_empty;         /* the last start tag ended with "/>" */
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

static size_t length_of(split_name name)
{
    return strlen((const char *)name.local) +
           (name.prefix ? strlen((const char *)name.prefix) + 1 : 0);
}

static const char *copy_value(psk_arena *arena, const xmlChar **attribute)
{
    size_t size = (size_t)(attribute[VALUE_END] - attribute[VALUE]);
    char *copy = psk_strndup(arena, (const char *)attribute[VALUE], size);
    char *out = strchr(copy, '&');

    if (!out)
        return copy;
    for (const char *in = out; *in;) {
        size_t step = psk_starts_with(in, AMPERSAND) ? strlen(AMPERSAND) : 1;

        *out++ = *in;
        in += step;
    }
    *out = '\0';
    return copy;
}

static bool is_declaration(const char *text)
{
    return *text == 'x' && psk_starts_with(text, "xmlns") &&
           psk_is_among(text[strlen("xmlns")], ":=" PSK_SPACES);
}

static bool has_tab_or_line_break(const char *text, psk_span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if ((unsigned char)text[at] < ' ')
            return true;
    return false;
}

/* `parts` is NULL for a declaration. Returns where the attribute ends. */
static size_t take_attribute(xml_tree *tree, size_t start, const xmlChar **parts)
{
    psk_arena *arena = tree->document->arena;
    const char *text = tree->text;
    size_t length = parts ? length_of((split_name){ parts[LOCAL_NAME], parts[PREFIX] })
                          : strcspn(text + start, XML_NAME_ENDS);
    size_t quote = skip_spaces(text, skip_spaces(text, start + length) + strlen("="));
    size_t end = find(text, quote + 1, text[quote]);
    psk_span span = psk_span_of(quote + 1, end);
    psk_node *attribute = xml_add_attribute(tree, psk_span_of(start, start + length), span);

    attribute->name = psk_strndup(arena, text + start, length);
    if (!parts || (tree->dialect->keeps_white_space && has_tab_or_line_break(text, span)))
        attribute->text = xml_decode(tree, span);
    else
        attribute->text = copy_value(arena, parts);
    return end + 1;
}

static bool starts_with_name(const char *text, const xmlChar **parts)
{
    const char *prefix = (const char *)parts[PREFIX];

    if (prefix && !(psk_starts_with(text, prefix) && text[strlen(prefix)] == ':'))
        return false;
    return psk_starts_with(prefix ? text + strlen(prefix) + 1 : text,
                           (const char *)parts[LOCAL_NAME]);
}

/* Returns where they end, or where one stands that libxml2 has not told of. It drops a declaration
 * that it finds wrong, or tells of it as an attribute. */
static size_t take_attributes(parsing *s, size_t at)
{
    const char *text = s->tree->text;
    bool has_declarations = s->declaration_count > 0;

    for (at = skip_spaces(text, at);; at = skip_spaces(text, at)) {
        bool declares = is_declaration(text + at);
        int *left = declares ? &s->declaration_count : &s->attribute_count;

        if (*left == 0 ||
            (has_declarations && !declares && !starts_with_name(text + at, s->attributes)))
            return at;
        --*left;
        at = take_attribute(s->tree, at, declares ? NULL : s->attributes);
        if (!declares)
            s->attributes += ATTRIBUTE_PARTS;
    }
}

static void take_start_tag(void *context)
{
    parsing *s = context;
    xml_tree *tree = s->tree;
    size_t length = length_of(s->name);
    size_t start = find(tree->text, tree->done, '<');
    psk_node *element = xml_open(tree, start, psk_span_of(start + 1, start + 1 + length));

    element->name = psk_strndup(tree->document->arena, tree->text + start + 1, length);

    size_t at = take_attributes(s, element->name_span.end);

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

    xml_add_gap(tree, start);
    xml_close(tree, start, find(tree->text, start, '>') + 1);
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

static void on_start(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                     int declaration_count, const xmlChar **declarations, int attribute_count,
                     int default_count, const xmlChar **attributes)
{
    parsing *s = context;

    (void)uri, (void)declarations, (void)default_count;
    s->name = (split_name){ local, prefix };
    s->attributes = attributes;
    s->attribute_count = attribute_count;
    s->declaration_count = declaration_count;
    take(s, take_start_tag);
}

static void on_end(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri)
{
    parsing *s = context;

    (void)local, (void)prefix, (void)uri;
    if (!s->is_empty)
        take(s, take_end_tag);
    else if (!s->stopped)
        xml_close(s->tree, s->tree->done, s->tree->done);
    s->is_empty = false;
}

/* libxml2 is made to read UTF-8, whatever the file declares. */
static bool is_in_declared_encoding(const xml_tree *tree, const xmlError *error)
{
    const char *bytes = tree->document->content.bytes;
    const char *name = psk_find_in(bytes, strcspn(bytes, ">"), "encoding");

    return name &&
           (error->code == XML_ERR_INVALID_CHAR || error->code == XML_ERR_INVALID_ENCODING) &&
           strncasecmp(name + strcspn(name, "\"'>") + 1, "utf-8", strlen("utf-8")) != 0;
}

static void on_error(void *context, const xmlError *error)
{
    const parsing *s = context;
    const xmlParserInput *input = s->parser->input;

    /* An internal error is one of libxml2's own limits. */
    if (error->level == XML_ERR_FATAL && error->code != XML_ERR_INTERNAL_ERROR && error->message &&
        input && !s->stopped && !is_in_declared_encoding(s->tree, error))
        xml_note_fault(s->tree, s->start + input->consumed + (size_t)(input->cur - input->base),
                       error->message);
}

static bool has_crowded_tag(const xml_tree *tree)
{
    size_t count = 0;

    if (tree->size <= SURELY_UNCROWDED)
        return false;
    for (const char *c = tree->text; count <= MOST_ATTRIBUTES && (c = strpbrk(c, "<=")); c++)
        count = *c == '<' ? 0 : count + 1;
    return count > MOST_ATTRIBUTES;
}

static void free_parsing(void *resource)
{
    parsing *s = resource;

    xmlFreeParserCtxt(s->parser);
    free(s);
}

/* Making a parser takes a tenth as long as checking an effect, so `kept` holds one for the next. */
static parsing *start_parsing(xml_tree *tree, psk_cleanup *kept)
{
    static psk_once started = PSK_NOT_YET;
    xmlSAXHandler events = { .initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .serror = (xmlStructuredErrorFunc)on_error };
    parsing *s = kept->resource;

    if (!s) {
        psk_run_once(&started, xmlInitParser);
        kept->release = free_parsing;
        kept->resource = s = calloc(1, sizeof *s);
        if (s)
            s->parser = xmlCreatePushParserCtxt(&events, s, NULL, 0, NULL);
    } else if (xmlCtxtResetPush(s->parser, NULL, 0, NULL, NULL) != 0) {
        s = NULL;
    }
    if (!s || !s->parser) {
        psk_release(kept);
        psk_out_of_memory(tree->document->arena);
    }
    xmlCtxtUseOptions(s->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    *s = (parsing){ .parser = s->parser, .nodes_met = s->nodes_met, .tree = tree };
    return s;
}

/* With declarations blanked, libxml2 meets no DOCTYPE, entity or encoding, and opens nothing. */
bool xml_parse(xml_tree *tree)
{
    psk_document *document = tree->document;
    size_t start = skip_spaces(tree->text, 0);

    if (tree->text[start] != '<' || has_crowded_tag(tree))
        return false;

    psk_cleanup own = { 0 };
    psk_cleanup *kept = document->parser ? document->parser : &own;
    parsing *s = start_parsing(tree, kept);

    s->start = start;

    /* After a fault in namespaces, libxml2 2.15 says nothing of what follows the root. */
    bool is_parsed =
        xmlParseChunk(s->parser, tree->text + start, (int)(tree->size - start), 1) == 0 &&
        !s->stopped && tree->depth == 0 && tree->top->first &&
        skip_spaces(tree->text, tree->done) >= tree->size;
    bool out_of_memory = s->out_of_memory;

    s->nodes_met += document->node_count;
    if (kept == &own || !is_parsed || s->nodes_met > MOST_NODES)
        psk_release(kept);
    if (out_of_memory)
        psk_out_of_memory(document->arena);
    return is_parsed;
}
