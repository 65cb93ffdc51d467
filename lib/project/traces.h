/* What may name a file without being a path that pskit follows: a script, a scene, a pattern in a
 * configuration, or a baseline. */
#pragma once

#include "project/edit.h"
#include "project/mentions.h"

/* Warns of each, for a file that is to go from `old` to `new`. */
void psk_tell_traces_of_move(psk_editor *e, const psk_mentions *all, const char *old,
                             const char *new);
/* Warns of each text that names a file which `e->changes` remove. */
void psk_tell_traces_of_removals(psk_editor *e, const psk_mentions *all);
