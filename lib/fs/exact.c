#include "fs/exact.h"

#include "base/text.h"
#include "fs/names.h"
#include "fs/path.h"

#include <stdio.h>

/* A folder that cannot be listed is taken at its word, here and below. */
static bool is_listed(const char *folder, const char *name)
{
    psk_open_folder *listing;
    psk_entry_type type;
    const char *entry;
    int error = psk_open_listing(folder, &listing);

    if (error)
        return true;
    do
        entry = psk_next_entry(listing, &type, &error);
    while (entry && !psk_equal(entry, name));
    psk_close_listing(listing);
    return entry || error;
}

static bool is_remembered(psk_folder_cache *cache, const char *folder, const char *name)
{
    psk_map *names = psk_map_get(&cache->names, folder);

    if (!names) {
        psk_entries entries;

        if (psk_list_folder(cache->arena, folder, &entries) != 0)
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
static bool heeds_case(const char *path, char *name)
{
    bool heeds = swap_case(name) && !psk_exists(path);

    swap_case(name);
    return heeds;
}

/* `path` ends with a slash and `name`. Both are changed, and put back. */
static bool ends_exactly(psk_folder_cache *cache, const char *path, char *name)
{
    bool is_up = psk_equal(name, "..");
    char first = *name;
    char own[PSK_PATH_SIZE];

    if (!first || psk_equal(name, ".") || (!is_up && heeds_case(path, name)))
        return true;
    memcpy(own, name, strlen(name) + 1);
    *name = '\0';

    bool is_exact;

    /* Windows takes "nothing/.." for the folder itself. */
    if (is_up)
        is_exact = psk_is_folder(path);
    else
        is_exact = cache ? is_remembered(cache, path, own) : is_listed(path, own);
    *name = first;
    return is_exact;
}

psk_entry_type psk_exact_type(psk_folder_cache *cache, const char *folder, const char *path)
{
    char whole[PSK_PATH_SIZE];
    const char *slash = *path && !psk_ends_with(folder, "/") ? "/" : "";
    int size = snprintf(whole, sizeof whole, "%s%s%s", folder, slash, path);

    if (size < 0 || size >= PSK_PATH_SIZE)
        return PSK_ENTRY_NONE;

    psk_entry_type type = psk_type_at(whole);

    if (type == PSK_ENTRY_NONE)
        return type;
    for (char *name = whole + size - strlen(path); *name;) {
        char *end = name + strcspn(name, "/");
        char after = *end;

        *end = '\0';
        if (!ends_exactly(cache, whole, name))
            return PSK_ENTRY_NONE;
        *end = after;
        name = after ? end + 1 : end;
    }
    return type;
}

const char *psk_listed_name(psk_folder_cache *cache, const char *folder, const char *name)
{
    psk_arena *arena = cache->arena;
    psk_entries entries;

    if (psk_exact_type(cache, folder, name) != PSK_ENTRY_NONE ||
        !psk_exists(psk_join(arena, folder, name)))
        return name;

    const char *folded = psk_fold_case(arena, name);

    psk_list_folder(arena, folder, &entries);
    PSK_EACH (entry, entries)
        if (psk_equal(psk_fold_case(arena, entry->name), folded))
            return entry->name;
    return name;
}
