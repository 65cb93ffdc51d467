/* Writes again a value that was read as JSON. */
#pragma once

#include "base/json_writer.h"
#include "diag/document.h"

void psk_json_node(psk_json_tree parent, const char *key, const psk_node *node);
/* As one line of text. */
const char *psk_json_text_of(psk_arena *arena, const psk_node *node);
