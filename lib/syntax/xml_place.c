#include "syntax/xml_place.h"

#include "diag/limits.h"
#include "syntax/xml_tree.h"

enum { DEEPEST = 64 };

typedef struct {
    psk_document *document;
    const char *text;
    size_t at, offset, depth;
    psk_node *open;
    bool is_settled; /* `place` is known */
    psk_xml_place place;
} walker;

static void settle(walker *w, psk_xml_place place)
{
    if (w->is_settled || !psk_touches(place.span, w->offset))
        return;
    w->is_settled = true;
    w->place = place;
    w->place.parent = w->open;
}

static psk_span read_name(walker *w)
{
    size_t start = w->at;

    w->at += strcspn(w->text + start, XML_NAME_ENDS);
    return psk_span_of(start, w->at);
}

/* A value that lacks its closing quote ends at a space, or at the end of its tag. */
static void read_value(walker *w, psk_node *element, psk_node *attribute)
{
    const char *text = w->text;
    bool is_quoted = psk_is_among(text[w->at], "\"'");
    const char *quote = text[w->at] == '\'' ? "'" : "\"";
    const char *stops = *quote == '"' ? "\"<\r\n" : "'<\r\n";
    size_t start = w->at + is_quoted;
    size_t end = is_quoted ? start + strcspn(text + start, stops) : start;
    bool is_closed = is_quoted && text[end] == *quote && text[end - 1] != '=';

    if (!is_closed) {
        end = start + strcspn(text + start, "<>\"'" PSK_SPACES);
        end -= end > start && end != w->offset && psk_starts_with(text + end - 1, "/>");
    }
    attribute->text = psk_slice(w->document, psk_span_of(start, end));
    settle(w, (psk_xml_place){ .part = PSK_XML_AT_VALUE,
                               .span = psk_span_of(start, end),
                               .element = element,
                               .attribute = attribute,
                               .opener = is_quoted ? "" : quote,
                               .closer = is_closed ? "" : quote });
    w->at = end + is_closed;
}

static void read_attribute(walker *w, psk_node *element)
{
    psk_span name = read_name(w);
    psk_node *attribute = psk_add_node(w->document, element, PSK_NODE_ATTRIBUTE, name);
    size_t equals = w->at + strspn(w->text + w->at, " \t");

    attribute->name = psk_slice(w->document, name);
    settle(w, (psk_xml_place){ PSK_XML_AT_ATTRIBUTE, name, .element = element,
                               .attribute = attribute });
    if (w->text[equals] != '=')
        return;

    size_t quote = equals + 1 + strspn(w->text + equals + 1, " \t");

    w->at = psk_is_among(w->text[quote], "\"'") ? quote : equals + 1;
    read_value(w, element, attribute);
}

/* A tag that is not finished holds nothing, and the lines after it are not its own. */
static void read_tag(walker *w)
{
    psk_span name = read_name(w);
    psk_node *element = psk_add_node(w->document, w->open, PSK_NODE_ELEMENT, name);

    element->name = psk_slice(w->document, name);
    if (!w->document->root)
        w->document->root = element;
    settle(w, (psk_xml_place){ PSK_XML_AT_ELEMENT, name, .element = element });
    while (w->text[w->at] && !psk_is_among(w->text[w->at], "<>") &&
           w->document->node_count <= PSK_MAX_NODES) {
        if (!psk_is_among(w->text[w->at], XML_NAME_ENDS)) {
            read_attribute(w, element);
            continue;
        }

        char passed = w->text[w->at++];

        if (psk_is_space(passed) &&
            (!w->text[w->at] || psk_is_among(w->text[w->at], XML_NAME_ENDS)))
            settle(w, (psk_xml_place){ PSK_XML_AT_ATTRIBUTE, psk_span_of(w->at, w->at),
                                       .element = element });
    }
    if (w->text[w->at] != '>')
        return;
    if (w->text[w->at - 1] != '/' && *element->name && w->depth < DEEPEST) {
        w->open = element;
        w->depth++;
    }
    w->at++;
}

static void read_closing_tag(walker *w)
{
    const char *name = psk_slice(w->document, read_name(w));
    size_t depth = w->depth;

    for (const psk_node *element = w->open; element; element = element->parent, depth--) {
        if (psk_equal(element->name, name)) {
            w->open = element->parent;
            w->depth = depth - 1;
            break;
        }
    }
    w->at += w->text[w->at] == '>';
}

static void skip_past(walker *w, const char *closer)
{
    const char *end = strstr(w->text + w->at, closer);

    w->at = end ? (size_t)(end - w->text) + strlen(closer) : w->at + strlen(w->text + w->at);
    w->is_settled = w->is_settled || !end;
}

psk_xml_place psk_xml_place_at(psk_document *document, size_t offset)
{
    walker w = { .document = document, .text = document->content.bytes, .offset = offset };

    while (document->node_count <= PSK_MAX_NODES) {
        size_t start = w.at;

        w.at += strcspn(w.text + start, "<");
        if (psk_touches(psk_span_of(start, w.at), offset))
            settle(&w, (psk_xml_place){ PSK_XML_BETWEEN_TAGS, psk_word_at(w.text, offset, "-") });
        if (!w.text[w.at])
            break;
        w.at++;
        if (psk_is_among(w.text[w.at], "!?")) {
            skip_past(&w, psk_starts_with(w.text + w.at, "!--") ? "-->" : ">");
        } else if (w.text[w.at] == '/') {
            w.at++;
            read_closing_tag(&w);
        } else {
            read_tag(&w);
        }
    }
    return w.place;
}
