#include "shared/lookup.h"

#include "fs/listing.h"
#include "fs/names.h"
#include "fs/path.h"

enum { LARGE_FOLDER = 64, MOST_PARTS = 32 };

psk_entry psk_entry_at(const psk_checker *c, const char *folder, const char *path)
{
    const psk_map *overlay = c->host.fs.overlay;

    if (overlay && overlay->count > 0 &&
        psk_map_get(overlay, psk_normalize(c->arena, psk_join(c->arena, folder, path))))
        return (psk_entry){ .type = PSK_ENTRY_FILE };
    return psk_look_up(&c->host.fs, c->host.folders, folder, path);
}

bool psk_is_present(const psk_checker *c, const char *folder, const char *path)
{
    return psk_entry_at(c, folder, path).type != PSK_ENTRY_NONE;
}

psk_entries psk_entries_of(const psk_checker *c, const char *folder, const psk_listing *listing)
{
    psk_entries entries;

    if (listing)
        return listing->entries;
    psk_list_folder(c->arena, &c->host.fs, folder, &entries);
    return entries;
}

static const psk_map *remember_folder(psk_folder_cache *cache, const char *folder,
                                      psk_entries entries)
{
    psk_map *names = PSK_NEW(cache->arena, psk_map);

    PSK_EACH (entry, entries) {
        const char *lower = psk_fold_case(cache->arena, entry->name);
        const char *known = psk_map_get(names, lower);

        if (!known || strcmp(entry->name, known) > 0)
            psk_map_set(cache->arena, names, lower, psk_strdup(cache->arena, entry->name));
    }
    psk_map_set(cache->arena, &cache->folded, psk_strdup(cache->arena, folder), names);
    return names;
}

/* The entry that is `name` in some letter case, or NULL. `way` leads from `start` to its folder. */
static const char *name_on_disk(const psk_checker *c, const char *start, const char *way,
                                const char *name)
{
    const char *folder = psk_join(c->arena, start, way);
    psk_folder_cache *cache = c->host.folders;
    const psk_map *names = cache ? psk_map_get(&cache->folded, folder) : NULL;
    psk_entries entries = { 0 };
    const char *folded = psk_fold_case(c->arena, name);
    const char *found = NULL;

    if (!names)
        entries = psk_entries_of(c, folder, psk_entry_at(c, start, way).listing);
    if (cache && entries.count > LARGE_FOLDER)
        names = remember_folder(cache, folder, entries);
    if (names)
        return psk_map_get(names, folded);
    PSK_EACH (entry, entries)
        if (psk_equal(psk_fold_case(c->arena, entry->name), folded) &&
            (!found || strcmp(entry->name, found) > 0))
            found = entry->name;
    return found;
}

/* `path` as Windows would find it from `folder`, or NULL. Each part is looked up from the start, so
 * a path of very many is left as missing. */
static const char *spell_as_on_disk(const psk_checker *c, const char *folder, const char *path)
{
    psk_text spelling = { .arena = c->arena };

    for (size_t parts = 0; *path && parts < MOST_PARTS; parts++) {
        size_t size = strcspn(path, "/");
        const char *part = memcpy(psk_extend(&spelling, size), path, size);

        if (!psk_is_present(c, folder, spelling.bytes)) {
            const char *way = psk_strndup(c->arena, spelling.bytes, spelling.size - size);
            const char *name = name_on_disk(c, folder, way, part);

            if (!name)
                return NULL;
            spelling.size -= size;
            psk_put(&spelling, name);
        }
        psk_put(&spelling, path[size] ? "/" : "");
        path += size + (path[size] == '/');
    }
    return !*path && psk_is_present(c, folder, psk_string(&spelling)) ? psk_string(&spelling)
                                                                      : NULL;
}

psk_location psk_look_in(const psk_checker *c, const char *folder, const char *path)
{
    psk_location location = { PSK_FOUND, NULL, path, false };

    if (!psk_is_present(c, folder, path)) {
        const char *spelling = spell_as_on_disk(c, folder, path);

        location.presence = spelling ? PSK_OTHER_CASE : PSK_MISSING;
        location.spelling = spelling ? spelling : path;
    }
    location.file = psk_normalize(c->arena, psk_join(c->arena, folder, location.spelling));
    return location;
}
