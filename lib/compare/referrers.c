/* Whether each unit plays what it played, though its files may have been moved or merged. */
#include "compare/diff.h"

#include "base/number.h"
#include "compare/likeness.h"

enum { OLD, NEW };

/* One reference. */
typedef struct {
    const char *key; /* when it is played, and what */
    const char *file;
} play;

typedef struct {
    const char *path;
    PSK_LIST(play) plays[2];
} referrer;

typedef struct {
    psk_arena *arena;
    psk_map by_path;
    PSK_LIST(referrer *) referrers;
    psk_map numbers;         /* by likeness, which is long: a short name for it */
    psk_map counterparts[2]; /* by a file of that side: the other side's that took its place */
} plays;

static referrer *referrer_at(plays *p, const char *path)
{
    referrer *found = psk_map_get(&p->by_path, path);

    if (!found) {
        found = PSK_NEW(p->arena, referrer);
        found->path = path;
        psk_map_set(p->arena, &p->by_path, path, found);
        PSK_PUSH(p->arena, p->referrers, found);
    }
    return found;
}

static const char *number_of(plays *p, const psk_fs *fs, const psk_diff_effect *effect)
{
    const char *likeness = psk_likeness_of(p->arena, fs, effect->played);

    if (!psk_map_get(&p->numbers, likeness))
        psk_map_set(p->arena, &p->numbers, likeness,
                    (void *)psk_sprintf(p->arena, "%zu", p->numbers.count));
    return psk_map_get(&p->numbers, likeness);
}

static const char *key_of(psk_arena *arena, const psk_cue *cue, const char *number)
{
    psk_facts facts = psk_facts_of_owner(arena, &cue->owner);
    psk_text key = { .arena = arena };

    psk_put(&key, psk_key_of_cue(arena, cue));
    PSK_EACH (fact, facts)
        if (fact->is_length)
            psk_putf(&key, "%s=%s\n", fact->name,
                     psk_digits(fact->value.n[0], PSK_DIGITS_WRITTEN).text);
    psk_put(&key, number);
    return psk_string(&key);
}

static void add_plays(plays *p, int side, const psk_diff_side *from)
{
    PSK_EACH (effect, from->effects) {
        const char *number = effect->cues.count > 0 ? number_of(p, from->fs, effect) : NULL;

        PSK_EACH (cue, effect->cues) {
            referrer *r = referrer_at(p, cue->referrer);

            PSK_PUSH(p->arena, r->plays[side],
                     (play){ key_of(p->arena, cue, number), effect->file });
        }
    }
}

static int compare_plays(const void *a, const void *b)
{
    return strcmp(((const play *)a)->key, ((const play *)b)->key);
}

static void note_counterparts(plays *p, const play *old, const play *new)
{
    if (psk_equal(old->file, new->file))
        return;
    psk_map_set(p->arena, &p->counterparts[OLD], old->file, (void *)new->file);
    psk_map_set(p->arena, &p->counterparts[NEW], new->file, (void *)old->file);
}

static bool plays_the_same(plays *p, referrer *r)
{
    size_t count = r->plays[OLD].count;

    if (count != r->plays[NEW].count)
        return false;
    PSK_SORT(r->plays[OLD], compare_plays);
    PSK_SORT(r->plays[NEW], compare_plays);
    for (size_t i = 0; i < count; i++)
        if (compare_plays(&r->plays[OLD].items[i], &r->plays[NEW].items[i]) != 0)
            return false;
    for (size_t i = 0; i < count; i++)
        note_counterparts(p, &r->plays[OLD].items[i], &r->plays[NEW].items[i]);
    return true;
}

static psk_map users_of(psk_arena *arena, psk_diff_entries entries)
{
    psk_map users = { 0 };

    PSK_EACH (entry, entries) {
        PSK_EACH (user, entry->used_by)
            psk_map_add(arena, &users, *user);
        /* A file's entry names only the new side's, and a converted mod has none. */
        if (entry->old && entry->new && entry->used_by.count == 0)
            PSK_EACH (user, entry->old->used_by)
                psk_map_add(arena, &users, *user);
    }
    return users;
}

psk_diff_referrers psk_compare_referrers(const psk_diff_sides *sides, psk_diff_entries entries)
{
    plays p = { .arena = sides->arena };
    psk_map touched = users_of(p.arena, entries);
    psk_strings changed = { 0 };

    add_plays(&p, OLD, &sides->old);
    add_plays(&p, NEW, &sides->new);
    /* A likeness also has what is no change to a diff, such as the order of children. */
    PSK_EACH (r, p.referrers)
        if (psk_map_get(&touched, (*r)->path) && !plays_the_same(&p, *r))
            PSK_PUSH(p.arena, changed, (*r)->path);
    PSK_SORT(changed, psk_compare_strings);
    PSK_EACH (entry, entries) {
        if (entry->status == PSK_DIFF_REMOVED)
            entry->same_as = psk_map_get(&p.counterparts[OLD], entry->old->file);
        else if (entry->status == PSK_DIFF_ADDED)
            entry->same_as = psk_map_get(&p.counterparts[NEW], entry->new->file);
    }
    return (psk_diff_referrers){ .count = p.referrers.count, .changed = changed };
}
