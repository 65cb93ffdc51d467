/* psjson is the model written down, so whatever reports on an effect in JSON writes it this way. */
#pragma once

#include "base/json_writer.h"
#include "shared/format.h"

/* A file gets the oldest version that has all its keys. */
enum { PSJSON_FIRST_VERSION = 1, PSJSON_NEWEST_VERSION = 3 };

void psjson_write(psk_text *out, const psk_effect *stated, psk_scale scale);
bool psjson_write_checked(psk_text *out, const psk_effect *stated, psk_scale scale);
/* The top object, for a caller that has more to add. */
psk_json_tree psjson_tree_of(psk_arena *arena, const psk_effect *stated);
void psjson_put_value(psk_json_tree json, const char *key, const psk_value *value);
