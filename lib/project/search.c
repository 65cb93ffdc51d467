/* Finds the files that the paths on a command line stand for. */
#include "project/project.h"

#include "diag/limits.h"
#include "fs/barred.h"
#include "fs/boundary.h"
#include "fs/journal.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "fs/save.h"

/* How far below a folder of a mod a unit's folder may lie. */
enum { REFERRER_DEPTH = 3 };

typedef struct {
    const psk_project *project;
    psk_project *splitter; /* set while in no mod, where each mod that is met becomes a group */
    psk_group *group;
    const psk_argument *argument;
    psk_arena *arena, *scratch;
    psk_map linked;               /* the folders that links have led to */
    psk_strings linked_referrers; /* by their own paths */
} search;

const char *psk_shown_path(psk_arena *arena, const psk_project *project,
                           const psk_argument *argument, const char *path)
{
    const char *below = psk_below(argument->path, path);

    if (below && !*below)
        return psk_strdup(arena, argument->shown);
    if (below)
        return psk_equal(argument->shown, ".") ? below : psk_join(arena, argument->shown, below);
    return psk_is_absolute(argument->shown) ? path
                                            : psk_relative(arena, project->working_folder, path);
}

bool psk_is_excluded(const psk_project *project, const psk_config *config, const char *path)
{
    if (project->options->hides_no_error)
        return false;
    if (project->options->excluded.count > 0 &&
        psk_globs_match(&project->options->excluded, project->working_folder, path))
        return true;
    for (; config; config = config->outer)
        if (psk_globs_match(&config->excluded, config->folder, path))
            return true;
    return false;
}

static void fail(const search *s, const char *path, int error)
{
    PSK_PUSH(
        s->arena, s->group->failures,
        psk_read_problem(s->arena, psk_shown_path(s->arena, s->project, s->argument, path), error));
}

/* One that lies above the boundary is the user's own, and may read what is in its folder. */
static const psk_fs *fs_for_config(const search *s, const char *folder)
{
    if (psk_may_read(&s->project->fs, folder))
        return &s->project->fs;

    psk_fs *fs = psk_copy(s->arena, &s->project->unbounded, sizeof *fs);

    psk_allow(s->arena, fs, folder);
    return fs;
}

static psk_config *load_config(const search *s, const psk_fs *fs, const char *path)
{
    psk_config *config = psk_load_config(s->arena, fs, psk_strdup(s->arena, path),
                                         psk_shown_path(s->arena, s->project, s->argument, path));

    PSK_EACH (error, config->errors)
        PSK_PUSH(s->arena, s->group->failures, (psk_problem){ PSK_CANNOT_READ, *error });
    s->group->has_bad_config = s->group->has_bad_config || config->errors.count > 0;
    return config;
}

/* `path` must last. */
static psk_input *add_input(const search *s, const char *path, const psk_config *config)
{
    psk_input *input = psk_map_get(&s->group->by_path, path);

    if (!input) {
        input = PSK_NEW(s->arena, psk_input);
        *input = (psk_input){ path, s->argument, config, s->group };
        psk_map_set(s->arena, &s->group->by_path, input->path, input);
        PSK_PUSH(s->arena, s->group->inputs, input);
    }
    return input;
}

static void add_scope(psk_project *project, psk_mod mod, psk_scope scope)
{
    psk_group *group = psk_map_get(&project->groups_by_root, mod.root);

    if (!group) {
        group = PSK_NEW(project->arena, psk_group);
        group->mod = mod;
        group->shown =
            psk_sprintf(project->arena, "%s/",
                        psk_shown_path(project->arena, project, scope.argument, scope.path));
        psk_map_set(project->arena, &project->groups_by_root, mod.root, group);
        PSK_PUSH(project->arena, project->groups, group);
    }
    PSK_PUSH(project->arena, group->scopes, scope);
}

/* A link to a folder is followed once, and never to where the search goes anyway. One that leads
 * beyond the boundary stays a link. */
static psk_entry_type follow_link(search *s, const char *path)
{
    psk_entry_type type = psk_type_at(&s->project->fs, path);

    if (type == PSK_ENTRY_NONE && psk_source_format_of_path(path))
        return PSK_ENTRY_FILE;
    if (type != PSK_ENTRY_FOLDER)
        return psk_source_format_of_path(path) || psk_may_read(&s->project->fs, path)
                   ? type
                   : PSK_ENTRY_OTHER;
    if (!psk_may_read(&s->project->fs, path))
        return PSK_ENTRY_LINK;

    const char *real = psk_real_path(s->arena, &s->project->fs, path);

    if (psk_below(s->argument->path, real) ||
        psk_below(real,
                  psk_real_path(s->scratch, &s->project->fs, psk_folder_of(s->scratch, path))) ||
        psk_below(real, s->argument->path))
        return PSK_ENTRY_OTHER;
    return psk_map_add(s->arena, &s->linked, real) ? PSK_ENTRY_FOLDER : PSK_ENTRY_OTHER;
}

/* The mod whose root is `folder`, as far as its subfolders tell. */
static psk_mod mod_with_entries(const char *folder, psk_entries entries)
{
    psk_mod mod = { 0 };

    for (psk_format_list format = psk_formats; *format; format++)
        PSK_EACH (entry, entries)
            if (!mod.root && (*format)->layout && entry->type != PSK_ENTRY_FILE)
                mod = (*format)->layout->mod_with_subfolder(folder, entry->name);
    return mod;
}

static const psk_listing *walk(search *s, const char *folder, const psk_listing *parent,
                               const psk_config *config);

/* Adds the file that the engine looks for in `folder`, if that is not there. */
static void add_absent_referrer(search *s, const char *folder, const psk_config *config)
{
    const psk_mod *mod = &s->group->mod;
    const char *name =
        psk_layout_of(psk_formats, mod)->required_in(s->scratch, &s->project->fs, mod, folder);
    const psk_fs listed = { .files = s->project->fs.files, .listings = &s->group->listings };

    if (!name || psk_look_up(&listed, NULL, folder, name).type == PSK_ENTRY_FILE)
        return;

    const char *path = psk_join(s->arena, folder, name);

    if (!psk_is_excluded(s->project, config, path)) {
        psk_input *input = add_input(s, path, config);

        input->in_scope = input->is_absent = true;
    }
}

/* For a link that is not followed, since the search gets to its files by their own paths. Those do
 * not show which of them the engine requires. */
static void add_linked_referrers(search *s, const char *folder, const psk_config *config, int depth)
{
    const psk_mod *mod = &s->group->mod;
    const char *name =
        psk_layout_of(psk_formats, mod)->required_in(s->scratch, &s->project->fs, mod, folder);
    psk_entries entries;

    if (!psk_may_read(&s->project->fs, folder) || psk_is_excluded(s->project, config, folder))
        return;
    if (name) {
        const char *file =
            psk_join(s->arena, psk_real_path(s->scratch, &s->project->fs, folder), name);

        if (!psk_exists_exactly(&s->project->fs, folder, name))
            add_absent_referrer(s, folder, config);
        else
            PSK_PUSH(s->arena, s->linked_referrers, file);
        return;
    }
    if (depth == 0 || !mod->root ||
        psk_list_folder(s->scratch, &s->project->fs, folder, &entries) != 0)
        return;
    PSK_EACH (entry, entries) {
        const char *inner = psk_join(s->scratch, folder, entry->name);

        if (*entry->name != '.' && entry->type != PSK_ENTRY_FILE &&
            psk_is_folder(&s->project->fs, inner))
            add_linked_referrers(s, inner, config, depth - 1);
    }
}

static bool is_searched_for(const char *path)
{
    return psk_source_format_of_path(path) || !*psk_extension_of(path);
}

static void visit(search *s, const char *folder, const psk_listing *listing, psk_entry *entry,
                  const psk_config *config)
{
    const char *skipped = s->project->options->skipped_folder;
    bool is_candidate = is_searched_for(entry->name);

    if (*entry->name == '.' || (entry->type == PSK_ENTRY_FILE && !is_candidate))
        return;

    const char *path = psk_join(s->arena, folder, entry->name);

    /* Most links are to textures, models and sounds, and need not be resolved. */
    if (entry->type == PSK_ENTRY_LINK && !is_candidate && !psk_is_folder(&s->project->fs, path))
        return;

    psk_entry_type type = entry->type == PSK_ENTRY_LINK ? follow_link(s, path) : entry->type;

    if (psk_is_excluded(s->project, config, path) || (skipped && psk_equal(skipped, path)))
        return;
    if (type == PSK_ENTRY_FOLDER)
        entry->listing = walk(s, path, entry->type == PSK_ENTRY_LINK ? NULL : listing, config);
    else if (type == PSK_ENTRY_LINK || (type == PSK_ENTRY_FILE && is_candidate))
        add_input(s, path, config)->in_scope = true;
    else if (entry->type == PSK_ENTRY_LINK && psk_is_folder(&s->project->fs, path))
        add_linked_referrers(s, path, config, REFERRER_DEPTH);
}

static const psk_config *load_inner_config(const search *s, const char *folder,
                                           const psk_config *outer)
{
    psk_config *config =
        load_config(s, &s->project->fs, psk_join(s->scratch, folder, PSK_CONFIG_NAME));

    if (outer && !config->stands_alone && psk_may_read(&s->project->fs, outer->folder))
        psk_inherit_config(config, outer);
    return config;
}

/* `folder` must last. Returns NULL if it cannot be listed. */
static const psk_listing *walk(search *s, const char *folder, const psk_listing *parent,
                               const psk_config *config)
{
    psk_listing *listing = PSK_NEW(s->arena, psk_listing);
    int error = psk_add_listing(s->arena, &s->project->fs, &s->group->listings, folder, listing);
    psk_entries entries = listing->entries;

    listing->parent = parent;
    if (error)
        fail(s, folder, error);
    PSK_EACH (entry, entries)
        if (psk_equal(entry->name, PSK_CONFIG_NAME) && !s->project->given_config &&
            !(config && psk_equal(config->folder, folder)))
            config = load_inner_config(s, folder, config);

    if (s->splitter && !error && psk_listed_entry(listing, PSK_JOURNAL_NAME).type != PSK_ENTRY_NONE)
        PSK_PUSH(s->arena, s->splitter->journals, psk_join(s->arena, folder, PSK_JOURNAL_NAME));

    psk_mod mod = s->splitter ? mod_with_entries(folder, entries) : (psk_mod){ 0 };

    if (mod.root)
        add_scope(s->splitter, mod, (psk_scope){ folder, s->argument, config });
    else
        PSK_EACH (entry, entries)
            visit(s, folder, listing, entry, config);
    if (!mod.root && !error)
        add_absent_referrer(s, folder, config);
    return error ? NULL : listing;
}

static void take_scope(search *s, const psk_scope *scope)
{
    s->argument = scope->argument;
    if (scope->argument->is_folder) {
        walk(s, scope->path, NULL, scope->config);
    } else if (!psk_is_excluded(s->project,
                                scope->argument->is_unsaved && s->project->linting ? scope->config
                                                                                   : NULL,
                                scope->path)) {
        psk_input *input = add_input(s, scope->path, scope->config);

        input->argument = scope->argument;
        input->in_scope = input->named = true;
        if (s->project->linting && !scope->argument->is_unsaved)
            add_absent_referrer(s, psk_folder_of(s->arena, scope->path), scope->config);
    }
}

static int compare_inputs(const void *a, const void *b)
{
    return strcmp((*(const psk_input *const *)a)->path, (*(const psk_input *const *)b)->path);
}

static bool has_exclusions(const psk_project *project, const psk_group *group)
{
    PSK_EACH (input, group->inputs)
        for (const psk_config *config = (*input)->config; config; config = config->outer)
            if (config->excluded.count > 0)
                return true;
    return project->options->excluded.count > 0;
}

void psk_search_group(const psk_project *project, psk_group *group, psk_arena *arena,
                      psk_arena *scratch)
{
    search s = { project, NULL, group, NULL, arena, scratch };
    bool whole = false;

    PSK_EACH (scope, group->scopes) {
        take_scope(&s, scope);
        whole = whole || psk_equal(scope->path, group->mod.root);
    }

    PSK_EACH (path, s.linked_referrers) {
        psk_input *input = psk_map_get(&group->by_path, *path);

        if (input)
            input->is_linked = true;
    }

    /* What is out of scope or excluded still decides how the rest is used. */
    psk_strings referrers =
        group->mod.root && (!whole || has_exclusions(project, group))
            ? group->mod.layout->list_referrers(scratch, &project->fs, &group->mod)
            : (psk_strings){ 0 };

    PSK_EACH (referrer, referrers)
        add_input(&s, psk_strdup(arena, *referrer), group->scopes.items->config);
    psk_sort_inputs(group);
}

void psk_add_used_file(const psk_project *project, psk_arena *arena, const psk_input *from,
                       const char *path)
{
    psk_group *group = from->group;

    if (psk_map_get(&group->by_path, path) || is_searched_for(path) ||
        psk_is_excluded(project, from->config, path))
        return;
    PSK_EACH (scope, group->scopes) {
        if (!scope->argument->is_folder || !psk_below(scope->path, path))
            continue;

        search s = { project, NULL, group, scope->argument, arena };

        add_input(&s, psk_strdup(arena, path), from->config)->in_scope = true;
        return;
    }
}

void psk_sort_inputs(psk_group *group)
{
    PSK_SORT(group->inputs, compare_inputs);
}

/* The nearest folder above `folder` that has a configuration and is within the boundary, or NULL.
 */
static const char *outer_config_folder(const search *s, const char *folder)
{
    while (!psk_is_root(folder)) {
        folder = psk_folder_of(s->arena, folder);
        if (psk_exists_exactly(&s->project->fs, folder, PSK_CONFIG_NAME))
            return psk_may_read(&s->project->fs, folder) ? folder : NULL;
    }
    return NULL;
}

static const psk_config *nearest_config(const search *s, const char *folder)
{
    psk_project *project = s->splitter;
    const psk_config **slot = psk_map_get(&project->configs, folder);

    if (slot)
        return *slot;
    slot = PSK_NEW(s->arena, const psk_config *);
    psk_map_set(s->arena, &project->configs, folder, (void *)slot);
    if (psk_exists_exactly(&s->project->fs, folder, PSK_CONFIG_NAME)) {
        psk_config *config =
            load_config(s, fs_for_config(s, folder), psk_join(s->arena, folder, PSK_CONFIG_NAME));
        const char *outer = config->stands_alone ? NULL : outer_config_folder(s, folder);

        if (outer)
            psk_inherit_config(config, nearest_config(s, outer));
        *slot = config;
    } else if (!psk_is_root(folder)) {
        *slot = nearest_config(s, psk_folder_of(s->arena, folder));
    }
    return *slot;
}

/* Named files often lie in sibling folders, whose parent need be resolved only once. */
static const char *real_folder(psk_project *project, const char *folder, bool by_parent)
{
    psk_arena *arena = project->arena;
    const char *real = psk_map_get(&project->real_folders, folder);
    const char *name = psk_name_of(folder);

    if (real)
        return real;
    /* The disk alone can tell that more cheaply than by resolving the whole path. */
    if (by_parent && !project->fs.files && *name && *name != '.' && psk_is_true_folder(folder))
        real = psk_join(
            arena, real_folder(project, psk_folder_of(arena, folder), false),
            psk_listed_name(&project->fs, &project->named, psk_folder_of(arena, folder), name));
    else
        real = psk_real_path(arena, &project->fs, folder);
    psk_map_set(arena, &project->real_folders, folder, (void *)real);
    return real;
}

/* Links are resolved in a file's folder but not in its name, since the engine goes by where the
 * link is. The name is the one on disk, in whatever letter case the system took it. */
const char *psk_absolute_file(psk_project *project, const char *path)
{
    const char *folder = real_folder(project, psk_folder_of(project->arena, path), true);
    const char *given = psk_join(project->arena, folder, psk_name_of(path));

    if (psk_map_get(&project->options->unsaved, given))
        return given;
    return psk_join(project->arena, folder,
                    psk_listed_name(&project->fs, &project->named, folder, psk_name_of(path)));
}

static int take_standard_input(psk_project *project, psk_argument *argument)
{
    const char *name = project->options->stdin_name;
    const psk_content *given = project->options->given_input;
    psk_content *content = PSK_NEW(project->arena, psk_content);

    *argument = (psk_argument){ psk_absolute_file(project, name ? name : "<stdin>"),
                                name ? name : "<stdin>", .is_stdin = true, .is_unsaved = true };
    if (project->reads_stdin)
        return 0;
    project->reads_stdin = true;
    psk_map_set(project->arena, &project->overlay, argument->path, content);
    if (!given)
        return psk_read_standard_input(project->arena, PSK_MAX_FILE_SIZE, content);
    *content = psk_content_of(given->bytes, given->size);
    return 0;
}

static int resolve(psk_project *project, const char *path, psk_argument *argument)
{
    psk_status status;

    if (psk_equal(path, "-"))
        return take_standard_input(project, argument);

    int error = psk_status_of(&project->fs, path, &status);

    argument->is_folder = status.type == PSK_ENTRY_FOLDER;
    argument->path = argument->is_folder ? psk_real_path(project->arena, &project->fs, path)
                                         : psk_absolute_file(project, path);
    argument->shown = path;
    argument->is_unsaved = psk_map_get(&project->options->unsaved, argument->path) != NULL;
    return argument->is_unsaved ? 0 : error;
}

/* What a folder lies in. */
typedef struct {
    psk_mod mod;
    const char *work_tree; /* git's, or NULL */
    const char *assets;    /* the folder where psconv put what its outputs share, or NULL */
} surroundings;

/* A link of that name does not count, since a mod could point it anywhere. */
static bool has_asset_folder(psk_arena *arena, const psk_fs *fs, const char *folder)
{
    const char *path = psk_join(arena, folder, PSK_ASSET_FOLDER);

    return psk_is_folder(fs, path) && psk_equal(psk_real_path(arena, fs, path), path);
}

static const surroundings *surroundings_of(psk_project *project, const char *folder)
{
    psk_arena *arena = project->arena;
    surroundings *own = psk_map_get(&project->mods, folder);

    if (own)
        return own;
    own = PSK_NEW(arena, surroundings);
    if (psk_exists(&project->fs, psk_join(arena, folder, ".git")))
        own->work_tree = folder;
    else if (!psk_is_root(folder))
        *own = *surroundings_of(project, psk_folder_of(arena, folder));

    psk_arena *scratch = psk_subarena(arena);
    psk_mod mod = { 0 };

    for (psk_format_list format = psk_formats; *format && !mod.root; format++)
        if ((*format)->layout)
            mod = (*format)->layout->mod_at(scratch, &project->fs, folder,
                                            own->mod.root ? &own->mod : NULL);
    if (mod.root)
        own->mod = mod;
    if (has_asset_folder(scratch, &project->fs, folder))
        own->assets = psk_join(arena, folder, PSK_ASSET_FOLDER);
    psk_arena_free(scratch);
    psk_map_set(arena, &project->mods, folder, own);
    return own;
}

const char *psk_home_of(psk_project *project, const char *folder)
{
    const surroundings *around = surroundings_of(project, folder);
    const char *here = project->working_folder;

    if (project->options->root)
        return project->options->root;
    if (around->mod.root)
        return around->mod.root;
    if (around->work_tree)
        return around->work_tree;
    if (around->assets)
        return psk_folder_of(project->arena, around->assets);
    return psk_below(here, folder) && !psk_is_root(here) ? here : folder;
}

static const char *folder_given(psk_arena *arena, const psk_argument *argument)
{
    return argument->is_folder ? argument->path : psk_folder_of(arena, argument->path);
}

static void allow_folder(psk_project *project, const char *folder)
{
    psk_barred *barred = project->fs.barred;

    psk_allow(project->arena, &project->fs, folder);
    if (barred)
        psk_note_in_barred(barred, &barred->folders, project->arena, folder);
}

/* Nothing that a mod holds, such as its configuration, has a say in this. */
static void widen_boundary(psk_project *project, const psk_argument *argument)
{
    psk_arena *arena = project->arena;
    const char *folder = folder_given(arena, argument);
    const surroundings *around = surroundings_of(project, folder);

    allow_folder(project, folder);
    if (psk_is_open_stream(argument->shown))
        psk_allow(arena, &project->fs, psk_real_path(arena, &project->fs, argument->shown));
    if (project->options->root)
        return;
    if (around->mod.root)
        allow_folder(project, around->mod.root);
    if (around->assets)
        allow_folder(project, around->assets);
    if (around->work_tree)
        allow_folder(project, around->work_tree);
}

static void take_argument(search *s, const psk_argument *argument)
{
    psk_project *project = s->splitter;
    const char *folder = folder_given(s->arena, argument);
    const psk_mod *mod = &surroundings_of(project, folder)->mod;

    s->argument = argument;

    psk_scope scope = { argument->path, argument,
                        project->given_config ? project->given_config : nearest_config(s, folder) };

    if (mod->root && !(argument->is_stdin && !project->options->stdin_name))
        add_scope(project, *mod, scope);
    else
        take_scope(s, &scope);
    psk_arena_reset(s->scratch);
}

/* The user names the file, but a link in its place may have come with the mod. */
static const psk_fs *fs_for_given_config(const search *s, const char *path)
{
    if (psk_equal(psk_real_path(s->arena, &s->project->fs, path), path))
        return &s->project->unbounded;
    while (!psk_is_root(path)) {
        path = psk_folder_of(s->arena, path);
        if (psk_map_get(&s->project->fs.allowed, path))
            return &s->project->fs;
    }
    return &s->project->unbounded;
}

static const psk_config *load_given_config(search *s, const char *shown)
{
    psk_argument *argument = PSK_NEW(s->arena, psk_argument);

    *argument = (psk_argument){ psk_absolute_file(s->splitter, shown), shown };
    s->argument = argument;
    return load_config(s, fs_for_given_config(s, argument->path), argument->path);
}

/* The whole boundary must be known before anything is read. */
static void take_arguments(search *s, psk_strings paths)
{
    psk_project *project = s->splitter;
    PSK_LIST(const psk_argument *) found = { 0 };

    PSK_EACH (path, paths) {
        psk_argument *argument = PSK_NEW(s->arena, psk_argument);
        int error = resolve(project, psk_given_path(s->arena, *path), argument);

        s->argument = argument;
        if (error) {
            fail(s, argument->path, error);
            continue;
        }
        widen_boundary(project, argument);
        PSK_PUSH(s->arena, found, argument);
    }
    if (project->options->config_path)
        project->given_config = load_given_config(s, project->options->config_path);
    PSK_EACH (argument, found)
        take_argument(s, *argument);
}

static int compare_groups(const void *a, const void *b)
{
    return strcmp((*(const psk_group *const *)a)->shown, (*(const psk_group *const *)b)->shown);
}

psk_project *psk_find_project(psk_arena *arena, const psk_options *options, psk_strings paths,
                              bool linting)
{
    psk_project *project = PSK_NEW(arena, psk_project);
    search s = { project, project, &project->loose, NULL, arena, psk_subarena(arena) };

    *project = (psk_project){ .arena = arena, .options = options, .linting = linting };
    project->fs = project->unbounded = psk_fs_of(options);
    project->working_folder = psk_real_path(arena, &project->fs, ".");
    project->named.arena = arena;
    project->overlay = psk_copy_map(arena, &options->unsaved);
    project->fs.overlay = &project->overlay;
    project->fs.barred = options->barred;
    if (options->root)
        allow_folder(project, psk_strdup(arena, options->root));
    if (options->texture)
        psk_allow(arena, &project->fs, psk_strdup(arena, options->texture));
    take_arguments(&s, paths);
    psk_arena_free(s.scratch);
    PSK_SORT(project->groups, compare_groups);
    return project;
}

psk_strings psk_find_journals(const psk_project *project)
{
    psk_arena *arena = project->arena;
    const psk_map *allowed = &project->fs.allowed;
    psk_strings found = { 0 };
    psk_map seen = { 0 };

    PSK_EACH (path, project->journals)
        if (psk_map_add(arena, &seen, *path))
            PSK_PUSH(arena, found, *path);
    for (size_t i = 0; i < allowed->capacity; i++) {
        const char *folder = allowed->entries[i].key;
        const char *path = folder ? psk_join(arena, folder, PSK_JOURNAL_NAME) : NULL;

        if (path && psk_exists(&project->fs, path) && psk_map_add(arena, &seen, path))
            PSK_PUSH(arena, found, path);
    }
    PSK_SORT(found, psk_compare_strings);
    return found;
}
