/* Hands an edit's changes to a transaction, and deals with one that an earlier run left. */
#include "project/edit.h"

#include "fs/boundary.h"
#include "fs/names.h"
#include "fs/path.h"
#include "fs/save.h"
#include "fs/transaction.h"

enum { MAX_JOURNAL_SIZE = 1 << 28 };

/* Whether the disk takes the two paths of a rename for one. */
static bool changes_only_case(psk_arena *arena, const psk_change *change)
{
    psk_status from;
    psk_status to;

    return psk_is_rename(change) &&
           psk_equal(psk_fold_case(arena, change->old_path),
                     psk_fold_case(arena, change->new_path)) &&
           psk_status_of(&psk_disk, change->old_path, &from) == 0 &&
           psk_status_of(&psk_disk, change->new_path, &to) == 0 && from.device == to.device &&
           from.inode == to.inode;
}

static void add_steps(psk_journal *journal, const psk_change *change)
{
    bool stays = change->old_path && change->new_path && !psk_is_rename(change);
    psk_step step = { .before = change->before, .is_link = change->is_link };

    if (change->old_path && !stays) {
        step.kind = PSK_REMOVE_FILE;
        step.path = change->old_path;
        PSK_PUSH(journal->arena, journal->steps, step);
    }
    if (change->new_path) {
        step.kind = stays ? PSK_CHANGE_FILE : PSK_MAKE_FILE;
        if (changes_only_case(journal->arena, change))
            step.kind = PSK_REMAKE_FILE;
        step.path = change->new_path;
        step.like = change->old_path;
        step.after = change->after;
        PSK_PUSH(journal->arena, journal->steps, step);
    }
}

/* NULL if the folder is in no mod, or the mod's root is beyond the boundary. */
static const char *mod_root_of(const psk_editor *e, const char *folder)
{
    for (; !psk_is_root(folder); folder = psk_folder_of(e->arena, folder))
        if (psk_map_get(&e->project->groups_by_root, folder))
            return psk_may_read(&e->project->fs, folder) ? folder : NULL;
    return NULL;
}

/* The nearest of the folders that make up the boundary. */
static const char *boundary_folder_of(const psk_editor *e, const char *folder)
{
    while (!psk_map_get(&e->project->fs.allowed, folder) && !psk_is_root(folder))
        folder = psk_folder_of(e->arena, folder);
    return folder;
}

/* Two edits of one file lock a folder in common, whatever paths each was given. Sorting puts a
 * mod's root or a folder of the boundary first. The journal goes there, where psk_find_journals()
 * looks. */
static psk_strings folders_to_lock(const psk_editor *e)
{
    psk_strings folders = { 0 };
    psk_map seen = { 0 };
    psk_map listed = { 0 };

    PSK_EACH (change, e->changes.files) {
        const char *folder = psk_folder_of(e->arena, psk_path_of_change(*change));

        /* A file is made only in place of a link that is removed, and maybe in a new folder. */
        if (!(*change)->old_path || !psk_map_add(e->arena, &seen, folder))
            continue;

        const char *root = mod_root_of(e, folder);
        const char *top = root ? root : boundary_folder_of(e, folder);

        if (psk_map_add(e->arena, &listed, top))
            PSK_PUSH(e->arena, folders, top);
        if (!root && psk_map_add(e->arena, &listed, folder))
            PSK_PUSH(e->arena, folders, folder);
    }
    PSK_SORT(folders, psk_compare_strings);
    return folders;
}

static const char *reason_for(int error)
{
    switch (error) {
    case ESTALE:
        return "It has changed since it was read";
    case EINTR:
        return "The process that was saving the edit was killed";
    case EACCES:
        return "Permission denied for it or its folder";
    default:
        return psk_file_error(error);
    }
}

static const char *state_after(const psk_transaction_result *result)
{
    if (result->is_done)
        return "the edit is whole, and the next one will remove its hidden backups";
    if (result->is_mixed)
        return "the edit is half done, and the next one will undo it first";
    return "no file was changed";
}

static void tell_kept(const psk_editor *e, const psk_transaction_result *result)
{
    if (result->kept > 0)
        psk_tell(e->run, PSK_OK,
                 "warning: %s was changed again after that edit, so it is left as it is%s",
                 psk_edit_shown(e, result->first_kept), psk_likewise(e->arena, result->kept));
}

/* Writing over such a file would keep its links. But that cannot be done in one step, and would
 * change files that were neither named nor checked, such as those of a backup. */
static psk_strings hard_linked_files(const psk_editor *e)
{
    psk_strings paths = { 0 };

    PSK_EACH (change, e->changes.files)
        if ((*change)->old_path && (*change)->new_path && psk_has_hard_links((*change)->old_path))
            PSK_PUSH(e->arena, paths, (*change)->old_path);
    return paths;
}

static void tell_hard_links(const psk_editor *e, psk_strings paths)
{
    if (paths.count > 0)
        psk_tell(e->run, PSK_OK, "note: the other hard links to %s still lead to the old file%s",
                 psk_edit_shown(e, paths.items[0]), psk_likewise(e->arena, paths.count));
}

void psk_save_edit(psk_editor *e, bool may_fork)
{
    psk_strings folders = folders_to_lock(e);

    if (folders.count == 0)
        return;

    psk_journal journal = { .arena = e->arena, .folder = folders.items[0] };

    PSK_EACH (change, e->changes.files)
        add_steps(&journal, *change);

    psk_strings linked = hard_linked_files(e);
    psk_transaction_result result = psk_transact(&journal, folders, may_fork);

    if (result.error)
        psk_tell(e->run, result.is_done ? PSK_OK : PSK_CANNOT_WRITE, "%s%s: %s; %s",
                 result.is_done ? "warning: " : "", psk_edit_shown(e, result.path),
                 reason_for(result.error), state_after(&result));
    if (result.is_done)
        tell_hard_links(e, linked);
    tell_kept(e, &result);
}

/* A link in the path could lead anywhere, and the boundary passes whatever is not there. */
static bool is_within_boundary(const psk_editor *e, const char *path)
{
    const psk_fs *fs = &e->project->fs;
    const char *folder = psk_folder_of(e->arena, path);

    if (!psk_equal(psk_real_path(e->arena, fs, folder), folder))
        return false;
    while (!psk_exists(fs, folder) && !psk_is_root(folder))
        folder = psk_folder_of(e->arena, folder);
    return psk_may_read(fs, folder) && psk_may_read(fs, path);
}

/* False if there is nothing to recover, or it cannot be done, which is told. */
static bool read_journal(const psk_editor *e, psk_journal *journal, const char *path)
{
    const char *shown = psk_edit_shown(e, path);
    psk_content text;
    int error = psk_read_file(e->arena, &e->project->fs, path, MAX_JOURNAL_SIZE, &text);

    if (error) {
        if (error != ENOENT)
            psk_tell(e->run, PSK_CANNOT_READ, "%s: %s", shown, psk_file_error(error));
        return false;
    }
    if (text.whole_size > text.size || !psk_parse_journal(journal, text)) {
        psk_tell(e->run, PSK_CANNOT_READ,
                 "%s is not a journal that this version wrote; delete it to go on", shown);
        return false;
    }
    PSK_EACH (step, journal->steps)
        if (!is_within_boundary(e, step->path)) {
            psk_tell(e->run, PSK_CANNOT_READ,
                     "%s is from an interrupted edit of %s, which this run may not change; give "
                     "the same paths as then, or delete the journal if the edit was not yours",
                     shown, psk_edit_shown(e, step->path));
            return false;
        }
    return true;
}

static void recover_edit(const psk_editor *e, const char *path)
{
    psk_journal journal = { .arena = e->arena, .folder = psk_folder_of(e->arena, path) };

    if (!read_journal(e, &journal, path))
        return;

    psk_transaction_result result = psk_recover_transaction(&journal);
    const char *shown = psk_edit_shown(e, path);

    if (result.error == ESTALE)
        return;
    if (result.error)
        psk_tell(e->run, PSK_CANNOT_WRITE, "%s: %s; the interrupted edit in %s needs to change it",
                 psk_edit_shown(e, result.path), psk_file_error(result.error), shown);
    else
        psk_tell(e->run, PSK_OK, "note: %s: an earlier edit was interrupted, %s", shown,
                 result.is_done ? "but had changed all of its files" : "and has now been undone");
    tell_kept(e, &result);
}

bool psk_recover_edits(psk_editor *e)
{
    if (e->is_preview) {
        psk_mention_journals(e->run, e->project);
        return false;
    }

    psk_strings journals = psk_find_journals(e->project);

    PSK_EACH (path, journals)
        recover_edit(e, *path);
    return journals.count > 0;
}

void psk_mention_journals(psk_run *run, const psk_project *project)
{
    psk_strings journals = psk_find_journals(project);

    PSK_EACH (path, journals)
        psk_tell(run, PSK_OK,
                 "warning: %s: an edit has not finished, so only some of its files may have "
                 "changed; the next psedit command that changes these files will undo it first",
                 psk_relative(run->arena, project->working_folder, *path));
}
