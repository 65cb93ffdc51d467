/* Names the entries of a diff, and puts them in order. */
#include "compare/diff.h"

#include "fs/path.h"

const char *psk_name_of_use(psk_arena *arena, const psk_diff_effect *effect, const char *referrer)
{
    if (*effect->use || !referrer)
        return effect->use;
    return psk_concat(arena, "#", psk_stem_of(arena, referrer), "");
}

psk_strings psk_events_of(psk_arena *arena, psk_cues cues, const char *referrer)
{
    psk_strings labels = { 0 };
    psk_map seen = { 0 };

    PSK_EACH (cue, cues) {
        if (referrer && !psk_equal(cue->referrer, referrer))
            continue;

        const char *label = psk_cue_label(arena, cue);

        if (psk_map_add(arena, &seen, label))
            PSK_PUSH(arena, labels, label);
    }
    return labels;
}

static int compare_entries(const void *a, const void *b)
{
    const psk_diff_entry *first = a;
    const psk_diff_entry *second = b;
    int order = strcmp(first->path, second->path);

    if (order == 0 && first->used_by.count > 0 && second->used_by.count > 0)
        order = strcmp(first->used_by.items[0], second->used_by.items[0]);
    return order != 0 ? order : (int)first->status - (int)second->status;
}

/* Whether the name is the one that psdump gives it outside a diff too. */
static bool has_own_name(const psk_diff_entry *entry)
{
    return *(entry->new ? entry->new : entry->old)->use != '\0';
}

typedef struct {
    psk_arena *arena;
    psk_map taken;
    psk_map numbers; /* by path: the last number that was tried */
} naming;

static const char *free_name(naming *n, const char *wish)
{
    const char *name = wish;

    if (!psk_map_get(&n->numbers, wish))
        psk_map_set(n->arena, &n->numbers, wish, PSK_NEW(n->arena, size_t));
    for (size_t *tried = psk_map_get(&n->numbers, wish); psk_map_get(&n->taken, name);)
        name = psk_sprintf(n->arena, "%s-%zu", wish, ++*tried + 1);
    return name;
}

static void name_entry(naming *n, psk_diff_entry *entry)
{
    const char *name = free_name(n, entry->path);

    psk_map_add(n->arena, &n->taken, name);
    if (psk_equal(entry->old_path, entry->path))
        entry->old_path = name;
    entry->path = name;
}

void psk_order_entries(psk_arena *arena, psk_diff_entries entries)
{
    naming n = { .arena = arena };

    PSK_SORT(entries, compare_entries);
    PSK_EACH (entry, entries)
        if (entry->referrer && has_own_name(entry))
            name_entry(&n, entry);
    PSK_EACH (entry, entries)
        if (entry->referrer && !has_own_name(entry))
            name_entry(&n, entry);
    PSK_SORT(entries, compare_entries);
}
