/* What may name a file without being a path that pskit follows: a script, a scene, a pattern in a
 * configuration, or a baseline. */
#pragma once

#include "project/edit.h"
#include "project/mentions.h"

/* Warns of each, for a file that is to go from `old` to `new`. Refuses the edit if one is a unit or
 * an effect that cannot be read. */
void psk_tell_of_traces(psk_editor *e, const psk_mentions *all, const char *old, const char *new);
