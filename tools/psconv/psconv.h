#pragma once

#include "base/json_writer.h"
#include "base/map.h"
#include "common/cli.h"

typedef struct {
    psk_convert_settings convert;
    const char *scale; /* as it was typed */
    bool quiet, copy_assets;
} psconv_settings;

typedef struct {
    size_t kept, approximated, dropped, assumed;
    size_t comments; /* that are left out; they are no values */
} psconv_counts;

/* How often one sort of loss has happened. */
typedef struct {
    const char *what; /* the fate and the name */
    size_t count;
} psconv_loss;

typedef struct {
    cli *c;
    const psconv_settings *settings;
    psk_arena *scratch; /* emptied after each result */

    const char *target;   /* NULL until there is a result */
    const char *manifest; /* or NULL */
    bool is_batch;
    size_t converted, refused, compared, close;
    /* Of those converted, the ones that are not the first of their file. */
    size_t changed_uses, other_splashes, other_systems;
    const char *last_scene; /* or NULL */
    psconv_counts counts;
    psk_map loss_index;
    PSK_LIST(psconv_loss *) losses;

    psk_text report_text;
    psk_json report;
} psconv_run;

/* summary.c */
void psconv_summarize(psconv_run *run, const psk_converted *result);
void psconv_tell_totals(psconv_run *run);

/* report.c */
void psconv_start_report(psconv_run *run);
void psconv_add_to_report(psconv_run *run, const psk_converted *result);
/* `context` is the run. */
const char *psconv_finish_report(void *context);
