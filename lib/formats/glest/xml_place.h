/* Finding the tag, attribute or value at a place in unfinished XML. */
#pragma once

#include "shared/cursor.h"

typedef enum {
    XML_NOWHERE, /* in a comment, a closing tag or the like */
    XML_BETWEEN_TAGS,
    XML_AT_ELEMENT,
    XML_AT_ATTRIBUTE,
    XML_AT_VALUE,
} xml_part;

typedef struct {
    xml_part part;
    psk_span span;
    const psk_node *parent;      /* the element that is open there, or NULL */
    const psk_node *element;     /* whose tag it is in, or NULL */
    const psk_node *attribute;   /* or NULL */
    const char *opener, *closer; /* the quotes that a value still lacks */
} xml_place;

/* Gives the document, which has not been read, a tree of whatever it holds so far. */
xml_place xml_place_at(psk_document *document, size_t offset);
