/* For LD_PRELOAD: brings about a fault at one of the calls that change the disk.
 *
 * FAULT_AT is the call's number, from 1, and FAULT is one of the names in strike(). The file
 * FAULT_MARK is made if that call is reached. With NO_LINKS, the disk has no hard links. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pid_t first_process;
static long count;

__attribute__((constructor)) static void note_first_process(void)
{
    first_process = getpid();
}

static bool is_fault(const char *name)
{
    const char *fault = getenv("FAULT");

    return fault && strcmp(fault, name) == 0;
}

static void kill_first_process(void)
{
    kill(first_process, SIGKILL);
    while (getppid() == first_process)
        usleep(100);
}

/* Whether the call is to fail. */
static bool strike(void)
{
    const char *at = getenv("FAULT_AT");
    const char *mark = getenv("FAULT_MARK");
    long number = at ? strtol(at, NULL, 10) : 0;

    if (++count != number) {
        errno = ENOSPC;
        return count > number && is_fault("fail-from-then-on");
    }
    if (mark)
        close(openat(AT_FDCWD, mark, O_WRONLY | O_CREAT, 0666));
    if (is_fault("kill-parent") || is_fault("kill-both"))
        kill_first_process();
    if ((is_fault("kill-child") && getpid() != first_process) || is_fault("kill-both"))
        (void)raise(SIGKILL);
    if (is_fault("terminate")) {
        kill(first_process, SIGTERM);
        (void)raise(SIGTERM);
    }
    if (is_fault("pause"))
        while (mark && access(mark, F_OK) == 0)
            usleep(1000);
    errno = ENOSPC;
    return is_fault("fail") || is_fault("fail-from-then-on");
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...)
{
    va_list rest;

    va_start(rest, flags);

    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;

    va_end(rest);
    return (flags & O_CREAT) && strike() ? -1 : openat(AT_FDCWD, path, flags, mode);
}

ssize_t write(int descriptor, const void *bytes, size_t size)
{
    ssize_t (*original)(int, const void *, size_t);
    struct stat status;

    *(void **)&original = dlsym(RTLD_NEXT, "write");
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && strike())
        return -1;
    return original(descriptor, bytes, size);
}

/* These two do not wait for the disk, which keeps the tests quick. */
int fsync(int descriptor)
{
    (void)descriptor;
    return strike() ? -1 : 0;
}

int sync_file_range(int descriptor, off64_t offset, off64_t size, unsigned flags)
{
    (void)offset;
    (void)size;
    return flags & SYNC_FILE_RANGE_WAIT_AFTER ? fsync(descriptor) : 0;
}

int link(const char *from, const char *to)
{
    if (getenv("NO_LINKS")) {
        errno = EPERM;
        return -1;
    }
    return strike() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int mkdir(const char *path, mode_t mode)
{
    return strike() ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int rename(const char *from, const char *to)
{
    return strike() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    return strike() ? -1 : unlinkat(AT_FDCWD, path, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
