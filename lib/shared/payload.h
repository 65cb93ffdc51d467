/* What an output holds. A file that is only copied stays on the disk until it is needed. */
#pragma once

#include "base/text.h"
#include "diag/findings.h"
#include "diag/limits.h"
#include "fs/file.h"

#include <inttypes.h>

typedef struct {
    const char *bytes;
    size_t size;
    const char *source; /* if there are no bytes, the file to copy */
    bool is_kept;       /* it lasts as long as the run does */
} psk_payload;

static inline psk_payload psk_text_payload(const char *text)
{
    return (psk_payload){ .bytes = text, .size = strlen(text) };
}

/* A NUL follows the bytes of the result. */
static inline psk_payload psk_keep_payload(psk_arena *arena, psk_payload payload)
{
    if (payload.is_kept)
        return payload;
    return (psk_payload){ .bytes = payload.bytes ? psk_strndup(arena, payload.bytes, payload.size)
                                                 : NULL,
                          .size = payload.size,
                          .source = psk_strdup(arena, payload.source),
                          .is_kept = true };
}

static inline bool psk_same_payload(const psk_payload *a, const psk_payload *b)
{
    if (a->source || b->source)
        return a->source && b->source && psk_equal(a->source, b->source);
    return a->size == b->size && (a->bytes == b->bytes || memcmp(a->bytes, b->bytes, a->size) == 0);
}

/* Returns 0 or a code for psk_file_error(). */
static inline int psk_fetch_payload(psk_arena *arena, const psk_fs *fs, const psk_payload *payload,
                                    psk_content *content)
{
    *content = psk_content_of(payload->bytes, payload->size);
    return payload->source ? psk_read_file(arena, fs, payload->source, PSK_MAX_IMAGE_SIZE, content)
                           : 0;
}

/* A short text that is the same for equal bytes. */
static inline const char *psk_identity_of(psk_arena *arena, const psk_content *content)
{
    return psk_sprintf(arena, "%zu:%" PRIx64, content->size, psk_digest(content));
}
