#include "fs/transaction.h"

#include "fs/path.h"
#include "fs/staging.h"

/* Each takes an open file, and macOS allows a process 256. */
enum { MOST_LOCKS = 128 };

typedef struct {
    psk_folder_lock items[MOST_LOCKS];
    size_t count;
} held_locks;

/* What is done to one step. Returns 0 or a code for psk_file_error(). */
typedef int step_action(const psk_step *step);

/* Notes the first error, and returns whether this was none. */
static bool succeeds(psk_transaction_result *result, const char *path, int error)
{
    if (error && !result->error) {
        result->error = error;
        result->path = path;
    }
    return !error;
}

static bool for_each_step(const psk_journal *journal, step_action *action,
                          psk_transaction_result *result)
{
    PSK_EACH (step, journal->steps)
        if (!succeeds(result, step->path, action(step)))
            return false;
    return true;
}

static bool is_absent(int error)
{
    return error == ENOENT || error == ENOTDIR;
}

static int unless_absent(int error)
{
    return is_absent(error) ? 0 : error;
}

static bool makes_file(const psk_step *step)
{
    return step->kind == PSK_MAKE_FILE || step->kind == PSK_REMAKE_FILE;
}

static bool has_new_text(const psk_step *step)
{
    return makes_file(step) || step->kind == PSK_CHANGE_FILE;
}

static int check_unchanged(const psk_step *step)
{
    if (step->kind == PSK_MAKE_FOLDER || step->kind == PSK_REMAKE_FILE)
        return 0;
    if (step->kind == PSK_MAKE_FILE) {
        int error = psk_check_entry(step->path);

        return error ? unless_absent(error) : EEXIST;
    }
    if (step->is_link)
        return psk_check_entry(step->path);
    return psk_file_holds(step->path, step->before.bytes, step->before.size) ? 0 : ESTALE;
}

static int check_writable(const psk_step *step)
{
    if (step->kind == PSK_MAKE_FOLDER || makes_file(step))
        return 0;

    int error = psk_check_writable(step->path);

    return is_absent(error) ? ESTALE : error;
}

static int back_up(const psk_step *step)
{
    if (makes_file(step))
        return psk_create_file(step->backup, NULL, "", 0);
    if (psk_link_file(step->path, step->backup) == 0)
        return 0;

    int error = psk_create_file(step->backup, step->path, step->before.bytes, step->before.size);

    return error ? error : psk_write_out(step->backup);
}

static int stage(const psk_step *step)
{
    if (step->kind == PSK_MAKE_FOLDER)
        return psk_make_folder(step->path);
    if (step->kind == PSK_REMOVE_FILE)
        return 0;

    int error = psk_create_file(step->staged, step->like, step->after.bytes, step->after.size);

    return error ? error : back_up(step);
}

static int write_out(const psk_step *step)
{
    return has_new_text(step) ? psk_write_out(step->staged) : 0;
}

static int take(const psk_step *step)
{
    if (step->kind == PSK_REMOVE_FILE)
        return psk_rename_file(step->path, step->backup);
    return has_new_text(step) ? psk_rename_file(step->staged, step->path) : 0;
}

/* 0 if the file is as the step leaves it, and ESTALE if it is not. */
static int check_taken(const psk_step *step)
{
    uint64_t digest = 0;

    if (step->kind == PSK_MAKE_FOLDER)
        return 0;
    if (step->kind == PSK_REMOVE_FILE) {
        int error = psk_check_entry(step->path);

        return error ? unless_absent(error) : ESTALE;
    }

    int error = unless_absent(psk_digest_of_file(step->path, &digest));

    return error || digest == step->digest ? error : ESTALE;
}

/* Does nothing to a step that was not taken, or is undone already. A file with no backup beside it
 * is never touched, so a forged journal has no hold on files that did not come with it. */
static int undo(const psk_step *step)
{
    int error = psk_check_entry(step->backup);

    if (error || step->kind == PSK_MAKE_FOLDER)
        return unless_absent(error);
    error = psk_check_entry(step->staged);
    if (!is_absent(error))
        return error;
    error = check_taken(step);
    if (error)
        return error;
    return makes_file(step) ? psk_rename_file(step->path, step->staged)
                            : psk_rename_file(step->backup, step->path);
}

/* A file that someone has changed since is kept, and so are the new files that it may refer to. */
static bool undo_all(const psk_journal *journal, psk_transaction_result *result)
{
    for (size_t i = journal->steps.count; i-- > 0;) {
        const psk_step *step = &journal->steps.items[i];
        int error = step->kind == PSK_MAKE_FILE && result->kept > 0 ? 0 : undo(step);

        if (error == ESTALE) {
            result->kept++;
            result->first_kept = step->path;
        } else if (!succeeds(result, step->path, error)) {
            return false;
        }
    }
    return true;
}

static int remove_spare_files(const psk_step *step)
{
    if (step->kind == PSK_MAKE_FOLDER)
        return 0;

    int error = unless_absent(psk_remove_file(step->staged));

    return error ? error : unless_absent(psk_remove_file(step->backup));
}

/* The journal stays if anything else does, so that a later run can try again. */
static void clean_up(const psk_journal *journal, psk_transaction_result *result)
{
    if (!for_each_step(journal, remove_spare_files, result))
        return;
    for (size_t i = journal->steps.count; i-- > 0 && !result->is_done;)
        if (journal->steps.items[i].kind == PSK_MAKE_FOLDER)
            (void)psk_remove_folder(journal->steps.items[i].path);
    succeeds(result, journal->path, unless_absent(psk_remove_file(journal->path)));
}

/* Undoes the steps if the marker is there, and cleans up. */
static void roll_back(const psk_journal *journal, psk_transaction_result *result)
{
    int error = psk_check_entry(journal->marker);

    if (!is_absent(error)) {
        result->is_mixed = !succeeds(result, journal->marker, error) || !undo_all(journal, result);
        if (result->is_mixed)
            return;
        if (!succeeds(result, journal->marker, psk_remove_file(journal->marker)))
            return;
    }
    clean_up(journal, result);
}

/* For a transaction whose process has died, at any point. */
static void recover(const psk_journal *journal, psk_transaction_result *result)
{
    result->is_done = journal->steps.count > 0 && is_absent(psk_check_entry(journal->marker)) &&
                      for_each_step(journal, check_taken, &(psk_transaction_result){ 0 });
    roll_back(journal, result);
}

/* Gives up as soon as nobody waits for the work, so that its hidden files are soon gone. */
static bool prepare_each(const psk_critical_work *work, step_action *action)
{
    const psk_journal *journal = work->context;

    PSK_EACH (step, journal->steps)
        if (psk_is_abandoned(work) || !succeeds(work->result, step->path, action(step)))
            return false;
    return true;
}

static bool prepare(const psk_critical_work *work)
{
    const psk_journal *journal = work->context;

    return succeeds(work->result, journal->path, psk_sync_entry(journal->path)) &&
           prepare_each(work, stage) && prepare_each(work, write_out);
}

static bool begin(const psk_journal *journal, psk_transaction_result *result)
{
    return succeeds(result, journal->folder, psk_create_file(journal->marker, NULL, "", 0)) &&
           succeeds(result, journal->folder, psk_sync_entry(journal->marker)) &&
           for_each_step(journal, check_unchanged, result);
}

static bool commit(const psk_journal *journal, psk_transaction_result *result)
{
    if (!for_each_step(journal, take, result) ||
        !succeeds(result, journal->marker, psk_remove_file(journal->marker)))
        return false;
    /* After a power cut, the marker must not come back without the backups. */
    (void)psk_sync_entry(journal->folder);
    return true;
}

static void run(const psk_critical_work *work)
{
    const psk_journal *journal = work->context;
    psk_transaction_result *result = work->result;
    int error = psk_create_file(journal->path, NULL, journal->text.bytes, journal->text.size);

    succeeds(result, journal->path, error);
    /* That one is another transaction's, and not to be cleaned up. */
    if (error == EEXIST)
        return;
    result->is_done = !error && prepare(work) && begin(journal, result) &&
                      !psk_is_abandoned(work) && commit(journal, result);
    if (result->is_done)
        clean_up(journal, result);
    else
        roll_back(journal, result);
}

static void recover_from_child(const psk_critical_work *work)
{
    const psk_journal *journal = work->context;
    psk_transaction_result *result = work->result;

    *result = (psk_transaction_result){ 0 };
    recover(journal, result);
    if (!result->is_done)
        succeeds(result, journal->folder, EINTR);
}

static void add_missing_folders(psk_journal *journal)
{
    psk_arena *arena = journal->arena;
    psk_map seen = { 0 };

    for (size_t i = 0; i < journal->steps.count; i++) {
        psk_step step = journal->steps.items[i];

        if (step.kind != PSK_MAKE_FILE && step.kind != PSK_MAKE_FOLDER)
            continue;

        const char *folder = psk_folder_of(arena, step.path);

        if (psk_map_add(arena, &seen, folder) && !psk_is_root(folder) &&
            is_absent(psk_check_entry(folder)))
            PSK_PUSH(arena, journal->steps, (psk_step){ .kind = PSK_MAKE_FOLDER, .path = folder });
    }
}

/* Some systems give a process only one lock, so only the first folder, the journal's, must get one.
 */
static int lock_folders(psk_strings folders, held_locks *locks)
{
    PSK_EACH (folder, folders) {
        int error = psk_lock_folder(*folder, &locks->items[locks->count]);

        if (error && folder == folders.items)
            return error;
        if (!error && ++locks->count == MOST_LOCKS)
            break;
    }
    return 0;
}

psk_transaction_result psk_transact(psk_journal *journal, psk_strings to_lock, bool may_fork)
{
    psk_transaction_result result = { 0 };
    held_locks locks = { 0 };

    add_missing_folders(journal);
    psk_seal_journal(journal);
    if (succeeds(&result, journal->folder, lock_folders(to_lock, &locks)) &&
        for_each_step(journal, check_writable, &result))
        psk_run_critical((psk_critical_work){ .run = run,
                                              .recover = recover_from_child,
                                              .context = journal,
                                              .result = &result,
                                              .result_size = sizeof result,
                                              .may_fork = may_fork });
    while (locks.count > 0)
        psk_unlock_folder(locks.items[--locks.count]);
    return result;
}

static void run_recovery(const psk_critical_work *work)
{
    recover(work->context, work->result);
}

psk_transaction_result psk_recover_transaction(const psk_journal *journal)
{
    psk_transaction_result result = { 0 };
    psk_folder_lock lock;

    if (!succeeds(&result, journal->folder, psk_lock_folder(journal->folder, &lock)))
        return result;
    if (psk_file_holds(journal->path, journal->text.bytes, journal->text.size))
        psk_run_critical(
            (psk_critical_work){ .run = run_recovery, .context = journal, .result = &result });
    else
        succeeds(&result, journal->path, ESTALE);
    psk_unlock_folder(lock);
    return result;
}
