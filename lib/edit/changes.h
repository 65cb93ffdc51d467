/* What an edit would do to some files. Nothing here touches the disk. */
#pragma once

#include "base/text.h"
#include "fs/file.h"

/* Paths are absolute, and no folder in them is a link. A file is changed if the two are equal, and
 * renamed, perhaps with a change, if they differ. */
typedef struct {
    const char *old_path; /* NULL if the file is made */
    const char *new_path; /* NULL if it is removed */
    psk_content before, after;
    bool is_link; /* a symbolic link that is removed; `before` is the path that it holds */
} psk_change;

/* Start one as `{ .arena = arena }`. */
typedef struct {
    psk_arena *arena;
    PSK_LIST(psk_change *) files;
    psk_map by_old_path, by_new_path;
} psk_changes;

/* Adds a copy of `change`, unless it does nothing or is there already. False if the list has
 * another change for one of its paths. */
bool psk_add_change(psk_changes *changes, psk_change change);
void psk_sort_changes(psk_changes *changes);
bool psk_same_content(const psk_content *a, const psk_content *b);

static inline bool psk_is_rename(const psk_change *change)
{
    return change->old_path && change->new_path && !psk_equal(change->old_path, change->new_path);
}

/* Whether the changes remove or rename the file, and put no other in its place. */
static inline bool psk_is_taken_away(const psk_changes *changes, const char *path)
{
    return psk_map_get(&changes->by_old_path, path) && !psk_map_get(&changes->by_new_path, path);
}

/* The path that it is listed by. */
static inline const char *psk_path_of_change(const psk_change *change)
{
    return change->old_path ? change->old_path : change->new_path;
}
