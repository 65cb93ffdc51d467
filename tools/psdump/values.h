/* What the table, JSON, CSV and a diff show of an emitter's values. */
#pragma once

#include "psdump/psdump.h"

/* A child that cannot be loaded is given as its overrides alone. False if it has none, or its
 * engine ignores it. */
bool psdump_shown_child(const psdump_emitter *parent, size_t index, psdump_emitter *child);
/* The unit of a parameter in this effect, or NULL. */
const char *psdump_unit_of(const psk_effect *played, psk_param param);
/* Why the engine does not act on the value that is stated, or NULL. */
const char *psdump_why_ignored(const psdump_emitter *emitter, psk_param param);
