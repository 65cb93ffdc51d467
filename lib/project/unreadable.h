/* A unit or an effect that cannot be read may still refer to a file, and cannot be updated. */
#pragma once

#include "project/mentions.h"

/* Maps each of `paths` that such a source seems to refer to, going by its bytes, to the path of the
 * first that does. */
psk_map psk_find_unreadable_referrers(const psk_mentions *all, psk_strings paths);
