/* Guesses at what a wrong name or value was meant to be. A `finding` may be NULL. */
#pragma once

#include "shared/checker.h"

/* The row that `typed` is another name for or a misspelling of, or NULL. */
const psk_field *psk_meant_field(psk_fields fields, const char *typed);
/* For a colour that looks as if it ran to 255. */
void psk_suggest_share(psk_checker *c, psk_diagnostic *finding, double value);
void psk_suggest_choice(psk_diagnostic *finding, const char *const *choices, const psk_node *node);
/* For a JSON value that should be of another `kind`. */
void psk_suggest_kind(psk_checker *c, psk_diagnostic *finding, const psk_node *node,
                      psk_node_kind kind, const char *unit);
