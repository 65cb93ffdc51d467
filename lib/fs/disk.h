/* The system calls behind psk_disk_files(). Functions that return an int give 0 or a code for
 * psk_file_error(). */
#pragma once

#include "pskit-files.h"

/* Leads to the file that standard input comes from, if it is one. */
#define PSK_STANDARD_INPUT_PATH "/dev/stdin"

enum {
    PSK_NOT_REGULAR = -1,
    PSK_OUTSIDE = -2,     /* of the boundary */
    PSK_PATH_SIZE = 4096, /* with its NUL */
    PSK_NAME_SIZE = 256,
    PSK_STANDARD_INPUT = 0, /* an open file, for psk_read_bytes() */
};

typedef struct psk_open_folder psk_open_folder;

/* Follows links. */
int psk_disk_status(const char *path, psk_status *status);
/* Whether `path` is a folder, and no link to one. */
bool psk_is_true_folder(const char *path);
/* The absolute path with links resolved. False if nothing is there. */
bool psk_disk_resolve(const char *path, char resolved[PSK_PATH_SIZE]);

/* The path that a symbolic link holds. False for anything else, or if the system does not tell. */
bool psk_disk_link_text(const char *path, char text[PSK_PATH_SIZE]);

/* Whether the file has more than one name. False if the system does not tell. */
bool psk_has_hard_links(const char *path);

/* Opens a regular file. Never waits on a FIFO or opens a device for good. */
int psk_open_to_read(const char *path, int *file, psk_status *status);
/* Reads until the end, or until it has `wanted` bytes. */
int psk_read_bytes(int file, char *bytes, size_t wanted, size_t *size);
/* Sets where the next read starts. */
int psk_seek(int file, uint64_t at);
void psk_close_file(int file);

int psk_open_listing(const char *path, psk_open_folder **folder);
/* The next name, which lasts until the next call; or NULL at the end, or with `error` set. */
const char *psk_next_entry(psk_open_folder *folder, psk_entry_type *type, int *error);
void psk_close_listing(void *folder);

/* Matches one name against a shell's pattern. */
bool psk_name_matches(const char *pattern, const char *name);

const char *psk_file_error(int code);
/* The same for a code of the system's own. */
const char *psk_system_error(int code);
