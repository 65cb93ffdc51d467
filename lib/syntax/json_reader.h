/* JSON text to a document tree. jansson parses; this adds the positions that it does not keep. */
#pragma once

#include "diag/findings.h"

struct psk_json_loader;

/* Reports each mistake and reads on. A value that can only be guessed at is a broken node.
 * A scalar's `text` is its decoded string, or else its source. */
void psk_read_json(psk_reporter *r, psk_document *document);
/* The same for valid JSON alone. Any other text goes to `refused`, with jansson's reason in the
 * loader. */
typedef void psk_json_refusal(psk_reporter *r, psk_document *document,
                              struct psk_json_loader *loader);
void psk_parse_json(psk_reporter *r, psk_document *document, psk_json_refusal *refused);
/* Past the closing quote of the string that starts at `at`. */
size_t psk_json_string_end(const char *text, size_t at);
/* "a string", "an object" and so on. */
const char *psk_json_kind_name(const psk_node *node);
/* These two look for a key in any quotes or none, without parsing. */

/* The value of the first such key in `bytes` at or after `from`, or NULL. */
const char *psk_json_find_key(const char *bytes, const char *from, const char *key);
bool psk_json_has_key(const char *bytes, const char *key);
