/* The files that a run's boundary has kept it from, and the root that would allow them. */
#pragma once

#include "fs/file.h"
#include "fs/guarded.h"

/* Any thread may add to it. */
typedef struct psk_barred {
    psk_guarded guarded;
    psk_map files;   /* absolute, with their links unresolved */
    psk_map folders; /* the real ones that make up the boundary */
} psk_barred;

/* Adds `path` to `set`, which is a member of `barred`. `own` is the caller's arena. */
void psk_note_in_barred(psk_barred *barred, psk_map *set, const psk_arena *own, const char *path);

typedef struct {
    const char *root; /* real; or NULL */
    bool has_hidden;  /* some are hidden, and the root leaves those out */
    bool is_too_wide; /* no folder that is safe to give would do */
} psk_root_advice;

/* The narrowest folder that holds the files and the boundary. It is never a home folder, a hidden
 * folder that the run is not already in, or one at the top of the disk. `home` may be NULL. */
psk_root_advice psk_root_to_allow(psk_arena *arena, const psk_fs *fs, const psk_barred *barred,
                                  const char *home);
