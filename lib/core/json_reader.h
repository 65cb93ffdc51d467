/* JSON text to a document tree. jansson parses; this adds the positions that it does not keep. */
#pragma once

#include "core/findings.h"

/* Reads past comments and trailing commas, reporting each. After any other mistake the document
 * has no root. A scalar's `text` is its decoded string, or else its source. */
void psk_read_json(psk_reporter *r, psk_document *document);
/* "a string", "an object" and so on. */
const char *psk_json_kind_name(const psk_node *node);
/* Whether `bytes` has "key" followed by a colon, without parsing them. */
bool psk_json_has_key(const char *bytes, const char *key);
