#include "core/file.h"

#include "core/path.h"
#include "core/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_fully(int descriptor, char *bytes, size_t wanted, size_t *size)
{
    for (*size = 0; *size < wanted;) {
        ssize_t got = read(descriptor, bytes + *size, wanted - *size);

        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        *size += got > 0 ? (size_t)got : 0;
    }
    bytes[*size] = '\0';
    return 0;
}

static int read_open_file(psk_arena *arena, int descriptor, size_t most, psk_content *content)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : PSK_NOT_REGULAR;

    uint64_t whole = (uint64_t)status.st_size;
    size_t wanted = whole < most ? (size_t)whole : most;
    char *bytes = psk_alloc_or_null(arena, wanted + 1);

    if (!bytes)
        return ENOMEM;
    *content = (psk_content){ bytes, 0, whole, status.st_dev, status.st_ino };
    return read_fully(descriptor, bytes, wanted, &content->size);
}

int psk_read_file(psk_arena *arena, const char *path, size_t most, psk_content *content)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

    *content = (psk_content){ .bytes = "" };
    if (descriptor < 0)
        return errno == ENXIO ? PSK_NOT_REGULAR : errno;

    int error = read_open_file(arena, descriptor, most, content);

    close(descriptor);
    if (error == ENOMEM)
        psk_out_of_memory(arena);
    return error;
}

int psk_read_stream(psk_arena *arena, int descriptor, size_t most, psk_content *content)
{
    char *bytes = psk_alloc_unset(arena, most + 2);

    *content = (psk_content){ .bytes = bytes };

    int error = read_fully(descriptor, bytes, most + 1, &content->size);

    content->whole_size = content->size;
    return error;
}

static void close_folder(void *folder)
{
    closedir(folder);
}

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

static psk_entry_type type_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;

    if (entry->d_type == DT_UNKNOWN &&
        fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return type_from(IFTODT(status.st_mode));
    return type_from(entry->d_type);
}

static const struct dirent *next_entry(DIR *folder, int *error)
{
    errno = 0;

    const struct dirent *entry = readdir(folder);

    *error = entry ? 0 : errno;
    return entry;
}

int psk_list_folder(psk_arena *arena, const char *path, psk_entries *entries)
{
    psk_cleanup *cleanup = psk_defer(arena, close_folder);
    DIR *folder = opendir(path);
    int error;

    *entries = (psk_entries){ 0 };
    if (!folder)
        return errno;
    cleanup->resource = folder;
    for (const struct dirent *entry; (entry = next_entry(folder, &error));)
        if (!psk_equal(entry->d_name, ".") && !psk_equal(entry->d_name, ".."))
            PSK_PUSH(arena, *entries,
                     (psk_entry){ psk_strdup(arena, entry->d_name), type_of(folder, entry) });
    psk_release(cleanup);
    return error;
}

psk_entry_type psk_type_at(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? type_from(IFTODT(status.st_mode)) : PSK_ENTRY_NONE;
}

bool psk_is_folder(const char *path)
{
    return psk_type_at(path) == PSK_ENTRY_FOLDER;
}

bool psk_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *psk_real_path(psk_arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    const char *head = path;

    while (!realpath(head, resolved)) {
        if (psk_equal(head, ".") || psk_equal(head, "/"))
            return psk_normalize(arena, psk_join(arena, "/", path));
        head = psk_folder_of(arena, head);
    }
    if (head == path)
        return psk_strdup(arena, resolved);

    const char *rest = psk_below(head, path);

    return psk_normalize(arena, psk_join(arena, resolved, rest ? rest : path));
}

const char *psk_file_error(int code)
{
    return code == PSK_NOT_REGULAR ? "Not a regular file" : strerror(code);
}
