/* Where libpskit reads from: the disk, files in memory, or a caller's own. Include pskit.h instead.
 */
#ifndef PSKIT_FILES_H
#define PSKIT_FILES_H

#include "pskit-types.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    PSK_ENTRY_NONE = 0,
    PSK_ENTRY_OTHER = 1,
    PSK_ENTRY_FILE = 2,
    PSK_ENTRY_FOLDER = 3,
    PSK_ENTRY_LINK = 4 /* only in a listing */
} psk_entry_type;

typedef struct {
    psk_entry_type type;
    uint64_t size;
    uint64_t device, inode; /* the same for all names of one file; or 0 */
} psk_status;

/* A request for some of a file's bytes. Call prepare() once, with the file's status. Then put in
 * `bytes` the `size` bytes that start at `offset`, or lower `size` if the file has shrunk. */
typedef struct psk_reading {
    bool (*prepare)(struct psk_reading *reading, const psk_status *status); /* false: no memory */
    char *bytes;
    uint64_t offset;
    size_t size;
} psk_reading;

/* Takes one name of a folder. False if no more are wanted. */
typedef bool psk_entry_taker(void *taker, const char *name, psk_entry_type type);

/* The callbacks return 0 or a value of errno, such as ENOENT. They may be called on several threads
 * at once, unless the option "jobs" is 1. All follow links. */
typedef struct {
    int (*status)(void *context, const char *path, psk_status *status);
    int (*read)(void *context, const char *path, psk_reading *reading);
    /* In any order. */
    int (*list)(void *context, const char *folder, psk_entry_taker *take, void *taker);
    /* As realpath(), and so "." gives the working folder. Leave it NULL if there are no links. The
     * working folder is then "/", and the other callbacks get only plain absolute paths. */
    int (*resolve)(void *context, const char *path, char *resolved, size_t room);
    void *context;
} psk_files;

/* Has all reading go through a copy of `files`, whose context must outlive whatever is opened with
 * these options. NULL restores the default. Call it before setting "root". False, with nothing
 * changed, if `options` or one of the first three callbacks is NULL. */
PSK_API bool psk_options_set_files(psk_options *options, const psk_files *files);

PSK_API const psk_files *psk_disk_files(void);

/* Holds copies of these files, whose names start from "/". Their folders are implied. Of two with
 * one name the later stays. NULL if there is no memory, or one lacks its name or its bytes. */
PSK_API psk_files *psk_memory_files_new(const psk_output *files, size_t count);
PSK_API void psk_memory_files_free(psk_files *files);

#ifdef __cplusplus
}
#endif

#endif
