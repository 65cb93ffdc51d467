/* How a Glest mod is laid out. It is known by what it holds, never by its folder's name. */
#include "formats/glest/glest.h"

#include "formats/glest/cues.h"
#include "formats/glest/referrers.h"
#include "fs/exact.h"
#include "fs/path.h"
#include "shared/encoding.h"
#include "shared/lookup.h"

/* A tileset has a handful of XML files, so a folder with more is not opened one by one. */
enum { MOST_CANDIDATES = 32, SNIFF_SIZE = 65536 };

static psk_mod mod_of(glest_mod_shape shape, const char *root)
{
    if (shape == GLEST_NO_MOD)
        return (psk_mod){ 0 };
    return (psk_mod){ .layout = &glest_layout,
                      .shape = (int)shape,
                      .root = root,
                      .is_part = shape == GLEST_LONE_UNIT };
}

static bool has_units(const psk_mod *mod)
{
    return mod->shape == GLEST_TECHTREE || mod->shape == GLEST_FACTION;
}

static glest_mod_shape shape_from_subfolder(const char *name)
{
    if (psk_equal(name, "factions"))
        return GLEST_TECHTREE;
    return psk_equal(name, "units") ? GLEST_FACTION : GLEST_NO_MOD;
}

static bool has_subfolder(const psk_fs *fs, const char *folder, const char *name)
{
    return psk_exact_type(fs, NULL, folder, name) == PSK_ENTRY_FOLDER;
}

/* The XML file that is named after `folder`, or NULL if it has none. */
static const char *namesake_in(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    const char *name = psk_concat(arena, psk_name_of(folder), ".xml", "");

    return psk_exists_exactly(fs, folder, name) ? psk_join(arena, folder, name) : NULL;
}

static glest_referrer referrer_at(psk_arena *arena, const psk_fs *fs, const char *path)
{
    psk_content content;

    /* This reads past the boundary, which depends on the answer. None of the bytes are shown. */
    if (!path ||
        psk_read_file(arena, &(psk_fs){ .files = fs->files }, path, SNIFF_SIZE, &content) != 0)
        return GLEST_NO_REFERRER;
    return glest_referrer_of(path, psk_text_without_nuls(arena, &content));
}

static psk_strings list_xml_files(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    psk_strings files = { 0 };
    psk_entries entries;

    psk_list_folder(arena, fs, folder, &entries);
    PSK_EACH (entry, entries)
        if (psk_ends_with_any_case(entry->name, ".xml") && *entry->name != '.')
            PSK_PUSH(arena, files, psk_join(arena, folder, entry->name));
    return files;
}

static bool is_tileset(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    psk_strings files = list_xml_files(arena, fs, folder);

    PSK_EACH (file, files)
        if ((files.count <= MOST_CANDIDATES || glest_is_namesake(*file)) &&
            referrer_at(arena, fs, *file) == GLEST_TILESET_FILE)
            return true;
    return false;
}

static glest_mod_shape shape_of(psk_arena *arena, const psk_fs *fs, const char *folder,
                                const psk_mod *outer)
{
    const char *inside = outer ? psk_below(outer->root, folder) : "";

    if (has_subfolder(fs, folder, "factions"))
        return GLEST_TECHTREE;
    if (outer && has_units(outer) &&
        shape_from_subfolder(psk_strndup(arena, inside, strcspn(inside, "/"))))
        return GLEST_NO_MOD;
    if (!outer && has_subfolder(fs, folder, "units"))
        return GLEST_FACTION;
    if (is_tileset(arena, fs, folder))
        return GLEST_TILESET;

    glest_referrer referrer =
        outer ? GLEST_NO_REFERRER : referrer_at(arena, fs, namesake_in(arena, fs, folder));

    return referrer == GLEST_UNIT_FILE || referrer == GLEST_RESOURCE_FILE ? GLEST_LONE_UNIT
                                                                          : GLEST_NO_MOD;
}

static void add_namesakes(psk_arena *arena, const psk_fs *fs, const char *parent, const char *name,
                          psk_strings *files)
{
    const char *folder = psk_join(arena, parent, name);
    psk_entries entries;

    if (!has_subfolder(fs, parent, name))
        return;
    psk_list_folder(arena, fs, folder, &entries);
    PSK_EACH (entry, entries) {
        const char *inside = psk_join(arena, folder, entry->name);
        const char *file = namesake_in(arena, fs, inside);

        if (psk_equal(name, "factions"))
            add_namesakes(arena, fs, inside, "units", files);
        else if (file)
            PSK_PUSH(arena, *files, file);
    }
}

static psk_strings list_referrers(psk_arena *arena, const psk_fs *fs, const psk_mod *mod)
{
    psk_strings files = { 0 };

    if (!has_units(mod))
        return list_xml_files(arena, fs, mod->root);
    add_namesakes(arena, fs, mod->root, mod->shape == GLEST_TECHTREE ? "factions" : "units",
                  &files);
    add_namesakes(arena, fs, mod->root, "resources", &files);
    return files;
}

/* The folder above `path`'s own, if that one is called `name`; otherwise NULL. */
static const char *above(psk_arena *arena, const char *path, const char *name)
{
    const char *folder = path ? psk_folder_of(arena, path) : NULL;

    return folder && psk_equal(psk_name_of(folder), name) ? psk_folder_of(arena, folder) : NULL;
}

/* Whether a link to a folder brings the file to a place from which the engine loads it. */
static bool is_linked_into_place(psk_arena *arena, const psk_fs *fs, const psk_mod *mod,
                                 const char *path)
{
    psk_strings referrers = list_referrers(arena, fs, mod);
    const char *folder = psk_folder_of(arena, path);

    PSK_EACH (referrer, referrers)
        if (psk_equal(psk_name_of(*referrer), psk_name_of(path)) &&
            psk_equal(psk_real_path(arena, fs, psk_folder_of(arena, *referrer)), folder))
            return true;
    return false;
}

static const char *place_referrer(psk_arena *arena, const psk_fs *fs, const psk_mod *group,
                                  const char *path, const char *bytes, psk_mod *mod)
{
    glest_referrer referrer = glest_referrer_of(path, bytes);
    const char *folder = psk_folder_of(arena, path);
    const char *stray = "the engine loads only the XML file that is named after its folder";
    bool is_unit = referrer == GLEST_UNIT_FILE;

    if (referrer == GLEST_LINK_FILE) {
        *mod = mod_of(GLEST_TECHTREE, above(arena, folder, "factions"));
        return NULL;
    }
    if (referrer == GLEST_TILESET_FILE || !has_units(group)) {
        /* A checkout's folder may have any name. */
        *mod = mod_of(referrer == GLEST_TILESET_FILE ? GLEST_TILESET : GLEST_LONE_UNIT, folder);
        return glest_is_namesake(path) || !namesake_in(arena, fs, folder) ? NULL : stray;
    }

    const char *faction = is_unit ? above(arena, folder, "units") : NULL;
    const char *techtree =
        is_unit ? above(arena, faction, "factions") : above(arena, folder, "resources");

    *mod = techtree && psk_below(group->root, techtree) && !psk_equal(techtree, group->root)
               ? mod_of(GLEST_TECHTREE, techtree)
               : *group;
    if (!techtree && !(faction && psk_equal(faction, group->root))) {
        if (is_linked_into_place(arena, fs, group, path))
            return NULL;
        return is_unit ? "it is not in a faction's units folder"
                       : "it is not in the resources folder";
    }
    /* With no file of the right name, this one is meant, and its name is reported. */
    if (!glest_is_namesake(path) && namesake_in(arena, fs, folder))
        return stray;
    return faction && referrer_at(arena, fs, namesake_in(arena, fs, faction)) == GLEST_LINK_FILE
               ? "its faction is a link to another techtree"
               : NULL;
}

static const char *required_in(psk_arena *arena, const psk_fs *fs, const psk_mod *mod,
                               const char *folder)
{
    if (!strstr(folder, "/units/") && !strstr(folder, "/resources/") &&
        !strstr(folder, "/tilesets/"))
        return NULL;

    const char *faction = above(arena, folder, "units");
    const char *techtree =
        faction ? above(arena, faction, "factions") : above(arena, folder, "resources");
    bool is_required = above(arena, folder, "tilesets") && !has_units(mod);

    if (has_units(mod) && techtree)
        is_required =
            psk_below(mod->root, techtree) && (faction || has_subfolder(fs, techtree, "factions"));
    else if (has_units(mod) && faction)
        is_required = psk_equal(faction, mod->root);
    return is_required ? psk_concat(arena, psk_name_of(folder), ".xml", "") : NULL;
}

static bool holds_tileset(psk_arena *arena, const psk_fs *fs, const char *parent)
{
    psk_strings files = { 0 };

    add_namesakes(arena, fs, psk_folder_of(arena, parent), psk_name_of(parent), &files);
    PSK_EACH (file, files)
        if (referrer_at(arena, fs, *file) == GLEST_TILESET_FILE)
            return true;
    return false;
}

/* Tells a mod from psconv's output, which has the same folders but only effects in them. */
static bool is_whole_mod(const psk_checker *c, const char *folder, psk_neighbours near)
{
    psk_arena *arena = c->arena;
    const psk_fs *fs = &c->host.fs;
    const char *parent = psk_folder_of(arena, folder);
    const char *faction = above(arena, folder, "units");
    const char *techtree = above(arena, faction, "factions");

    if (above(arena, folder, "tilesets"))
        return psk_map_get(near.with_referrers, parent) || holds_tileset(arena, fs, parent) ||
               (near.has_effects && psk_is_present(c, folder, "textures"));
    return psk_map_get(near.with_referrers, techtree ? techtree : psk_folder_of(arena, parent)) ||
           (near.has_effects && faction &&
            psk_is_present(c, faction, psk_concat(arena, psk_name_of(faction), ".xml", "")));
}

static bool is_in_linking_faction(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    const char *faction = above(arena, folder, "units");

    return faction && referrer_at(arena, fs, namesake_in(arena, fs, faction)) == GLEST_LINK_FILE;
}

static bool check_absent_referrer(psk_checker *c, const psk_mod *mod, const char *path,
                                  const psk_content *content, psk_neighbours near)
{
    psk_arena *arena = c->arena;
    const psk_fs *fs = &c->host.fs;
    const char *folder = psk_folder_of(arena, path);
    const char *name = content ? required_in(arena, fs, mod, folder) : psk_name_of(path);
    const char *text = content ? psk_text_without_nuls(arena, content) : "";
    bool has_no_root = content && (!strchr(text, '<') || glest_ends_before_root(text));
    bool is_refused;

    if (near.is_linked)
        is_refused = true;
    else if (name && psk_equal(name, psk_name_of(path)))
        is_refused = (has_no_root || is_whole_mod(c, folder, near)) &&
                     !is_in_linking_faction(arena, fs, folder);
    else
        is_refused = has_no_root && near.has_effects && glest_is_namesake(path);
    if (is_refused)
        glest_report_absent_referrer(c, path, content, near.is_replaced);
    return is_refused;
}

static psk_mod mod_with_subfolder(const char *folder, const char *name)
{
    return mod_of(shape_from_subfolder(name), folder);
}

static psk_mod mod_at(psk_arena *arena, const psk_fs *fs, const char *folder, const psk_mod *outer)
{
    return mod_of(shape_of(arena, fs, folder, outer), folder);
}

/* The root stands for the techtree, unless the file is in a tileset or a techtree below it. */
static psk_mod mod_under_root(psk_mod found, const char *root)
{
    if (found.shape == GLEST_TILESET ||
        (found.shape == GLEST_TECHTREE && psk_below(root, found.root)))
        return found;
    return mod_of(GLEST_TECHTREE, root);
}

static bool may_be_referrer(const psk_mod *mod, const char *path)
{
    return glest_is_namesake(path) || mod->shape == GLEST_TILESET;
}

static bool is_placed_as_referrer(const char *path, const char *text)
{
    return glest_referrer_by_place(path, text) != GLEST_NO_REFERRER;
}

/* One file with a GAE element is more likely a slip in a MegaGlest mod than a GAE mod. */
static psk_engine choose_engine(const psk_evidence *evidence, bool *is_sure)
{
    enum { TOO_MANY_FOR_SLIPS = 3 };
    size_t gae = evidence->signs[PSK_GAE];
    bool outnumbers_megaglest = gae > 2 * evidence->signs[PSK_MEGAGLEST];
    bool is_most_effects = 2 * gae > evidence->effects;
    bool is_gae = outnumbers_megaglest && (gae >= TOO_MANY_FOR_SLIPS || is_most_effects);

    *is_sure = !is_gae || gae >= TOO_MANY_FOR_SLIPS;
    return is_gae ? PSK_GAE : PSK_MEGAGLEST;
}

/* An effect's paths start no higher than its unit's folder. */
static bool is_above_referrers(const char *folder)
{
    return psk_equal(psk_name_of(folder), "units");
}

/* The screens of a faction, a techtree or a scenario. */
static bool is_found_by_name(psk_arena *arena, const psk_mod *mod, const char *file)
{
    const char *name = psk_name_of(file);
    const char *folder = psk_folder_of(arena, file);
    bool has_screens = has_units(mod)
                           ? psk_equal(folder, mod->root) || above(arena, folder, "factions")
                           : above(arena, folder, "scenarios") || above(arena, folder, "tutorials");

    return has_screens && (psk_starts_with(name, "loading_screen") ||
                           psk_starts_with(name, "preview_screen") || psk_starts_with(name, "hud"));
}

const psk_layout glest_layout = {
    .mod_with_subfolder = mod_with_subfolder,
    .mod_at = mod_at,
    .mod_under_root = mod_under_root,
    .list_referrers = list_referrers,
    .may_be_referrer = may_be_referrer,
    .is_placed_as_referrer = is_placed_as_referrer,
    .place_referrer = place_referrer,
    .required_in = required_in,
    .check_absent_referrer = check_absent_referrer,
    .effect_mark = "particle",
    .needs_effects = glest_needs_effects,
    .follow_references = glest_follow_references,
    .followed_mesh = glest_followed_mesh,
    .usual_engine = PSK_MEGAGLEST,
    .choose_engine = choose_engine,
    .shared_folder = "commondata",
    .depends_on_machine = glest_depends_on_machine,
    .locate_variable = glest_locate_variable,
    .place_in_mod = glest_place_in_mod,
    .is_above_referrers = is_above_referrers,
    .variable_size = glest_variable_size,
    .path_fault = glest_path_fault,
    .is_found_by_name = is_found_by_name,
    .role_of_folder = glest_role_of_folder,
    .root_variable = GLEST_TECHTREE_PATH,
};
