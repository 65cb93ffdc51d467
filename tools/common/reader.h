/* Takes each effect file on the command line, on any thread, through a tool's work, and prints
 * what comes of them in order. */
#pragma once

#include "common/cli.h"
#include "fs/plan.h"
#include "project/examine.h"

typedef struct {
    psk_text out, err; /* for standard output and standard error */
    cli_status status;
    bool is_lenient;  /* nothing uses the effect, so a remark leaves the status alone */
    bool keeps_input; /* the tool will examine the input again, after cli_read_all() */
    size_t part;      /* its index among the input's parts */
    void *data;       /* for the tool, in the worker's kept arena */
} cli_result;

typedef struct cli_reader {
    cli *c;
    /* Before the work on a batch, on the main thread. May be NULL. */
    void (*prepare)(struct cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                    size_t count);
    /* Once for each part of an input, whose errors are in `result` already. The part has `parts` as
     * its whole has them. A user gets a turn of its own only if it has something to tell. */
    void (*work)(struct cli_reader *reader, const psk_input *input, const psk_examined *file,
                 psk_worker *worker, cli_result *result);
    /* In order, on the main thread, before the result is printed. May be NULL. */
    void (*take)(struct cli_reader *reader, const cli_result *result);
    /* For a tool that writes files, or NULL. Every file that the run reads is noted here. Such a
     * tool acts only once all is read, so its workers' kept arenas last for the whole run. */
    psk_plan *plan;
    /* If not NULL, a named effect file gets a turn only as the bare file. If it has other uses,
     * they are named, and then this says how to get them. */
    const char *bare_only;

    const psk_project *project;
    size_t files; /* how many there were to work on */
    psk_team team;
    psk_map given; /* the keys of the uses that named users have given */
} cli_reader;

/* Fails if there was nothing to work on. */
void cli_read_all(cli_reader *reader);
cli_result cli_result_new(psk_arena *arena);
/* One line for standard error, made safe for a terminal. */
void cli_remark(cli_result *result, cli_status status, const char *format, ...) PSK_PRINTF(3);
void cli_print_result(cli *c, const cli_result *result);

/* Finds the files, and takes them through `driver` with a progress line. */
void cli_drive(cli *c, bool linting, const psk_driver *driver);
