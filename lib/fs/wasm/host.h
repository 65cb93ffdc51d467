/* What web/src/imports.ts gives the module for its files. Those that return an int give 0 or an
 * errno. Open files and listings are numbers, which js_close() frees. */
#pragma once

#include "fs/disk.h"

#include <stddef.h>

_Static_assert(offsetof(psk_status, size) == 8 && offsetof(psk_status, inode) == 24,
               "imports.ts fills a psk_status by these offsets");

bool js_is_windows(void);

int js_status(const char *path, bool follows_links, psk_status *status);
int js_resolve(const char *path, char *resolved, size_t room);
int js_count_names(const char *path, size_t *count);
int js_link_text(const char *path, char *text, size_t room);

int js_open(const char *path, int *file, psk_status *status);
/* It may read less than is wanted. `size` is 0 at the end. */
int js_read(int file, char *bytes, size_t wanted, size_t *size);
int js_seek(int file, double at);

int js_list(const char *path, int *listing);
/* `type` is PSK_ENTRY_NONE at the end. */
int js_next_entry(int listing, char *name, size_t room, psk_entry_type *type);

void js_close(int file_or_listing);

int js_write(const char *path, const char *bytes, size_t size);
int js_update(const char *path, const char *old, size_t old_size, const char *bytes, size_t size);
int js_remove(const char *path);

/* As in staging.h. */
int js_check_writable(const char *path);
int js_create(const char *path, const char *like, const char *bytes, size_t size);
int js_link(const char *path, const char *new_path);
int js_rename(const char *path, const char *new_path);
int js_make_folder(const char *path);
int js_remove_folder(const char *path);
int js_sync(const char *path);
int js_lock(const char *folder);
void js_unlock(void);
