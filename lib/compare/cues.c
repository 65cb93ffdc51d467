/* What changed in when and where one referring file plays one effect. */
#include "base/number.h"
#include "compare/diff.h"

typedef struct {
    psk_cue *items;
    size_t next, count, capacity;
} queue;

/* What two cues must have in common to be paired. */
typedef const char *key_maker(psk_arena *arena, const psk_cue *cue);

typedef struct {
    psk_arena *arena;
    psk_cues old, new;              /* those that have no partner yet */
    psk_map old_counts, new_counts; /* by label */
    psk_map told;
    psk_diff_changes changes;
} matching;

const char *psk_key_of_cue(psk_arena *arena, const psk_cue *cue)
{
    psk_facts facts = psk_facts_of_cue(arena, cue);
    psk_text text = { .arena = arena };

    PSK_EACH (fact, facts)
        psk_putf(&text, "%s=%s\n", fact->name,
                 psk_show_value(arena, &fact->value, PSK_DIGITS_WRITTEN));
    return psk_string(&text);
}

const char *psk_place_of_cue(psk_arena *arena, const psk_cue *cue)
{
    return psk_sprintf(arena, "%zu %d %s", cue->offset, (int)cue->event, cue->referrer);
}

static const psk_value *value_named(psk_facts facts, const char *name)
{
    PSK_EACH (fact, facts)
        if (psk_equal(fact->name, name))
            return &fact->value;
    return NULL;
}

static void add_change(matching *m, const char *label, const psk_fact *fact, const psk_value *old,
                       const psk_value *new)
{
    const char *name = psk_sprintf(m->arena, "%s (%s)", fact->name, label);

    PSK_PUSH(
        m->arena, m->changes,
        (psk_diff_change){ .child = "", .name = name, .unit = fact->unit, .old = old, .new = new });
}

/* The label already says which cue it is. */
static void compare_facts(matching *m, const char *label, psk_facts before, psk_facts after)
{
    PSK_EACH (fact, before) {
        const psk_value *value = value_named(after, fact->name);

        if (!fact->is_label && (!value || !psk_same_value(&fact->value, value)))
            add_change(m, label, fact, &fact->value, value);
    }
    PSK_EACH (fact, after)
        if (!fact->is_label && !value_named(before, fact->name))
            add_change(m, label, fact, NULL, &fact->value);
}

/* One of them may be NULL. The same change to several equal cues is told once. */
static void compare_cues(matching *m, const psk_cue *old, const psk_cue *new)
{
    const char *change = psk_concat(m->arena, old ? psk_key_of_cue(m->arena, old) : "", "to\n",
                                    new ? psk_key_of_cue(m->arena, new) : "");
    psk_facts before = old ? psk_facts_of_cue(m->arena, old) : (psk_facts){ 0 };
    psk_facts after = new ? psk_facts_of_cue(m->arena, new) : (psk_facts){ 0 };

    if (psk_map_add(m->arena, &m->told, change))
        compare_facts(m, psk_cue_label(m->arena, old ? old : new), before, after);
}

static queue *queue_for(psk_arena *arena, psk_map *queues, const char *key)
{
    queue *found = psk_map_get(queues, key);

    if (!found) {
        found = PSK_NEW(arena, queue);
        psk_map_set(arena, queues, key, found);
    }
    return found;
}

/* Compares the cues that have one key, in their order, and leaves the rest. */
static void pair_by(matching *m, key_maker *key_of)
{
    psk_arena *arena = m->arena;
    psk_cues old = m->old;
    psk_cues new = m->new;
    psk_map queues = { 0 };

    m->old = m->new = (psk_cues){ 0 };
    PSK_EACH (cue, old) {
        queue *waiting = queue_for(arena, &queues, key_of(arena, cue));

        PSK_PUSH(arena, *waiting, *cue);
    }
    PSK_EACH (cue, new) {
        queue *waiting = queue_for(arena, &queues, key_of(arena, cue));

        if (waiting->next < waiting->count)
            compare_cues(m, &waiting->items[waiting->next++], cue);
        else
            PSK_PUSH(arena, m->new, *cue);
    }
    PSK_EACH (cue, old) {
        queue *waiting = queue_for(arena, &queues, key_of(arena, cue));

        if (waiting->next < waiting->count)
            PSK_PUSH(arena, m->old, waiting->items[waiting->next++]);
    }
}

/* By label. */
static psk_map count_cues(psk_arena *arena, psk_cues cues)
{
    psk_map counts = { 0 };

    PSK_EACH (cue, cues) {
        const char *label = psk_cue_label(arena, cue);
        psk_value *count = psk_map_get(&counts, label);

        if (!count) {
            count = PSK_NEW(arena, psk_value);
            count->type = PSK_TYPE_NUMBER;
            psk_map_set(arena, &counts, label, count);
        }
        count->n[0]++;
    }
    return counts;
}

static void compare_counts(matching *m)
{
    static const psk_value none = { .type = PSK_TYPE_NUMBER };
    const psk_cues sides[] = { m->old, m->new };
    psk_map seen = { 0 };

    for (size_t i = 0; i < PSK_COUNT(sides); i++) {
        PSK_EACH (cue, sides[i]) {
            const char *label = psk_cue_label(m->arena, cue);
            const psk_value *old = psk_map_get(&m->old_counts, label);
            const psk_value *new = psk_map_get(&m->new_counts, label);

            if (psk_map_add(m->arena, &seen, label) && !(old && new && old->n[0] == new->n[0]))
                add_change(m, label, &(psk_fact){ .name = "count" }, old ? old : &none,
                           new ? new : &none);
        }
    }
}

static psk_map keys_of(psk_arena *arena, psk_cues cues)
{
    psk_map keys = { 0 };

    PSK_EACH (cue, cues)
        psk_map_add(arena, &keys, psk_key_of_cue(arena, cue));
    return keys;
}

/* The count says enough of a repeat, and of an event that only one side has. */
static bool is_news(psk_arena *arena, const psk_cue *cue, const psk_map *other_counts,
                    const psk_map *other_keys)
{
    return psk_map_get(other_counts, psk_cue_label(arena, cue)) &&
           !psk_map_get(other_keys, psk_key_of_cue(arena, cue));
}

psk_diff_changes psk_changes_of_cues(psk_arena *arena, psk_cues old, psk_cues new)
{
    matching m = { .arena = arena,
                   .old = old,
                   .new = new,
                   .old_counts = count_cues(arena, old),
                   .new_counts = count_cues(arena, new) };
    psk_map old_keys = keys_of(arena, old);
    psk_map new_keys = keys_of(arena, new);

    compare_counts(&m);
    /* Equal cues pair off first, so that adding one does not seem to change the rest. */
    pair_by(&m, psk_key_of_cue);
    pair_by(&m, psk_cue_label);
    PSK_EACH (cue, m.old)
        if (is_news(arena, cue, &m.new_counts, &new_keys))
            compare_cues(&m, cue, NULL);
    PSK_EACH (cue, m.new)
        if (is_news(arena, cue, &m.old_counts, &old_keys))
            compare_cues(&m, NULL, cue);
    return m.changes;
}

static psk_facts heights_of(psk_arena *arena, const psk_owner *owner)
{
    psk_facts all = psk_facts_of_owner(arena, owner);
    psk_facts heights = { 0 };

    PSK_EACH (fact, all)
        if (fact->is_length)
            PSK_PUSH(arena, heights, *fact);
    return heights;
}

psk_diff_changes psk_changes_of_heights(psk_arena *arena, const psk_owner *old,
                                        const psk_owner *new)
{
    matching m = { .arena = arena };

    compare_facts(&m, psk_concat(arena, new->type, " ", new->name), heights_of(arena, old),
                  heights_of(arena, new));
    return m.changes;
}
