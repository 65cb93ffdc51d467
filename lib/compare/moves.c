/* Follows effects from one file to another. A reference on the old side is matched with the one
 * that took its place, so that a moved or merged effect is compared with what it became. */
#include "compare/diff.h"

#include "fs/path.h"

enum { OLD, NEW };

/* The parts of a key, by which two references are matched. */
enum {
    BY_CUE = 1 << 0,   /* the event with its time and place */
    BY_LABEL = 1 << 1, /* the event alone */
    BY_FILE = 1 << 2,
    BY_NAME = 1 << 3, /* of the file, without its folder */
    BY_LIKENESS = 1 << 4,
    IF_GONE = 1 << 5, /* only for an old file that the new side lacks */
};

/* The surest matches come first. */
static const unsigned rounds[] = {
    BY_CUE | BY_FILE | BY_LIKENESS,
    BY_CUE | BY_FILE,
    BY_CUE | BY_LIKENESS,
    BY_LABEL | BY_FILE,
    BY_LABEL | BY_LIKENESS,
    BY_LABEL | BY_NAME,
    IF_GONE | BY_LIKENESS,
    IF_GONE | BY_LABEL,
    IF_GONE | BY_NAME,
};

typedef struct {
    psk_diff_effect *bare; /* NULL if it lies outside the folder */
    bool is_alone;         /* the other side has no such file */
    size_t references, followed;
    bool is_listed; /* it has its entry as a file that came or went */
} file;

typedef struct {
    psk_diff_effect *effect;
    file *file;
    const psk_cue *cue; /* NULL in a parent effect, and for a file that nothing uses */
    bool is_matched, is_followed;
} reference;

typedef struct {
    reference **items;
    size_t next, count, capacity;
} references;

/* The references of one referring file that led to one effect, and now lead to another. */
typedef struct {
    const reference *ends[2];
    psk_cues cues[2];
    const char *referrer; /* on the new side; "" for a file that nothing uses */
} shift;

typedef struct {
    const char *paths[2];
} referrer;

typedef struct {
    psk_diff_sides *sides;
    psk_arena *arena;
    psk_map files[2], by_referrer[2];
    PSK_LIST(referrer) referrers; /* grows as parent effects are found to have moved */
    psk_map queued, measured, shifts_by_key;
    PSK_LIST(shift *) shifts;
    psk_map entries_by_key, moves_by_key; /* indices */
    psk_diff_entries *entries;
    psk_diff_moves moves;
} follower;

static psk_diff_side *side_of(const follower *f, int side)
{
    return side == OLD ? &f->sides->old : &f->sides->new;
}

static references *list_at(psk_arena *arena, psk_map *lists, const char *key)
{
    if (!psk_map_get(lists, key))
        psk_map_set(arena, lists, key, PSK_NEW(arena, references));
    return psk_map_get(lists, key);
}

static file *file_at(follower *f, int side, const char *path)
{
    const psk_diff_side *other = side_of(f, !side);
    file *found = psk_map_get(&f->files[side], path);

    if (!found) {
        found = PSK_NEW(f->arena, file);
        found->is_alone = !psk_exists(other->fs, psk_join(f->arena, other->root, path));
        psk_map_set(f->arena, &f->files[side], path, found);
    }
    return found;
}

static void queue_referrer(follower *f, const char *old, const char *new)
{
    if (psk_map_add(f->arena, &f->queued, psk_concat(f->arena, old, "\n", new)))
        PSK_PUSH(f->arena, f->referrers, (referrer){ { old, new } });
}

static void add_reference(follower *f, int side, const char *from, psk_diff_effect *effect,
                          const psk_cue *cue)
{
    reference r = { .effect = effect, .file = file_at(f, side, effect->file), .cue = cue };
    references *list = list_at(f->arena, &f->by_referrer[side], from);

    r.file->references++;
    if (effect->has_errors || !effect->played || *effect->system)
        return;
    PSK_PUSH(f->arena, *list, (reference *)psk_copy(f->arena, &r, sizeof r));
    if (side == OLD)
        queue_referrer(f, from, from);
}

static void add_side(follower *f, int side)
{
    PSK_EACH (effect, side_of(f, side)->effects)
        if (effect->is_bare)
            file_at(f, side, effect->file)->bare = effect;
    PSK_EACH (effect, side_of(f, side)->effects) {
        PSK_EACH (cue, effect->cues)
            add_reference(f, side, cue->referrer, effect, cue);
        PSK_EACH (user, effect->used_by) {
            const file *parent = psk_map_get(&f->files[side], *user);

            if (parent && parent->bare)
                add_reference(f, side, *user, effect, NULL);
        }
    }
    PSK_EACH (effect, side_of(f, side)->effects) {
        const file *own = file_at(f, side, effect->file);

        if (own->is_alone && own->references == 0)
            add_reference(f, side, "", effect, NULL);
    }
}

static const char *key_of(const follower *f, int side, const reference *r, unsigned parts)
{
    psk_arena *arena = f->arena;
    psk_diff_effect *effect = r->effect;

    /* A file in another format is a conversion, and no move. */
    return psk_sprintf(
        arena, "%s\n%s\n%s\n%s\n%s\n%s", effect->format,
        r->cue && parts & BY_CUE ? psk_key_of_cue(arena, r->cue) : "",
        r->cue && parts & BY_LABEL ? psk_cue_label(arena, r->cue) : "",
        parts & BY_FILE ? effect->file : "", parts & BY_NAME ? psk_name_of(effect->file) : "",
        parts & BY_LIKENESS ? psk_likeness_number(f->sides, side_of(f, side), effect) : "");
}

static void follow(follower *f, shift *s, int side, reference *r)
{
    r->file->followed += !r->is_followed;
    r->is_followed = true;
    if (r->cue)
        PSK_PUSH(f->arena, s->cues[side], *r->cue);
}

static shift *shift_for(follower *f, const char *from, const reference *old, const reference *new)
{
    const char *key =
        psk_sprintf(f->arena, "%p %p %s", (void *)old->effect, (void *)new->effect, from);
    shift *s = psk_map_get(&f->shifts_by_key, key);

    if (!s) {
        s = psk_copy(f->arena, &(shift){ .ends = { old, new }, .referrer = from }, sizeof *s);
        psk_map_set(f->arena, &f->shifts_by_key, key, s);
        PSK_PUSH(f->arena, f->shifts, s);
    }
    return s;
}

/* A unit that turns to another effect, and leaves the old one behind, has moved nothing. */
static bool is_worth_following(const follower *f, const reference *old, const reference *new)
{
    return old->file->is_alone || ((old->cue || new->file->is_alone) &&
                                   psk_plays_the_same(f->sides, old->effect, new->effect));
}

static void match(follower *f, const char *from, reference *old, reference *new)
{
    old->is_matched = new->is_matched = true;
    if (psk_equal(old->effect->file, new->effect->file)) {
        psk_map_add(f->arena, &f->measured, from);
    } else if (is_worth_following(f, old, new)) {
        shift *s = shift_for(f, from, old, new);

        follow(f, s, OLD, old);
        follow(f, s, NEW, new);
        queue_referrer(f, old->effect->file, new->effect->file);
    }
}

static void match_round(follower *f, const char *from, references *const lists[2], unsigned parts)
{
    psk_map waiting = { 0 };

    PSK_EACH (old, *lists[OLD]) {
        if ((*old)->is_matched || (parts & IF_GONE && !(*old)->file->is_alone))
            continue;

        references *queue = list_at(f->arena, &waiting, key_of(f, OLD, *old, parts));

        PSK_PUSH(f->arena, *queue, *old);
    }
    PSK_EACH (new, *lists[NEW]) {
        if ((*new)->is_matched || waiting.count == 0)
            continue;

        references *queue = psk_map_get(&waiting, key_of(f, NEW, *new, parts));

        if (queue && queue->next < queue->count)
            match(f, from, queue->items[queue->next++], *new);
    }
}

/* An effect that has moved may also be listed more often than it was, or less. */
static void follow_the_rest(follower *f, size_t first_shift, int side, const references *list)
{
    psk_map by_effect = { 0 };

    for (size_t i = first_shift; i < f->shifts.count; i++)
        psk_map_set(f->arena, &by_effect,
                    psk_sprintf(f->arena, "%p", (void *)f->shifts.items[i]->ends[side]->effect),
                    f->shifts.items[i]);
    PSK_EACH (r, *list) {
        if ((*r)->is_matched || !(*r)->file->is_alone)
            continue;

        shift *s = psk_map_get(&by_effect, psk_sprintf(f->arena, "%p", (void *)(*r)->effect));

        if (s)
            follow(f, s, side, *r);
    }
}

static int compare_offsets(const void *a, const void *b)
{
    const psk_cue *first = (*(reference *const *)a)->cue;
    const psk_cue *second = (*(reference *const *)b)->cue;

    return first && second ? (first->offset > second->offset) - (first->offset < second->offset)
                           : 0;
}

static void match_referrer(follower *f, referrer r)
{
    references *const lists[2] = { list_at(f->arena, &f->by_referrer[OLD], r.paths[OLD]),
                                   list_at(f->arena, &f->by_referrer[NEW], r.paths[NEW]) };
    size_t first_shift = f->shifts.count;

    /* Several old parents may have been merged into one. */
    PSK_EACH (new, *lists[NEW])
        (*new)->is_matched = false;
    PSK_SORT(*lists[OLD], compare_offsets);
    PSK_SORT(*lists[NEW], compare_offsets);
    /* With no reference to go by, only an equal effect is surely the same one. */
    for (size_t i = 0; i < PSK_COUNT(rounds); i++)
        if (*r.paths[NEW] || rounds[i] & BY_LIKENESS)
            match_round(f, r.paths[NEW], lists, rounds[i]);
    follow_the_rest(f, first_shift, OLD, lists[OLD]);
    follow_the_rest(f, first_shift, NEW, lists[NEW]);
}

static bool is_accounted_for(const file *whole)
{
    return whole->bare && whole->is_alone && whole->followed == whole->references;
}

static void add_once(psk_arena *arena, psk_strings *list, const char *path)
{
    if (*path && (list->count == 0 || !psk_equal(list->items[list->count - 1], path)))
        PSK_PUSH(arena, *list, path);
}

/* The index that is kept under `key`. The first call makes it `next`. */
static size_t index_for(psk_arena *arena, psk_map *indices, const char *key, size_t next)
{
    if (!psk_map_get(indices, key))
        psk_map_set(arena, indices, key, psk_copy(arena, &next, sizeof next));
    return *(const size_t *)psk_map_get(indices, key);
}

static const char *path_of_use(const follower *f, const shift *s, int side)
{
    const psk_diff_effect *effect = s->ends[side]->effect;

    return psk_concat(f->arena, effect->file, psk_name_of_use(f->arena, effect, s->referrer), "");
}

static psk_diff_changes changes_of_cues(follower *f, const shift *s)
{
    psk_diff_changes changes = psk_changes_of_cues(f->arena, s->cues[OLD], s->cues[NEW]);

    if (s->cues[OLD].count == 0 || !psk_map_add(f->arena, &f->measured, s->referrer))
        return changes;

    psk_diff_changes heights =
        psk_changes_of_heights(f->arena, &s->cues[OLD].items->owner, &s->cues[NEW].items->owner);

    PSK_EACH (change, heights)
        PSK_PUSH(f->arena, changes, *change);
    return changes;
}

/* Those who use the plain file, and play it when they did, share an entry. */
static void add_changed(follower *f, const shift *s, psk_diff_changes of_cues)
{
    const psk_diff_effect *old = s->ends[OLD]->effect;
    const psk_diff_effect *new = s->ends[NEW]->effect;
    bool is_shared = old->is_bare && new->is_bare &&of_cues.count == 0;
    const char *key =
        psk_sprintf(f->arena, "%p %p %s", (void *)old, (void *)new, is_shared ? "" : s->referrer);
    size_t index = index_for(f->arena, &f->entries_by_key, key, f->entries->count);

    if (index == f->entries->count) {
        psk_diff_entry entry = { .status = PSK_DIFF_CHANGED,
                                 .path = is_shared ? new->file : path_of_use(f, s, NEW),
                                 .old_path = is_shared ? old->file : path_of_use(f, s, OLD),
                                 .referrer = is_shared ? NULL : s->referrer,
                                 .old = old,
                                 .new = new,
                                 .changes = psk_changes_of(f->sides, old, new) };

        PSK_EACH (change, of_cues)
            PSK_PUSH(f->arena, entry.changes, *change);
        PSK_PUSH(f->arena, *f->entries, entry);
    }
    add_once(f->arena, &f->entries->items[index].used_by, s->referrer);
}

/* The entry of a file, or else of one unit's use of it, that went or came with no change. */
static void add_end(follower *f, const shift *s, int side)
{
    const reference *end = s->ends[side];
    bool is_file = is_accounted_for(end->file);
    const psk_diff_effect *effect = is_file ? end->file->bare : end->effect;
    const char *path = is_file ? effect->file : path_of_use(f, s, side);
    psk_diff_entry entry = { .status = side == OLD ? PSK_DIFF_REMOVED : PSK_DIFF_ADDED,
                             .path = path,
                             .old_path = path,
                             .referrer = is_file ? NULL : s->referrer,
                             .old = side == OLD ? effect : NULL,
                             .new = side == NEW ? effect : NULL,
                             .same_as = s->ends[!side]->effect->file };

    if (is_file ? end->file->is_listed : !end->cue)
        return;
    end->file->is_listed = is_file;
    entry.events = psk_events_of(f->arena, is_file ? effect->cues : s->cues[side], NULL);
    if (is_file)
        entry.used_by = effect->used_by;
    else
        PSK_PUSH(f->arena, entry.used_by, s->referrer);
    PSK_PUSH(f->arena, *f->entries, entry);
}

static psk_move_kind kind_of(const shift *s)
{
    const file *to = s->ends[NEW]->file;

    if (!s->ends[OLD]->file->is_alone)
        return PSK_REPOINTED;
    return to->is_alone && !to->is_listed ? PSK_MOVED : PSK_MERGED;
}

static void add_move(follower *f, const shift *s)
{
    psk_diff_move move = { .kind = kind_of(s),
                           .old_path = s->ends[OLD]->effect->file,
                           .path = s->ends[NEW]->effect->file };
    const char *key = psk_concat(f->arena, move.old_path, "\n", move.path);
    size_t index = index_for(f->arena, &f->moves_by_key, key, f->moves.count);

    if (index == f->moves.count)
        PSK_PUSH(f->arena, f->moves, move);
    add_once(f->arena, &f->moves.items[index].used_by, s->referrer);
    add_end(f, s, OLD);
    add_end(f, s, NEW);
}

static void report_shift(follower *f, const shift *s)
{
    psk_diff_changes of_cues = changes_of_cues(f, s);

    if (of_cues.count == 0 &&
        psk_plays_the_same(f->sides, s->ends[OLD]->effect, s->ends[NEW]->effect))
        add_move(f, s);
    else
        add_changed(f, s, of_cues);
}

/* Leaves to the pairing by path only the references that were not followed here. */
static void mark_followed(follower *f, const shift *s, int side)
{
    const reference *end = s->ends[side];

    PSK_EACH (cue, s->cues[side])
        psk_map_add(f->arena, &side_of(f, side)->followed, psk_place_of_cue(f->arena, cue));
    if (is_accounted_for(end->file))
        end->file->bare->has_moved = true;
}

static int compare_moves(const void *a, const void *b)
{
    const psk_diff_move *first = a;
    const psk_diff_move *second = b;

    if (first->kind != second->kind)
        return (int)first->kind - (int)second->kind;
    return strcmp(first->old_path, second->old_path);
}

psk_diff_moves psk_follow_moves(psk_diff_sides *sides, psk_diff_entries *entries)
{
    follower f = { .sides = sides, .arena = sides->arena, .entries = entries };

    add_side(&f, OLD);
    add_side(&f, NEW);
    for (size_t i = 0; i < f.referrers.count; i++)
        match_referrer(&f, f.referrers.items[i]);
    PSK_EACH (s, f.shifts) {
        report_shift(&f, *s);
        mark_followed(&f, *s, OLD);
        mark_followed(&f, *s, NEW);
    }
    PSK_SORT(f.moves, compare_moves);
    return f.moves;
}
