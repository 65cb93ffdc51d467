#include "common/patch.h"

#include "base/map.h"

enum { CONTEXT = 3 };

typedef struct {
    const char *bytes;
    size_t size; /* with its line feed */
} line;

typedef PSK_LIST(line) lines;

/* Lines from `start` up to `end`. */
typedef struct {
    size_t start, end;
} range;

/* Lines that are taken out, and those that come in their place. */
typedef struct {
    range old, new;
} change;

typedef PSK_LIST(change) change_list;

typedef struct {
    lines all;
    psk_map seen; /* a line's text to its first place in the present search */
} side;

typedef struct {
    psk_text *out;
    side before, after;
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

static bool is_same(line a, line b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* Notes the line that follows `searched`, and returns where the other side has had it since
 * `other_start`, or SIZE_MAX. */
static size_t meet(psk_arena *arena, side *own, range searched, const side *other,
                   size_t other_start)
{
    if (searched.end >= own->all.count)
        return SIZE_MAX;

    line *next = &own->all.items[searched.end];
    const char *text = psk_strndup(arena, next->bytes, next->size);
    const line *earlier = psk_map_get(&own->seen, text);
    const line *match = psk_map_get(&other->seen, text);

    if (!earlier || earlier < own->all.items + searched.start)
        psk_map_set(arena, &own->seen, text, next);
    if (!match || match < other->all.items + other_start || !is_same(*match, *next))
        return SIZE_MAX;
    return (size_t)(match - other->all.items);
}

/* Reads on in both texts until they have a line in common. Each step of that is a line that the
 * change covers, which keeps the whole linear. */
static change find_change(differ *d, size_t old, size_t new)
{
    psk_arena *arena = d->out->arena;
    size_t old_count = d->before.all.count;
    size_t new_count = d->after.all.count;

    for (size_t i = old, j = new; i < old_count || j < new_count; i++, j++) {
        if (i < old_count && j < new_count &&
            is_same(d->before.all.items[i], d->after.all.items[j]))
            return (change){ { old, i }, { new, j } };

        size_t in_new = meet(arena, &d->before, (range){ old, i }, &d->after, new);

        if (in_new != SIZE_MAX)
            return (change){ { old, i }, { new, in_new } };

        size_t in_old = meet(arena, &d->after, (range){ new, j }, &d->before, old);

        if (in_old != SIZE_MAX)
            return (change){ { old, in_old }, { new, j } };
    }
    return (change){ { old, old_count }, { new, new_count } };
}

static change_list find_changes(differ *d)
{
    lines before = d->before.all;
    lines after = d->after.all;
    change_list changes = { 0 };

    for (size_t i = 0, j = 0; i < before.count || j < after.count;) {
        if (i < before.count && j < after.count && is_same(before.items[i], after.items[j])) {
            i++;
            j++;
            continue;
        }

        change next = find_change(d, i, j);

        PSK_PUSH(d->out->arena, changes, next);
        i = next.old.end;
        j = next.new.end;
    }
    return changes;
}

/* Keeps tabs, and drops line ends. */
static void put_for_terminal(psk_text *out, const char *bytes, size_t size)
{
    size_t start = 0;

    for (size_t at = 0; at < size; at++) {
        if (bytes[at] != '\t' && bytes[at] != '\r')
            continue;
        psk_put_printable(out, bytes + start, at - start);
        if (bytes[at] == '\t')
            psk_put_char(out, '\t');
        start = at + 1;
    }
    psk_put_printable(out, bytes + start, size - start);
}

static void put_line(const differ *d, char mark, line l)
{
    bool ends = l.bytes[l.size - 1] == '\n';

    psk_put_char(d->out, mark);
    if (d->for_terminal)
        put_for_terminal(d->out, l.bytes, l.size - ends);
    else
        psk_put_bytes(d->out, l.bytes, l.size - ends);
    psk_put(d->out, ends ? "\n" : "\n\\ No newline at end of file\n");
}

static void put_lines(const differ *d, char mark, const side *from, range part)
{
    for (size_t at = part.start; at < part.end; at++)
        put_line(d, mark, from->all.items[at]);
}

/* An empty range is named by the line before it. */
static void put_range(psk_text *out, char mark, size_t start, size_t end)
{
    psk_putf(out, " %c%zu,%zu", mark, start + (end > start), end - start);
}

static void put_hunk(const differ *d, const change *first, const change *last)
{
    size_t left = d->before.all.count - last->old.end;
    size_t lead = first->old.start < CONTEXT ? first->old.start : CONTEXT;
    size_t tail = left < CONTEXT ? left : CONTEXT;
    size_t at = first->old.start - lead;

    psk_put(d->out, "@@");
    put_range(d->out, '-', at, last->old.end + tail);
    put_range(d->out, '+', first->new.start - lead, last->new.end + tail);
    psk_put(d->out, " @@\n");
    for (const change *c = first; c <= last; at = c++->old.end) {
        put_lines(d, ' ', &d->before, (range){ at, c->old.start });
        put_lines(d, '-', &d->before, c->old);
        put_lines(d, '+', &d->after, c->new);
    }
    put_lines(d, ' ', &d->before, (range){ at, at + tail });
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

void cli_put_patch_path(psk_text *out, const char *path)
{
    bool is_plain = psk_equal(path, psk_printable(out->arena, path)) &&
                    !strpbrk(path, "\"\\\t\r\n") && path[strlen(path) - 1] != ' ';

    if (is_plain)
        psk_put(out, path);
    else
        put_quoted(out, path);
}

static void put_header(psk_text *out, const char *mark, const char *path)
{
    psk_put(out, mark);
    cli_put_patch_path(out, path ? path : "/dev/null");
    /* A tab shows where a name with spaces ends. */
    psk_put(out, path && strchr(path, ' ') ? "\t\n" : "\n");
}

void cli_put_patch(psk_text *out, cli_version before, cli_version after, bool for_terminal)
{
    differ d = { out,
                 { split(out->arena, before.bytes, before.size) },
                 { split(out->arena, after.bytes, after.size) },
                 for_terminal };
    change_list changes = find_changes(&d);

    put_header(out, "--- ", before.path);
    put_header(out, "+++ ", after.path);
    for (size_t first = 0, next; first < changes.count; first = next) {
        next = first + 1;
        while (next < changes.count &&
               changes.items[next].old.start - changes.items[next - 1].old.end <=
                   2 * (size_t)CONTEXT)
            next++;
        put_hunk(&d, &changes.items[first], &changes.items[next - 1]);
    }
}
