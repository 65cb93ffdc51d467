/* Takes each effect file on the command line, on any thread, through a tool's work, and prints
 * what comes of them in order. */
#pragma once

#include "common/cli.h"
#include "project/examine.h"

typedef struct {
    psk_text out, err; /* for standard output and standard error */
    cli_status status;
    bool may_put_off; /* the work may leave some of itself to finish() */
    void *data;       /* for the tool, in the worker's kept arena */
} cli_result;

typedef struct cli_reader {
    cli *c;
    /* Before the work on a batch, on the main thread. May be NULL. */
    void (*plan)(struct cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                 size_t count);
    /* The file's errors are in `result` already. */
    void (*work)(struct cli_reader *reader, const psk_input *input, const psk_examined *file,
                 psk_worker *worker, cli_result *result);
    /* In order, on the main thread, before the result is printed. May be NULL. */
    void (*take)(struct cli_reader *reader, const cli_result *result);
    /* On any thread, once the whole batch has been worked on. If it fails, the work is done over
     * with nothing put off, which reports why. May be NULL. */
    bool (*finish)(struct cli_reader *reader, const cli_result *result, psk_arena *arena);
    size_t files; /* how many there were to work on */
} cli_reader;

/* Fails if there was nothing to work on. */
void cli_read_all(cli_reader *reader);
/* One line for standard error, made safe for a terminal. */
void cli_remark(cli_result *result, cli_status status, const char *format, ...) PSK_PRINTF(3);
