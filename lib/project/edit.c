/* What all the planners share. */
#include "project/edit.h"

#include "fs/boundary.h"
#include "fs/names.h"
#include "fs/path.h"

#include <errno.h>

static void tell_problems(psk_run *run, psk_problems problems)
{
    PSK_EACH (problem, problems)
        psk_tell(run, problem->code, "%s", problem->text);
}

/* A link that leads nowhere has nothing to edit, and refers to nothing. */
static void tell_unreadable(psk_run *run, psk_problems problems)
{
    PSK_EACH (problem, problems) {
        if (problem->error == ENOENT)
            psk_tell(run, PSK_OK, "note: passed over %s", problem->text);
        else
            psk_tell(run, problem->code, "%s", problem->text);
    }
}

void psk_open_for_edit(psk_editor *e, psk_strings paths)
{
    e->searched = paths;
    e->project = psk_find_project(e->arena, &e->run->options, paths, false);
    if (psk_recover_edits(e))
        e->project = psk_find_project(e->arena, &e->run->options, paths, false);
    e->batch = psk_analyse_all(e->project);
    e->inputs.items = psk_inputs_of(e->batch, e->arena, &e->inputs.count);
    e->team = psk_team_new(e->arena, e->run->options.jobs);
    for (size_t i = 0; i < e->batch->count; i++) {
        tell_problems(e->run, e->batch->groups[i]->failures);
        tell_unreadable(e->run, e->batch->groups[i]->unreadable);
    }
}

const char *psk_edit_shown(const psk_editor *e, const char *path)
{
    const char *here = e->project->working_folder;

    if (psk_is_absolute(e->run->paths.items[0]) && !psk_below(here, path))
        return path;
    return psk_relative(e->arena, here, path);
}

const char *psk_likewise(psk_arena *arena, size_t count)
{
    return count > 1 ? psk_sprintf(arena, ", and likewise for %zu more", count - 1) : "";
}

void psk_mention_links_outside(const psk_editor *e)
{
    psk_strings links = { 0 };

    PSK_EACH (item, e->inputs) {
        const psk_input *input = *item;
        psk_fs fs = e->project->fs;

        fs.listings = &input->group->listings;
        if (input->in_scope && !input->named && !psk_may_read(&fs, input->path))
            PSK_PUSH(e->arena, links, input->path);
    }
    if (links.count > 0)
        psk_tell(e->run, PSK_OK,
                 "note: passed over %s, which leads outside the folders that this run may "
                 "change%s; --root with a folder that holds both ends allows that",
                 psk_edit_shown(e, links.items[0]), psk_likewise(e->arena, links.count));
}

/* A mistake in a comment for pslint does not keep a file from being edited. */
static void drop_comment_errors(psk_diagnostics *findings)
{
    size_t kept = 0;

    PSK_EACH (finding, *findings)
        if ((*finding)->rule != PSK_RULE_UNKNOWN_RULE)
            findings->items[kept++] = *finding;
    findings->count = kept;
}

psk_document *psk_open_input(const psk_editor *e, const psk_input *input, psk_worker *worker,
                             psk_input_task *t)
{
    psk_content content;

    *t = (psk_input_task){ .project = e->project,
                           .input = input,
                           .is_referrer = input->role == PSK_REFERRING_FILE };
    psk_start_task(t, worker);
    if (input->is_absent || psk_fetch_content(&t->checker, input->path, &content) != 0)
        return NULL;

    /* The analysis does not identify a file that it came to by a reference. */
    const psk_format *format =
        input->format ? input->format
                      : psk_identify_input(worker->scratch, e->run->options.from, input->path,
                                           &content, input->named || input->reached)
                            .format;

    if (!format)
        return NULL;

    psk_document *document = psk_read_document(&t->checker, input->path, content, format);

    drop_comment_errors(&t->checker.out.findings);
    return document;
}

const char *psk_entry_path(const psk_editor *e, const char *path)
{
    return psk_join(e->arena,
                    psk_real_path(e->arena, &e->project->fs, psk_folder_of(e->arena, path)),
                    psk_name_of(path));
}

void psk_tell_in_the_way(psk_editor *e, const char *path)
{
    psk_tell(e->run, PSK_IN_THE_WAY, "%s is there already; remove it first, or choose another name",
             psk_edit_shown(e, path));
}

static void add(psk_editor *e, psk_change change)
{
    if (psk_add_change(&e->changes, change))
        return;
    if (psk_is_rename(&change) && psk_map_get(&e->changes.by_new_path, change.new_path))
        psk_tell_in_the_way(e, change.new_path);
    else
        psk_tell(e->run, PSK_HAS_ERRORS, "%s has several names, which would need different changes",
                 psk_edit_shown(e, psk_path_of_change(&change)));
}

void psk_edit_text(psk_editor *e, const char *path, psk_content before, psk_content after)
{
    const char *real = psk_real_path(e->arena, &e->project->fs, path);

    add(e, (psk_change){ .old_path = real, .new_path = real, .before = before, .after = after });
}

static bool read_whole(psk_editor *e, const char *path, psk_content *content)
{
    int error = psk_read_file(e->arena, &e->project->fs, path, SIZE_MAX - 1, content);

    if (error)
        psk_tell(e->run, psk_code_of_read_error(error), "%s: %s", psk_edit_shown(e, path),
                 psk_file_error(error));
    return !error;
}

const char *psk_link_text(const psk_editor *e, const char *entry)
{
    const psk_fs *fs = &e->project->fs;
    char text[PSK_PATH_SIZE];

    if (!fs->files && psk_disk_link_text(entry, text))
        return psk_strdup(e->arena, text);
    /* Where links cannot be read, this is the shortest text that leads to the same file. */
    if (psk_resolve_path(fs, entry, text) &&
        !psk_equal(psk_fold_case(e->arena, text), psk_fold_case(e->arena, entry)))
        return psk_relative(e->arena, psk_folder_of(e->arena, entry), psk_strdup(e->arena, text));
    return NULL;
}

void psk_edit_remove(psk_editor *e, const char *path)
{
    psk_change change = { .old_path = psk_entry_path(e, path) };
    const char *link = psk_link_text(e, change.old_path);

    if (link) {
        change.is_link = true;
        change.before = psk_content_of(link, strlen(link));
    }
    if (link || read_whole(e, change.old_path, &change.before))
        add(e, change);
}

void psk_edit_rename(psk_editor *e, const char *path, const char *new_path,
                     const psk_content *after)
{
    psk_change change = { .old_path = psk_entry_path(e, path),
                          .new_path = psk_entry_path(e, new_path) };

    if (!read_whole(e, change.old_path, &change.before))
        return;
    change.after = after ? *after : change.before;
    if (psk_link_text(e, change.old_path)) {
        psk_edit_remove(e, path);
        change = (psk_change){ .new_path = change.new_path, .after = change.after };
    }
    add(e, change);
}
