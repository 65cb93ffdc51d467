/* Those functions of files.h and save.h that are the same on every system. */
#include "fs/disk.h"
#include "fs/save.h"

#include <string.h>

enum { BLOCK_SIZE = 4096 };

psk_entry_type psk_type_at(const char *path)
{
    psk_status status;

    psk_status_of(path, &status);
    return status.type;
}

bool psk_is_folder(const char *path)
{
    return psk_type_at(path) == PSK_ENTRY_FOLDER;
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
