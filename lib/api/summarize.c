/* Apart from the player, so that a game which never asks for a summary does not link it. */
#include <pskit.h>

#include "sim/measure.h"

typedef struct {
    psk_arena arena;
    const psk_effect *effect;
    psk_summary summary;
} request;

static void summarize(void *context)
{
    request *r = context;

    r->summary = psk_summary_of(&r->arena, r->effect);
}

bool psk_summarize(const psk_effect *effect, psk_summary *summary)
{
    request r = { .effect = effect };
    bool done = effect && summary && psk_try(&r.arena, summarize, &r);

    psk_arena_free(&r.arena);
    if (done)
        *summary = r.summary;
    return done;
}
