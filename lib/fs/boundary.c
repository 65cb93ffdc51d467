#include "fs/boundary.h"

#include "base/text.h"
#include "fs/listing.h"
#include "fs/path.h"

void psk_allow(psk_arena *arena, psk_fs *fs, const char *real)
{
    fs->has_boundary = true;
    psk_map_add(arena, &fs->allowed, real);
}

psk_fs psk_copy_boundary(psk_arena *arena, const psk_fs *fs)
{
    psk_fs copy = psk_unbounded(fs);

    for (size_t i = 0; i < fs->allowed.capacity; i++)
        if (fs->allowed.entries[i].key)
            psk_allow(arena, &copy, psk_strdup(arena, fs->allowed.entries[i].key));
    return copy;
}

/* Such as .netrc or .env.local, which are as private as a hidden folder. */
static bool is_private_file(const char *name)
{
    return *name == '.' && (!*psk_extension_of(name) || psk_starts_with(name, ".env."));
}

/* What a search saw at `path`. It lists only folders within the boundary, and asking it spares
 * resolving the path. */
static psk_entry_type listed_type(const psk_map *listings, const char *path)
{
    const char *name = psk_name_of(path);
    size_t size = (size_t)(name - path);
    char folder[PSK_PATH_SIZE];

    if (!listings || *name == '.' || size == 0 || size > sizeof folder)
        return PSK_ENTRY_NONE;
    memcpy(folder, path, size - 1);
    folder[size - 1] = '\0';

    const psk_listing *listing = psk_map_get(listings, folder);

    return listing ? psk_listed_entry(listing, name).type : PSK_ENTRY_NONE;
}

bool psk_is_link(psk_arena *arena, const psk_fs *fs, const char *path)
{
    psk_entry_type listed = listed_type(fs->listings, path);

    if (listed != PSK_ENTRY_NONE)
        return listed == PSK_ENTRY_LINK;

    const char *folder = psk_real_path(arena, fs, psk_folder_of(arena, path));

    return !psk_equal(psk_real_path(arena, fs, path), psk_join(arena, folder, psk_name_of(path)));
}

bool psk_is_hidden_below(const psk_fs *fs, const char *folder, const char *real)
{
    const char *name = psk_below(folder, real);

    for (const char *slash; name && (slash = strchr(name, '/')); name = slash + 1)
        if (*name == '.')
            return true;
    return name && *name == '.' && (is_private_file(name) || psk_is_folder(fs, real));
}

bool psk_may_read(const psk_fs *fs, const char *path)
{
    char real[PSK_PATH_SIZE];

    if (!fs->has_boundary || listed_type(fs->listings, path) == PSK_ENTRY_FILE ||
        psk_map_get(&fs->allowed, path))
        return true;
    if (!psk_resolve_path(fs, path, real))
        return !psk_exists(fs, path);
    for (bool is_last = true; !psk_map_get(&fs->allowed, real); is_last = false) {
        char *name = real + (psk_name_of(real) - real);

        if (psk_is_root(real) || is_private_file(name))
            return false;
        if (*name == '.' && (!is_last || psk_is_folder(fs, real)))
            return false;
        name[name == psk_without_root(real) ? 0 : -1] = '\0';
    }
    return true;
}
