/* One call of the library on some paths: what it is asked, and whom it tells. */
#pragma once

#include "diag/log.h"
#include "fs/barred.h"
#include "project/options.h"

typedef struct {
    psk_arena *arena;   /* lasts as long as the run */
    psk_arena *scratch; /* emptied by each message */
    psk_options options;
    psk_strings paths;
    psk_listener listener;
    psk_code worst;
    psk_barred barred;
    bool has_told_of_boundary; /* since it last advised a root */
} psk_run;

/* Calls `work` with a new run, and returns the worst that it told of. `options` and `listener` may
 * be NULL. */
psk_code psk_start_run(const char *const *paths, size_t count, const psk_options *options,
                       const psk_listener *listener, void (*work)(psk_run *run, void *context),
                       void *context);

/* These are for the thread that started the run. */

void psk_tell(psk_run *run, psk_code code, const char *format, ...) PSK_PRINTF(3);
void psk_tell_finding(psk_run *run, const psk_diagnostic *finding);
void psk_tell_log(psk_run *run, const psk_log *log);
/* These two pass over what is in the set `told`, and add to it. */
void psk_tell_new_findings(psk_run *run, psk_diagnostics findings, psk_map *told);
void psk_tell_new_problem(psk_run *run, psk_problem problem, psk_map *told);

/* Names the --root that would allow what the run has said is beyond its boundary, if anything is.
 * The end of a run does so by itself. */
void psk_advise_root(psk_run *run);
