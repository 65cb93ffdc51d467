#include "fs/disk.h"

#include "fs/drives.h"
#include "fs/wasm/host.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct psk_open_folder {
    int listing;
    char name[PSK_PATH_SIZE];
};

/* Where musl's words are not glibc's, so that a message reads the same on every system. */
static const struct {
    int code;
    const char *text;
} errors[] = {
    { EBUSY, "Device or resource busy" },   { EDQUOT, "Disk quota exceeded" },
    { EIO, "Input/output error" },          { ELOOP, "Too many levels of symbolic links" },
    { EMFILE, "Too many open files" },      { ENAMETOOLONG, "File name too long" },
    { ENOMEM, "Cannot allocate memory" },   { ENOTSUP, "Operation not supported" },
    { EXDEV, "Invalid cross-device link" },
};

int psk_disk_status(const char *path, psk_status *status)
{
    *status = (psk_status){ .type = PSK_ENTRY_NONE };
    return js_status(path, true, status);
}

bool psk_is_true_folder(const char *path)
{
    psk_status status;

    return js_status(path, false, &status) == 0 && status.type == PSK_ENTRY_FOLDER;
}

bool psk_disk_resolve(const char *path, char resolved[PSK_PATH_SIZE])
{
    return js_resolve(path, resolved, PSK_PATH_SIZE) == 0;
}

bool psk_has_hard_links(const char *path)
{
    size_t count = 0;

    return js_count_names(path, &count) == 0 && count > 1;
}

bool psk_disk_link_text(const char *path, char text[PSK_PATH_SIZE])
{
    *text = '\0';
    return js_link_text(path, text, PSK_PATH_SIZE) == 0;
}

int psk_open_to_read(const char *path, int *file, psk_status *status)
{
    *status = (psk_status){ .type = PSK_ENTRY_NONE };

    int error = js_open(path, file, status);

    if (error)
        return error == ENXIO ? PSK_NOT_REGULAR : error;
    if (status->type == PSK_ENTRY_FILE)
        return 0;
    js_close(*file);
    return status->type == PSK_ENTRY_FOLDER ? EISDIR : PSK_NOT_REGULAR;
}

int psk_read_bytes(int file, char *bytes, size_t wanted, size_t *size)
{
    *size = 0;
    for (size_t got = 1; got > 0 && *size < wanted; *size += got) {
        int error = js_read(file, bytes + *size, wanted - *size, &got);

        if (error)
            return error;
    }
    return 0;
}

int psk_seek(int file, uint64_t at)
{
    return js_seek(file, (double)at);
}

void psk_close_file(int file)
{
    js_close(file);
}

int psk_open_listing(const char *path, psk_open_folder **folder)
{
    *folder = malloc(sizeof **folder);
    if (!*folder)
        return ENOMEM;

    int error = js_list(path, &(*folder)->listing);

    if (error)
        free(*folder);
    return error;
}

const char *psk_next_entry(psk_open_folder *folder, psk_entry_type *type, int *error)
{
    *error = js_next_entry(folder->listing, folder->name, sizeof folder->name, type);
    return *error || *type == PSK_ENTRY_NONE ? NULL : folder->name;
}

void psk_close_listing(void *folder)
{
    js_close(((psk_open_folder *)folder)->listing);
    free(folder);
}

bool psk_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

const char *psk_system_error(int code)
{
    if (code == EBUSY && js_is_windows())
        return PSK_IN_USE_TEXT;
    if (code == EILSEQ && js_is_windows())
        return PSK_BAD_NAME_TEXT;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (errors[i].code == code)
            return errors[i].text;
    return strerror(code);
}
