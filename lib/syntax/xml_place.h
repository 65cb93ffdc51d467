/* Finding the tag, attribute or value at a place in unfinished XML. */
#pragma once

#include "diag/document.h"

typedef enum {
    PSK_XML_NOWHERE, /* in a comment, a closing tag or the like */
    PSK_XML_BETWEEN_TAGS,
    PSK_XML_AT_ELEMENT,
    PSK_XML_AT_ATTRIBUTE,
    PSK_XML_AT_VALUE,
} psk_xml_part;

typedef struct {
    psk_xml_part part;
    psk_span span;
    const psk_node *parent;      /* the element that is open there, or NULL */
    const psk_node *element;     /* whose tag it is in, or NULL */
    const psk_node *attribute;   /* or NULL */
    const char *opener, *closer; /* the quotes that a value still lacks */
} psk_xml_place;

/* Gives the document, which has not been read, a tree of whatever it holds so far. */
psk_xml_place psk_xml_place_at(psk_document *document, size_t offset);
