#include "platform/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

bool psk_input_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}

static int fill(int file, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        ssize_t put = pwrite(file, bytes + at, size - at, (off_t)at);

        if (put < 0)
            return errno;
        at += (size_t)put;
    }
    return 0;
}

int psk_replay_input(const char *bytes, size_t size, int *rest)
{
    int original = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

    if (original < 0)
        return errno;
    *rest = original;

    int copy = memfd_create("input", MFD_CLOEXEC);

    if (copy < 0)
        return errno;

    int error = fill(copy, bytes, size);

    if (!error && dup2(copy, STDIN_FILENO) < 0)
        error = errno;
    close(copy);
    return error;
}
