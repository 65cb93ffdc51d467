/* Parents are merged before their children, and effects before textures, so that the paths in a
 * file that goes do not hold another back. That nearly always leaves nothing for a second round. */
#include "project/merge_round.h"

#include "fs/path.h"
#include "project/repoint.h"

/* Where a mention is to lead. */
typedef struct {
    const psk_mention *mention;
    psk_routes routes;
    bool is_changed;
    bool is_repointed;     /* it leads to a file that stays, so no other needs to think of it */
    const char *why_stuck; /* it leads to several files, and could not be repointed for one */
} plan;

typedef PSK_LIST(plan *) plans;

/* A file that stays, and may take the place of others. */
typedef struct {
    psk_duplicate *file;
    psk_strings bases; /* of an effect: the folders that its paths start from, each once */
    psk_map has_base;
    bool has_new_bases; /* each of its paths has been made to lead to one file from them all */
} keeper;

typedef struct {
    psk_editor *editor;
    psk_arena *arena;
    psk_duplicates *all;
    psk_map plans;   /* by source and offset */
    psk_map anchors; /* each parent with each child whose folder one of its paths starts from */
} merger;

static plan *plan_of(merger *m, const psk_mention *mention)
{
    const char *key = psk_sprintf(m->arena, "%s:%u", mention->source->path, mention->span.start);
    plan *p = psk_map_get(&m->plans, key);

    if (!p) {
        p = PSK_NEW(m->arena, plan);
        p->mention = mention;
        PSK_EACH (route, mention->routes)
            PSK_PUSH(m->arena, p->routes, *route);
        psk_map_set(m->arena, &m->plans, key, p);
    }
    return p;
}

static bool is_gone(const merger *m, const psk_source *source)
{
    const psk_duplicate *file = psk_map_get(&m->all->by_path, source->path);

    return file && file->replacement;
}

/* The paths that still lead to the file. */
static plans references_to(merger *m, const psk_duplicate *file)
{
    psk_mention_list mentions = psk_mentions_of(m->all->mentions, file->path);
    plans found = { 0 };

    PSK_EACH (mention, mentions) {
        plan *p = plan_of(m, *mention);

        if (!is_gone(m, (*mention)->source) && !p->is_repointed)
            PSK_PUSH(m->arena, found, p);
    }
    return found;
}

static const char *shown(const merger *m, const char *path)
{
    return psk_edit_shown(m->editor, path);
}

/* Whether a file may go. Each why_ function gives words that can follow "since", or NULL. */

static const char *why_held_by(merger *m, const psk_duplicate *file, const psk_source *source)
{
    const char *name = shown(m, source->path);

    if (source->kind != PSK_SOURCE_MANIFEST &&
        !psk_equal(psk_mod_root_of(m->all, source->path), file->mod))
        return psk_sprintf(m->arena, "%s uses it from another mod", name);
    if (psk_map_get(&m->anchors, psk_concat(m->arena, source->path, "\n", file->path)))
        return psk_sprintf(m->arena, "a path in %s starts from its folder", name);
    return NULL;
}

static const char *why_held(merger *m, const psk_duplicate *file)
{
    plans references = references_to(m, file);
    const char *why = file->why_fixed;

    PSK_EACH (p, references)
        why = why ? why : why_held_by(m, file, (*p)->mention->source);
    return why;
}

/* A path that served both would depend on where each mod is installed. */
static bool starts_in_another_mod(const merger *m, const psk_source *source, psk_routes routes)
{
    const psk_mod *mod = psk_nearest(m->arena, &m->all->mods, source->path);

    if (!mod || !source->document->format->layout)
        return false;
    PSK_EACH (route, routes)
        if (!psk_below(mod->root, route->base))
            return true;
    return false;
}

static const char *why_no_path(const merger *m, const psk_mention *mention, psk_routes routes)
{
    const char *text = psk_path_for_routes(m->arena, mention, routes);
    const char *name = shown(m, mention->source->path);

    if (!text)
        return psk_sprintf(m->arena, "no one path in %s would do for all that use it", name);
    if (psk_equal(text, mention->text))
        return NULL;
    if (starts_in_another_mod(m, mention->source, routes))
        return psk_sprintf(m->arena, "another mod uses %s", name);
    return psk_why_not_repointed(m->arena, mention, text);
}

/* With every route to a file that equals `kept` led to that. */
static psk_routes routes_to(const merger *m, const plan *p, const psk_duplicate *kept)
{
    psk_routes routes = { 0 };

    PSK_EACH (route, p->routes) {
        const psk_duplicate *file = route->file ? psk_map_get(&m->all->by_path, route->file) : NULL;

        PSK_PUSH(m->arena, routes, *route);
        if (file && file->key && kept->key && psk_equal(file->key, kept->key))
            routes.items[routes.count - 1].file = kept->path;
    }
    return routes;
}

static bool leads_elsewhere(psk_routes routes, const psk_duplicate *one)
{
    PSK_EACH (route, routes)
        if (route->file && !psk_equal(route->file, one->path))
            return true;
    return false;
}

static const char *why_not_repointed(const merger *m, plan *p, const psk_duplicate *file,
                                     const psk_duplicate *kept)
{
    const psk_source *source = p->mention->source;

    if (!file->input && source->kind == PSK_SOURCE_EFFECT &&
        !source->document->format->shares_assets &&
        !psk_equal(psk_folder_of(m->arena, file->path), psk_folder_of(m->arena, kept->path)))
        return psk_sprintf(m->arena, "the engine of %s may not look in another folder",
                           shown(m, source->path));
    if (p->why_stuck)
        return p->why_stuck;

    psk_routes routes = routes_to(m, p, kept);
    const char *why =
        leads_elsewhere(routes, kept)
            ? psk_sprintf(m->arena, "a path in %s leads to different things for those that use it",
                          shown(m, source->path))
            : why_no_path(m, p->mention, routes);

    /* To try again for each of its files would take the square of their number. */
    if (why && leads_elsewhere(p->routes, file))
        p->why_stuck = why;
    return why;
}

/* The paths of a kept effect. */

/* The folders that the paths of `effect` start from, if `references` lead to it. Only in a mod's
 * layout do they depend on who uses it. */
static psk_strings bases_for(const merger *m, plans references, const psk_duplicate *effect)
{
    psk_strings bases = { 0 };

    if (!effect->input || !effect->source->document->format->layout)
        return bases;
    PSK_EACH (p, references) {
        if ((*p)->mention->shares_base)
            PSK_EACH (route, (*p)->routes)
                PSK_PUSH(m->arena, bases, route->base);
        else
            PSK_PUSH(m->arena, bases, psk_folder_of(m->arena, effect->path));
    }
    return bases;
}

static void add_bases(const merger *m, keeper *k, psk_strings bases)
{
    PSK_EACH (base, bases)
        if (psk_map_add(m->arena, &k->has_base, *base))
            PSK_PUSH(m->arena, k->bases, *base);
}

static psk_strings new_bases(const merger *m, const keeper *k, psk_strings bases)
{
    psk_strings added = { 0 };

    PSK_EACH (base, bases)
        if (!psk_map_get(&k->has_base, *base))
            PSK_PUSH(m->arena, added, *base);
    return added;
}

/* Adds a route from each of `bases` to the first file that the mention leads to. */
static void add_routes(const merger *m, psk_routes *routes, const psk_mention *mention,
                       psk_strings bases)
{
    PSK_EACH (route, mention->routes) {
        if (!route->file)
            continue;

        psk_route copy = *route;

        PSK_EACH (base, bases) {
            copy.base = *base;
            PSK_PUSH(m->arena, *routes, copy);
        }
        return;
    }
}

static bool depends_on_user(const psk_mention *mention)
{
    return mention->routes.count > 0 && !psk_starts_at_child(mention->routes.items);
}

static const char *why_not_from(const merger *m, const keeper *k, psk_strings added)
{
    psk_strings known = k->bases;
    const char *why = NULL;

    /* Once one path does for all of its bases, any of them stands for the rest. */
    if (k->has_new_bases)
        known.count = 1;
    PSK_EACH (mention, k->file->source->mentions) {
        psk_routes routes = { 0 };

        if (why || !depends_on_user(*mention))
            continue;
        add_routes(m, &routes, *mention, known);
        add_routes(m, &routes, *mention, added);
        why = why_no_path(m, *mention, routes);
    }
    return why;
}

static void start_also_from(merger *m, keeper *k, psk_strings added)
{
    PSK_EACH (mention, k->file->source->mentions) {
        plan *p = plan_of(m, *mention);

        if (!depends_on_user(*mention))
            continue;
        if (!k->has_new_bases) {
            p->routes.count = 0;
            add_routes(m, &p->routes, *mention, k->bases);
        }
        add_routes(m, &p->routes, *mention, added);
        p->is_changed = true;
    }
    add_bases(m, k, added);
    k->has_new_bases = true;
}

/* Choosing. */

/* Replaces `file` with the keeper's, or says why it cannot. */
static const char *replace(merger *m, psk_duplicate *file, keeper *k)
{
    plans references = references_to(m, file);
    psk_strings added = new_bases(m, k, bases_for(m, references, k->file));
    const char *why = added.count > 0 ? why_not_from(m, k, added) : NULL;

    PSK_EACH (p, references)
        why = why ? why : why_not_repointed(m, *p, file, k->file);
    if (why)
        return why;
    PSK_EACH (p, references) {
        (*p)->routes = routes_to(m, *p, k->file);
        (*p)->is_changed = (*p)->is_repointed = true;
    }
    if (added.count > 0)
        start_also_from(m, k, added);
    file->replacement = k->file;
    return NULL;
}

typedef struct {
    psk_duplicate *file;
    plans references;
    bool is_held, is_child;
    size_t name_size; /* 0 in a mod, where copies are told apart by their folders */
} candidate;

/* A held file stays anyway. A child's paths start from its own folder, which leaves it less choice
 * than an effect that only units use. A copy tends to get a longer name. Ties go by path. */
static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;

    if (a->file->is_shared != b->file->is_shared)
        return b->file->is_shared - a->file->is_shared;
    if (a->is_held != b->is_held)
        return b->is_held - a->is_held;
    if (a->is_child != b->is_child)
        return b->is_child - a->is_child;
    if ((a->references.count > 0) != (b->references.count > 0))
        return a->references.count > 0 ? -1 : 1;
    return (a->name_size > b->name_size) - (a->name_size < b->name_size);
}

static candidate candidate_of(merger *m, psk_duplicate *file)
{
    candidate c = { .file = file, .references = references_to(m, file) };

    if (!psk_nearest(m->arena, &m->all->mods, file->path))
        c.name_size = strlen(psk_name_of(file->path));
    file->why_kept = why_held(m, file);
    c.is_held = file->why_kept != NULL;
    PSK_EACH (p, c.references)
        c.is_child = c.is_child || (file->input && !(*p)->mention->shares_base);
    return c;
}

/* How many files of a set are tried in the place of each other one, which keeps the work linear. */
enum { MOST_KEEPERS = 16 };

static void merge_set(merger *m, psk_duplicate *const *files, size_t count)
{
    PSK_LIST(candidate) candidates = { 0 };
    keeper keepers[MOST_KEEPERS] = { 0 };
    size_t keeper_count = 0;

    for (size_t i = 0; i < count; i++)
        if (!files[i]->is_link)
            PSK_PUSH(m->arena, candidates, candidate_of(m, files[i]));
    PSK_SORT(candidates, compare_candidates);
    PSK_EACH (c, candidates) {
        psk_duplicate *file = c->file;

        for (size_t i = 0; i < keeper_count && !c->is_held && !file->replacement; i++)
            file->why_kept = replace(m, file, &keepers[i]);
        /* A fixed effect has uses that its references do not show, such as through a link. */
        if (file->replacement || (file->input && file->why_fixed))
            continue;

        keeper *k = &keepers[keeper_count < MOST_KEEPERS ? keeper_count++ : MOST_KEEPERS - 1];

        *k = (keeper){ .file = file };
        add_bases(m, k, bases_for(m, c->references, file));
    }
}

static int compare_sets(const void *first, const void *second)
{
    const psk_duplicate *a = *(psk_duplicate *const *)first;
    const psk_duplicate *b = *(psk_duplicate *const *)second;

    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return strcmp(a->key, b->key);
}

static void merge_sets(merger *m)
{
    PSK_LIST(psk_duplicate *) files = { 0 };

    PSK_EACH (file, m->all->files)
        if ((*file)->key)
            PSK_PUSH(m->arena, files, *file);
    PSK_SORT(files, compare_sets);
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count && psk_equal(files.items[end]->key, files.items[start]->key))
            end++;
        if (end - start > 1)
            merge_set(m, files.items + start, end - start);
    }
}

static void note_anchors(merger *m, const psk_source *source)
{
    PSK_EACH (mention, source->mentions)
        PSK_EACH (route, (*mention)->routes)
            if (psk_starts_at_child(route))
                psk_map_add(m->arena, &m->anchors,
                            psk_concat(m->arena, source->path, "\n", route->anchor));
}

static void rewrite(merger *m, const psk_source *source)
{
    psk_repointings changes = { 0 };
    psk_content before;
    psk_content after;

    PSK_EACH (mention, source->mentions) {
        const plan *p = plan_of(m, *mention);

        if (!p->is_changed)
            continue;

        const char *text = psk_path_for_routes(m->arena, *mention, p->routes);

        if (!text)
            psk_tell(m->editor->run, PSK_HAS_ERRORS, "%s", why_no_path(m, *mention, p->routes));
        else if (!psk_equal(text, (*mention)->text))
            PSK_PUSH(m->arena, changes, (psk_repointing){ *mention, text });
    }
    if (changes.count == 0)
        return;

    psk_duplicate *file = psk_map_get(&m->all->by_path, source->path);

    PSK_EACH (change, changes)
        if (file && change->mention->is_off)
            file->has_new_key = true;

    int error = psk_repoint(m->all->mentions, source, changes, &before, &after);

    if (error)
        psk_tell(m->editor->run, psk_code_of_read_error(error), "%s: %s", shown(m, source->path),
                 psk_file_error(error));
    else
        psk_edit_text(m->editor, source->path, before, after);
}

const psk_duplicates *psk_plan_merge_round(psk_editor *e)
{
    merger m = { .editor = e, .arena = e->arena, .all = psk_find_duplicates(e) };

    PSK_EACH (source, m.all->mentions->sources)
        note_anchors(&m, *source);
    merge_sets(&m);
    PSK_EACH (source, m.all->mentions->sources)
        if (!is_gone(&m, *source))
            rewrite(&m, *source);
    PSK_EACH (file, m.all->files)
        if ((*file)->replacement)
            psk_edit_remove(e, (*file)->path);
    return m.all;
}
