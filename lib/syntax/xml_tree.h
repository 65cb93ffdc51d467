/* The steps of reading XML.
 *
 * What the engine skips is blanked out first, byte for byte, so that spans stay true. xml_parse()
 * takes the names and values of the rest from libxml2. If that refuses, xml_recover() walks the
 * tags itself, to name every mistake and to take what the engine takes although it is not XML. Both
 * build the tree through the calls of xml_tree.c, and name the nodes that those return. */
#pragma once

#include "syntax/xml.h"

#define XML_NAME_ENDS PSK_SPACES "/<>=\"'"
#define XML_REFUSED ", so the engine refuses the file"

/* A breach of the standard that xml_recover() may not see. */
typedef struct {
    size_t at;
    char what[120]; /* "" if there is none */
} xml_fault;

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const psk_xml_dialect *dialect;
    char *text;  /* the blanked copy; only xml_blank() writes to it */
    size_t size; /* up to the first NUL */
    psk_xml_touches touches;
    PSK_LIST(psk_span) skipped; /* <!name ...> and CDATA */
    size_t next_touch, next_skipped;
    size_t unclosed;       /* one past the start of a comment or declaration with no end, or 0 */
    size_t comment_in_tag; /* likewise, the first that the engine cannot skip */
    xml_fault fault;       /* the first */
    size_t mistakes;       /* that have been reported as errors */

    psk_node *top; /* holds the root, and whatever stands beside it */
    psk_node *open;
    size_t depth;
    size_t done; /* the end of the last tag */
} xml_tree;

/* xml_blank.c */
void xml_blank(xml_tree *tree);

/* xml_tree.c */
/* Adds the text, and the switched-off elements, between the last tag and `end`. */
void xml_add_gap(xml_tree *tree, size_t end);
psk_node *xml_open(xml_tree *tree, size_t start, psk_span name);
psk_node *xml_add_attribute(xml_tree *tree, psk_span name, psk_span value);
void xml_end_start_tag(xml_tree *tree, size_t end);
/* The closing tag is from `start` to `end`, which are equal if there is none. */
void xml_close(xml_tree *tree, size_t start, size_t end);
/* Keeps the first line of `what`. */
void xml_note_fault(xml_tree *tree, size_t at, const char *what);
bool xml_is_within_limits(const xml_tree *tree);

/* xml_decode.c */
/* A name or an attribute's value. */
const char *xml_decode(const xml_tree *tree, psk_span span);
/* Gives an element, and those in it, their text. */
void xml_set_texts(const xml_tree *tree, psk_node *element);
/* Reports each numeric reference that the engine refuses. */
void xml_check_references(xml_tree *tree);

/* xml_parse.c. False if the text is not well-formed or is past a limit; the tree is then useless.
 */
bool xml_parse(xml_tree *tree);

/* xml_recover.c. False if it had to give up. */
bool xml_recover(xml_tree *tree);
