/* Has jansson parse text, with a lack of memory told apart from a mistake. */
#pragma once

#include "diag/document.h"

#include <jansson.h>

typedef struct psk_json_loader {
    psk_arena *arena;
    psk_cleanup *held; /* what jansson parsed last */
    json_error_t error;
} psk_json_loader;

psk_json_loader psk_json_loader_new(psk_arena *arena);
/* Any value, which lasts until the next call. NULL, with the loader's `error` set, for a mistake.
 */
json_t *psk_json_load(psk_json_loader *loader, const char *bytes, size_t size, size_t flags);
/* Gives `node` the kind and value of a scalar. `written` becomes the text of all but a string. */
void psk_set_json_scalar(psk_node *node, const json_t *value, const char *written);
