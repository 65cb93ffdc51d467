/* What the objects of the public interface share. Each starts with the arena that holds all that
 * belongs to it. */
#pragma once

#include "base/arena.h"

#include <pskit.h>
#include <stdlib.h>

static inline void psk_free_object(psk_arena *object)
{
    if (object)
        psk_arena_free(object);
    free(object);
}
