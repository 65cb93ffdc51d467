/* The keys and scalars of JSON that has mistakes. Each is fixed as text, and then jansson gives
 * its value. */
#pragma once

#include "diag/findings.h"
#include "syntax/json_load.h"

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    psk_json_loader *loader;
    size_t mistakes;
} psk_json_source;

typedef enum { PSK_JSON_KEY, PSK_JSON_MEMBER, PSK_JSON_ITEM } psk_json_role;

/* Reports a mistake of syntax. */
psk_diagnostic *psk_json_mistake(psk_json_source *source, psk_span span, const char *message);
/* The key or scalar at `start`, which has at least one byte. */
psk_span psk_json_token(const char *text, size_t start, psk_json_role role);
/* Sets the kind, text, number and value_span of `node`, which is broken if they are a guess. */
void psk_read_json_token(psk_json_source *source, psk_span token, psk_json_role role,
                         psk_node *node);
