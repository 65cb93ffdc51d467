#include "project/duplicates.h"

#include "compare/likeness.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "project/parts.h"
#include "project/unreadable.h"

#include <float.h>

/* Keys. */

static void put_text(psk_text *key, const char *name, const char *text)
{
    psk_putf(key, "%s=%zu:%s\n", name, strlen(text), text);
}

/* A path is only noted here, since its file counts by its bytes. */
static void put_value(psk_text *key, const char *name, const psk_value *value)
{
    bool is_path = value->type == PSK_TYPE_PATH || value->flipbooks;

    put_text(key, name, is_path ? "" : psk_show_value(key->arena, value, DBL_DIG));
}

static void put_leftover(psk_text *key, const psk_leftover *leftover)
{
    const psk_place *place = &leftover->place;

    if (psk_equal(leftover->name, "comment") || !place->document)
        return;
    psk_putf(key, "%s:", leftover->name);
    for (const char *c = psk_slice(place->document, place->span); *c; c++)
        if (!psk_is_space(*c))
            psk_put_char(key, *c);
}

/* A value that does nothing counts too: an override, another engine or the game's own code may
 * act on it. Returns the effect's height. */
static size_t put_statements(psk_text *key, const psk_effect *stated)
{
    psk_extras extras = psk_sorted_extras(key->arena, stated);
    size_t below = 0;

    psk_putf(key, "{ %d %d %s\n", stated->kind, stated->engine, stated->name ? stated->name : "");
    PSK_EACH_PARAM (param)
        if (stated->values[param])
            put_value(key, psk_params[param].name, stated->values[param]);
    PSK_EACH (extra, extras)
        put_value(key, extra->key, extra->value);
    PSK_EACH (leftover, stated->leftovers)
        put_leftover(key, leftover);
    PSK_EACH (child, stated->children) {
        size_t height = child->merged ? put_statements(key, child->merged) : 0;

        below = height > below ? height : below;
    }
    if (stated->on_arrival)
        below += put_statements(key, stated->on_arrival);
    psk_put(key, "}\n");
    return below + 1;
}

/* A file that is not here may be in the whole mod, so only its place can tell what it is. */
static void put_missing_files(psk_text *key, const psk_source *source)
{
    const psk_format *format = source->document->format;

    if (format->paths_from_root || !format->shares_assets)
        return;
    PSK_EACH (item, source->mentions) {
        PSK_EACH (route, (*item)->routes) {
            if (route->file || !route->is_loaded)
                continue;

            const char *from = route->variable_folder ? route->variable_folder : route->base;

            put_text(key, "the name of a missing file", (*item)->text);
            put_text(key, "the place of a missing file",
                     psk_normalize(key->arena, psk_join(key->arena, from, (*item)->text)));
        }
    }
}

typedef struct {
    const char *key, *likeness; /* NULL if it has errors */
    size_t height;
} description;

/* `base` is where its paths start, or NULL for where they do in its first use. */
static description describe_use(const psk_editor *e, const psk_duplicate *file, const char *base,
                                psk_worker *worker)
{
    psk_arena *arena = worker->scratch;
    psk_input_task t;
    psk_document *document = psk_open_input(e, file->input, worker, &t);
    psk_text key = { .arena = arena };
    psk_text likeness = { .arena = arena };
    psk_examined part = { 0 };
    size_t height = 0;

    if (!document)
        return (description){ 0 };

    const psk_use *use = file->input->use;
    psk_use own = use ? *use : psk_own_use(&t, document, psk_owner_of(arena, file->input));

    own.document = document;
    if (base) {
        own.base = base;
        own.base_known = true;
    }
    if (own.is_overridden)
        own.supplied = "*";
    psk_load_part(&t, &own, &part);
    if (!psk_is_sound_part(&part) || part.unreadable.count + part.warnings.count > 0)
        return (description){ 0 };
    put_text(&likeness, document->format->name, file->mod);
    PSK_EACH (stated, part.effects) {
        psk_put(&likeness, psk_likeness_of(arena, &e->project->fs,
                                           psk_play(arena, *stated, e->run->options.scale)));
        psk_put(&key, psk_likeness_of(arena, &e->project->fs, *stated));
        height += put_statements(&key, *stated);
    }
    psk_put(&key, psk_string(&likeness));
    put_missing_files(&key, file->source);
    return (description){ psk_string(&key), psk_string(&likeness), height };
}

bool psk_starts_at_child(const psk_route *route)
{
    return route->anchor && !psk_equal(route->anchor, route->through) &&
           !(route->user && psk_equal(route->anchor, route->user));
}

/* Whether it is the same effect from each folder that its paths start from. */
static bool is_same_for_all(const psk_editor *e, const psk_duplicate *file, const char *key,
                            psk_worker *worker)
{
    psk_map seen = { 0 };
    psk_worker own = *worker;

    own.scratch = psk_subarena(worker->scratch);
    if (file->input->use)
        psk_map_add(worker->scratch, &seen, file->input->use->base);
    PSK_EACH (mention, file->source->mentions) {
        PSK_EACH (route, (*mention)->routes) {
            /* The base of an effect that nothing names is only a guess. */
            if (psk_starts_at_child(route) || route->found_below ||
                !psk_map_add(worker->scratch, &seen, route->base))
                continue;

            const char *other = describe_use(e, file, route->base, &own).key;

            if (!other || !psk_equal(other, key))
                return false;
            psk_arena_reset(own.scratch);
        }
    }
    return true;
}

static void describe_effect(const psk_editor *e, psk_duplicate *file, psk_worker *worker)
{
    description first = describe_use(e, file, NULL, worker);

    if (!first.key)
        return;
    file->height = first.height;
    file->likeness = psk_strdup(worker->kept, first.likeness);
    if (file->source->document->format->layout && !is_same_for_all(e, file, first.key, worker))
        file->why_kept = "its paths lead to different things for those that use it";
    else
        file->key = psk_strdup(worker->kept, first.key);
}

/* An engine chooses its decoder by the extension. */
static void describe_texture(const psk_editor *e, psk_duplicate *file, psk_worker *worker)
{
    const char *bytes = psk_fingerprint_of_file(worker->scratch, &e->project->fs, file->path);

    if (bytes)
        file->key =
            psk_sprintf(worker->kept, "%s %s %s", bytes,
                        psk_lower(worker->scratch, psk_extension_of(file->path)), file->mod);
}

static void describe(void *context, size_t index, psk_worker *worker)
{
    const psk_duplicates *all = context;
    psk_duplicate *file = all->files.items[index];

    if (file->input)
        describe_effect(all->editor, file, worker);
    else
        describe_texture(all->editor, file, worker);
}

/* Files. */

const char *psk_mod_root_of(const psk_duplicates *all, const char *path)
{
    psk_arena *arena = all->editor->arena;
    const psk_mod *mod = psk_nearest(arena, &all->mods, path);

    if (mod)
        return mod->root;

    const char *given = psk_nearest(arena, &all->given, psk_folder_of(arena, path));

    return given ? given : "";
}

static void note_mods(psk_duplicates *all)
{
    psk_editor *e = all->editor;

    PSK_EACH (path, e->run->paths) {
        const char *real =
            psk_real_path(e->arena, &e->project->fs, psk_given_path(e->arena, *path));

        psk_map_set(e->arena, &all->given, real, (void *)real);
    }
    for (size_t i = 0; i < e->batch->count; i++) {
        psk_group *group = e->batch->groups[i];

        if (group->mod.root)
            psk_map_set(e->arena, &all->mods, group->mod.root, &group->mod);
    }
    PSK_EACH (input, e->inputs) {
        const psk_mod *mod = psk_owner_of(e->arena, *input);

        if (mod && mod->root)
            psk_map_set(e->arena, &all->mods, mod->root, (void *)mod);
    }
}

static psk_duplicate *add_file(psk_duplicates *all, const char *path)
{
    psk_arena *arena = all->editor->arena;
    psk_duplicate *file = PSK_NEW(arena, psk_duplicate);
    const psk_mod *mod = psk_nearest(arena, &all->mods, path);

    file->path = path;
    file->mod = psk_mod_root_of(all, path);
    file->is_shared =
        mod && psk_below(psk_join(arena, mod->root, mod->layout->shared_folder), path);
    PSK_PUSH(arena, all->files, file);
    psk_map_set(arena, &all->by_path, path, file);
    return file;
}

static void add_effect(psk_duplicates *all, const psk_input *input, const psk_source *source)
{
    if (!input->in_scope || source->is_fixed || psk_map_get(&all->by_path, input->path))
        return;

    psk_duplicate *file = add_file(all, input->path);

    file->input = input;
    file->source = source;
}

static void add_textures(psk_duplicates *all, const psk_input *input, const psk_mention *mention)
{
    const psk_editor *e = all->editor;

    PSK_EACH (route, mention->routes)
        if (route->file && !psk_map_get(&all->by_path, route->file) &&
            psk_nearest(e->arena, &all->given, route->file) &&
            !psk_is_excluded(e->project, input->config, route->file))
            add_file(all, route->file);
}

/* An image that no effect names may have a use that we cannot see, and is left alone. */
static void add_files_of(psk_duplicates *all, const psk_input *input)
{
    const psk_source *source =
        psk_map_get(&all->mentions->by_path, psk_real_file(all->mentions, input->path));

    if (!source || source->kind != PSK_SOURCE_EFFECT)
        return;
    add_effect(all, input, source);
    PSK_EACH (mention, source->mentions)
        if ((*mention)->kind == PSK_PATH_TO_TEXTURE)
            add_textures(all, input, *mention);
}

static void mark_links(const psk_duplicates *all)
{
    PSK_EACH (path, all->mentions->files) {
        const char *real = psk_real_file(all->mentions, *path);
        psk_duplicate *link = psk_map_get(&all->by_path, *path);
        psk_duplicate *target = psk_map_get(&all->by_path, real);

        if (link && link != target)
            link->is_link = true;
        if (target && link != target)
            target->is_link_target = true;
    }
}

static const char *why_fixed(const psk_duplicates *all, const psk_duplicate *file,
                             const char *unreadable_referrer)
{
    const psk_editor *e = all->editor;
    const psk_mod *mod = psk_nearest(e->arena, &all->mods, file->path);
    psk_mention_list mentions = psk_mentions_of(all->mentions, file->path);

    if (file->is_link || file->is_link_target)
        return file->is_link ? "it is a link" : "a link leads to it";
    if (!file->input && mod && mod->layout->is_found_by_name(e->arena, mod, file->path))
        return "the engine finds it by its name and its folder";
    if (unreadable_referrer)
        return psk_sprintf(e->arena, "%s names it, and cannot be read",
                           psk_edit_shown(e, unreadable_referrer));
    PSK_EACH (mention, mentions) {
        const psk_source *source = (*mention)->source;

        if (source->is_fixed || source->kind == PSK_SOURCE_MODEL)
            return psk_sprintf(e->arena, "%s uses it", psk_edit_shown(e, source->path));
    }
    return NULL;
}

static void mark_fixed(const psk_duplicates *all)
{
    psk_strings paths = { 0 };

    PSK_EACH (file, all->files)
        PSK_PUSH(all->editor->arena, paths, (*file)->path);

    psk_map referrers = psk_find_unreadable_referrers(all->mentions, paths);

    PSK_EACH (file, all->files)
        (*file)->why_fixed = why_fixed(all, *file, psk_map_get(&referrers, (*file)->path));
}

static const psk_mentions *find_mentions(const psk_editor *e)
{
    psk_mention_search search = { .reads_models = true };

    PSK_EACH (path, e->run->paths) {
        const char *real = psk_real_path(e->arena, &e->project->fs, *path);
        const char *folder =
            psk_is_folder(&e->project->fs, real) ? real : psk_folder_of(e->arena, real);
        const char *widest = psk_widest_folder(e->project, folder);

        PSK_PUSH(e->arena, search.more_folders,
                 psk_may_read(&e->project->fs, widest) ? widest : folder);
    }
    return psk_find_mentions(e->arena, e->batch, search);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(psk_duplicate *const *)a)->path, (*(psk_duplicate *const *)b)->path);
}

psk_duplicates *psk_find_duplicates(psk_editor *e)
{
    psk_duplicates *all = PSK_NEW(e->arena, psk_duplicates);

    all->editor = e;
    all->mentions = find_mentions(e);
    note_mods(all);
    PSK_EACH (input, e->inputs)
        add_files_of(all, *input);
    mark_links(all);
    mark_fixed(all);
    PSK_SORT(all->files, compare_paths);
    psk_team_run(&e->team, all->files.count, describe, all);
    return all;
}
