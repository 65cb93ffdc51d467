#include "fs/links.h"

#include "base/text.h"
#include "fs/path.h"
#include "fs/system_paths.h"

/* Each part of a path costs a call and a copy, so a longer one is left to the system. */
enum { LONGEST_PATH = 512 };

/* NULL if the system cannot resolve it, as when the way to it is too long. To guess would let the
 * boundary take a link for a folder within it. */
static const char *end_of_link(psk_arena *arena, const char *link)
{
    char *end = psk_alloc_unset(arena, PSK_PATH_SIZE);

    return psk_disk_resolve(link, end) ? end : NULL;
}

/* NULL if it is no folder, or cannot be resolved. */
static const char *real_folder(psk_folder_cache *cache, const char *folder)
{
    psk_arena *arena = cache->arena;
    const char *real = psk_map_get(&cache->real, folder);

    if (psk_is_root(folder))
        return folder;
    if (real)
        return real;

    const char *above = real_folder(cache, psk_folder_of(arena, folder));

    if (!above)
        return NULL;

    const char *direct = psk_normalize(arena, psk_join(arena, above, psk_name_of(folder)));

    if (!psk_equal(direct, folder))
        real = real_folder(cache, direct);
    else if (psk_is_true_folder(folder))
        real = folder;
    else if (psk_is_folder(&psk_disk, folder))
        real = end_of_link(arena, folder);
    if (real)
        psk_map_set(arena, &cache->real, folder, (void *)real);
    return real;
}

bool psk_resolve_link(psk_folder_cache *cache, const char *path, char resolved[PSK_PATH_SIZE])
{
    psk_arena *arena = cache->arena;
    char text[PSK_PATH_SIZE];

    /* A longer root is Windows's, where ".." goes by the letters and a folder has a short name too.
     */
    if (psk_root_size(path) != 1 || !psk_disk_link_text(path, text) ||
        strlen(path) + strlen(text) > LONGEST_PATH)
        return false;

    const char *target = psk_is_absolute(text) ? psk_strdup(arena, text)
                                               : psk_join(arena, psk_folder_of(arena, path), text);
    const char *name = psk_name_of(target);
    /* Whether a hidden file is private goes by its name on the disk, which may differ in case. */
    const char *folder =
        *name && *name != '.' ? real_folder(cache, psk_folder_of(arena, target)) : NULL;

    if (!folder)
        return false;

    const char *real = psk_join(arena, folder, name);

    if (strlen(real) >= PSK_PATH_SIZE || psk_disk_link_text(real, text) ||
        psk_type_at(&psk_disk, real) != PSK_ENTRY_FILE)
        return false;
    memcpy(resolved, real, strlen(real) + 1);
    return true;
}
