#include "fs/save.h"

#include "fs/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <copyfile.h>
#else
#include <sys/xattr.h>
#endif

enum { BLOCK_SIZE = 4096 };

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
    static atomic_uint count;
    path_text folder = folder_of(beside);

    for (;;) {
        if (snprintf(path->text, sizeof path->text, "%s/.pskit-%d-%u.tmp", folder.text,
                     (int)getpid(), atomic_fetch_add(&count, 1)) >= PSK_PATH_SIZE)
            return ENAMETOOLONG;

        int error = open_new(folder.text, path->text, O_CREAT | O_EXCL, descriptor);

        if (error != EEXIST)
            return error;
    }
}

/* A device or a pipe, such as /dev/stdout, must be written to and not replaced. */
static int write_to_device(const char *path, const char *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

    if (descriptor < 0)
        return errno == ENXIO ? PSK_NOT_REGULAR : errno;
    (void)fcntl(descriptor, F_SETFL, O_APPEND);
    return close_after(descriptor, write_fully(descriptor, bytes, size));
}

#ifdef __APPLE__
/* False if the extended attributes or the access list cannot be copied. */
static bool copy_attributes(const char *from, int to)
{
    int old = open(from, O_RDONLY | O_CLOEXEC);

    if (old < 0)
        return false;

    bool copied = fcopyfile(old, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0 || errno == ENOTSUP;

    close(old);
    return copied;
}
#else
/* False if one cannot be copied, or is too long for the buffers. */
static bool copy_attributes(const char *from, int to)
{
    char names[BLOCK_SIZE];
    char value[BLOCK_SIZE];
    ssize_t size = listxattr(from, names, sizeof names);

    if (size < 0)
        return errno == ENOTSUP;
    /* A new file inherits its folder's access list, which the old one may not have. */
    (void)fremovexattr(to, "system.posix_acl_access");
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        ssize_t length = getxattr(from, name, value, sizeof value);

        if (length < 0 || fsetxattr(to, name, value, (size_t)length, 0) != 0)
            return false;
    }
    return true;
}
#endif

/* Gives a new file all that the old one has but its text. False if something would be lost. */
static bool take_after(int descriptor, const char *path, const struct stat *old)
{
    struct stat fresh;

    if (old->st_nlink > 1 || fstat(descriptor, &fresh) != 0)
        return false;
    if ((fresh.st_uid != old->st_uid || fresh.st_gid != old->st_gid) &&
        fchown(descriptor, old->st_uid, old->st_gid) != 0)
        return false;

    bool copied = copy_attributes(path, descriptor);

    /* Some file systems have no modes. */
    (void)fchmod(descriptor, old->st_mode & 07777);
    return copied;
}

static int write_at(int descriptor, size_t offset, const char *bytes, size_t size)
{
    return lseek(descriptor, (off_t)offset, SEEK_SET) < 0 ? errno
                                                          : write_fully(descriptor, bytes, size);
}

/* What the file grows by goes first, so that a full disk shows before any old byte is lost. */
static int write_over(int descriptor, const char *bytes, size_t size)
{
    struct stat old;

    if (fstat(descriptor, &old) != 0)
        return errno;

    size_t shared = (uint64_t)old.st_size < size ? (size_t)old.st_size : size;
    int error = write_at(descriptor, shared, bytes + shared, size - shared);

    if (error) {
        (void)!ftruncate(descriptor, old.st_size);
        return error;
    }
    error = write_at(descriptor, 0, bytes, shared);
    if (!error && (ftruncate(descriptor, (off_t)size) != 0 || fsync(descriptor) != 0))
        error = errno;
    return error;
}

static int write_in_place(const char *path, const char *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);

    return descriptor < 0 ? errno : close_after(descriptor, write_over(descriptor, bytes, size));
}

/* `old` is NULL for a new file, and `expected` if any text may be replaced. The temporary file is
 * filled even if it is not to be renamed, which proves that there is room for the text. */
static int save(const char *path, const struct stat *old, const psk_old_text *expected,
                const char *bytes, size_t size)
{
    path_text temporary;
    int descriptor;

    if (old && access(path, W_OK) != 0)
        return errno;

    int error = create_temporary(path, &temporary, &descriptor);

    if (error)
        return error;

    bool renames = !old || take_after(descriptor, path, old);

    if (!renames)
        (void)fchmod(descriptor, S_IRUSR | S_IWUSR);
    error = write_fully(descriptor, bytes, size);
    if (!error && old && fsync(descriptor) != 0)
        error = errno;
    error = close_after(descriptor, error);
    if (!error && expected && !psk_file_holds(path, expected->bytes, expected->size))
        error = ESTALE;
    if (!error && !renames)
        error = write_in_place(path, bytes, size);
    else if (!error && rename(temporary.text, path) != 0)
        error = errno;
    if (error || !renames)
        unlink(temporary.text);
    return error;
}

bool psk_is_open_stream(const char *path)
{
    static const char *const starts[] = { "/dev/std", "/dev/fd/", "/proc/self/fd/" };

    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(path, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

int psk_write_file(const char *path, const char *bytes, size_t size)
{
    struct stat old;

    if (psk_is_open_stream(path))
        return write_to_device(path, bytes, size);
    if (lstat(path, &old) != 0 || S_ISLNK(old.st_mode))
        return save(path, NULL, NULL, bytes, size);
    /* Another name of the file may lie anywhere, so it keeps the old text. */
    old.st_nlink = 1;
    return S_ISREG(old.st_mode) ? save(path, &old, NULL, bytes, size)
                                : write_to_device(path, bytes, size);
}

int psk_update_file(const char *path, psk_old_text old, const char *bytes, size_t size)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return errno == ENOENT ? ESTALE : errno;
    return save(path, &status, &old, bytes, size);
}

int psk_remove_file(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

/* In a folder such as /tmp, a backup of another user's file could be made but not removed. */
static bool is_kept_by_sticky_bit(const struct stat *file, const struct stat *folder)
{
    uid_t user = geteuid();

    return (folder->st_mode & S_ISVTX) && user != 0 && user != file->st_uid &&
           user != folder->st_uid;
}

int psk_check_writable(const char *path)
{
    path_text folder = folder_of(path);
    struct stat file_status;
    struct stat folder_status;

    if (lstat(path, &file_status) != 0 ||
        (!S_ISLNK(file_status.st_mode) && access(path, W_OK) != 0))
        return errno;
    if (access(folder.text, W_OK) != 0 || stat(folder.text, &folder_status) != 0)
        return errno;
    return is_kept_by_sticky_bit(&file_status, &folder_status) ? EPERM : 0;
}

int psk_create_file(const char *path, const char *like, const char *bytes, size_t size)
{
    struct stat old;

    if (like && stat(like, &old) != 0)
        return errno;

    int descriptor =
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like ? old.st_mode & 0777 : 0666);

    if (descriptor < 0)
        return errno;
    if (like) {
        if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
            (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
        (void)copy_attributes(like, descriptor);
        (void)fchmod(descriptor, old.st_mode & 0777);
    }

    int error = write_fully(descriptor, bytes, size);

#ifdef __linux__
    /* The disk can start now, so that psk_write_out() has little to wait for. */
    (void)sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    return close_after(descriptor, error);
}
