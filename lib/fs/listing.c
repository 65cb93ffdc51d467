#include "fs/listing.h"

#include "base/text.h"

#include <stdlib.h>

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const psk_entry *)a)->name, ((const psk_entry *)b)->name);
}

int psk_add_listing(psk_arena *arena, const psk_fs *fs, psk_map *listings, const char *folder,
                    psk_listing *listing)
{
    int error = psk_list_folder(arena, fs, folder, &listing->entries);

    PSK_SORT(listing->entries, compare_entries);
    if (!error)
        psk_map_set(arena, listings, folder, listing);
    return error;
}

psk_entry psk_listed_entry(const psk_listing *listing, const char *name)
{
    if (!*name || psk_equal(name, "."))
        return (psk_entry){ .type = PSK_ENTRY_FOLDER, .listing = listing };
    if (psk_equal(name, ".."))
        return (psk_entry){ .type = PSK_ENTRY_FOLDER, .listing = listing->parent };

    const psk_entry *entry = listing->entries.count == 0
                                 ? NULL
                                 : bsearch(&(psk_entry){ name }, listing->entries.items,
                                           listing->entries.count, sizeof *entry, compare_entries);

    return entry ? *entry : (psk_entry){ .type = PSK_ENTRY_NONE };
}

psk_entry psk_look_up(const psk_fs *fs, psk_folder_cache *cache, const char *folder,
                      const char *path)
{
    const psk_listing *listing = fs->listings ? psk_map_get(fs->listings, folder) : NULL;
    size_t size = strlen(path) + 1;
    char buffer[PSK_PATH_SIZE];

    if (strlen(folder) + size >= sizeof buffer)
        return (psk_entry){ .type = PSK_ENTRY_NONE };
    for (char *name = memcpy(buffer, path, size); listing;) {
        char *slash = strchr(name, '/');

        if (slash)
            *slash = '\0';

        psk_entry entry = psk_listed_entry(listing, name);

        if (entry.type == PSK_ENTRY_LINK)
            break;
        if (!slash)
            return entry;
        if (entry.type != PSK_ENTRY_FOLDER)
            return (psk_entry){ .type = PSK_ENTRY_NONE };
        listing = entry.listing;
        name = slash + 1;
    }
    return (psk_entry){ .type = psk_exact_type(fs, cache, folder, path) };
}
