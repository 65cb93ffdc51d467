#include "fuzz/target.h"

#include "fs/enter.h"
#include "support/effects.h"
#include "support/models.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    psk_arena arena;
    const char *target;
    const char *bytes;
    size_t size;
} trial;

static void run(void *context)
{
    trial *t = context;
    const psk_format *format = psk_format_named(t->target);
    psk_content content = { psk_strndup(&t->arena, t->bytes, t->size), t->size, t->size };
    psk_identity identity = psk_identify(&t->arena, psk_formats, "effect", &content, true);
    const char *broken = NULL;

    if (format && !psk_can_read(format))
        return;
    if (format)
        examine(&t->arena, format, t->bytes, t->size);
    else if (psk_equal(t->target, "g3d"))
        broken = broken_model_promise(&t->arena, &content);
    else if (identity.role == PSK_EFFECT_FILE)
        broken = broken_promise(&t->arena, identity.format, t->bytes, t->size);
    if (broken) {
        (void)fprintf(stderr, "%s\n", broken);
        abort();
    }
}

void fuzz(const char *target, const uint8_t *data, size_t size)
{
    trial t = { .target = target, .bytes = (const char *)data, .size = size };

    psk_enter(&t.arena, run, &t);
    psk_arena_free(&t.arena);
}
