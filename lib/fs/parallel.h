/* Runs numbered tasks on several threads. */
#pragma once

#include "base/arena.h"

typedef struct {
    psk_arena *kept;               /* lives as long as the team's arena */
    psk_arena *scratch;            /* emptied after each task */
    void *local;                   /* for the tasks to use as they like */
    psk_cleanup *parser;           /* for psk_host */
    const struct psk_shift *shift; /* its part in the psk_team_run() that is under way */
} psk_worker;

typedef struct {
    psk_arena *arena;
    psk_worker *workers;
    size_t size;
} psk_team;

typedef void psk_task(void *context, size_t index, psk_worker *worker);

/* `size` 0 means one worker for each core. */
psk_team psk_team_new(psk_arena *arena, size_t size);
/* Returns when every task is done. A task may allocate only from its worker's arenas. */
void psk_team_run(const psk_team *team, size_t count, psk_task *task, void *context);

/* For a task: returns once all that have a lower index are done, so that what it does next is done
 * in the same order on any number of threads. */
void psk_wait_for_earlier_tasks(const psk_worker *worker);
