/* Takes each effect that a run's paths stand for through some work, on any thread, and hands over
 * what comes of them in order. */
#pragma once

#include "fs/parallel.h"
#include "fs/plan.h"
#include "project/examine.h"
#include "project/run.h"

typedef struct {
    psk_log log;      /* in the worker's kept arena */
    bool keeps_input; /* the input and the worker's scratch arena outlast psk_read_all() */
    bool keeps_batch; /* only the input does, so that it can be examined again */
    size_t part;      /* its index among the input's parts */
    void *data;       /* for the caller, in the worker's kept arena */
} psk_result;

typedef struct psk_reader {
    psk_run *run;
    /* Before the work on a batch, on the main thread. May be NULL. */
    void (*prepare)(struct psk_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                    size_t count);
    /* Once for each part of an input, whose errors are in `result` already. The part has `parts` as
     * its whole has them. A referrer gets a turn of its own only if it has something to tell. */
    void (*work)(struct psk_reader *reader, const psk_input *input, const psk_examined *file,
                 psk_worker *worker, psk_result *result);
    /* In order, on the main thread, before the result is told. May be NULL. */
    void (*take)(struct psk_reader *reader, const psk_result *result);
    /* For work that writes files, or NULL. Every file that the run reads is noted here. It
     * acts only once all is read, so its workers' kept arenas last for the whole run. */
    psk_plan *plan;
    /* If not NULL, a named effect file gets a turn only as the bare file. If it has other uses,
     * they are named, and then this says how to get them. */
    const char *bare_only;

    const psk_project *project;
    size_t files; /* how many there were to work on */
    psk_team team;
    psk_map given; /* the keys of the uses that named referrers have given */
} psk_reader;

/* Fails if there was nothing to work on. */
void psk_read_all(psk_reader *reader);
