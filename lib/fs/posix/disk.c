#include "fs/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PSK_PATH_SIZE >= PATH_MAX, "realpath() fills up to PATH_MAX bytes");

static psk_entry_type type_from(unsigned type)
{
    switch (type) {
    case DT_REG:
        return PSK_ENTRY_FILE;
    case DT_DIR:
        return PSK_ENTRY_FOLDER;
    case DT_LNK:
        return PSK_ENTRY_LINK;
    default:
        return PSK_ENTRY_OTHER;
    }
}

static psk_status status_from(const struct stat *status)
{
    return (psk_status){ .type = type_from(IFTODT(status->st_mode)),
                         .size = (uint64_t)status->st_size,
                         .device = (uint64_t)status->st_dev,
                         .inode = status->st_ino };
}

int psk_disk_status(const char *path, psk_status *status)
{
    struct stat found;

    *status = (psk_status){ .type = PSK_ENTRY_NONE };
    if (stat(path, &found) != 0)
        return errno;
    *status = status_from(&found);
    return 0;
}

bool psk_is_true_folder(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool psk_disk_resolve(const char *path, char resolved[PSK_PATH_SIZE])
{
    return realpath(path, resolved) != NULL;
}

bool psk_disk_link_text(const char *path, char text[PSK_PATH_SIZE])
{
    ssize_t size = readlink(path, text, PSK_PATH_SIZE - 1);

    text[size > 0 ? size : 0] = '\0';
    return size > 0;
}

bool psk_has_hard_links(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && status.st_nlink > 1;
}

static int require_regular(int file, psk_status *status)
{
    struct stat found;

    if (fstat(file, &found) != 0)
        return errno;
    *status = status_from(&found);
    if (status->type == PSK_ENTRY_FOLDER)
        return EISDIR;
    return status->type == PSK_ENTRY_FILE ? 0 : PSK_NOT_REGULAR;
}

int psk_open_to_read(const char *path, int *file, psk_status *status)
{
    *status = (psk_status){ .type = PSK_ENTRY_NONE };
    *file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (*file < 0)
        return errno == ENXIO ? PSK_NOT_REGULAR : errno;

    int error = require_regular(*file, status);

    if (error)
        close(*file);
    return error;
}

int psk_read_bytes(int file, char *bytes, size_t wanted, size_t *size)
{
    for (*size = 0; *size < wanted;) {
        ssize_t got = read(file, bytes + *size, wanted - *size);

        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        *size += got > 0 ? (size_t)got : 0;
    }
    return 0;
}

int psk_seek(int file, uint64_t at)
{
    return lseek(file, (off_t)at, SEEK_SET) < 0 ? errno : 0;
}

void psk_close_file(int file)
{
    close(file);
}

int psk_open_listing(const char *path, psk_open_folder **folder)
{
    *folder = (psk_open_folder *)opendir(path);
    return *folder ? 0 : errno;
}

static psk_entry_type type_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;

    if (entry->d_type == DT_UNKNOWN &&
        fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return type_from(IFTODT(status.st_mode));
    return type_from(entry->d_type);
}

const char *psk_next_entry(psk_open_folder *folder, psk_entry_type *type, int *error)
{
    errno = 0;

    const struct dirent *entry = readdir((DIR *)folder);

    *error = entry ? 0 : errno;
    if (!entry)
        return NULL;
    *type = type_of((DIR *)folder, entry);
    return entry->d_name;
}

void psk_close_listing(void *folder)
{
    closedir(folder);
}

bool psk_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

const char *psk_system_error(int code)
{
    return strerror(code);
}
