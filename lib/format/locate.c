#include "format/locate.h"

#include "core/listing.h"
#include "core/path.h"
#include "format/format.h"

#include <strings.h>

enum { LARGE_FOLDER = 64, MOST_GUESSES = 8, MOST_PARTS = 32 };

static const char *const variables[] = {
    "~/",
    "$HOME",
    "%%HOME%%",
    "%%HOMEPATH%%",
    "{HOMEPATH}",
    "%%USERPROFILE%%",
    "$GAMEVERSION",
    "{TECHTREEPATH}",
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
    PSK_COMMON_DATA,
};

const char *psk_variable_in(const char *path)
{
    for (size_t i = strpbrk(path, "$%{~") ? 0 : PSK_COUNT(variables); i < PSK_COUNT(variables); i++)
        if (strstr(path, variables[i]))
            return variables[i];
    return NULL;
}

bool psk_depends_on_machine(const char *path)
{
    const char *variable = psk_variable_in(path);

    return (variable && !psk_equal(variable, PSK_COMMON_DATA)) || strstr(path, "://") ||
           psk_starts_with(path, "data:");
}

static psk_entry entry_at(const psk_checker *c, const char *folder, const char *path)
{
    const psk_map *overlay = c->host.overlay;

    if (overlay && overlay->count > 0 &&
        psk_map_get(overlay, psk_normalize(c->arena, psk_join(c->arena, folder, path))))
        return (psk_entry){ .type = PSK_ENTRY_FILE };
    return psk_look_up(c->host.listings, folder, path);
}

static bool is_present(const psk_checker *c, const char *folder, const char *path)
{
    return entry_at(c, folder, path).type != PSK_ENTRY_NONE;
}

static psk_entries entries_of(const psk_checker *c, const char *folder, const psk_listing *listing)
{
    psk_entries entries;

    if (listing)
        return listing->entries;
    psk_list_folder(c->arena, folder, &entries);
    return entries;
}

static const psk_map *remember_folder(psk_folder_cache *cache, const char *folder,
                                      psk_entries entries)
{
    psk_map *names = PSK_NEW(cache->arena, psk_map);

    PSK_EACH (entry, entries) {
        const char *lower = psk_lower(cache->arena, entry->name);
        const char *known = psk_map_get(names, lower);

        if (!known || strcmp(entry->name, known) > 0)
            psk_map_set(cache->arena, names, lower, psk_strdup(cache->arena, entry->name));
    }
    psk_map_set(cache->arena, &cache->folders, psk_strdup(cache->arena, folder), names);
    return names;
}

/* The entry that is `name` in some letter case, or NULL. `way` leads from `start` to its folder. */
static const char *name_on_disk(const psk_checker *c, const char *start, const char *way,
                                const char *name)
{
    const char *folder = psk_join(c->arena, start, way);
    psk_folder_cache *cache = c->host.folders;
    const psk_map *names = cache ? psk_map_get(&cache->folders, folder) : NULL;
    psk_entries entries = { 0 };
    const char *found = NULL;

    if (!names)
        entries = entries_of(c, folder, entry_at(c, start, way).listing);
    if (cache && entries.count > LARGE_FOLDER)
        names = remember_folder(cache, folder, entries);
    if (names)
        return psk_map_get(names, psk_lower(c->arena, name));
    PSK_EACH (entry, entries)
        if (strcasecmp(entry->name, name) == 0 && (!found || strcmp(entry->name, found) > 0))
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
        char *part = memcpy(psk_extend(&spelling, size), path, size);

        if (!is_present(c, folder, spelling.bytes)) {
            const char *way = psk_strndup(c->arena, spelling.bytes, spelling.size - size);
            const char *name = name_on_disk(c, folder, way, part);

            if (!name)
                return NULL;
            memcpy(part, name, size);
        }
        psk_put(&spelling, path[size] ? "/" : "");
        path += size + (path[size] == '/');
    }
    return !*path && is_present(c, folder, psk_string(&spelling)) ? psk_string(&spelling) : NULL;
}

static psk_location look_in(const psk_checker *c, const char *folder, const char *path)
{
    psk_location location = { PSK_FOUND, NULL, path, false };

    if (!is_present(c, folder, path)) {
        const char *spelling = spell_as_on_disk(c, folder, path);

        location.presence = spelling ? PSK_OTHER_CASE : PSK_MISSING;
        location.spelling = spelling ? spelling : path;
    }
    location.file = psk_normalize(c->arena, psk_join(c->arena, folder, location.spelling));
    return location;
}

static const char *techtree_of(psk_arena *arena, const psk_mod *mod)
{
    if (mod->shape == PSK_FACTION || mod->shape == PSK_LONE_UNIT)
        return psk_normalize(
            arena, psk_join(arena, mod->root, mod->shape == PSK_FACTION ? "../.." : "../../../.."));
    return mod->root;
}

/* A path may climb out of a mod and come back in by the mod's own name, which a checkout's
 * folder need not have. The mod's XML file still has it. */
static bool reenter(psk_checker *c, const psk_mod *mod, psk_location *location)
{
    const char *rest = psk_relative(c->arena, mod->root, location->file);

    if (mod->shape == PSK_FACTION && psk_starts_with(rest, "../../factions/"))
        rest += strlen("../../factions/");
    else if (psk_starts_with(rest, "../") && !psk_starts_with(rest, "../../"))
        rest += strlen("../");
    else
        return false;

    int size = (int)strcspn(rest, "/");

    if (!rest[size] || !is_present(c, mod->root, psk_sprintf(c->arena, "%.*s.xml", size, rest)))
        return false;

    psk_location inside = look_in(c, mod->root, rest + size + 1);

    if (psk_ends_with(location->spelling, rest + size + 1)) {
        int kept = (int)(strlen(location->spelling) - strlen(inside.spelling));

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
    if (!inside[size] || is_present(c, mod->root, psk_strndup(c->arena, inside, size)))
        return false;

    psk_entries entries = entries_of(c, mod->root, entry_at(c, mod->root, "").listing);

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
        if (missing && mod->shape == PSK_TECHTREE && !mod->complete &&
            is_in_absent_part(c, mod, inside))
            location->presence = PSK_NOT_CHECKED_OUT;
    } else if (!reenter(c, mod, location)) {
        location->outside = !psk_below(techtree_of(c->arena, mod), location->file);
        if (missing && !location->outside)
            location->presence = PSK_NOT_CHECKED_OUT;
    }
}

/* Where we do not know the folder that a path starts from, one above may be it. */
static void guess_upward(const psk_checker *c, const psk_use *use, const char *path,
                         psk_location *location)
{
    const char *folder = use->base;
    /* A Glest effect's paths start no higher than its unit, so within a unit's folder. */
    bool is_glest = use->document->format->follow_references != NULL;

    for (int i = 0; i < MOST_GUESSES && location->presence == PSK_MISSING; i++) {
        if (psk_equal(folder, use->mod.root ? use->mod.root : "/"))
            return;
        folder = psk_folder_of(c->arena, folder);
        if (is_glest && use->mod.root && psk_equal(psk_name_of(folder), "units"))
            return;
        if (is_present(c, folder, path))
            *location = (psk_location){ PSK_FOUND,
                                        psk_normalize(c->arena, psk_join(c->arena, folder, path)),
                                        location->spelling, false };
    }
}

static psk_location locate_common_data(psk_checker *c, const psk_use *use, const char *rest)
{
    const psk_mod *mod = &use->mod;
    const char *techtree = mod->root ? techtree_of(c->arena, mod) : use->base;
    psk_location location = look_in(c, psk_join(c->arena, techtree, "commondata"), rest);

    location.spelling = psk_sprintf(c->arena, PSK_COMMON_DATA "%s", location.spelling);
    if (mod->root)
        place_in_mod(c, mod, &location);
    else
        guess_upward(c, use, psk_join(c->arena, "commondata", rest), &location);
    return location;
}

/* A unit's effect may be kept in a folder that the faction's units share. */
static void guess_from_a_unit(const psk_checker *c, const psk_use *use, const char *path,
                              psk_location *location)
{
    const char *folder = use->base;

    for (; entry_at(c, folder, "units").type != PSK_ENTRY_FOLDER;
         folder = psk_folder_of(c->arena, folder))
        if (psk_equal(folder, use->mod.root) || psk_equal(folder, "/"))
            return;

    const char *way = psk_normalize(c->arena, psk_join(c->arena, "units/any", path));

    if (is_present(c, folder, way))
        *location =
            (psk_location){ PSK_FOUND, psk_normalize(c->arena, psk_join(c->arena, folder, way)),
                            path, false };
}

psk_location psk_locate(psk_checker *c, const psk_use *use, const char *path)
{
    if (psk_starts_with(path, PSK_COMMON_DATA))
        return locate_common_data(c, use, path + strlen(PSK_COMMON_DATA));

    psk_location location = look_in(c, use->base, path);
    const psk_format *format = use->document->format;
    bool in_mod = use->mod.root && psk_below(use->mod.root, use->base);

    if (!use->base_known && (in_mod || format->paths_from_root || format->is_neutral))
        guess_upward(c, use, path, &location);
    if (!use->base_known && in_mod && location.presence == PSK_MISSING &&
        psk_starts_with(path, "../"))
        guess_from_a_unit(c, use, path, &location);
    if (in_mod)
        place_in_mod(c, &use->mod, &location);
    return location;
}

psk_location psk_locate_child(psk_checker *c, const psk_use *use, const char *path)
{
    const psk_format *own = use->document->format;
    const psk_format *named = psk_find_format_of_path(c->host.formats, path);

    path = psk_replace(c->arena, path, "\\", "/");
    if (own->is_neutral && named && named != own) {
        int stem = (int)(strlen(path) - strlen(named->extension));
        psk_location converted =
            psk_locate(c, use, psk_sprintf(c->arena, "%.*s%s", stem, path, own->extension));

        if (psk_is_there(&converted))
            return converted;
    }
    return psk_locate(c, use, path);
}

static void report_missing(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what, const char *file)
{
    if (!use->base_known) {
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_MISSING_FILE, psk_at_value(node),
                               "cannot find the %s %.200s", what, node->text),
                 "nothing says where this path starts; --root DIR does, and makes this an error");
        return;
    }

    psk_diagnostic *finding = psk_report(
        &c->out, PSK_RULE_MISSING_FILE, psk_at_value(node),
        "the %s %.200s does not exist, so the engine fails to load it", what, node->text);

    if (!finding)
        return;

    const char *beside = psk_folder_of(c->arena, node->document->path);
    const char *shown = psk_normalize(
        c->arena, psk_join(c->arena, psk_folder_of(c->arena, node->document->shown_path),
                           psk_relative(c->arena, beside, file)));
    const char *mistaken = psk_normalize(c->arena, psk_join(c->arena, beside, node->text));

    if (!psk_equal(mistaken, file) && is_present(c, mistaken, ""))
        psk_help(finding,
                 "the path does not start from this file's folder, and leads to %s; write %s",
                 shown, psk_relative(c->arena, use->base, mistaken));
    else
        psk_help(finding, "the engine looks for %s", shown);
}

void psk_report_location(psk_checker *c, const psk_use *use, const psk_node *node, const char *what,
                         const psk_location *location)
{
    if (location->outside)
        psk_help(psk_report(&c->out, PSK_RULE_OUTSIDE_MOD, psk_at_value(node),
                            "the %s %.200s is outside the mod%s, so players may not have it", what,
                            node->text, psk_is_there(location) ? "" : " and missing here"),
                 "copy the file into the mod");
    else if (location->presence == PSK_NOT_CHECKED_OUT)
        psk_report(&c->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(node),
                   "the %s %.200s is in a part of the techtree that is not here", what, node->text);
    else if (location->presence == PSK_MISSING)
        report_missing(c, use, node, what, location->file);
}

const char *psk_check_path(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what)
{
    if (psk_depends_on_machine(node->text)) {
        psk_report(&c->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(node),
                   "the %s is not a file of the project, so it is not checked", what);
        return NULL;
    }

    const char *path = psk_replace(c->arena, node->text, "\\", "/");
    psk_location location = psk_locate(c, use, path);
    psk_severity severity = use->base_known ? PSK_ERROR : PSK_WARNING;
    /* Only a path that is written with no escapes can be replaced as it stands. */
    psk_safety safety = strpbrk(location.spelling, "\"\\\r\n") ? PSK_NO_FIX : PSK_SAFE_FIX;

    if (location.presence == PSK_OTHER_CASE)
        psk_offer_text(psk_report_as(&c->out, severity, PSK_RULE_WRONG_CASE, psk_at_value(node),
                                     "the %s is really %.200s, so this works only on Windows", what,
                                     location.spelling),
                       safety, location.spelling);
    else if (path != node->text)
        psk_offer_text(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_INVALID_PATH,
                                     psk_at_value(node),
                                     "a path with backslashes works only on Windows"),
                       safety, path);
    psk_report_location(c, use, node, what, &location);
    if (location.presence == PSK_FOUND && psk_is_folder(location.file)) {
        psk_report_as(&c->out, severity, PSK_RULE_INVALID_PATH, psk_at_value(node),
                      "the %s %.200s is a folder", what, node->text);
        return NULL;
    }
    return psk_is_there(&location) ? location.file : NULL;
}
