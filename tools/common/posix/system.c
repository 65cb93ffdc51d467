#include "common/system.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* glibc sets 64 MiB of addresses aside for each thread, which soon uses up a `ulimit -v`. */
static void spare_addresses(void)
{
#ifdef M_ARENA_MAX
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

/* NOLINTNEXTLINE(readability-non-const-parameter): other systems change it */
bool cli_prepare_process(int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    /* A closed pipe or a file size limit is then an error from write(), which can be explained. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    spare_addresses();
    return true;
}

void cli_expand_wildcards(psk_arena *arena, const char *path, psk_strings *paths)
{
    /* The shell has done it. */
    (void)arena;
    (void)path;
    (void)paths;
}

bool cli_is_terminal(cli_stream stream)
{
    return isatty((int)stream);
}

size_t cli_terminal_width(void)
{
    struct winsize size;

    return ioctl(CLI_OUTPUT, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool cli_write_stream(cli_stream stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream == CLI_OUTPUT ? stdout : stderr) == size;
}

static void *show_progress(void *unused)
{
    cli_show_progress();
    return unused;
}

void cli_start_progress_thread(void)
{
    pthread_t thread;

    if (pthread_create(&thread, NULL, show_progress, NULL) == 0)
        pthread_detach(thread);
}

void cli_sleep(unsigned milliseconds)
{
    nanosleep(&(struct timespec){ milliseconds / 1000, milliseconds % 1000 * 1000000L }, NULL);
}

void cli_lock_output(bool lock)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

    (lock ? pthread_mutex_lock : pthread_mutex_unlock)(&mutex);
}

bool cli_is_closed_pipe(int error)
{
    return error == EPIPE;
}
