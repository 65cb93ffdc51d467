/* A line on a terminal that counts the files, once a run has passed a second. */
#include "common/cli.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 10, NANOSECONDS = 1000000000 };

struct cli_progress {
    const char *tool;
    atomic_size_t files;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool shown, stopped;
};

static void clear(struct cli_progress *p)
{
    if (p->shown)
        (void)fputs("\r\033[K", stderr);
    p->shown = false;
}

static void *tick(void *context)
{
    struct cli_progress *p = context;
    struct timespec next;

    clock_gettime(CLOCK_REALTIME, &next);
    next.tv_sec++;
    pthread_mutex_lock(&p->lock);
    while (!p->stopped) {
        if (pthread_cond_timedwait(&p->wake, &p->lock, &next) == 0)
            continue;
        (void)fprintf(stderr, "\r%s: %zu files so far\033[K", p->tool, atomic_load(&p->files));
        p->shown = true;
        next.tv_nsec += NANOSECONDS / TICKS_A_SECOND;
        next.tv_sec += next.tv_nsec / NANOSECONDS;
        next.tv_nsec %= NANOSECONDS;
    }
    clear(p);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

void cli_start_progress(cli *c)
{
    if (!isatty(STDERR_FILENO))
        return;

    struct cli_progress *p = PSK_NEW(c->arena, struct cli_progress);

    p->tool = c->tool->name;
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->wake, NULL);
    if (pthread_create(&p->thread, NULL, tick, p) == 0) {
        c->progress = p;
        c->options.progress = &p->files;
    }
}

void cli_hold_progress(const cli *c, bool hold)
{
    if (c->progress && hold) {
        pthread_mutex_lock(&c->progress->lock);
        clear(c->progress);
    } else if (c->progress) {
        pthread_mutex_unlock(&c->progress->lock);
    }
}

void cli_stop_progress(cli *c)
{
    struct cli_progress *p = c->progress;

    if (!p)
        return;
    pthread_mutex_lock(&p->lock);
    p->stopped = true;
    pthread_cond_signal(&p->wake);
    pthread_mutex_unlock(&p->lock);
    pthread_join(p->thread, NULL);
    c->progress = NULL;
}
