/* Editing files: plan the changes, check the result, and then save or hand them over. */
#include "project/edit.h"

#include "fs/boundary.h"
#include "fs/path.h"
#include "project/edit_check.h"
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
    PSK_EACH (path, run->paths) {
        if (!**path)
            return "a path is empty";
        if (psk_equal(*path, "-") &&
            (settings->command == PSK_EDIT_MOVE || settings->command == PSK_EDIT_MERGE))
            return "move and merge work on files, and cannot take standard input";
        if (psk_equal(*path, "-") && run->paths.count > 1)
            return "standard input can be edited only on its own";
    }
    if (run->options.files.read && !settings->preview && !psk_equal(run->paths.items[0], "-"))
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

/* The folder from which git takes the paths of its own patches. */
static const char *git_folder(const psk_editor *e)
{
    const psk_fs *fs = &e->project->fs;
    const char *here = e->project->working_folder;

    for (const char *folder = here; !psk_is_root(folder); folder = psk_folder_of(e->arena, folder))
        if (psk_exists(fs, psk_join(e->arena, folder, ".git/HEAD")) ||
            psk_type_at(fs, psk_join(e->arena, folder, ".git")) == PSK_ENTRY_FILE)
            return folder;
    return here;
}

static psk_edited_file describe(const psk_editor *e, const psk_change *change, const char *top)
{
    const char *here = e->project->working_folder;
    psk_edited_file file = { .before = change->before.bytes,
                             .after = change->after.bytes,
                             .before_size = change->before.size,
                             .after_size = change->after.size,
                             .is_link = change->is_link };

    if (change->old_path) {
        file.old_path = psk_edit_shown(e, change->old_path);
        file.old_git_path = psk_relative(e->arena, top, change->old_path);
        file.is_absolute = psk_is_absolute(file.old_path);
        file.is_outside = !psk_below(here, change->old_path);
    }
    if (change->new_path) {
        file.new_path = psk_edit_shown(e, change->new_path);
        file.new_git_path = psk_relative(e->arena, top, change->new_path);
        file.is_outside = file.is_outside || !psk_below(here, change->new_path);
    }
    return file;
}

static void hand_over(const psk_editor *e, const psk_edit_settings *settings)
{
    const char *top = git_folder(e);

    PSK_EACH (change, e->changes.files) {
        psk_edited_file file = describe(e, *change, top);

        settings->edited(settings->context, &file);
    }
}

/* The caller gets the text of standard input back, even if it needs no change. */
static void pass_input_through(psk_editor *e)
{
    const char *path = psk_absolute_file(e->project, "<stdin>");
    const psk_content *text = e->run->options.given_input;
    psk_change same = { .old_path = path, .new_path = path, .before = *text, .after = *text };

    PSK_PUSH(e->arena, e->changes.files, psk_copy(e->arena, &same, sizeof same));
}

static void open_files(psk_editor *e, psk_edit_command command)
{
    psk_options *options = &e->run->options;

    psk_open_for_edit(e, command == PSK_EDIT_MOVE ? take_move(e) : e->run->paths);
    if (e->project->reads_stdin)
        options->given_input =
            psk_map_get(&e->project->overlay, psk_absolute_file(e->project, "<stdin>"));
    /* As any path that is given, the new one brings its folder within the boundary. But a mod must
     * stay whole. */
    if (command == PSK_EDIT_MOVE && !options->root && e->project->groups.count == 0)
        psk_allow(e->arena, &e->project->fs, psk_folder_of(e->arena, e->new_path));
}

/* A planner says for itself what is wrong with a file that is named. */
static bool has_work(const psk_editor *e)
{
    PSK_EACH (item, e->inputs) {
        const psk_input *input = *item;

        if (input->in_scope && (input->named || input->reached || input->format))
            return true;
    }
    return false;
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
    open_files(&e, settings->command);
    if (settings->command != PSK_EDIT_MOVE)
        psk_mention_links_outside(&e);
    if (run->worst == PSK_OK && settings->command != PSK_EDIT_MOVE && !has_work(&e))
        psk_tell(run, PSK_NOTHING_FOUND, "found no particle effects that can be edited");
    if (run->worst == PSK_OK)
        planners[settings->command](&e);
    psk_sort_changes(&e.changes);
    if (run->worst == PSK_OK)
        psk_check_edit(&e);
    if (run->worst != PSK_OK)
        return;
    if (e.project->reads_stdin && e.changes.files.count == 0)
        pass_input_through(&e);
    if (!settings->preview && !e.project->reads_stdin)
        psk_save_edit(&e, settings->may_fork);
    if (run->worst == PSK_OK && settings->edited)
        hand_over(&e, settings);
}

psk_code psk_edit_paths(const char *const *paths, size_t count, const psk_options *options,
                        const psk_edit_settings *settings, const psk_listener *listener)
{
    return psk_start_run(paths, count, options, listener, edit, (void *)&settings);
}
