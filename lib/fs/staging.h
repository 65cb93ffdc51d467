/* The system calls behind a transaction. Those that return an int give 0 or a code for
 * psk_file_error(). */
#pragma once

#include "fs/save.h"

/* 0 if there is anything at `path`, even a link to nothing. */
int psk_check_entry(const char *path);
/* 0 if neither the file nor its folder is read-only. */
int psk_check_writable(const char *path);

/* Fails if anything is at `path`. If `like` is not NULL, the new file gets the mode of that file,
 * and as far as the system allows its owner and extended attributes. */
int psk_create_file(const char *path, const char *like, const char *bytes, size_t size);
/* Gives a file a second name. Many file systems cannot. */
int psk_link_file(const char *path, const char *new_path);
/* Replaces what is at `new_path`. */
int psk_rename_file(const char *path, const char *new_path);
int psk_make_folder(const char *path);
/* Fails unless it is empty. */
int psk_remove_folder(const char *path);
/* Waits until a file's bytes, or a folder's names, are on the disk. */
int psk_sync_entry(const char *path);
/* The same for one of many files, but the bytes may wait in the drive's cache until the next
 * psk_sync_entry(). */
int psk_write_out(const char *path);

typedef union {
    int descriptor;
    void *handle; /* on Windows */
} psk_folder_lock;

/* Waits until no other process has the folder locked. The lock ends with its process. */
int psk_lock_folder(const char *path, psk_folder_lock *lock);
void psk_unlock_folder(psk_folder_lock lock);

/* Work that should not stop halfway. */
typedef struct psk_critical_work {
    /* It must not allocate. Nothing that it writes to memory is kept, except in `result`. */
    void (*run)(const struct psk_critical_work *work);
    const void *context;
    void *result;
    size_t result_size;
    /* Called in the caller's process if a child died before it had a result. */
    void (*recover)(const struct psk_critical_work *work);
    bool may_fork;
    long parent; /* set in a child, to the process that waits for it */
} psk_critical_work;

/* Holds off signals meanwhile. With `may_fork`, where the system can, the work is done by a child
 * process, so that one of the two is left if the other is killed. */
void psk_run_critical(psk_critical_work work);
/* Whether the process that asked for the work has been killed. */
bool psk_is_abandoned(const psk_critical_work *work);
