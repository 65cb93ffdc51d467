#include "platform/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[PSK_PATH_SIZE];
} path_text;

static path_text folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    path_text folder = { "." };

    if (slash)
        (void)snprintf(folder.text, sizeof folder.text, "%.*s",
                       slash == path ? 1 : (int)(slash - path), path);
    return folder;
}

static int make_folders(const char *folder)
{
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT || strcmp(folder, ".") == 0)
        return errno;

    path_text parent = folder_of(folder);
    int error = make_folders(parent.text);

    return error || mkdir(folder, 0777) == 0 || errno == EEXIST ? error : errno;
}

/* `path` is `folder`, or is in it. */
static int open_new(const char *folder, const char *path, int flags, int *descriptor)
{
    for (bool made_folder = false;; made_folder = true) {
        *descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
        if (*descriptor >= 0)
            return 0;

        int error = errno == ENOENT && !made_folder ? make_folders(folder) : errno;

        if (error)
            return error;
    }
}

static int write_fully(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t put = write(descriptor, bytes, size);

        if (put >= 0) {
            bytes += put;
            size -= (size_t)put;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* Returns the first error. */
static int close_after(int descriptor, int error)
{
    return close(descriptor) != 0 && !error ? errno : error;
}

/* The name is hidden and has no effect's extension, so one left by a kill is never read. */
static int create_temporary(const char *beside, path_text *path, int *descriptor)
{
    path_text folder = folder_of(beside);

    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(path->text, sizeof path->text, "%s/.pskit-%d-%u.tmp", folder.text,
                     (int)gettid(), attempt) >= PSK_PATH_SIZE)
            return ENAMETOOLONG;

        int error = open_new(folder.text, path->text, O_CREAT | O_EXCL, descriptor);

        if (error != EEXIST)
            return error;
    }
}

/* A device or a pipe, such as /dev/stdout, must be written to and not replaced. */
static int write_in_place(const char *path, const char *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

    if (descriptor < 0)
        return errno == ENXIO ? PSK_NOT_REGULAR : errno;
    (void)fcntl(descriptor, F_SETFL, 0);
    return close_after(descriptor, write_fully(descriptor, bytes, size));
}

int psk_write_file(const char *path, const char *bytes, size_t size)
{
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    path_text temporary;
    int descriptor;

    if (replaces && !S_ISREG(old.st_mode))
        return write_in_place(path, bytes, size);
    if (replaces && access(path, W_OK) != 0)
        return errno;

    int error = create_temporary(path, &temporary, &descriptor);

    if (error)
        return error;
    if (replaces) {
        /* Only root may give a file away, and some file systems have no modes. */
        (void)!fchown(descriptor, old.st_uid, old.st_gid);
        (void)fchmod(descriptor, old.st_mode & 07777);
    }
    error = write_fully(descriptor, bytes, size);
    if (!error && replaces && fsync(descriptor) != 0)
        error = errno;
    error = close_after(descriptor, error);
    if (!error && rename(temporary.text, path) != 0)
        error = errno;
    if (error)
        unlink(temporary.text);
    return error;
}

int psk_create_file(const char *path, const char *bytes, size_t size)
{
    path_text folder = folder_of(path);
    int descriptor;
    int error = open_new(folder.text, folder.text, O_TMPFILE, &descriptor);

    if (error)
        return error;
    error = write_fully(descriptor, bytes, size);
    if (!error && linkat(descriptor, "", AT_FDCWD, path, AT_EMPTY_PATH) != 0)
        error = errno;
    return close_after(descriptor, error);
}
