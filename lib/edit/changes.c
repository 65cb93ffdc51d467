#include "edit/changes.h"

bool psk_same_content(const psk_content *a, const psk_content *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

static bool same_path(const char *a, const char *b)
{
    return a && b ? psk_equal(a, b) : a == b;
}

static const psk_change *rival_of(const psk_changes *changes, const psk_change *change)
{
    const psk_change *rival =
        change->old_path ? psk_map_get(&changes->by_old_path, change->old_path) : NULL;

    return rival || !change->new_path ? rival
                                      : psk_map_get(&changes->by_new_path, change->new_path);
}

static psk_content copy_content(psk_arena *arena, psk_content content)
{
    return psk_content_of(psk_strndup(arena, content.bytes ? content.bytes : "", content.size),
                          content.size);
}

bool psk_add_change(psk_changes *changes, psk_change change)
{
    psk_arena *arena = changes->arena;
    const psk_change *rival = rival_of(changes, &change);

    if (rival)
        return same_path(rival->old_path, change.old_path) &&
               same_path(rival->new_path, change.new_path) &&
               psk_same_content(&rival->after, &change.after);
    if (same_path(change.old_path, change.new_path) &&
        psk_same_content(&change.before, &change.after))
        return true;

    psk_change *copy = PSK_NEW(arena, psk_change);

    *copy = (psk_change){ .old_path = psk_strdup(arena, change.old_path),
                          .new_path = psk_strdup(arena, change.new_path),
                          .before = copy_content(arena, change.before),
                          .after = copy_content(arena, change.after),
                          .is_link = change.is_link };
    PSK_PUSH(arena, changes->files, copy);
    if (copy->old_path)
        psk_map_set(arena, &changes->by_old_path, copy->old_path, copy);
    if (copy->new_path)
        psk_map_set(arena, &changes->by_new_path, copy->new_path, copy);
    return true;
}

static int compare_changes(const void *a, const void *b)
{
    return strcmp(psk_path_of_change(*(const psk_change *const *)a),
                  psk_path_of_change(*(const psk_change *const *)b));
}

void psk_sort_changes(psk_changes *changes)
{
    PSK_SORT(changes->files, compare_changes);
}
