/* Telling what an XML file is without parsing it, so that a broken one can be told too. */
#pragma once

typedef struct {
    char text[64];
} xml_name;

/* The name in the first start tag outside comments, or "". */
xml_name xml_root_name(const char *bytes);
