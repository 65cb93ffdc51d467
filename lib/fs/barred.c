#include "fs/barred.h"

#include "base/text.h"
#include "fs/boundary.h"
#include "fs/path.h"

typedef struct {
    psk_arena *arena;
    psk_map *set;
    const char *path;
} addition;

static void add(void *context)
{
    const addition *a = context;

    if (!psk_map_get(a->set, a->path))
        psk_map_add(a->arena, a->set, psk_strdup(a->arena, a->path));
}

void psk_note_in_barred(psk_barred *barred, psk_map *set, const psk_arena *own, const char *path)
{
    psk_with_lock(&barred->guarded, own, add,
                  &(addition){ .arena = barred->guarded.arena, .set = set, .path = path });
}

static psk_strings keys_of(psk_arena *arena, const psk_map *set)
{
    psk_strings keys = { 0 };

    for (size_t i = 0; i < set->capacity; i++)
        if (set->entries[i].key)
            PSK_PUSH(arena, keys, set->entries[i].key);
    return keys;
}

/* `folder`, or the nearest above it that holds `path` too. A NULL `folder` holds nothing yet. */
static const char *widen(psk_arena *arena, const char *folder, const char *path)
{
    if (!folder)
        return path;
    while (!psk_below(folder, path) && !psk_is_root(folder))
        folder = psk_folder_of(arena, folder);
    return folder;
}

static bool is_too_wide(psk_arena *arena, const char *folder, const char *home)
{
    const char *above = psk_folder_of(arena, folder);

    if (psk_is_root(folder) || psk_is_root(above) || (home && psk_below(folder, home)))
        return true;
    return psk_is_root(psk_folder_of(arena, above)) &&
           psk_is_one_of(psk_name_of(above), "home Users");
}

psk_root_advice psk_root_to_allow(psk_arena *arena, const psk_fs *fs, const psk_barred *barred,
                                  const char *home)
{
    psk_strings folders = keys_of(arena, &barred->folders);
    psk_strings files = keys_of(arena, &barred->files);
    psk_root_advice advice = { 0 };
    const char *boundary = NULL;

    PSK_EACH (folder, folders)
        boundary = widen(arena, boundary, *folder);
    for (size_t i = 0; boundary && i < files.count; i++) {
        const char *real = psk_real_path(arena, fs, files.items[i]);
        const char *root = widen(arena, boundary, real);

        if (psk_is_hidden_below(fs, root, real))
            advice.has_hidden = true;
        else
            advice.root = widen(arena, advice.root, root);
    }
    if (!advice.root)
        return advice;
    advice.is_too_wide = is_too_wide(arena, advice.root, home);
    /* A root above a hidden folder would shut out the mod that lies in it. */
    PSK_EACH (folder, folders)
        advice.is_too_wide = advice.is_too_wide || psk_is_hidden_below(fs, advice.root, *folder);
    if (advice.is_too_wide)
        advice.root = NULL;
    return advice;
}
