/* People delete what is called unused, so each doubt counts in favour of a file. */
#include "project/assets.h"

#include "assets/image_header.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "project/repoint.h"

/* A ranking: a file is as much needed as its best user makes it. */
typedef enum { UNUSED, NOT_LOADED, USED } need;

typedef struct {
    const char *path; /* absolute */
    bool is_model;
    bool is_missing;
    bool is_asked_for; /* it, or something that uses it, is under the run's paths */
    bool is_found_by_name;
    need need;
    psk_strings users; /* absolute, and perhaps repeated */
} asset;

typedef struct {
    psk_run *run;
    psk_arena *arena;
    psk_project *project;
    psk_map arguments; /* by absolute path */
    const psk_argument *first;
    psk_map doubtful; /* the folders with a file whose paths could not be read */
    psk_map by_path;
    PSK_LIST(asset *) assets;
} survey;

static bool is_given(const survey *s, const char *path)
{
    return path && psk_nearest(s->arena, &s->arguments, path);
}

static const psk_group *group_of(const survey *s, const char *path)
{
    const psk_group *group = psk_nearest(s->arena, &s->project->groups_by_root, path);

    return group ? group : &s->project->loose;
}

static bool is_excluded(const survey *s, const char *path)
{
    const psk_group *group = group_of(s, path);
    const psk_config *config = group->inputs.count > 0 ? group->inputs.items[0]->config : NULL;

    return psk_is_excluded(s->project,
                           group->scopes.count > 0 ? group->scopes.items->config : config, path);
}

static asset *asset_at(survey *s, const char *path)
{
    asset *found = psk_map_get(&s->by_path, path);

    if (!found) {
        found = PSK_NEW(s->arena, asset);
        *found = (asset){ .path = path,
                          .is_model = psk_is_model_name(path),
                          .is_asked_for = is_given(s, path) };
        psk_map_set(s->arena, &s->by_path, path, found);
        PSK_PUSH(s->arena, s->assets, found);
    }
    return found;
}

static void add_user(const survey *s, asset *used, const char *user, need level)
{
    used->need = level > used->need ? level : used->need;
    if (user)
        PSK_PUSH(s->arena, used->users, user);
}

/* For a model's texture and a link's target, which are needed as much as the model or the link. */
static void inherit(const survey *s, asset *heir, const asset *from)
{
    add_user(s, heir, from->path, from->need);
    PSK_EACH (user, from->users)
        add_user(s, heir, *user, from->need);
}

static void add_files(survey *s, psk_strings files)
{
    PSK_EACH (file, files) {
        const psk_mod *mod = &group_of(s, *file)->mod;
        bool is_model = psk_is_model_name(*file);

        if ((is_model || psk_source_format_of_path(*file)) && !psk_may_read(&s->project->fs, *file))
            psk_map_add(s->arena, &s->doubtful, psk_folder_of(s->arena, *file));
        if (!is_model && !psk_image_type_of_name(psk_lower(s->arena, *file)))
            continue;

        asset *a = asset_at(s, *file);

        a->is_found_by_name =
            psk_layout_of(psk_formats, mod)->is_found_by_name(s->arena, mod, *file);
        a->need = a->is_found_by_name ? USED : UNUSED;
    }
}

static void follow(survey *s, const psk_mention *mention, const psk_route *route)
{
    const asset *model =
        mention->source->kind == PSK_SOURCE_MODEL ? asset_at(s, route->through) : NULL;
    bool is_loaded = model ? model->need == USED : route->is_loaded;

    if (!route->file && !is_loaded)
        return;

    asset *a =
        asset_at(s, route->file ? route->file : psk_end_of_route(s->arena, route, mention->text));

    a->is_missing = !route->file;
    a->is_model = a->is_model || mention->kind == PSK_PATH_TO_MODEL;
    if (model) {
        a->is_asked_for = a->is_asked_for || model->is_asked_for;
        inherit(s, a, model);
        return;
    }
    a->is_asked_for = a->is_asked_for || is_given(s, route->through) || is_given(s, route->user);
    add_user(s, a, route->through, is_loaded ? USED : NOT_LOADED);
    add_user(s, a, route->user, UNUSED);
}

static void follow_source(survey *s, const psk_source *source)
{
    if (source->is_broken ||
        (source->document && (!source->document->root || source->document->root->broken)))
        psk_map_add(s->arena, &s->doubtful, psk_folder_of(s->arena, source->path));
    PSK_EACH (mention, source->mentions)
        if ((*mention)->kind == PSK_PATH_TO_TEXTURE || (*mention)->kind == PSK_PATH_TO_MODEL)
            PSK_EACH (route, (*mention)->routes)
                follow(s, *mention, route);
}

/* Such as a unit whose file is a link to nothing. */
static void doubt_unread_inputs(survey *s, const psk_batch *batch)
{
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, s->arena, &count);

    for (size_t i = 0; i < count; i++)
        if (inputs[i]->error && psk_source_format_of_path(inputs[i]->path))
            psk_map_add(s->arena, &s->doubtful, psk_folder_of(s->arena, inputs[i]->path));
}

/* The file that a link names, which may be a link too; or NULL. Where links cannot be read, this
 * goes straight to the end of the chain. */
static const char *next_in_chain(const survey *s, const char *path)
{
    const psk_fs *fs = &s->project->fs;
    char text[PSK_PATH_SIZE];

    if (fs->files || !psk_disk_link_text(path, text)) {
        const char *end = psk_real_path(s->arena, fs, path);

        return psk_equal(end, path) ? NULL : end;
    }

    const char *target =
        psk_is_absolute(text) ? text : psk_join(s->arena, psk_folder_of(s->arena, path), text);

    return psk_join(s->arena, psk_real_path(s->arena, fs, psk_folder_of(s->arena, target)),
                    psk_name_of(target));
}

static void follow_chain(const survey *s, const asset *link)
{
    enum { LONGEST_CHAIN = 40 }; /* Linux follows no more */
    const char *path = link->path;

    for (size_t i = 0; i < LONGEST_CHAIN && (path = next_in_chain(s, path)); i++) {
        asset *target = psk_map_get(&s->by_path, path);

        if (target && target != link)
            inherit(s, target, link);
    }
}

static void follow_links(survey *s)
{
    PSK_EACH (link, s->assets)
        if ((*link)->need != UNUSED && !(*link)->is_missing)
            follow_chain(s, *link);
}

/* A model's textures lie beside the link by which it is opened, so links come last. */
static void follow_all(survey *s, const psk_mentions *all)
{
    add_files(s, all->files);
    PSK_EACH (source, all->sources)
        if ((*source)->kind != PSK_SOURCE_MODEL)
            follow_source(s, *source);
    PSK_EACH (source, all->sources)
        if ((*source)->kind == PSK_SOURCE_MODEL)
            follow_source(s, *source);
    follow_links(s);
}

static const char *shown(const survey *s, const char *path)
{
    const psk_argument *argument = psk_nearest(s->arena, &s->arguments, path);

    return psk_shown_path(s->arena, s->project, argument ? argument : s->first, path);
}

/* A path that leads into a part of the mod that is not there may be right. */
static psk_asset_status status_of(const survey *s, const asset *a, bool exists)
{
    if (a->is_missing)
        return PSK_ASSET_MISSING;
    if (!exists || (a->need != USED && psk_nearest(s->arena, &s->doubtful, a->path)))
        return PSK_ASSET_UNKNOWN;
    if (a->need == NOT_LOADED)
        return PSK_ASSET_NOT_LOADED;
    return a->need == USED ? PSK_ASSET_USED : PSK_ASSET_UNUSED;
}

static psk_surveyed_asset conclude(const survey *s, const asset *a)
{
    psk_status status = { 0 };
    bool exists = psk_status_of(&s->project->fs, a->path, &status) == 0;
    psk_strings users = { 0 };
    psk_map seen = { 0 };

    PSK_EACH (user, a->users)
        if (psk_map_add(s->arena, &seen, *user))
            PSK_PUSH(s->arena, users, shown(s, *user));
    return (psk_surveyed_asset){ .path = shown(s, a->path),
                                 .is_model = a->is_model,
                                 .status = status_of(s, a, exists),
                                 .size = exists ? status.size : 0,
                                 .used_by = users,
                                 .is_found_by_name = a->is_found_by_name };
}

/* Returns the folders that hold whatever may use the files under the run's paths. */
static psk_strings take_arguments(survey *s)
{
    const psk_fs *fs = &s->project->fs;
    psk_strings homes = { 0 };

    PSK_EACH (path, s->run->paths) {
        psk_argument *argument = PSK_NEW(s->arena, psk_argument);
        const char *given = psk_given_path(s->arena, *path);
        bool is_folder = psk_is_folder(fs, given);

        *argument = (psk_argument){ .path = is_folder ? psk_real_path(s->arena, fs, given)
                                                      : psk_absolute_file(s->project, given),
                                    .shown = given,
                                    .is_folder = is_folder };
        psk_map_set(s->arena, &s->arguments, argument->path, argument);
        s->first = s->first ? s->first : argument;
        if (!psk_exists(fs, given))
            continue;

        const char *folder = is_folder ? argument->path : psk_folder_of(s->arena, argument->path);
        const char *home = psk_home_of(s->project, folder);

        PSK_PUSH(s->arena, homes, psk_may_read(fs, home) ? home : folder);
        PSK_PUSH(s->arena, homes, folder);
    }
    return homes;
}

static void tell_of_groups(psk_run *run, const psk_batch *batch)
{
    psk_map told = { 0 };

    for (size_t i = 0; i < batch->count; i++) {
        PSK_EACH (problem, batch->groups[i]->failures)
            psk_tell_new_problem(run, *problem, &told);
        PSK_EACH (problem, batch->groups[i]->unreadable)
            psk_tell_new_problem(run, *problem, &told);
        psk_tell_new_findings(run, batch->groups[i]->findings, &told);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const psk_surveyed_asset *)a)->path, ((const psk_surveyed_asset *)b)->path);
}

psk_assets psk_survey_assets(psk_run *run)
{
    survey s = { .run = run,
                 .arena = run->arena,
                 .project = psk_find_project(run->arena, &run->options, run->paths, false) };
    const psk_batch *batch = psk_analyse_all(s.project);
    psk_mention_search search = { .more_folders = take_arguments(&s), .reads_models = true };
    psk_assets assets = { 0 };

    tell_of_groups(run, batch);
    doubt_unread_inputs(&s, batch);
    follow_all(&s, psk_find_mentions(s.arena, batch, search));
    PSK_EACH (a, s.assets)
        if ((*a)->is_asked_for && !is_excluded(&s, (*a)->path))
            PSK_PUSH(s.arena, assets, conclude(&s, *a));
    PSK_SORT(assets, compare_paths);
    return assets;
}
