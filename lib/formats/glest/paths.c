/* Where a path leads in a Glest mod: its variables, and the ways out of a mod and back in. */
#include "formats/glest/mods.h"

#include "formats/glest/glest.h"
#include "fs/path.h"
#include "shared/locate.h"

static const char *const variables[] = {
    "~/",
    "$HOME",
    "%%HOME%%",
    "%%HOMEPATH%%",
    "{HOMEPATH}",
    "%%USERPROFILE%%",
    "$GAMEVERSION",
    "{SCENARIOPATH}",
    "{TUTORIALPATH}",
    "$APPDATA",
    "%%APPDATA%%",
    "{APPDATA}",
    "$USERNAME",
    "%%USERNAME%%",
    "{USERNAME}",
    "$APPLICATIONPATH",
    "%%APPLICATIONPATH%%",
    "{APPLICATIONPATH}",
    "$APPLICATIONDATAPATH",
    "%%APPLICATIONDATAPATH%%",
    "{APPLICATIONDATAPATH}",
    GLEST_COMMON_DATA,
    GLEST_TECHTREE_PATH,
};

const char *glest_variable_in(const char *path)
{
    if (!strpbrk(path, "$%{~"))
        return NULL;
    for (size_t i = 0; i < PSK_COUNT(variables); i++)
        if (strstr(path, variables[i]))
            return variables[i];
    return NULL;
}

const char *glest_techtree_variable(const char *path)
{
    if (psk_starts_with(path, GLEST_COMMON_DATA))
        return GLEST_COMMON_DATA;
    return psk_starts_with(path, GLEST_TECHTREE_PATH) ? GLEST_TECHTREE_PATH : NULL;
}

bool glest_depends_on_machine(const char *path)
{
    const char *variable = glest_variable_in(path);

    return variable && !glest_techtree_variable(variable);
}

size_t glest_variable_size(const char *path)
{
    size_t size = *path == '/';
    const char *variable = glest_techtree_variable(path + size);

    if (!variable)
        return 0;
    size += strlen(variable);
    return size + strspn(path + size, "/");
}

/* A backslash is reported where it stands, and is no reason to refuse the rest of a path. */
const char *glest_path_fault(const char *path)
{
    if (glest_variable_in(path) || !path[strspn(path, GLEST_PATH_CHARACTERS "\\")])
        return NULL;
    return "the engine refuses a path with anything but a-z 0-9 . _ - /";
}

static const char *techtree_of(psk_arena *arena, const psk_mod *mod)
{
    if (mod->shape == GLEST_FACTION || mod->shape == GLEST_LONE_UNIT)
        return psk_normalize(
            arena,
            psk_join(arena, mod->root, mod->shape == GLEST_FACTION ? "../.." : "../../../.."));
    return mod->root;
}

/* A path may climb out of a mod and come back in by the mod's own name, which a checkout's
 * folder need not have. The mod's XML file still has it. */
static bool reenter(psk_checker *c, const psk_mod *mod, psk_location *location)
{
    const char *rest = psk_relative(c->arena, mod->root, location->file);

    if (mod->shape == GLEST_FACTION && psk_starts_with(rest, "../../factions/"))
        rest += strlen("../../factions/");
    else if (psk_starts_with(rest, "../") && !psk_starts_with(rest, "../../"))
        rest += strlen("../");
    else
        return false;

    int size = (int)strcspn(rest, "/");

    if (!rest[size] || !psk_is_present(c, mod->root, psk_sprintf(c->arena, "%.*s.xml", size, rest)))
        return false;

    psk_location inside = psk_look_in(c, mod->root, rest + size + 1);

    if (psk_ends_with(location->spelling, rest + size + 1)) {
        int kept = (int)(strlen(location->spelling) - strlen(rest + size + 1));

        location->spelling =
            psk_sprintf(c->arena, "%.*s%s", kept, location->spelling, inside.spelling);
    }
    location->presence = inside.presence;
    location->file = inside.file;
    return true;
}

/* A folder with factions/ but no XML file of its own is part of a techtree. */
static bool is_in_absent_part(const psk_checker *c, const psk_mod *mod, const char *inside)
{
    size_t size = strcspn(inside, "/");

    if (psk_starts_with(inside, "factions/"))
        size += 1 + strcspn(inside + size + 1, "/");
    if (!inside[size] || psk_is_present(c, mod->root, psk_strndup(c->arena, inside, size)))
        return false;

    psk_entries entries = psk_entries_of(c, mod->root, psk_entry_at(c, mod->root, "").listing);

    PSK_EACH (entry, entries)
        if (psk_ends_with_any_case(entry->name, ".xml"))
            return false;
    return true;
}

static void place_in_mod(psk_checker *c, const psk_mod *mod, psk_location *location)
{
    const char *inside = psk_below(mod->root, location->file);
    bool missing = location->presence == PSK_MISSING;

    if (inside) {
        if (missing && mod->shape == GLEST_TECHTREE && !mod->complete &&
            is_in_absent_part(c, mod, inside))
            location->presence = PSK_NOT_CHECKED_OUT;
    } else if (!reenter(c, mod, location)) {
        location->outside = !psk_below(techtree_of(c->arena, mod), location->file);
        if (missing && !location->outside)
            location->presence = PSK_NOT_CHECKED_OUT;
    }
}

static psk_location locate_in_techtree(psk_checker *c, const psk_use *use, const char *variable,
                                       const char *rest)
{
    const char *folder = psk_equal(variable, GLEST_COMMON_DATA) ? "commondata" : ".";
    psk_mod mod = use->mod;

    if (mod.linked_from)
        mod.root = mod.linked_from;

    const char *techtree = mod.root ? techtree_of(c->arena, &mod) : use->base;
    const char *start = psk_normalize(c->arena, psk_join(c->arena, techtree, folder));
    psk_location location = { .presence = PSK_MISSING,
                              .file = psk_normalize(c->arena, psk_join(c->arena, start, rest)),
                              .spelling = rest };

    /* The variable's own folder may be there only in another letter case. */
    if (psk_is_present(c, techtree, folder) || !psk_exists(&c->host.fs, start))
        location = psk_look_in(c, start, rest);
    location.spelling = psk_sprintf(c->arena, "%s%s", variable, location.spelling);
    if (mod.root)
        place_in_mod(c, &mod, &location);
    else
        psk_guess_upward(c, use, psk_normalize(c->arena, psk_concat(c->arena, folder, "/", rest)),
                         &location);
    return location;
}

/* A unit's effect may be kept in a folder that the faction's units share. */
static void guess_from_a_unit(const psk_checker *c, const psk_use *use, const char *path,
                              psk_location *location)
{
    const char *folder = use->base;

    for (; psk_entry_at(c, folder, "units").type != PSK_ENTRY_FOLDER;
         folder = psk_folder_of(c->arena, folder))
        if (psk_equal(folder, use->mod.root) || psk_is_root(folder))
            return;

    const char *way = psk_normalize(c->arena, psk_join(c->arena, "units/any", path));

    if (psk_is_present(c, folder, way))
        *location =
            (psk_location){ PSK_FOUND, psk_normalize(c->arena, psk_join(c->arena, folder, way)),
                            path, false };
}

bool glest_locate_variable(psk_checker *c, const psk_use *use, const char *path,
                           psk_location *location)
{
    const char *variable = glest_techtree_variable(path);

    if (variable)
        *location = locate_in_techtree(c, use, variable, path + strlen(variable));
    return variable != NULL;
}

void glest_place_in_mod(psk_checker *c, const psk_use *use, const char *path,
                        psk_location *location)
{
    if (!use->base_known && location->presence == PSK_MISSING && psk_starts_with(path, "../"))
        guess_from_a_unit(c, use, path, location);
    place_in_mod(c, &use->mod, location);
}

const psk_folder_role *glest_role_of_folder(psk_arena *arena, const psk_mod *mod,
                                            const char *folder)
{
    static const struct {
        const char *parent;
        bool is_in_faction; /* or else at the top of the techtree */
        psk_folder_role role;
    } places[] = {
        { "factions", false, { "a faction", false } },
        { "resources", false, { "a resource", true } },
        { "units", true, { "a unit", true } },
        { "upgrades", true, { "an upgrade", true } },
    };
    const char *parent = psk_folder_of(arena, folder);
    const char *owner = psk_folder_of(arena, parent);
    bool is_techtree = mod->shape == GLEST_TECHTREE && psk_equal(owner, mod->root);
    bool is_faction =
        mod->shape == GLEST_FACTION
            ? psk_equal(owner, mod->root)
            : psk_equal(psk_folder_of(arena, owner), psk_join(arena, mod->root, "factions"));

    for (size_t i = 0; i < PSK_COUNT(places); i++)
        if (psk_equal(psk_name_of(parent), places[i].parent) &&
            (places[i].is_in_faction ? is_faction : is_techtree))
            return &places[i].role;
    return NULL;
}
