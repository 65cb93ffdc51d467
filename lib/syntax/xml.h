/* Reads XML with positions, as the standard has it or as an engine's own parser does.
 *
 * An element's children are its attributes, then its elements. Its `text` is its character data,
 * untrimmed, with references and CDATA decoded and each line break as LF; white space that only
 * separates child elements is left out. Its `value_span` is all that stands between its tags.
 * A DOCTYPE is skipped, so nothing is fetched and no entity can be declared. */
#pragma once

#include "diag/findings.h"

typedef enum { PSK_XML_UNKNOWN, PSK_XML_INSIDE, PSK_XML_OUTSIDE } psk_xml_nesting;

/* How a parser departs from the standard. All zeros is standard XML. */
typedef struct {
    /* Elements get no `text`. Words between tags are PSK_NODE_TEXT children, to be warned of. */
    bool ignores_text;
    bool finds_comments_first;    /* so that one may start inside a declaration or CDATA */
    bool cuts_comments;           /* found first, even inside a tag, each with one more character */
    bool ends_instructions_early; /* at > and not at ?> */
    bool keeps_white_space;       /* in a value, where XML makes spaces of tabs and line breaks */
    /* Any encoding, any <!name ...>, a bare < or & in a value, attributes with no space between
     * them, a second root, and whatever else does not hide where the tags are. */
    bool is_lenient;
    const char *stricter_engine; /* of the same family, which is not lenient; or NULL */
    bool takes_bare_values;
    bool takes_repeated_attributes;
    bool takes_bad_references; /* that start with &# */
    bool takes_strays;         /* closing tags beside the root, and text after it, where it stops */
    bool may_take_any_ending;  /* a root's closing tag of another name, in some versions */
    /* Whether `child` was meant to be in `element`, whose closing tag is missing. Where this is
     * NULL or does not know, the indentation decides. */
    psk_xml_nesting (*nesting_of)(const psk_node *element, const psk_node *child);
} psk_xml_dialect;

/* Markup straight after a comment, which loses its first character where comments are cut. */
typedef struct {
    size_t at;
    psk_node *element; /* that starts there, or NULL */
    bool wakes_markup; /* it starts another comment, and that holds tags */
} psk_xml_touch;

typedef PSK_LIST(psk_xml_touch) psk_xml_touches;

/* Sets the document's root, and reports its syntax. It may be called again for another dialect. */
psk_xml_touches psk_read_xml_as(psk_reporter *r, psk_document *document,
                                const psk_xml_dialect *dialect);
/* The same for standard XML. */
void psk_read_xml(psk_reporter *r, psk_document *document);
/* As psk_read_xml_as(), but false, with nothing reported, unless the text is well-formed and no
 * markup touches a comment that is cut. */
bool psk_read_clean_xml(psk_reporter *r, psk_document *document, const psk_xml_dialect *dialect);

static inline bool psk_xml_has_closing_tag(const psk_node *element)
{
    return element->value_span.end < element->span.end;
}

/* Where the closing tag has the name. The element must have such a tag. */
psk_span psk_xml_closing_name(const psk_node *element);

/* The last character of the <!...> or <?...?> that starts at `text`, or NULL. */
const char *psk_xml_end_of_declaration(const psk_xml_dialect *dialect, const char *text);

typedef struct {
    char text[64];
} psk_xml_name;

/* The name in the first start tag outside comments, or "". The file may be broken. */
psk_xml_name psk_xml_root_name(const char *bytes);

/* What XML cannot hold becomes U+FFFD. */
void psk_put_xml_text(psk_text *out, const char *text);
/* With a space before it. */
void psk_put_xml_attribute(psk_text *out, const char *name, const char *text);
