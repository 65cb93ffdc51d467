/* Telling what an XML file is without parsing it, so that a broken one can be told too. */
#pragma once

typedef struct {
    char text[64];
} psk_xml_name;

/* The name in the first start tag outside comments, or "". */
psk_xml_name psk_xml_root_name(const char *bytes);
