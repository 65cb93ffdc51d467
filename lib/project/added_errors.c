#include "project/added_errors.h"

/* What two errors of one rule must share to count as the same. An edit may change the line, the
 * value that the message quotes, and the file. */
typedef struct {
    bool file, message, field;
    bool only_if_moved; /* the earlier one must be in a file that is moved or merged away */
} likeness;

/* From the surest to the loosest. */
static const likeness likenesses[] = {
    { .file = true, .message = true, .field = true },
    { .file = true, .message = true },
    { .message = true, .field = true },
    { .file = true, .field = true },
    { .field = true, .only_if_moved = true },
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

/* Keeps those of `errors` for which `counts` has nothing left under their key. */
static void cancel(psk_arena *arena, psk_diagnostics *errors, const psk_map *counts, likeness by)
{
    size_t kept = 0;

    PSK_EACH (error, *errors) {
        size_t *count = psk_map_get(counts, key_of(arena, *error, by));

        if (count && *count > 0)
            --*count;
        else
            errors->items[kept++] = *error;
    }
    errors->count = kept;
}

static void count_key(psk_arena *arena, psk_map *counts, const char *key)
{
    size_t *count = psk_map_get(counts, key);

    if (!count) {
        count = PSK_NEW(arena, size_t);
        psk_map_set(arena, counts, key, count);
    }
    ++*count;
}

static void pair_off(const psk_changes *changes, psk_diagnostics *before, psk_diagnostics *after,
                     likeness by)
{
    psk_arena *arena = changes->arena;
    psk_map earlier = { 0 };
    psk_map later = { 0 };

    PSK_EACH (error, *before)
        if (!by.only_if_moved || psk_is_taken_away(changes, (*error)->file))
            count_key(arena, &earlier, key_of(arena, *error, by));
    PSK_EACH (error, *after)
        count_key(arena, &later, key_of(arena, *error, by));
    cancel(arena, after, &earlier, by);
    cancel(arena, before, &later, by);
}

static psk_diagnostics copy_of(psk_arena *arena, psk_diagnostics errors)
{
    psk_diagnostics copy = { 0 };

    PSK_EACH (error, errors)
        PSK_PUSH(arena, copy, *error);
    return copy;
}

psk_diagnostics psk_added_errors(const psk_changes *changes, psk_diagnostics before,
                                 psk_diagnostics after)
{
    before = copy_of(changes->arena, before);
    after = copy_of(changes->arena, after);
    for (size_t i = 0; i < PSK_COUNT(likenesses); i++)
        pair_off(changes, &before, &after, likenesses[i]);
    return after;
}
