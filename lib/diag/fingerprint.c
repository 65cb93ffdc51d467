#include "diag/fingerprint.h"

enum {
    LONGEST_PART = 120, /* bytes of code before a place, in it, and after it */
    FIRST_RING = 12,    /* bytes; each further ring reaches twice as far */
    MOST_STEPS = 8192,
};

static size_t start_of_code(const psk_content *content, size_t at)
{
    const char *bytes = content->bytes;
    size_t first = psk_bom_size(bytes, content->size);
    size_t from = at;

    while (from > first && at - from < LONGEST_PART && bytes[from] != '<' &&
           !psk_is_among(bytes[from - 1], "\r\n>{,;"))
        from--;
    return from < first ? first : from;
}

static size_t end_of_code(const psk_content *content, psk_span span)
{
    const char *bytes = content->bytes;
    size_t to = span.start;

    while (to < span.end && to - span.start < LONGEST_PART && !psk_is_among(bytes[to], "\r\n")) {
        if (psk_is_among(bytes[to++], ">{"))
            return to;
    }
    for (size_t left = LONGEST_PART; left > 0 && to < content->size; left--) {
        if (psk_is_among(bytes[to], "\r\n<{},;#") || psk_starts_with(bytes + to, "//"))
            break;
        if (bytes[to++] == '>')
            break;
    }
    return to;
}

/* With one space for each run of them. */
static const char *code_between(const psk_document *document, size_t from, size_t to)
{
    const char *bytes = document->content.bytes;
    psk_text code = { .arena = document->arena };

    while (from < to) {
        size_t end = from;

        while (end < to && !psk_is_space(bytes[end]))
            end++;
        if (end > from && code.size > 0)
            psk_put_char(&code, ' ');
        psk_put_printable(&code, bytes + from, end - from);
        from = end + 1;
    }
    return psk_string(&code);
}

static const psk_span *comment_at(const psk_document *document, size_t at)
{
    size_t low = 0;
    size_t high = document->comments.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const psk_span *comment = &document->comments.items[middle];

        if (at < comment->start)
            high = middle;
        else if (at >= comment->end)
            low = middle + 1;
        else
            return comment;
    }
    return NULL;
}

/* Reads from `at` in the direction of `step`, which is 1 or -1. */
static void hash_rings(const psk_document *document, ptrdiff_t at, int step, uint8_t *rings)
{
    const psk_content *content = &document->content;
    ptrdiff_t first = (ptrdiff_t)psk_bom_size(content->bytes, content->size);
    uint32_t hash = 0x811c9dc5U;
    size_t taken = 0;
    size_t steps = 0;

    for (size_t ring = 0; ring < PSK_RINGS; ring++) {
        for (; taken < (size_t)FIRST_RING << ring && at >= first && at < (ptrdiff_t)content->size &&
               steps < MOST_STEPS;
             at += step, steps++) {
            const psk_span *comment = comment_at(document, (size_t)at);

            if (comment) {
                at = (ptrdiff_t)(step > 0 ? comment->end - 1 : comment->start);
            } else if (!psk_is_space(content->bytes[at])) {
                hash = (hash ^ (unsigned char)content->bytes[at]) * 0x01000193U;
                taken++;
            }
        }
        rings[ring] = (uint8_t)((hash >> 24) ^ (hash >> 8));
    }
}

psk_fingerprint psk_fingerprint_at(psk_place place)
{
    size_t from = start_of_code(&place.document->content, place.span.start);
    size_t to = end_of_code(&place.document->content, place.span);
    psk_fingerprint fingerprint = { .code = code_between(place.document, from, to) };

    hash_rings(place.document, (ptrdiff_t)from - 1, -1, fingerprint.near.before);
    hash_rings(place.document, (ptrdiff_t)to, 1, fingerprint.near.after);
    return fingerprint;
}

static int rings_in_common(const uint8_t *a, const uint8_t *b)
{
    int count = 0;

    while (count < PSK_RINGS && a[count] == b[count])
        count++;
    return count;
}

int psk_likeness(const psk_surroundings *a, const psk_surroundings *b)
{
    return rings_in_common(a->before, b->before) + rings_in_common(a->after, b->after);
}
