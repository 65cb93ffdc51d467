/* Decides which effect of the old side is which of the new. */
#include "compare/diff.h"

#include "fs/exact.h"
#include "fs/path.h"

enum { OLD, NEW };

/* An effect, with the references to it that belong to one slot. */
typedef struct member {
    const psk_diff_effect *effect;
    psk_cues cues;
    struct member *equal; /* the member of the other side that it is paired with for being equal */
    bool is_paired;
} member;

/* A bare file, or all that one referrer makes of a file. */
typedef struct {
    const char *referrer; /* NULL for the bare file */
    PSK_LIST(member) members[2];
} slot;

typedef struct {
    const psk_diff_sides *sides;
    psk_arena *arena;
    psk_map files[2];  /* the first bare effect of each */
    psk_map converted; /* by the old file: the new one that is it in another format */
    psk_map own_files; /* by "file#use": the other side's file that psconv made of that use */
    psk_map by_key;
    psk_map measured; /* the referrers whose heights have been compared */
    PSK_LIST(slot *) slots;
    psk_diff_entries entries;
} pairing;

static const char *without_extension(psk_arena *arena, const char *file)
{
    static const char psjson[] = ".ps.json";
    size_t size =
        psk_ends_with_any_case(file, psjson) ? strlen(psjson) : strlen(psk_extension_of(file));

    return psk_strndup(arena, file, strlen(file) - size);
}

static void find_conversions(pairing *p)
{
    psk_map gone = { 0 };

    PSK_EACH (old, p->sides->old.effects)
        if (old->is_bare && !old->has_moved && !psk_map_get(&p->files[NEW], old->file))
            psk_map_set(p->arena, &gone, without_extension(p->arena, old->file), old);
    PSK_EACH (new, p->sides->new.effects) {
        const psk_diff_effect *old = psk_map_get(&gone, without_extension(p->arena, new->file));

        if (old && new->is_bare && !new->has_moved && !psk_map_get(&p->files[OLD], new->file) &&
            !psk_map_get(&p->converted, old->file))
            psk_map_set(p->arena, &p->converted, old->file, new);
    }
}

/* psconv writes the use fire.xml#mage as fire.mage, with the extension of its format. */
static void find_own_files(pairing *p, int side, const psk_diff_side *from,
                           const psk_diff_side *other)
{
    psk_map extra = { 0 };

    PSK_EACH (effect, other->effects)
        if (effect->is_bare && !psk_map_get(&p->files[side], effect->file))
            psk_map_set(p->arena, &extra, without_extension(p->arena, effect->file), effect);
    PSK_EACH (effect, from->effects) {
        if (!*effect->use || psk_map_get(&p->files[side == OLD ? NEW : OLD], effect->file))
            continue;

        const char *stem = without_extension(p->arena, effect->file);
        psk_diff_effect *file =
            psk_map_get(&extra, psk_concat(p->arena, stem, ".", effect->use + 1));

        if (file)
            psk_map_set(p->arena, &p->own_files,
                        psk_concat(p->arena, effect->file, effect->use, ""), file);
    }
}

static slot *slot_of(pairing *p, const psk_diff_effect *effect, const char *file,
                     const char *referrer)
{
    const char *key =
        psk_sprintf(p->arena, "%s\n%s\n%s", file, effect->system, referrer ? referrer : "");
    slot *s = psk_map_get(&p->by_key, key);

    if (!s) {
        s = PSK_NEW(p->arena, slot);
        s->referrer = referrer;
        psk_map_set(p->arena, &p->by_key, key, s);
        PSK_PUSH(p->arena, p->slots, s);
    }
    return s;
}

static void add_to_slot(pairing *p, int side, const psk_diff_effect *effect, const char *file,
                        const char *referrer)
{
    slot *s = slot_of(p, effect, file, referrer);

    PSK_PUSH(p->arena, s->members[side], (member){ .effect = effect });
}

/* Two named referrers are compared with each other, so their cues go to a slot with no referrer. */
static void add_cues(pairing *p, int side, const psk_diff_effect *effect, const char *file,
                     bool by_referrer)
{
    PSK_EACH (cue, effect->cues) {
        slot *s = slot_of(p, effect, file, by_referrer ? cue->referrer : NULL);

        size_t count = s->members[side].count;
        member *last = count > 0 ? &s->members[side].items[count - 1] : NULL;

        if (last && last->effect == effect)
            PSK_PUSH(p->arena, last->cues, *cue);
    }
}

bool psk_are_two_versions(const psk_diff_sides *sides)
{
    return sides->old.is_folder || (sides->old.mod_root && sides->new.mod_root &&
                                    !psk_equal(sides->old.mod_root, sides->new.mod_root));
}

/* The effect with only the references that have not been followed to another file. NULL if that
 * leaves nothing to tell. */
static const psk_diff_effect *what_stayed(const pairing *p, const psk_diff_side *from,
                                          const psk_diff_effect *effect)
{
    if (effect->has_moved)
        return NULL;
    if (from->followed.count == 0)
        return effect;

    psk_diff_effect rest = *effect;
    psk_map left = { 0 };
    psk_map stayed = { 0 };

    rest.cues = (psk_cues){ 0 };
    rest.used_by = (psk_strings){ 0 };
    PSK_EACH (cue, effect->cues) {
        bool is_followed = psk_map_get(&from->followed, psk_place_of_cue(p->arena, cue));

        psk_map_add(p->arena, is_followed ? &left : &stayed, cue->referrer);
        if (!is_followed)
            PSK_PUSH(p->arena, rest.cues, *cue);
    }
    PSK_EACH (user, effect->used_by)
        if (!psk_map_get(&left, *user) || psk_map_get(&stayed, *user))
            PSK_PUSH(p->arena, rest.used_by, *user);
    if (!rest.is_bare && left.count > 0 && rest.used_by.count == 0)
        return NULL;
    return psk_copy(p->arena, &rest, sizeof rest);
}

static void add_side(pairing *p, int side, const psk_diff_side *from)
{
    bool is_named_referrer = !from->is_folder && p->files[side].count == 0;

    PSK_EACH (whole, from->effects) {
        const psk_diff_effect *effect = what_stayed(p, from, whole);

        if (!effect)
            continue;

        const psk_diff_effect *twin = side == OLD ? psk_map_get(&p->converted, effect->file) : NULL;
        const char *file = twin ? twin->file : effect->file;
        const psk_diff_effect *own =
            psk_map_get(&p->own_files, psk_concat(p->arena, effect->file, effect->use, ""));

        if (own) {
            add_to_slot(p, side, effect, own->file, NULL);
            continue;
        }
        if (is_named_referrer) {
            add_to_slot(p, side, effect, effect->file, NULL);
            add_cues(p, side, effect, effect->file, false);
            continue;
        }
        file = from->is_folder ? file : "";
        if (effect->is_bare)
            add_to_slot(p, side, effect, file, NULL);
        if (!psk_are_two_versions(p->sides))
            continue;
        if (!effect->is_bare && effect->used_by.count == 0)
            add_to_slot(p, side, effect, file, effect->use);

        /* A parent tells of its own children. */
        PSK_EACH (referrer, effect->used_by)
            if (!effect->is_bare || !psk_map_get(&p->files[side], *referrer))
                add_to_slot(p, side, effect, file, *referrer);
        add_cues(p, side, effect, file, true);
    }
}

static const char *path_of(const pairing *p, const psk_diff_effect *effect, const char *use)
{
    return psk_concat(p->arena, effect->file, use, effect->system);
}

/* A file that is still in the folder, but was not read as what it was, is broken and not gone. */
static bool is_unrecognized(const psk_diff_side *side, const psk_map *files, const char *file)
{
    return side->is_folder && !psk_starts_with(file, "../") && !psk_map_get(files, file) &&
           !psk_map_get(&side->sound_referrers, file) &&
           psk_exact_type(side->fs, NULL, side->root, file) == PSK_ENTRY_FILE;
}

/* Whether the other side may have the effect too, in a file that could not be read. */
static bool may_be_hidden(const pairing *p, const slot *s, const psk_diff_effect *effect, int other)
{
    const psk_diff_side *side = other == OLD ? &p->sides->old : &p->sides->new;
    const psk_diff_effect *file = psk_map_get(&p->files[other], effect->file);

    if (!side->is_folder && p->files[other].count > 0)
        file = side->effects.items;
    return (file && !file->stated) ||
           is_unrecognized(side, &p->files[other], s->referrer ? s->referrer : effect->file);
}

static psk_diff_status status_of(const pairing *p, const slot *s, const psk_diff_effect *old,
                                 const psk_diff_effect *new)
{
    if ((old && old->has_errors) || (new &&new->has_errors))
        return PSK_DIFF_UNREADABLE;
    if (old && new)
        return PSK_DIFF_CHANGED;
    if (new)
        return may_be_hidden(p, s, new, OLD) ? PSK_DIFF_UNREADABLE : PSK_DIFF_ADDED;
    return old && may_be_hidden(p, s, old, NEW) ? PSK_DIFF_UNREADABLE : PSK_DIFF_REMOVED;
}

static const char *use_of(const pairing *p, const slot *s, const psk_diff_effect *old,
                          const psk_diff_effect *new)
{
    bool is_named_by_old = !new || (!*new->use &&old);

    return psk_name_of_use(p->arena, is_named_by_old ? old : new, s->referrer);
}

/* Whether a use with no overrides comes or goes only as its file does. */
static bool follows_file(const pairing *p, const psk_diff_effect *effect, int other)
{
    const psk_diff_effect *file = psk_map_get(&p->files[other], effect->file);

    return effect->is_bare && p->sides->old.is_folder && (!file || !file->stated);
}

static void add_entry(pairing *p, const slot *s, const psk_diff_effect *old,
                      const psk_diff_effect *new)
{
    const psk_diff_effect *shown = new ? new : old;
    psk_diff_entry entry = {
        .status = status_of(p, s, old, new), .referrer = s->referrer, .old = old, .new = new
    };

    if (!shown)
        return;
    if (s->referrer &&
        (old && new ? old->is_bare &&new->is_bare : follows_file(p, shown, new ? OLD : NEW)))
        return;
    if (old && new && old->stated &&new->stated)
        entry.changes = psk_changes_of(p->sides, old, new);
    if (entry.status == PSK_DIFF_CHANGED && entry.changes.count == 0)
        return;

    const char *use = use_of(p, s, old, new);
    bool is_converted = !s->referrer && old && new && !psk_equal(old->file, new->file);

    entry.path = path_of(p, shown, is_converted ? new->use : use);
    entry.old_path = old ? path_of(p, old, is_converted ? old->use : use) : entry.path;
    if (s->referrer)
        PSK_PUSH(p->arena, entry.used_by, s->referrer);
    else if (psk_are_two_versions(p->sides))
        entry.used_by = shown->used_by;
    if (!old || !new)
        entry.events = psk_events_of(p->arena, shown->cues, s->referrer);
    PSK_PUSH(p->arena, p->entries, entry);
}

static bool is_unchanged(const pairing *p, const psk_diff_effect *old, const psk_diff_effect *new)
{
    return !old->has_errors && !new->has_errors &&psk_is_same_effect(p->sides, old, new);
}

static psk_diff_entry entry_for_cues(const pairing *p, const slot *s, const psk_diff_effect *old,
                                     const psk_diff_effect *new)
{
    const char *use = use_of(p, s, old, new);
    psk_diff_entry entry = { .status = PSK_DIFF_CHANGED,
                             .path = path_of(p, new, use),
                             .old_path = path_of(p, old, use),
                             .referrer = s->referrer,
                             .old = old,
                             .new = new };

    if (s->referrer)
        PSK_PUSH(p->arena, entry.used_by, s->referrer);
    return entry;
}

/* A unit's own heights are compared once, and not with each of its effects. */
static void add_heights(pairing *p, const psk_cue *old, const psk_cue *new,
                        psk_diff_changes *changes)
{
    if (!psk_map_add(p->arena, &p->measured, new->referrer))
        return;

    psk_diff_changes heights = psk_changes_of_heights(p->arena, &old->owner, &new->owner);

    PSK_EACH (change, heights)
        PSK_PUSH(p->arena, *changes, *change);
}

/* Changes of when, where and how often the effect plays join its entry, or make one. */
static void compare_pair(pairing *p, const slot *s, member *old, member *new)
{
    size_t first = p->entries.count;

    old->is_paired = new->is_paired = true;
    if (!old->equal)
        add_entry(p, s, old->effect, new->effect);
    if (old->cues.count == 0 || new->cues.count == 0)
        return;

    psk_diff_changes changes = psk_changes_of_cues(p->arena, old->cues, new->cues);

    add_heights(p, old->cues.items, new->cues.items, &changes);
    if (changes.count > 0 && p->entries.count == first)
        PSK_PUSH(p->arena, p->entries, entry_for_cues(p, s, old->effect, new->effect));
    PSK_EACH (change, changes)
        PSK_PUSH(p->arena, p->entries.items[first].changes, *change);
}

static void pair_equals(const pairing *p, slot *s)
{
    PSK_EACH (old, s->members[OLD]) {
        PSK_EACH (new, s->members[NEW]) {
            if (!old->is_paired && !new->is_paired && is_unchanged(p, old->effect, new->effect)) {
                old->is_paired = new->is_paired = true;
                old->equal = new;
                new->equal = old;
            }
        }
    }
}

/* Overrides that change nothing make a use of their own, which is counted with the one it equals.
 */
static void join_equal(const pairing *p, const slot *s, int side, member *extra)
{
    PSK_EACH (paired, s->members[side]) {
        if (!paired->equal || paired->cues.count == 0)
            continue;

        const psk_diff_effect *other = paired->equal->effect;

        if (side == OLD ? is_unchanged(p, extra->effect, other)
                        : is_unchanged(p, other, extra->effect)) {
            PSK_EACH (cue, extra->cues)
                PSK_PUSH(p->arena, paired->cues, *cue);
            extra->is_paired = true;
            return;
        }
    }
}

/* Equal uses pair off first, so that adding one does not seem to change the rest. */
static void compare_slot(pairing *p, slot *s)
{
    pair_equals(p, s);
    for (int side = OLD; side <= NEW; side++)
        PSK_EACH (extra, s->members[side])
            if (!extra->is_paired && extra->cues.count > 0)
                join_equal(p, s, side, extra);
    PSK_EACH (old, s->members[OLD])
        if (old->equal)
            compare_pair(p, s, old, old->equal);
    PSK_EACH (old, s->members[OLD]) {
        PSK_EACH (new, s->members[NEW])
            if (!old->is_paired && !new->is_paired)
                compare_pair(p, s, old, new);
        if (!old->is_paired)
            add_entry(p, s, old->effect, NULL);
    }
    PSK_EACH (new, s->members[NEW])
        if (!new->is_paired)
            add_entry(p, s, NULL, new->effect);
}

static void list_files(pairing *p, int side, const psk_diff_side *from)
{
    PSK_EACH (effect, from->effects)
        if (effect->is_bare && !psk_map_get(&p->files[side], effect->file))
            psk_map_set(p->arena, &p->files[side], effect->file, effect);
}

void psk_pair_effects(const psk_diff_sides *sides, psk_diff_entries *entries)
{
    pairing p = { .sides = sides, .arena = sides->arena, .entries = *entries };

    list_files(&p, OLD, &sides->old);
    list_files(&p, NEW, &sides->new);
    find_conversions(&p);
    if (sides->old.is_folder) {
        find_own_files(&p, OLD, &sides->old, &sides->new);
        find_own_files(&p, NEW, &sides->new, &sides->old);
    }
    add_side(&p, OLD, &sides->old);
    add_side(&p, NEW, &sides->new);
    PSK_EACH (s, p.slots)
        compare_slot(&p, *s);
    *entries = p.entries;
}
