/* Moves one file, and changes each path that would otherwise lead somewhere else. */
#include "project/edit.h"

#include "fs/path.h"
#include "project/repoint.h"
#include "project/traces.h"
#include "project/unreadable.h"

typedef struct {
    psk_editor *e;
    psk_arena *arena;
    const char *old, *new;
    const char *real; /* differs from `old` if that is a link */
    const psk_mentions *all;
    psk_map *told;
} mover;

static const char *shown(const mover *m, const char *path)
{
    return psk_edit_shown(m->e, path);
}

/* What may be moved. */

/* The innermost mod that holds `path`, or NULL. */
static const psk_mod *mod_around(const mover *m, const char *path)
{
    const psk_group *group = psk_nearest(m->arena, &m->e->project->groups_by_root, path);

    return group ? &group->mod : NULL;
}

static bool is_named_as(const mover *m, psk_path_kind kind)
{
    psk_mention_list mentions = psk_mentions_of(m->all, m->old);

    PSK_EACH (mention, mentions)
        if ((*mention)->kind == kind)
            return true;
    return false;
}

static bool keeps_extension(const mover *m)
{
    return strcasecmp(psk_extension_of(m->old), psk_extension_of(m->new)) == 0;
}

static const char *extension_fault(const mover *m)
{
    if (!*psk_extension_of(m->new))
        return psk_sprintf(m->arena,
                           "it needs its extension; to move it into a new folder, write %s/",
                           shown(m, m->new));
    return psk_sprintf(m->arena,
                       "it would be read differently under the name %s; keep its "
                       "extension, or convert it",
                       psk_name_of(m->new));
}

static const char *effect_fault(const mover *m, const psk_source *source)
{
    const psk_document *document = source->document;

    if (source->is_fixed)
        return "it is a program, which pskit does not edit";
    if (!document->root)
        return "its own paths cannot be read; pslint says why";
    if (keeps_extension(m))
        return NULL;

    const psk_format *named = psk_source_format_of_path(m->new);
    psk_identity identity = psk_identify(m->arena, psk_formats, m->new, &document->content, false);
    bool fits = named && (named == document->format || named == psk_source_format_of_path(m->old));

    return fits && identity.format == document->format ? NULL : extension_fault(m);
}

static bool is_found_by_name(const mover *m, const char *file)
{
    const psk_mod *mod = mod_around(m, file);

    return mod && mod->layout->is_found_by_name(m->arena, mod, file);
}

static const char *image_fault(const mover *m)
{
    psk_image_type type = psk_image_type_of_name(m->new);
    psk_image_header header = { 0 };

    if (is_found_by_name(m, m->old) && !is_found_by_name(m, m->new))
        return "the engine finds it by its name and its folder";
    psk_read_image_header(m->arena, &m->e->project->fs, m->old, &header);
    if (keeps_extension(m) ||
        (type && (type == header.type || type == psk_image_type_of_name(m->old))))
        return NULL;
    return extension_fault(m);
}

/* Why the file cannot have its new name, or NULL. */
static const char *name_fault(const mover *m)
{
    const psk_source *source = psk_map_get(&m->all->by_path, m->real);

    if (source && source->kind == PSK_SOURCE_EFFECT)
        return effect_fault(m, source);
    if (psk_is_model_name(m->old))
        return keeps_extension(m) ? NULL : extension_fault(m);
    if (psk_image_type_of_name(m->old) || is_named_as(m, PSK_PATH_TO_TEXTURE))
        return image_fault(m);
    if (source && source->kind == PSK_SOURCE_OWNER)
        return "it is not an effect, but a unit or the like, which the engine finds by its name "
               "and its folder";
    return "it is not an effect, a texture or a model";
}

static const char *referrer_fault(const mover *m)
{
    const char *old = m->old;
    psk_map referrers =
        psk_find_unreadable_referrers(m->all, (psk_strings){ .items = &old, .count = 1 });
    const char *referrer = psk_map_get(&referrers, old);

    if (!referrer)
        return NULL;
    return psk_sprintf(m->arena, "%s names it, and cannot be read; pslint says why",
                       shown(m, referrer));
}

/* In some places the engine takes each folder for a unit or the like. */
static void check_new_folders(const mover *m)
{
    const psk_mod *mod = mod_around(m, m->new);
    const char *folder = psk_folder_of(m->arena, m->new);

    for (; mod && !psk_exists(&m->e->project->fs, folder);
         folder = psk_folder_of(m->arena, folder)) {
        const psk_folder_role *role = mod->layout->role_of_folder(m->arena, mod, folder);

        if (role && role->is_always_loaded)
            psk_tell(m->e->run, PSK_HAS_ERRORS,
                     "the engine would take the new folder %s for %s, and refuse the mod; choose "
                     "another place",
                     shown(m, folder), role->name);
        else if (role)
            psk_tell(m->e->run, PSK_OK, "warning: the engine will take the new folder %s for %s",
                     shown(m, folder), role->name);
    }
}

/* The paths. */

static bool keeps_base(const mover *m, const psk_route *route)
{
    const char *folder = psk_folder_of(m->arena, m->new);

    if (!route->anchor || !psk_equal(route->anchor, m->old) ||
        psk_equal(folder, psk_folder_of(m->arena, m->old)))
        return true;
    return route->found_below && psk_below(route->found_below, folder);
}

/* Turns `route` into what it must be after the move. False if that is what it is. */
static bool move_route(const mover *m, const psk_mention *mention, psk_route *route)
{
    bool is_changed = !keeps_base(m, route);

    if (!route->file)
        return false;
    if (is_changed)
        route->base = psk_folder_of(m->arena, m->new);
    if (psk_equal(route->file, m->old)) {
        route->file = m->new;
        return true;
    }
    /* A path that leads to a stand-in, such as a .png for a .tga, would find the moved file. */
    return is_changed || psk_equal(psk_end_of_route(m->arena, route, mention->text), m->new);
}

static const char *place_of(const mover *m, const psk_mention *mention)
{
    const char *file = shown(m, mention->source->path);

    if (!mention->source->document)
        return file;
    return psk_sprintf(m->arena, "%s:%zu", file,
                       psk_position_of(mention->source->document, mention->span.start).line);
}

/* Says each thing once, since a model may name one texture for each of its meshes. */
static void refuse(const mover *m, const char *message)
{
    if (psk_map_add(m->arena, m->told, message))
        psk_tell(m->e->run, PSK_HAS_ERRORS, "%s", message);
}

static const char *describe_route(const mover *m, const psk_mention *mention,
                                  const psk_route *route)
{
    const char *file = shown(m, route->file);

    if (!psk_equal(route->through, mention->source->path))
        return psk_sprintf(m->arena, "to %s for the link %s", file, shown(m, route->through));
    return psk_sprintf(m->arena, "to %s for %s", file,
                       shown(m, route->user ? route->user : route->through));
}

/* `first` is one that the move changes. */
static void refuse_conflict(const mover *m, const psk_mention *mention, psk_route first,
                            psk_routes routes)
{
    psk_routes alone = { .items = &first, .count = 1 };
    const char *path = psk_path_for_routes(m->arena, mention, alone);
    const psk_route *other = routes.items;

    PSK_EACH (route, routes)
        if (path && route->file &&
            !psk_equal(psk_end_of_route(m->arena, route, path), route->file)) {
            other = route;
            break;
        }
    refuse(
        m,
        psk_sprintf(
            m->arena,
            "%s: %s would have to lead %s and %s, and no one path does; give each its own copy of "
            "%s first",
            place_of(m, mention), mention->text, describe_route(m, mention, &first),
            describe_route(m, mention, other), psk_name_of(mention->source->path)));
}

/* Where no path serves all, those that the engine follows come first. */
static const char *choose_path(const mover *m, const psk_mention *mention, psk_routes routes,
                               psk_routes changed)
{
    const char *path = psk_path_for_routes(m->arena, mention, routes);
    psk_routes loaded = { 0 };
    const psk_route *first = changed.items;

    if (path)
        return path;
    PSK_EACH (route, routes)
        if (route->is_loaded && route->file)
            PSK_PUSH(m->arena, loaded, *route);
    while (!first->is_loaded && first + 1 < changed.items + changed.count)
        first++;
    path = psk_path_for_routes(m->arena, mention, loaded);
    if (!path)
        refuse_conflict(m, mention, *first, loaded);
    else
        psk_tell(m->e->run, PSK_OK,
                 "warning: %s: %s will be right only for the uses that the engine loads, since no "
                 "one path also serves those that are switched off or unused",
                 place_of(m, mention), path);
    return path;
}

/* A link that is moved becomes a copy, which takes with it the routes that went through it. */
static bool goes_with_copy(const mover *m, const psk_route *route)
{
    return !psk_equal(m->real, m->old) && psk_equal(route->through, m->old);
}

static void plan_mention(const mover *m, const psk_mention *mention, bool in_copy,
                         psk_repointings *changes)
{
    psk_routes routes = { 0 };
    psk_routes changed = { 0 };

    PSK_EACH (each, mention->routes) {
        psk_route route = *each;

        if (goes_with_copy(m, each) != in_copy)
            continue;
        if (move_route(m, mention, &route))
            PSK_PUSH(m->arena, changed, route);
        PSK_PUSH(m->arena, routes, route);
    }

    const char *path = changed.count > 0 ? choose_path(m, mention, routes, changed) : NULL;

    if (!path || psk_equal(path, mention->text))
        return;

    const char *why = psk_why_not_repointed(m->arena, mention, path);

    if (why)
        refuse(m, psk_sprintf(m->arena, "%s: %s cannot be changed to %s, since %s",
                              place_of(m, mention), mention->text, path, why));
    else
        PSK_PUSH(m->arena, *changes, (psk_repointing){ mention, path });
}

/* False if its bytes stay. */
static bool plan_source(const mover *m, const psk_source *source, bool in_copy, psk_content *before,
                        psk_content *after)
{
    psk_repointings changes = { 0 };

    PSK_EACH (mention, source->mentions)
        plan_mention(m, *mention, in_copy, &changes);
    if (changes.count == 0)
        return false;

    int error = psk_repoint(m->all, source, changes, before, after);

    if (error)
        psk_tell(m->e->run, PSK_CANNOT_READ, "%s: %s", shown(m, source->path),
                 psk_file_error(error));
    return !error;
}

static void plan_changes(const mover *m)
{
    const psk_source *own = psk_map_get(&m->all->by_path, m->real);
    bool is_link = !psk_equal(m->real, m->old);
    psk_content before;
    psk_content after;

    PSK_EACH (source, m->all->sources)
        if ((*source != own || is_link) && plan_source(m, *source, false, &before, &after))
            psk_edit_text(m->e, (*source)->path, before, after);

    bool is_rewritten = own && plan_source(m, own, is_link, &before, &after);

    if (m->e->run->worst != PSK_OK)
        return;
    psk_edit_rename(m->e, m->old, m->new, is_rewritten ? &after : NULL);
    if (is_link && m->e->run->worst == PSK_OK)
        psk_tell(m->e->run, PSK_OK, "note: %s is a link, so %s is a copy of what it leads to",
                 shown(m, m->old), shown(m, m->new));
}

/* Of a file that leaves its mod, and of one whose users may lie beyond the folder `searched`. */
static void tell_of_reach(const mover *m, const char *searched)
{
    const psk_mod *mod = mod_around(m, m->old);
    bool is_used = psk_mentions_of(m->all, m->old).count > 0;

    if (is_used && mod && !mod->is_part && !psk_below(mod->root, m->new))
        psk_tell(m->e->run, PSK_OK, "warning: %s is outside the mod, so players may not have it",
                 shown(m, m->new));
    if (!is_used && !mod && !psk_source_format_of_path(m->old))
        psk_tell(m->e->run, PSK_OK,
                 "note: nothing in %s refers to %s; --root names a wider folder to search",
                 shown(m, searched), psk_name_of(m->old));
}

/* The paths of some formats start from the game's own folder, which may be only a guess. */
static void tell_of_guess(const mover *m)
{
    const psk_source *own = psk_map_get(&m->all->by_path, m->real);
    const psk_change *change = psk_map_get(&m->e->changes.by_old_path, m->old);
    bool is_rewritten =
        change && psk_is_rename(change) && !psk_same_content(&change->before, &change->after);

    if (is_rewritten && own && own->document && own->document->format->paths_from_root &&
        !m->e->run->options.root)
        psk_tell(m->e->run, PSK_OK,
                 "warning: the paths in %s now start from its own folder, which is a guess; if the "
                 "game starts them elsewhere, name that folder with --root",
                 shown(m, m->new));
}

/* The guessed root from which the moved file's paths still lead out of its new folder, or NULL. */
static const char *root_left_above(const mover *m, const psk_source *own)
{
    const char *folder = psk_folder_of(m->arena, m->new);

    if (psk_equal(folder, psk_folder_of(m->arena, m->old)))
        return NULL;
    PSK_EACH (mention, own->mentions)
        PSK_EACH (route, (*mention)->routes)
            if (route->file && route->found_below && psk_below(route->found_below, folder) &&
                !psk_below(folder, route->file))
                return route->found_below;
    return NULL;
}

static void tell_of_root(const mover *m)
{
    const psk_source *own = psk_map_get(&m->all->by_path, m->real);
    bool is_from_root = own && own->document && own->document->format->paths_from_root;
    const char *root = is_from_root ? root_left_above(m, own) : NULL;

    if (root)
        psk_tell(m->e->run, PSK_OK,
                 "note: the paths in %s still start from the asset root, so outside a git work "
                 "tree the tools need --root %s to follow them",
                 shown(m, m->new), shown(m, root));
}

/* Tells of a path that is not that of a file. */
static bool is_file(const mover *m)
{
    psk_status status;
    int error = psk_status_of(&m->e->project->fs, m->old, &status);

    if (error)
        psk_tell(m->e->run, psk_code_of_read_error(error), "%s: %s", shown(m, m->old),
                 psk_file_error(error));
    else if (status.type != PSK_ENTRY_FILE)
        psk_tell(m->e->run, PSK_BAD_REQUEST,
                 "%s is not a file; move takes one effect, texture or model at a time, so move a "
                 "folder's files one by one",
                 shown(m, m->old));
    return !error && status.type == PSK_ENTRY_FILE;
}

void psk_plan_move(psk_editor *e)
{
    mover m = { .e = e,
                .arena = e->arena,
                .old = e->old_path,
                .new = e->new_path,
                .told = PSK_NEW(e->arena, psk_map) };

    if (!is_file(&m))
        return;
    if (psk_equal(m.old, m.new)) {
        psk_tell(e->run, PSK_OK, "note: %s is there already", shown(&m, m.old));
        return;
    }

    psk_mention_search search = { .reads_models = !psk_source_format_of_path(m.old) };
    const char *searched = psk_widest_folder(e->project, psk_folder_of(m.arena, m.old));

    PSK_PUSH(m.arena, search.more_folders, searched);
    m.real = psk_real_path(m.arena, &e->project->fs, m.old);
    m.all = psk_find_mentions(m.arena, e->batch, search);

    const char *fault = name_fault(&m);

    fault = fault ? fault : referrer_fault(&m);
    if (fault) {
        psk_tell(e->run, PSK_HAS_ERRORS, "%s cannot be moved: %s", shown(&m, m.old), fault);
        return;
    }
    check_new_folders(&m);
    plan_changes(&m);
    if (e->run->worst != PSK_OK)
        return;
    tell_of_reach(&m, searched);
    tell_of_guess(&m);
    tell_of_root(&m);
    psk_tell_traces_of_move(e, m.all, m.old, m.new);
}
