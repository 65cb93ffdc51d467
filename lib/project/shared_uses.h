/* Named units that make the same use of an effect give it only once. This finds, for each such use,
 * all that make it. */
#pragma once

#include "project/examine.h"

/* A psk_usage by each use's key, with only `used_by` and `cues`. It is empty unless there are
 * several referring files. */
psk_map psk_gather_usages(psk_arena *arena, const psk_project *project, psk_input *const *inputs,
                          size_t count);
