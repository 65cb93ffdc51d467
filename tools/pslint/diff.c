/* A fix never adds or removes a line, so a diff needs only to pair the lines off. */
#include "pslint/pslint.h"

enum { CONTEXT = 3 };

typedef struct {
    const char *bytes;
    size_t size; /* with its line feed */
} line;

typedef PSK_LIST(line) lines;

typedef struct {
    psk_text *out;
    lines before, after;
    bool for_terminal;
} differ;

static lines split(psk_arena *arena, const char *text, size_t text_size)
{
    lines all = { 0 };

    for (size_t at = 0; at < text_size;) {
        const char *end = memchr(text + at, '\n', text_size - at);
        size_t size = end ? (size_t)(end - text) + 1 - at : text_size - at;

        PSK_PUSH(arena, all, (line){ text + at, size });
        at += size;
    }
    return all;
}

static bool differs(const differ *d, size_t index)
{
    line a = d->before.items[index];
    line b = d->after.items[index];

    return a.size != b.size || memcmp(a.bytes, b.bytes, a.size) != 0;
}

static void put_line(const differ *d, char mark, line l)
{
    bool ends = l.bytes[l.size - 1] == '\n';

    psk_put_char(d->out, mark);
    for (size_t at = 0, size; at < l.size - ends; at += size) {
        size = d->for_terminal ? strcspn(l.bytes + at, "\t\r\n") : l.size - ends;
        if (!d->for_terminal)
            psk_put_bytes(d->out, l.bytes, size);
        else if (size > 0)
            psk_put_printable(d->out, l.bytes + at, size);
        else if (l.bytes[at + size++] == '\t')
            psk_put_char(d->out, '\t');
    }
    psk_put(d->out, ends ? "\n" : "\n\\ No newline at end of file\n");
}

static void put_hunk(const differ *d, size_t first, size_t end)
{
    psk_putf(d->out, "@@ -%zu,%zu +%zu,%zu @@\n", first + 1, end - first, first + 1, end - first);
    for (size_t at = first, stop; at < end; at = stop) {
        for (stop = at; stop < end && differs(d, stop);)
            put_line(d, '-', d->before.items[stop++]);
        for (size_t i = at; i < stop; i++)
            put_line(d, '+', d->after.items[i]);
        if (stop == at)
            put_line(d, ' ', d->before.items[stop++]);
    }
}

/* patch and git both read a name in quotes, with the escapes of C. */
static void put_quoted(psk_text *out, const char *name)
{
    psk_put_char(out, '"');
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (*c < ' ' || *c > '~')
            psk_putf(out, "\\%03o", *c);
        else
            psk_putf(out, "%s%c", strchr("\"\\", *c) ? "\\" : "", *c);
    }
    psk_put_char(out, '"');
}

static void put_header(psk_text *out, const char *mark, const char *side,
                       const psk_fixed_text *file)
{
    const char *path = psk_concat(out->arena, file->is_absolute ? "" : side, file->path, "");
    bool is_plain = psk_equal(path, psk_printable(out->arena, path)) &&
                    !strpbrk(path, "\"\\\t\r\n") && path[strlen(path) - 1] != ' ';

    psk_putf(out, "%s ", mark);
    if (is_plain)
        psk_put(out, path);
    else
        put_quoted(out, path);
    /* A tab shows where a name with spaces ends. */
    psk_put(out, strchr(path, ' ') ? "\t\n" : "\n");
}

void pslint_put_diff(psk_text *out, const psk_fixed_text *file, bool for_terminal)
{
    differ d = { out, split(out->arena, file->before, file->before_size),
                 split(out->arena, file->after, file->after_size), for_terminal };
    size_t count = d.before.count < d.after.count ? d.before.count : d.after.count;

    put_header(out, "---", "a/", file);
    put_header(out, "+++", "b/", file);
    for (size_t at = 0; at < count; at++) {
        if (!differs(&d, at))
            continue;

        size_t first = at > CONTEXT ? at - CONTEXT : 0;

        for (size_t next = at + 1; next < count && next <= at + 2 * (size_t)CONTEXT; next++)
            at = differs(&d, next) ? next : at;
        put_hunk(&d, first, at + CONTEXT < count ? at + CONTEXT + 1 : count);
    }
}
