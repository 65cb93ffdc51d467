#include "fs/enter.h"

#include "fs/process.h"

typedef struct {
    psk_arena *arena;
    void (*work)(void *context);
    void *context;
} attempt;

static bool try_attempt(void *context)
{
    const attempt *a = context;

    return psk_try(a->arena, a->work, a->context);
}

bool psk_enter(psk_arena *arena, void (*work)(void *context), void *context)
{
    return psk_in_plain_locale(try_attempt,
                               &(attempt){ .arena = arena, .work = work, .context = context });
}
