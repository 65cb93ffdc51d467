/* How a Glest mod is laid out. It is known by what it holds, never by its folder's name. */
#include "project/project.h"

#include "core/path.h"
#include "core/xml_sniff.h"

#include <strings.h>

/* A tileset has a handful of XML files, so a folder with more is not opened one by one. */
enum { MOST_CANDIDATES = 32, SNIFF_SIZE = 65536 };

psk_mod_shape psk_shape_from_subfolder(const char *name)
{
    return psk_equal(name, "factions") ? PSK_TECHTREE
           : psk_equal(name, "units")  ? PSK_FACTION
                                       : PSK_NO_MOD;
}

static const char *namesake_in(psk_arena *arena, const char *folder)
{
    return psk_sprintf(arena, "%s/%s.xml", folder, psk_name_of(folder));
}

bool psk_is_namesake(const char *path)
{
    const char *name = psk_name_of(path);
    size_t size = (size_t)(psk_extension_of(name) - name);
    const char *folder = (size_t)(name - path) > size + 1 ? name - size - 1 : NULL;

    return folder && folder[-1] == '/' && strncmp(folder, name, size) == 0 &&
           strcasecmp(name + size, ".xml") == 0;
}

static bool has_root(psk_arena *arena, const char *path, const char *names)
{
    psk_content content;

    return psk_read_file(arena, path, SNIFF_SIZE, &content) == 0 &&
           psk_is_one_of(psk_xml_root_name(content.bytes).text, names);
}

static psk_strings list_xml_files(psk_arena *arena, const char *folder)
{
    psk_strings files = { 0 };
    psk_entries entries;

    psk_list_folder(arena, folder, &entries);
    PSK_EACH (entry, entries)
        if (psk_ends_with_any_case(entry->name, ".xml") && *entry->name != '.')
            PSK_PUSH(arena, files, psk_join(arena, folder, entry->name));
    return files;
}

static bool is_tileset(psk_arena *arena, const char *folder)
{
    psk_strings files = list_xml_files(arena, folder);

    PSK_EACH (file, files)
        if ((files.count <= MOST_CANDIDATES || psk_is_namesake(*file)) &&
            has_root(arena, *file, "tileset"))
            return true;
    return false;
}

static psk_mod_shape shape_of(psk_arena *arena, const char *folder, const psk_mod *outer)
{
    const char *inside = outer ? psk_below(outer->root, folder) : "";

    if (psk_is_folder(psk_join(arena, folder, "factions")))
        return PSK_TECHTREE;
    if (outer && outer->shape <= PSK_FACTION &&
        psk_shape_from_subfolder(psk_strndup(arena, inside, strcspn(inside, "/"))))
        return PSK_NO_MOD;
    if (!outer && psk_is_folder(psk_join(arena, folder, "units")))
        return PSK_FACTION;
    if (is_tileset(arena, folder))
        return PSK_TILESET;
    return !outer && has_root(arena, namesake_in(arena, folder), "unit resource") ? PSK_LONE_UNIT
                                                                                  : PSK_NO_MOD;
}

const psk_mod *psk_find_mod(psk_project *project, const char *folder)
{
    psk_mod *mod = psk_map_get(&project->mods, folder);

    if (!mod) {
        psk_arena *arena = project->arena;
        bool is_top = psk_equal(folder, "/") || psk_exists(psk_join(arena, folder, ".git"));
        const psk_mod *outer = is_top ? NULL : psk_find_mod(project, psk_folder_of(arena, folder));
        psk_arena *scratch = psk_subarena(arena);

        mod = PSK_NEW(arena, psk_mod);
        *mod = (psk_mod){ shape_of(scratch, folder, outer), folder };
        if (mod->shape == PSK_NO_MOD && outer)
            *mod = *outer;
        psk_arena_free(scratch);
        psk_map_set(arena, &project->mods, folder, mod);
    }
    return mod->shape != PSK_NO_MOD ? mod : NULL;
}

static void add_namesakes(psk_arena *arena, const char *parent, const char *name,
                          psk_strings *files)
{
    const char *folder = psk_join(arena, parent, name);
    psk_entries entries;

    psk_list_folder(arena, folder, &entries);
    PSK_EACH (entry, entries) {
        const char *inside = psk_join(arena, folder, entry->name);
        const char *file = namesake_in(arena, inside);

        if (psk_equal(name, "factions"))
            add_namesakes(arena, inside, "units", files);
        else if (psk_exists(file))
            PSK_PUSH(arena, *files, file);
    }
}

psk_strings psk_list_users(psk_arena *arena, const psk_mod *mod)
{
    psk_strings files = { 0 };

    if (mod->shape > PSK_FACTION)
        return list_xml_files(arena, mod->root);
    add_namesakes(arena, mod->root, mod->shape == PSK_TECHTREE ? "factions" : "units", &files);
    add_namesakes(arena, mod->root, "resources", &files);
    return files;
}

/* The folder above `path`'s own, if that one is called `name`; otherwise NULL. */
static const char *above(psk_arena *arena, const char *path, const char *name)
{
    const char *folder = path ? psk_folder_of(arena, path) : NULL;

    return folder && psk_equal(psk_name_of(folder), name) ? psk_folder_of(arena, folder) : NULL;
}

const char *psk_place_user(psk_arena *arena, const psk_mod *group, const char *path,
                           const char *root_name, psk_mod *mod)
{
    const char *folder = psk_folder_of(arena, path);
    const char *stray = "the engine loads only the XML file that is named after its folder";
    bool is_unit = psk_equal(root_name, "unit");

    if (psk_equal(root_name, "tileset") ||
        (group->shape != PSK_TECHTREE && group->shape != PSK_FACTION)) {
        /* A checkout's folder may have any name. */
        *mod = (psk_mod){ psk_equal(root_name, "tileset") ? PSK_TILESET : PSK_LONE_UNIT, folder };
        return psk_is_namesake(path) || !psk_exists(namesake_in(arena, folder)) ? NULL : stray;
    }

    const char *faction = is_unit ? above(arena, folder, "units") : NULL;
    const char *techtree =
        is_unit ? above(arena, faction, "factions") : above(arena, folder, "resources");

    *mod = techtree && psk_below(group->root, techtree) && !psk_equal(techtree, group->root)
               ? (psk_mod){ PSK_TECHTREE, techtree }
               : *group;
    if (!techtree && !(faction && psk_equal(faction, group->root)))
        return is_unit ? "it is not in a faction's units folder"
                       : "it is not in the resources folder";
    if (!psk_is_namesake(path))
        return stray;
    return faction && has_root(arena, namesake_in(arena, faction), "link")
               ? "its faction is a link to another techtree"
               : NULL;
}
