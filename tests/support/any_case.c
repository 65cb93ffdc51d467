/* For LD_PRELOAD: makes the file system ignore letter case, as those of Windows and macOS do. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

/* Only calls that are not replaced below are used to do the work. */

static bool same_name(const char *a, const char *b)
{
    wchar_t first[PATH_MAX];
    wchar_t second[PATH_MAX];

    return mbstowcs(first, a, PATH_MAX) < PATH_MAX && mbstowcs(second, b, PATH_MAX) < PATH_MAX &&
           wcscasecmp(first, second) == 0;
}

/* `name` is the end of `path`. */
static void respell(const char *path, char *name)
{
    char folder[PATH_MAX];

    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);

    DIR *listing = fdopendir(openat(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY));

    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strlen(entry->d_name) == strlen(name) && same_name(entry->d_name, name))
            memcpy(name, entry->d_name, strlen(name) + 1);
    closedir(listing);
}

static const char *on_disk(const char *path, char found[PATH_MAX])
{
    if (snprintf(found, PATH_MAX, "%s", path) >= PATH_MAX)
        return path;

    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t callers = uselocale(utf8);

    for (char *name = found; *name;) {
        char *end = name + strcspn(name, "/");
        char after = *end;

        *end = '\0';
        if (*name && faccessat(AT_FDCWD, found, F_OK, AT_SYMLINK_NOFOLLOW) != 0)
            respell(found, name);
        *end = after;
        name = after ? end + 1 : end;
    }
    uselocale(callers);
    if (utf8)
        freelocale(utf8);
    return found;
}

#define ON_DISK(path) on_disk(path, (char[PATH_MAX]){ 0 })

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...)
{
    va_list rest;

    va_start(rest, flags);

    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;

    va_end(rest);
    return openat(AT_FDCWD, ON_DISK(path), flags, mode);
}

int stat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, ON_DISK(path), status, 0);
}

int lstat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, ON_DISK(path), status, AT_SYMLINK_NOFOLLOW);
}

int access(const char *path, int mode)
{
    return faccessat(AT_FDCWD, ON_DISK(path), mode, 0);
}

int mkdir(const char *path, mode_t mode)
{
    return mkdirat(AT_FDCWD, ON_DISK(path), mode);
}

int rename(const char *from, const char *to)
{
    return renameat(AT_FDCWD, ON_DISK(from), AT_FDCWD, ON_DISK(to));
}

DIR *opendir(const char *path)
{
    int folder = openat(AT_FDCWD, ON_DISK(path), O_RDONLY | O_DIRECTORY);

    return folder < 0 ? NULL : fdopendir(folder);
}

char *realpath(const char *path, char *resolved)
{
    char *(*original)(const char *, char *);

    *(void **)&original = dlsym(RTLD_NEXT, "realpath");
    return original(ON_DISK(path), resolved);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
