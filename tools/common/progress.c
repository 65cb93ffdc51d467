/* A line on a terminal that counts the files, once a run has passed a second. */
#include "common/cli.h"

#include "fs/process.h"
#include "fs/threads.h"

#include <stdatomic.h>
#include <stdio.h>

enum { FIRST_WAIT = 1000, LATER_WAIT = 100 }; /* milliseconds */

struct cli_progress {
    const char *tool;
    atomic_size_t files;
    psk_thread thread;
    psk_monitor monitor;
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
    long wait = FIRST_WAIT;

    psk_lock(&p->monitor);
    while (!p->stopped) {
        if (psk_wait(&p->monitor, wait))
            continue;
        (void)fprintf(stderr, "\r%s: %zu files so far\033[K", p->tool, atomic_load(&p->files));
        p->shown = true;
        wait = LATER_WAIT;
    }
    clear(p);
    psk_unlock(&p->monitor);
    return NULL;
}

void cli_start_progress(cli *c)
{
    if (c->progress || !psk_is_terminal(PSK_STANDARD_ERROR))
        return;

    struct cli_progress *p = PSK_NEW(c->arena, struct cli_progress);

    p->tool = c->tool->name;
    psk_init_monitor(&p->monitor);
    if (psk_start_thread(&p->thread, tick, p))
        c->progress = p;
}

void cli_hold_progress(const cli *c, bool hold)
{
    if (c->progress && hold) {
        psk_lock(&c->progress->monitor);
        clear(c->progress);
    } else if (c->progress) {
        psk_unlock(&c->progress->monitor);
    }
}

void cli_stop_progress(cli *c)
{
    struct cli_progress *p = c->progress;

    if (!p)
        return;
    psk_lock(&p->monitor);
    p->stopped = true;
    psk_signal(&p->monitor);
    psk_unlock(&p->monitor);
    psk_join_thread(p->thread);
    c->progress = NULL;
}

void cli_count_progress(void *context)
{
    const cli *c = context;

    if (c->progress)
        atomic_fetch_add_explicit(&c->progress->files, 1, memory_order_relaxed);
}
