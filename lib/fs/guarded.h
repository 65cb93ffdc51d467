/* An arena that several threads use in turn. */
#pragma once

#include "base/arena.h"
#include "fs/threads.h"

typedef struct {
    psk_arena *arena;
    psk_mutex mutex;
} psk_guarded;

static inline void psk_init_guarded(psk_guarded *guarded, psk_arena *parent)
{
    guarded->arena = psk_subarena(parent);
    psk_init_mutex(&guarded->mutex);
}

/* Calls `work` with the lock held. It may allocate only from the guarded arena. If that fails, the
 * lock is let go before the caller's `own` arena unwinds. */
static inline void psk_with_lock(psk_guarded *guarded, const psk_arena *own,
                                 void (*work)(void *context), void *context)
{
    psk_lock_mutex(&guarded->mutex);

    bool finished = psk_try(guarded->arena, work, context);

    psk_unlock_mutex(&guarded->mutex);
    if (!finished)
        psk_out_of_memory(own);
}
