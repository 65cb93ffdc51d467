/* Editing files: plan the changes, check the result, and then save or hand them over. */
#include "project/edit.h"

#include "fs/path.h"
#include "pskit.h"

static psk_planner *const planners[] = {
    [PSK_EDIT_SET] = psk_plan_set,       [PSK_EDIT_SCALE] = psk_plan_scale,
    [PSK_EDIT_MOVE] = psk_plan_move,     [PSK_EDIT_MERGE] = psk_plan_merge,
    [PSK_EDIT_FORMAT] = psk_plan_format,
};

static const char *request_error(const psk_run *run, const psk_edit_settings *settings)
{
    if (!settings || (size_t)settings->command >= PSK_COUNT(planners))
        return "there is no such command";
    if (settings->command == PSK_EDIT_SET &&
        (!settings->assignments || settings->assignment_count == 0))
        return "set needs a value to change, such as life=2 or 'size*=1.2'";
    if (settings->command == PSK_EDIT_SCALE &&
        !(settings->factor >= 0.001 && settings->factor <= 1000))
        return "scale takes a number from 0.001 to 1000, such as 1.5, and then the paths";
    if (settings->command == PSK_EDIT_MOVE && run->paths.count != 2)
        return "move takes two paths: the file, and where it is to go";
    if (run->paths.count == 0)
        return "name the files or folders to edit; . is the working folder";
    PSK_EACH (path, run->paths)
        if (psk_equal(*path, "-") || !**path)
            return "files are edited in place, so each needs a name, and standard input cannot be "
                   "one";
    if (run->options.files.read && !settings->preview)
        return "files that come through callbacks cannot be written; ask for a preview";
    return NULL;
}

/* Returns the paths to search. */
static psk_strings take_move(psk_editor *e)
{
    psk_project *probe = psk_find_project(e->arena, &e->run->options, (psk_strings){ 0 }, false);
    const char *old = psk_given_path(e->arena, e->run->paths.items[0]);
    const char *new = psk_given_path(e->arena, e->run->paths.items[1]);
    psk_strings paths = { 0 };

    if (psk_ends_with(new, "/") || psk_is_folder(&probe->fs, new))
        new = psk_join(e->arena, new, psk_name_of(old));
    e->old_path = psk_absolute_file(probe, old);
    e->new_path =
        psk_join(e->arena, psk_real_path(e->arena, &probe->fs, psk_folder_of(e->arena, new)),
                 psk_name_of(new));

    const char *home = psk_home_of(probe, psk_folder_of(e->arena, e->old_path));

    PSK_PUSH(e->arena, paths,
             psk_is_absolute(old) ? home : psk_relative(e->arena, probe->working_folder, home));
    return paths;
}

static void hand_over(const psk_editor *e, const psk_edit_settings *settings,
                      const psk_change *change)
{
    psk_edited_file file = { .old_path =
                                 change->old_path ? psk_edit_shown(e, change->old_path) : NULL,
                             .new_path =
                                 change->new_path ? psk_edit_shown(e, change->new_path) : NULL,
                             .before = change->before.bytes,
                             .after = change->after.bytes,
                             .before_size = change->before.size,
                             .after_size = change->after.size,
                             .is_link = change->is_link };

    settings->edited(settings->context, &file);
}

static void edit(psk_run *run, void *context)
{
    const psk_edit_settings *settings = *(const psk_edit_settings **)context;
    const char *error = request_error(run, settings);
    psk_editor e = { .run = run, .arena = run->arena, .changes.arena = run->arena };

    if (error)
        psk_tell(run, PSK_BAD_REQUEST, "%s", error);
    if (run->worst != PSK_OK)
        return;
    e.factor = settings->factor;
    e.is_preview = settings->preview;
    for (size_t i = 0; settings->assignments && i < settings->assignment_count; i++)
        PSK_PUSH(e.arena, e.assignments, settings->assignments[i] ? settings->assignments[i] : "");
    psk_open_for_edit(&e, settings->command == PSK_EDIT_MOVE ? take_move(&e) : run->paths);
    if (run->worst == PSK_OK)
        planners[settings->command](&e);
    psk_sort_changes(&e.changes);
    if (run->worst == PSK_OK && !settings->preview)
        psk_save_edit(&e, settings->may_fork);
    if (run->worst == PSK_OK && settings->edited)
        PSK_EACH (change, e.changes.files)
            hand_over(&e, settings, *change);
}

psk_code psk_edit_paths(const char *const *paths, size_t count, const psk_options *options,
                        const psk_edit_settings *settings, const psk_listener *listener)
{
    return psk_start_run(paths, count, options, listener, edit, (void *)&settings);
}
