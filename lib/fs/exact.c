#include "fs/exact.h"

#include "base/text.h"
#include "fs/names.h"
#include "fs/path.h"

#include <stdio.h>

/* Clears the name that is sought, once it comes. */
static bool seek_name(void *sought, const char *name, psk_entry_type type)
{
    const char **wanted = sought;

    (void)type;
    if (*wanted && psk_equal(*wanted, name))
        *wanted = NULL;
    return *wanted != NULL;
}

/* A folder that cannot be listed is taken at its word, here and below. */
static bool is_listed(const psk_fs *fs, const char *folder, const char *name)
{
    return psk_scan_folder(fs, folder, seek_name, (void *)&name) != 0 || !name;
}

static bool is_remembered(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                          const char *name)
{
    psk_map *names = psk_map_get(&cache->names, folder);

    if (!names) {
        psk_entries entries;

        if (psk_list_folder(cache->arena, fs, folder, &entries) != 0)
            return true;
        names = PSK_NEW(cache->arena, psk_map);
        PSK_EACH (entry, entries)
            psk_map_add(cache->arena, names, entry->name);
        psk_map_set(cache->arena, &cache->names, psk_strdup(cache->arena, folder), names);
    }
    return psk_map_get(names, name) != NULL;
}

/* Whether `name` has an ASCII letter, whose case is then changed. */
static bool swap_case(char *name)
{
    while (*name && !psk_is_letter(*name))
        name++;
    if (*name)
        *name ^= 'a' ^ 'A';
    return *name != '\0';
}

/* `path` exists, and ends with `name`. If it is gone in another case, the folder heeds case and
 * need not be listed. */
static bool heeds_case(const psk_fs *fs, const char *path, char *name)
{
    bool heeds = swap_case(name) && !psk_exists(fs, path);

    swap_case(name);
    return heeds;
}

/* `path` ends with a slash and `name`. Both are changed, and put back. */
static bool ends_exactly(const psk_fs *fs, psk_folder_cache *cache, const char *path, char *name)
{
    bool is_up = psk_equal(name, "..");
    char first = *name;
    char own[PSK_PATH_SIZE];

    if (!first || psk_equal(name, ".") || (!is_up && heeds_case(fs, path, name)))
        return true;
    memcpy(own, name, strlen(name) + 1);
    *name = '\0';

    bool is_exact;

    /* Windows takes "nothing/.." for the folder itself. */
    if (is_up)
        is_exact = psk_is_folder(fs, path);
    else
        is_exact = cache ? is_remembered(fs, cache, path, own) : is_listed(fs, path, own);
    *name = first;
    return is_exact;
}

psk_entry_type psk_exact_type(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                              const char *path)
{
    char whole[PSK_PATH_SIZE];
    const char *slash = *path && !psk_ends_with(folder, "/") ? "/" : "";
    int size = snprintf(whole, sizeof whole, "%s%s%s", folder, slash, path);

    if (size < 0 || size >= PSK_PATH_SIZE)
        return PSK_ENTRY_NONE;

    psk_entry_type type = psk_type_at(fs, whole);

    if (type == PSK_ENTRY_NONE)
        return type;
    for (char *name = whole + size - strlen(path); *name;) {
        char *end = name + strcspn(name, "/");
        char after = *end;

        *end = '\0';
        if (!ends_exactly(fs, cache, whole, name))
            return PSK_ENTRY_NONE;
        *end = after;
        name = after ? end + 1 : end;
    }
    return type;
}

const char *psk_listed_name(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                            const char *name)
{
    psk_arena *arena = cache->arena;
    psk_entries entries;

    if (psk_exact_type(fs, cache, folder, name) != PSK_ENTRY_NONE ||
        !psk_exists(fs, psk_join(arena, folder, name)))
        return name;

    const char *folded = psk_fold_case(arena, name);

    psk_list_folder(arena, fs, folder, &entries);
    PSK_EACH (entry, entries)
        if (psk_equal(psk_fold_case(arena, entry->name), folded))
            return entry->name;
    return name;
}
