#include "project/added_findings.h"

/* What two findings of one rule must share to count as the same. An edit may change the line and
 * the value that the message quotes, and may move the file. */
typedef struct {
    bool file, message, field;
} likeness;

/* Both go from the surest to the loosest. */
static const likeness in_same_file[] = {
    { .file = true, .message = true, .field = true },
    { .file = true, .message = true },
    { .file = true, .field = true },
};
static const likeness in_any_file[] = {
    { .message = true, .field = true },
    { .field = true },
};

/* The first name in the tag, member or statement that the finding is about. */
static const char *field_of(psk_arena *arena, const psk_diagnostic *finding)
{
    const char *code = finding->fingerprint.code ? finding->fingerprint.code : "";
    const char *name = code + strspn(code, "<\"' ");

    return psk_is_letter(*name) ? psk_strndup(arena, name, strcspn(name, " \"'=:/>")) : "";
}

static const char *key_of(psk_arena *arena, const psk_diagnostic *finding, likeness by)
{
    return psk_sprintf(arena, "%d\n%s\n%s\n%s", (int)finding->rule, by.file ? finding->file : "",
                       by.message ? finding->gist : "", by.field ? field_of(arena, finding) : "");
}

/* Keeps those of `findings` for which `counts` has nothing left under their key. */
static void cancel(psk_arena *arena, psk_diagnostics *findings, const psk_map *counts, likeness by)
{
    size_t kept = 0;

    PSK_EACH (finding, *findings) {
        size_t *count = psk_map_get(counts, key_of(arena, *finding, by));

        if (count && *count > 0)
            --*count;
        else
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
}

static psk_map count_keys(psk_arena *arena, psk_diagnostics findings, likeness by)
{
    psk_map counts = { 0 };

    PSK_EACH (finding, findings) {
        const char *key = key_of(arena, *finding, by);
        size_t *count = psk_map_get(&counts, key);

        if (!count) {
            count = PSK_NEW(arena, size_t);
            psk_map_set(arena, &counts, key, count);
        }
        ++*count;
    }
    return counts;
}

/* Takes each pair of like findings out of the two lists. */
static void pair_off(psk_arena *arena, psk_diagnostics *before, psk_diagnostics *after, likeness by)
{
    psk_map earlier = count_keys(arena, *before, by);
    psk_map later = count_keys(arena, *after, by);

    cancel(arena, after, &earlier, by);
    cancel(arena, before, &later, by);
}

static psk_diagnostics copy_of(psk_arena *arena, psk_diagnostics findings)
{
    psk_diagnostics copy = { 0 };

    PSK_EACH (finding, findings)
        PSK_PUSH(arena, copy, *finding);
    return copy;
}

psk_diagnostics psk_added_findings(const psk_changes *changes, psk_diagnostics before,
                                   psk_diagnostics after)
{
    psk_arena *arena = changes->arena;
    psk_diagnostics moved = { 0 };

    before = copy_of(arena, before);
    after = copy_of(arena, after);
    for (size_t i = 0; i < PSK_COUNT(in_same_file); i++)
        pair_off(arena, &before, &after, in_same_file[i]);

    /* Fixing one file does not excuse breaking another. */
    PSK_EACH (finding, before)
        if (psk_is_taken_away(changes, (*finding)->file))
            PSK_PUSH(arena, moved, *finding);
    for (size_t i = 0; i < PSK_COUNT(in_any_file); i++)
        pair_off(arena, &moved, &after, in_any_file[i]);
    return after;
}
