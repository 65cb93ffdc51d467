/* A line on a terminal that counts the files, once a run has passed a second. */
#include "common/system.h"

#include <stdatomic.h>
#include <stdio.h>

enum { FIRST_WAIT = 1000, LATER_WAIT = 100 }; /* milliseconds */

/* Its thread may outlast the cli. */
static struct {
    const char *tool; /* NULL until it is started */
    atomic_size_t files;
    bool shown, stopped;
} progress;

void cli_show_progress(void)
{
    for (unsigned wait = FIRST_WAIT; wait > 0;) {
        cli_sleep(wait);
        cli_lock_output(true);
        progress.shown = !progress.stopped;
        if (progress.shown)
            (void)fprintf(stderr, "\r%s: %zu files so far\033[K", progress.tool,
                          atomic_load(&progress.files));
        wait = progress.stopped ? 0 : LATER_WAIT;
        cli_lock_output(false);
    }
}

void cli_start_progress(const cli *c)
{
    if (progress.tool || !cli_is_terminal(CLI_ERROR))
        return;
    progress.tool = c->tool->name;
    cli_start_progress_thread();
}

void cli_hold_progress(bool hold)
{
    if (!progress.tool)
        return;
    cli_lock_output(hold);
    if (hold && progress.shown) {
        (void)fputs("\r\033[K", stderr);
        progress.shown = false;
    }
}

void cli_stop_progress(void)
{
    cli_hold_progress(true);
    progress.stopped = true;
    cli_hold_progress(false);
}

void cli_count_progress(void *context)
{
    (void)context;
    atomic_fetch_add_explicit(&progress.files, 1, memory_order_relaxed);
}
