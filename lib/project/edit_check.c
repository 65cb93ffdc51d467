#include "project/edit_check.h"

#include "edit/overlay.h"
#include "fs/boundary.h"
#include "fs/listing.h"
#include "fs/names.h"
#include "fs/path.h"
#include "project/added_findings.h"

/* As many as Linux follows. */
enum { MOST_LINKS_IN_A_CHAIN = 40 };

typedef enum { BEFORE, AFTER } moment;

/* A link that leads nowhere does not exist, but still takes up its name. */
static bool is_taken(const psk_editor *e, const char *path)
{
    return psk_exists(&e->project->fs, path) || psk_link_text(e, path);
}

/* On a disk that ignores letter case, a file may get a name that it already answers to. */
static bool is_freed(const psk_editor *e, const char *path)
{
    const char *name = psk_listed_name(&e->project->fs, &e->project->named,
                                       psk_folder_of(e->arena, path), psk_name_of(path));

    return psk_map_get(&e->changes.by_old_path,
                       psk_join(e->arena, psk_folder_of(e->arena, path), name)) != NULL;
}

static void refuse_outside(psk_editor *e, const char *path)
{
    psk_note_in_barred(&e->run->barred, &e->run->barred.files, e->arena, path);
    psk_tell(e->run, PSK_OUTSIDE_ROOT,
             "%s is hidden, or lies outside the folders that this run may change; --root with a "
             "folder that holds it allows that",
             psk_edit_shown(e, path));
}

static void check_new_name(psk_editor *e, const char *path)
{
    const psk_fs *fs = &e->project->fs;
    const char *shown = psk_edit_shown(e, path);
    const char *above = path;
    bool is_hidden = false;
    bool is_portable = true;

    if (is_taken(e, path) && !is_freed(e, path)) {
        psk_tell_in_the_way(e, path);
        return;
    }
    do {
        const char *name = psk_name_of(above);

        is_hidden = is_hidden || *name == '.';
        is_portable = is_portable && psk_equal(psk_portable_name(e->arena, name), name);
        above = psk_folder_of(e->arena, above);
    } while (!is_taken(e, above) && !psk_map_get(&fs->allowed, above) && !psk_is_root(above));
    if (is_hidden || !psk_may_read(fs, above))
        refuse_outside(e, path);
    else if (is_taken(e, above) && !psk_is_folder(fs, above))
        psk_tell(e->run, PSK_IN_THE_WAY, "%s cannot be made, since %s is not a folder", shown,
                 psk_edit_shown(e, above));
    else if (!is_portable)
        psk_tell(e->run, PSK_CANNOT_WRITE, "%s has a name that Windows does not allow", shown);
}

static void check_place(psk_editor *e, const psk_change *change)
{
    const char *old = change->old_path;

    if (old && !psk_may_read(&e->project->fs, change->is_link ? psk_folder_of(e->arena, old) : old))
        refuse_outside(e, old);
    if (!old || psk_is_rename(change))
        check_new_name(e, change->new_path);
}

static bool is_searched(const psk_editor *e, const char *path)
{
    const psk_project *project = e->project;

    if (psk_map_get(&project->loose.by_path, path))
        return true;
    while (!psk_is_root(path)) {
        path = psk_folder_of(e->arena, path);
        if (psk_map_get(&project->groups_by_root, path) ||
            psk_map_get(&project->loose.listings, path))
            return true;
    }
    return false;
}

/* What the edit searched, the whole of each mod, and any changed file that lies elsewhere. */
static psk_strings paths_to_check(const psk_editor *e, moment when)
{
    psk_strings paths = { 0 };

    PSK_EACH (path, e->searched)
        PSK_PUSH(e->arena, paths, *path);
    if (e->project->reads_stdin)
        return paths;
    PSK_EACH (item, e->project->groups) {
        const psk_group *group = *item;
        bool is_whole = false;

        PSK_EACH (scope, group->scopes)
            is_whole = is_whole || psk_equal(scope->path, group->mod.root);
        if (!is_whole && psk_may_read(&e->project->fs, group->mod.root))
            PSK_PUSH(e->arena, paths, psk_edit_shown(e, group->mod.root));
    }
    PSK_EACH (change, e->changes.files) {
        const char *path = when == AFTER ? (*change)->new_path : (*change)->old_path;

        if (path && !is_searched(e, path))
            PSK_PUSH(e->arena, paths, psk_edit_shown(e, path));
    }
    return paths;
}

static const psk_batch *lint(const psk_editor *e, moment when)
{
    psk_options *options = psk_copy(e->arena, &e->run->options, sizeof *options);

    options->least = PSK_WARNING;
    options->ignore_unknown = true;
    /* The game loads a file whatever the linter is told to overlook. */
    options->hides_no_error = true;
    if (when == AFTER && e->project->reads_stdin)
        options->given_input = &e->changes.files.items[0]->after;
    else if (when == AFTER)
        options->files = *psk_files_after(&e->changes, e->project->fs.files);
    return psk_analyse_all(psk_find_project(e->arena, options, paths_to_check(e, when), true));
}

/* The file or link on the way from `link` that the edit takes away, or NULL. */
static const char *lost_target(const psk_editor *e, const char *link)
{
    const char *path = link;

    for (int i = 0; i < MOST_LINKS_IN_A_CHAIN; i++) {
        const char *text = psk_link_text(e, path);

        if (!text)
            break;
        path = psk_entry_path(e, psk_is_absolute(text)
                                     ? text
                                     : psk_join(e->arena, psk_folder_of(e->arena, path), text));
        if (psk_is_taken_away(&e->changes, path))
            return path;
    }
    return NULL;
}

static psk_strings links_in(psk_arena *arena, const psk_map *listings)
{
    psk_strings links = { 0 };

    for (size_t i = 0; i < listings->capacity; i++) {
        const psk_listing *listing = listings->entries[i].value;

        if (!listings->entries[i].key)
            continue;
        PSK_EACH (entry, listing->entries)
            if (entry->type == PSK_ENTRY_LINK)
                PSK_PUSH(arena, links, psk_join(arena, listings->entries[i].key, entry->name));
    }
    PSK_SORT(links, psk_compare_strings);
    return links;
}

static void check_links(psk_editor *e, const psk_group *after)
{
    psk_strings links = links_in(e->arena, &after->listings);

    PSK_EACH (link, links) {
        const char *target = lost_target(e, *link);

        if (target)
            psk_tell(e->run, PSK_HAS_ERRORS,
                     "%s is a link to %s, and would lead nowhere; replace it with a copy first",
                     psk_edit_shown(e, *link), psk_edit_shown(e, target));
    }
}

static psk_diagnostics findings_of(psk_arena *arena, const psk_batch *batch, psk_severity least)
{
    psk_diagnostics findings = { 0 };

    for (size_t i = 0; i < batch->count; i++)
        PSK_EACH (finding, batch->groups[i]->findings)
            if ((*finding)->severity >= least)
                PSK_PUSH(arena, findings, *finding);
    return findings;
}

/* Returns whether there were any. */
static bool tell_added(psk_editor *e, const psk_batch *before, const psk_batch *after,
                       psk_severity least)
{
    psk_diagnostics added = psk_added_findings(&e->changes, findings_of(e->arena, before, least),
                                               findings_of(e->arena, after, least));
    bool refuses = least == PSK_ERROR;

    PSK_EACH (finding, added)
        psk_tell_finding(e->run, *finding);
    if (added.count > 0)
        psk_tell(e->run, refuses ? PSK_HAS_ERRORS : PSK_OK,
                 "The edit %s %zu %s%s, shown above in the edited text.",
                 refuses || e->is_preview ? "would add" : "adds", added.count,
                 psk_severity_names[least], psk_plural(added.count));
    return added.count > 0;
}

static void check_findings(psk_editor *e, const psk_batch *after)
{
    if (findings_of(e->arena, after, PSK_WARNING).count == 0)
        return;

    const psk_batch *before = lint(e, BEFORE);

    if (!tell_added(e, before, after, PSK_ERROR))
        tell_added(e, before, after, PSK_WARNING);
}

void psk_check_edit(psk_editor *e)
{
    bool takes_away = false;

    PSK_EACH (change, e->changes.files) {
        if (!e->project->reads_stdin)
            check_place(e, *change);
        takes_away = takes_away || psk_is_taken_away(&e->changes, psk_path_of_change(*change));
    }
    if (e->changes.files.count == 0 || e->run->worst != PSK_OK)
        return;

    const psk_batch *after = lint(e, AFTER);

    for (size_t i = 0; takes_away && i < after->count; i++)
        check_links(e, after->groups[i]);
    if (e->run->worst == PSK_OK)
        check_findings(e, after);
}
