/* Merges in rounds, since the changes of one may free a file that had to stay. */
#include "project/edit.h"

#include "edit/overlay.h"
#include "fs/path.h"
#include "project/merge_report.h"
#include "project/merge_round.h"

/* Whether the round's changes may have freed a file that had to stay, or made two files equal. */
static bool needs_another_round(const psk_duplicates *all)
{
    if (all->editor->changes.files.count == 0 || all->editor->run->worst != PSK_OK)
        return false;
    PSK_EACH (file, all->files)
        if (!(*file)->replacement &&
            (((*file)->why_kept && !(*file)->why_fixed) || (*file)->has_new_key))
            return true;
    return false;
}

/* An editor of the files as `e` would leave them. */
static psk_editor *editor_after(const psk_editor *e)
{
    psk_options *options = psk_copy(e->arena, &e->run->options, sizeof *options);
    psk_editor next = *e;

    options->files = *psk_files_after(&e->changes, e->project->fs.files);
    next.project = psk_find_project(e->arena, options, e->searched, false);
    next.batch = psk_analyse_all(next.project);
    next.inputs.items = psk_inputs_of(next.batch, e->arena, &next.inputs.count);
    next.team = psk_team_new(e->arena, options->jobs);
    next.changes = (psk_changes){ .arena = e->arena };
    return psk_copy(e->arena, &next, sizeof next);
}

static psk_changes one_after_the_other(const psk_changes *first, const psk_changes *second)
{
    psk_changes both = { .arena = first->arena };

    PSK_EACH (item, first->files)
        if (!psk_map_get(&second->by_old_path, (*item)->old_path))
            psk_add_change(&both, **item);
    PSK_EACH (item, second->files) {
        const psk_change *earlier = psk_map_get(&first->by_old_path, (*item)->old_path);
        psk_change change = **item;

        if (earlier)
            change.before = earlier->before;
        psk_add_change(&both, change);
    }
    return both;
}

/* A Glest mod's own files say all that the game loads. */
static bool removes_loose_file(psk_arena *arena, psk_merge_rounds rounds)
{
    PSK_EACH (round, rounds) {
        PSK_EACH (item, (*round)->files) {
            const psk_duplicate *file = *item;

            if (file->replacement && (!psk_nearest(arena, &(*round)->mods, file->path) ||
                                      (file->input && !file->source->document->format->layout)))
                return true;
        }
    }
    return false;
}

/* Each round but the last removes a file, so they come to an end. */
void psk_plan_merge(psk_editor *e)
{
    const psk_duplicates *all = psk_plan_merge_round(e);
    psk_merge_rounds rounds = { 0 };

    PSK_PUSH(e->arena, rounds, all);
    while (needs_another_round(all)) {
        psk_editor *later = editor_after(e);

        all = psk_plan_merge_round(later);
        if (later->changes.files.count == 0)
            break;
        PSK_PUSH(e->arena, rounds, all);
        e->changes = one_after_the_other(&e->changes, &later->changes);
    }
    if (removes_loose_file(e->arena, rounds))
        psk_tell(e->run, PSK_OK,
                 "note: a game's code may load a removed file by name; if yours does, change it to "
                 "load the one that is kept");
    psk_tell_of_merge(e, rounds);
}
