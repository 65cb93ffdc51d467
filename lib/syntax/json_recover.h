/* Walks text that jansson has refused, to report every mistake in it. */
#pragma once

#include "syntax/json_scalar.h"

/* The tree that was meant, or NULL past a limit. */
psk_node *psk_recover_json(psk_json_source *source);
