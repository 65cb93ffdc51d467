/* Finding a file only by the very name that its folder lists, as Linux does, even where the file
 * system would take it in another letter case. */
#pragma once

#include "base/map.h"
#include "fs/file.h"

/* Remembers folders between checks, so that many files cost one listing. */
typedef struct psk_folder_cache {
    psk_arena *arena;
    psk_map names;  /* by folder: the set of its names */
    psk_map folded; /* by large folder: its names, by psk_fold_case() */
    psk_map real;   /* by folder: its path with links resolved */
} psk_folder_cache;

/* As psk_type_at(), for `path` from `folder`. The case of `folder` itself is not looked at. `cache`
 * may be NULL. */
psk_entry_type psk_exact_type(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                              const char *path);

/* `name`, or the name that `folder` lists if the file system takes `name` for that. */
const char *psk_listed_name(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                            const char *name);

static inline bool psk_exists_exactly(const psk_fs *fs, const char *folder, const char *path)
{
    return psk_exact_type(fs, NULL, folder, path) != PSK_ENTRY_NONE;
}
