/* Changing several files, whole or not at all.
 *
 * 1. The journal is written. Then each new text is, beside its file, and each old file gets a
 *    backup. Whatever a full disk or a read-only file can stop, it stops here.
 * 2. The marker is made, and the files are renamed into place.
 * 3. Removing the marker commits the change. The backups and the journal go last.
 *
 * So whoever finds a journal with its marker undoes the renames, which takes no room on the disk.
 * Undoing, rather than finishing, lets the user give the same command again. Processes that
 * lock a folder in common take turns.
 *
 * To sync each file and folder would take seconds for a mod. So the disk is synced between the
 * stages, and a power cut is safe only where the file system keeps changes of names in order, as
 * those with a journal of their own do. */
#pragma once

#include "fs/journal.h"

typedef struct {
    int error; /* 0, or a code for psk_file_error(); ESTALE if a file is not as it was read */
    const char *path; /* that the error is about */
    bool is_done;     /* every file is new */
    bool is_mixed;    /* some may be new and some old, so the journal stays */
    size_t kept;      /* how many files were not put back, since they have been changed again */
    const char *first_kept;
} psk_transaction_result;

/* Takes the steps of a journal that is not yet sealed, and makes the folders that they need. The
 * folders `to_lock` are sorted, and the first is the journal's. */
psk_transaction_result psk_transact(psk_journal *journal, psk_strings to_lock, bool may_fork);
/* Undoes what a parsed journal left half done, and removes its files. Nothing is done, and the
 * error is ESTALE, if its own process has ended it meanwhile. */
psk_transaction_result psk_recover_transaction(const psk_journal *journal);
