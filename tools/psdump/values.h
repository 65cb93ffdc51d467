/* What the table, JSON and CSV all show of an emitter's values. */
#pragma once

#include "psdump/psdump.h"

/* As psdump_child_of(), but a child that cannot be loaded is given as its overrides alone. */
bool psdump_shown_child(const psdump_emitter *parent, size_t index, psdump_emitter *child);
/* Why the engine does not act on the value that is stated, or NULL. */
const char *psdump_why_ignored(const psdump_emitter *emitter, psk_param param);
