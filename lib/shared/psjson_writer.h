/* psjson is the model written down, so whatever reports on an effect in JSON writes it this way. */
#pragma once

#include "base/json_writer.h"
#include "shared/format.h"

void psjson_write(psk_text *out, const psk_effect *stated, psk_scale scale);
bool psjson_write_checked(psk_text *out, const psk_effect *stated, psk_scale scale);
/* The top object, for a caller that has more to add. */
psk_json_tree psjson_tree_of(psk_arena *arena, const psk_effect *stated);
void psjson_put_value(psk_json_tree json, const char *key, const psk_value *value);
