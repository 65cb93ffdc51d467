/* Reading files and folders. Functions that return an int give 0 or a code for psk_file_error(). */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "fs/disk.h"

typedef struct {
    const char *bytes; /* followed by a NUL */
    size_t size;
    uint64_t whole_size; /* above `size` if the file is longer than was asked for */
    uint64_t device, inode;
} psk_content;

/* Bytes that come from no file. */
static inline psk_content psk_content_of(const char *bytes, size_t size)
{
    return (psk_content){ .bytes = bytes, .size = size, .whole_size = size };
}

/* The files as one run sees them. */
typedef struct psk_fs {
    const psk_files *files; /* NULL: the disk */
    const psk_map *overlay; /* absolute path to psk_content, read in place of the file; or NULL */
    bool has_boundary;
    psk_map allowed;         /* the real paths that make up the boundary: see boundary.h */
    const psk_map *listings; /* of the folders that have been searched, or NULL */
    /* One thread's own, which speeds up resolving links; or NULL. */
    struct psk_folder_cache *folders;
    struct psk_barred *barred; /* hears of each file that the boundary refuses; or NULL */
} psk_fs;

/* With no boundary, for outputs. */
extern const psk_fs psk_disk;

/* The same files with no boundary, for one that the user named as an option. */
static inline psk_fs psk_unbounded(const psk_fs *fs)
{
    return (psk_fs){ .files = fs->files };
}

/* A table in which nothing is there. */
const psk_files *psk_no_files(void);

typedef struct {
    const char *name;
    psk_entry_type type;
    const struct psk_listing *listing; /* of a folder, once a search has been through it */
} psk_entry;

typedef PSK_LIST(psk_entry) psk_entries;

/* These follow links, and may look beyond the boundary. */
int psk_status_of(const psk_fs *fs, const char *path, psk_status *status);
psk_entry_type psk_type_at(const psk_fs *fs, const char *path);
bool psk_is_folder(const psk_fs *fs, const char *path);
bool psk_exists(const psk_fs *fs, const char *path);
/* The absolute path with links resolved. False if nothing is there. */
bool psk_resolve_path(const psk_fs *fs, const char *path, char resolved[PSK_PATH_SIZE]);
int psk_scan_folder(const psk_fs *fs, const char *path, psk_entry_taker *take, void *taker);

/* Reads up to `most` bytes of a regular file. Never waits on a FIFO or reads from a device.
 * PSK_OUTSIDE for a file beyond the boundary. */
int psk_read_file(psk_arena *arena, const psk_fs *fs, const char *path, size_t most,
                  psk_content *content);
/* Whether the last bytes of a regular file are these, of which there are at most 16. */
bool psk_file_ends_with(const psk_fs *fs, const char *path, const char *bytes, size_t size);
/* Reads until the end, or until there is one byte more than `most`. */
int psk_read_standard_input(psk_arena *arena, size_t most, psk_content *content);
/* In no particular order, without "." and "..". */
int psk_list_folder(psk_arena *arena, const psk_fs *fs, const char *path, psk_entries *entries);
/* The absolute path with links resolved, as far as it exists. */
const char *psk_real_path(psk_arena *arena, const psk_fs *fs, const char *path);

/* The same for a file that is to be written. A link in its place is replaced, and not followed. */
const char *psk_output_path(psk_arena *arena, const char *path);
