/* Folders as a search has seen them, so that finding a file in one asks nothing of the system. */
#pragma once

#include "fs/exact.h"

typedef struct psk_listing {
    psk_entries entries;              /* sorted by name */
    const struct psk_listing *parent; /* NULL if it is not listed, or a link led here */
} psk_listing;

/* Lists the absolute `folder` and adds it to `listings`, unless that gives an error, which is
 * returned. */
int psk_add_listing(psk_arena *arena, const psk_fs *fs, psk_map *listings, const char *folder,
                    psk_listing *listing);
/* A link is not followed. */
psk_entry psk_listed_entry(const psk_listing *listing, const char *name);
/* What `path` leads to from `folder`, in just that letter case and with links followed. The
 * callbacks are asked only where the listings of `fs` cannot tell. `cache` may be NULL. */
psk_entry psk_look_up(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                      const char *path);
