/* Reading XML as an engine does.
 *
 * What the engine skips is blanked out first, byte for byte, so that spans stay true. xml_parse()
 * takes the names and values of the rest from libxml2. If that refuses, xml_recover() walks the
 * tags itself, to name every mistake and to take what the engine takes although it is not XML. Both
 * build the tree through the calls of xml_tree.c, and name the nodes that those return. */
#pragma once

#include "diag/findings.h"
#include "formats/glest/engines.h"

#define XML_NAME_ENDS PSK_SPACES "/<>=\"'"

typedef struct {
    size_t at;         /* the character after a comment, which the engine cuts with it */
    psk_node *element; /* that starts there, or NULL */
    bool wakes_markup; /* it starts another comment, and that holds tags */
} xml_touch;

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const glest_engine *engine;
    char *text;  /* the blanked copy; only xml_blank() writes to it */
    size_t size; /* up to the first NUL */
    PSK_LIST(xml_touch) touches;
    PSK_LIST(psk_span) skipped; /* <!name ...> and CDATA */
    size_t next_touch, next_skipped;
    size_t unclosed;       /* one past the start of a comment or declaration with no end, or 0 */
    size_t comment_in_tag; /* likewise, the first that the engine cannot skip */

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
/* `name` is where the closing tag has it, or empty if there is no such tag. */
void xml_close(xml_tree *tree, psk_span name, size_t end);
bool xml_is_within_limits(const xml_tree *tree);

/* xml_decode.c. Replaces the entities that the engine knows, and leaves white space as it is. */
const char *xml_as_engine_reads(const xml_tree *tree, psk_span span);

/* Reports each numeric reference that the engine refuses. */
void xml_check_references(const xml_tree *tree);

/* xml_parse.c. False if the text is not well-formed or is past a limit; the tree is then useless.
 */
bool xml_parse(xml_tree *tree);

/* xml_recover.c. False if it had to give up. */
bool xml_recover(xml_tree *tree);

/* An element's value_span is the name in its closing tag, or empty if it has none. */
static inline bool xml_has_closing_tag(const psk_node *element)
{
    return element->value_span.end > element->value_span.start;
}
