/* Finds the uses that psk_examine() gives. */
#pragma once

#include "project/parts.h"

/* For an effect file. */
void psk_add_overridden_uses(psk_use_list *list);
/* Whether all that use it have overrides, and one of them has been loaded with no errors. */
bool psk_needs_no_bare_file(const psk_use_list *list);
/* The uses with no overrides. The bare file must be loaded, since most of them are just that. */
void psk_add_plain_uses(psk_use_list *list);

/* For a referring file. */
void psk_add_own_uses(psk_use_list *list, psk_references references);
