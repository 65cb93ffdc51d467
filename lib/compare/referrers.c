/* Whether each unit plays what it played, though its files may have been moved or merged. */
#include "compare/diff.h"

#include "base/number.h"
#include "compare/likeness.h"

enum { OLD, NEW };

/* One reference. */
typedef struct {
    const psk_cue *cue;
    psk_diff_effect *effect;
} play;

typedef struct {
    const char *path;
    PSK_LIST(play) plays[2];
    bool has_unread_assets;
} referrer;

typedef struct {
    const psk_diff_sides *sides;
    psk_arena *arena;
    psk_map by_path;
    PSK_LIST(referrer *) referrers;
    psk_map touched;    /* the users of the entries that are changes */
    psk_map new_assets; /* and of those that may have changed in an asset alone */
} plays;

static const char *number_of(const psk_diff_sides *sides, const psk_fs *fs,
                             const psk_diff_effect *effect)
{
    psk_map *numbers = &sides->notes->numbers;
    const char *likeness = psk_likeness_of(sides->arena, fs, effect->played);

    if (!psk_map_get(numbers, likeness))
        psk_map_set(sides->arena, numbers, likeness,
                    (void *)psk_sprintf(sides->arena, "%zu", numbers->count));
    return psk_map_get(numbers, likeness);
}

const char *psk_likeness_number(const psk_diff_sides *sides, const psk_diff_side *side,
                                psk_diff_effect *effect)
{
    if (!effect->likeness)
        effect->likeness = number_of(sides, side->fs, effect);
    return effect->likeness;
}

static bool has_other_asset(psk_diff_changes changes)
{
    PSK_EACH (change, changes)
        if (change->is_of_asset)
            return true;
    return false;
}

bool psk_plays_the_same(const psk_diff_sides *sides, psk_diff_effect *old, psk_diff_effect *new)
{
    if (!old->has_unread_assets && !new->has_unread_assets)
        return psk_equal(psk_likeness_number(sides, &sides->old, old),
                         psk_likeness_number(sides, &sides->new, new)) ||
               psk_is_same_effect(sides, old, new);

    psk_diff_changes changes = psk_changes_of(sides, old, new);

    return changes.count == 0 ||
           (!has_other_asset(changes) &&
            psk_equal(number_of(sides, NULL, old), number_of(sides, NULL, new)));
}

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
        PSK_EACH (cue, effect->cues) {
            referrer *r = referrer_at(p, cue->referrer);

            PSK_PUSH(p->arena, r->plays[side], (play){ cue, effect });
            r->has_unread_assets = r->has_unread_assets || effect->has_unread_assets;
        }
    }
}

/* When each effect is played, and what it is. Sorted. */
static psk_strings keys_of(const plays *p, const referrer *r, int side)
{
    const psk_diff_side *from = side == OLD ? &p->sides->old : &p->sides->new;
    psk_strings keys = { 0 };

    PSK_EACH (one, r->plays[side]) {
        const char *number = r->has_unread_assets
                                 ? number_of(p->sides, NULL, one->effect)
                                 : psk_likeness_number(p->sides, from, one->effect);

        PSK_PUSH(p->arena, keys, key_of(p->arena, one->cue, number));
    }
    PSK_SORT(keys, psk_compare_strings);
    return keys;
}

/* Where some assets could not be read, only the entries know which of the others differ. */
static bool plays_differently(const plays *p, const referrer *r)
{
    if (r->plays[OLD].count != r->plays[NEW].count ||
        (r->has_unread_assets && psk_map_get(&p->new_assets, r->path)))
        return true;

    psk_strings old = keys_of(p, r, OLD);
    psk_strings new = keys_of(p, r, NEW);

    for (size_t i = 0; i < old.count && i < new.count; i++)
        if (!psk_equal(old.items[i], new.items[i]))
            return true;
    return false;
}

static void touch_users(plays *p, const psk_diff_entry *entry)
{
    bool has_both = entry->old && entry->new;
    /* A file's entry names only the new side's, and a converted mod has none. */
    psk_strings users =
        has_both && entry->used_by.count == 0 ? entry->old->used_by : entry->used_by;

    if (entry->same_as || (entry->status == PSK_DIFF_UNREADABLE && entry->changes.count == 0))
        return;
    PSK_EACH (user, users) {
        psk_map_add(p->arena, &p->touched, *user);
        if (!has_both || has_other_asset(entry->changes))
            psk_map_add(p->arena, &p->new_assets, *user);
    }
}

psk_diff_referrers psk_compare_referrers(const psk_diff_sides *sides, psk_diff_entries entries)
{
    plays p = { .sides = sides, .arena = sides->arena };
    psk_strings changed = { 0 };

    PSK_EACH (entry, entries)
        touch_users(&p, entry);
    add_plays(&p, OLD, &sides->old);
    add_plays(&p, NEW, &sides->new);
    /* A likeness also has what is no change to a diff, such as the order of children. */
    PSK_EACH (r, p.referrers)
        if (psk_map_get(&p.touched, (*r)->path) && plays_differently(&p, *r))
            PSK_PUSH(p.arena, changed, (*r)->path);
    PSK_SORT(changed, psk_compare_strings);
    return (psk_diff_referrers){ .count = p.referrers.count, .changed = changed };
}
