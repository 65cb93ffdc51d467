/* The disk as a table of callbacks, and what else is the same on every system. */
#include "fs/disk.h"
#include "fs/save.h"

#include <string.h>

enum { BLOCK_SIZE = 4096 };

static int status_on_disk(void *context, const char *path, psk_status *status)
{
    (void)context;
    return psk_disk_status(path, status);
}

static int read_from_disk(void *context, const char *path, psk_reading *reading)
{
    psk_status status;
    int file;
    int error = psk_open_to_read(path, &file, &status);

    (void)context;
    if (error)
        return error;
    if (!reading->prepare(reading, &status))
        error = ENOMEM;
    if (!error && reading->offset > 0)
        error = psk_seek(file, reading->offset);
    if (!error)
        error = psk_read_bytes(file, reading->bytes, reading->size, &reading->size);
    psk_close_file(file);
    return error;
}

static int list_on_disk(void *context, const char *folder, psk_entry_taker *take, void *taker)
{
    psk_open_folder *listing;
    psk_entry_type type;
    const char *name;
    int error = psk_open_listing(folder, &listing);

    (void)context;
    if (error)
        return error;
    do
        name = psk_next_entry(listing, &type, &error);
    while (name && take(taker, name, type));
    psk_close_listing(listing);
    return error;
}

static int resolve_on_disk(void *context, const char *path, char *resolved, size_t room)
{
    (void)context;
    if (room < PSK_PATH_SIZE)
        return ENAMETOOLONG;
    return psk_disk_resolve(path, resolved) ? 0 : ENOENT;
}

const psk_files *psk_disk_files(void)
{
    static const psk_files disk = { status_on_disk, read_from_disk, list_on_disk, resolve_on_disk };

    return &disk;
}

bool psk_file_holds(const char *path, const char *bytes, size_t size)
{
    char block[BLOCK_SIZE];
    psk_status status;
    int file;

    if (psk_open_to_read(path, &file, &status) != 0)
        return false;

    bool same = true;
    size_t at = 0;

    for (size_t got = 1; same && got > 0; at += got)
        same = psk_read_bytes(file, block, sizeof block, &got) == 0 && got <= size - at &&
               memcmp(block, bytes + at, got) == 0;
    psk_close_file(file);
    return same && at == size;
}

const char *psk_file_error(int code)
{
    if (code == PSK_OUTSIDE)
        return "It lies outside the folders that this run may read; --root with a folder that "
               "holds it allows that";
    return code == PSK_NOT_REGULAR ? "Not a regular file" : psk_system_error(code);
}
