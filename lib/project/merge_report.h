/* What a merge tells its user. */
#pragma once

#include "project/duplicates.h"

typedef PSK_LIST(const psk_duplicates *) psk_merge_rounds;

/* Says what replaces each file, why equal files stay, and what all of `e->changes` save. */
void psk_tell_of_merge(psk_editor *e, psk_merge_rounds rounds);
