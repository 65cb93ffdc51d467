#pragma once

#include "common/reader.h"
#include "convert/conversion.h"
#include "sim/measure.h"

/* Within this on particles alive, centre and spread, a conversion counts as close. */
#define PSCONV_CLOSE 0.15

typedef struct {
    const char *to, *output, *report, *engine;
    int kind; /* a psk_kind, less 1; or -1 */
    bool force, strict, quiet, copy_assets, compare;
} psconv_settings;

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} psconv_file;

/* How often one sort of loss has happened. */
typedef struct {
    const char *what; /* the fate and the name */
    size_t count;
} psconv_loss;

/* What one input came to, as far as the main thread needs it. */
typedef struct {
    size_t converted, refused;
    size_t by_fate[PSK_ASSUMED + 1];
    const char *losses; /* a string for each, and then an empty one */
    const char *report; /* JSON values, each after a comma */
    size_t compared, close;
    psconv_file unwritten; /* with no path if nothing was put off */
} psconv_outcome;

typedef struct {
    cli_reader reader;
    const psconv_settings *settings;
    const psk_format *target;
    psk_engine engine;
    const char *output; /* absolute, or NULL for standard output */
    bool to_folder, is_batch;
    atomic_bool
        is_clear;   /* the output folder began empty, and every new file has gone in at once */
    psk_map claims; /* each output, and each input, to the absolute path of the input that has it */
    psk_map copies; /* each copied asset to what it is a copy of */

    psconv_outcome total;
    psk_map loss_index;
    PSK_LIST(psconv_loss *) losses;
    psk_text report;
} psconv_run;

/* One effect on its way. */
typedef struct {
    psconv_run *run;
    psk_arena *arena;
    cli_result *result;
    const psk_input *input;
    const psk_examined *file;
    const char *path; /* of the main output, or NULL for standard output */
    psk_conversion conversion;
    PSK_LIST(psconv_file) files;
    bool is_put_off;
    const char *status;
    bool compared;
    psk_difference difference;
} psconv_job;

/* outputs.c */
void psconv_choose_output(psconv_run *run);
void psconv_plan(cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                 size_t count);
/* Sets the job's path and its conversion's destination. False if the path is another's. */
bool psconv_place(psconv_job *job, const psk_effect *effect, psk_map *taken);
const char *psconv_shown(const psconv_job *job, const char *path);

/* write.c */
/* Writes all of the job's files, or none if one is in the way. A lone small one may be put off. */
bool psconv_write(psconv_job *job);
psconv_file psconv_keep_file(psk_arena *arena, const psconv_file *file);
bool psconv_finish(cli_reader *reader, const cli_result *result, psk_arena *arena);

/* assets.c, for psk_destination */
const char *psconv_copy_asset(void *context, const char *file, bool luminance);
const char *psconv_supply_asset(void *context, const char *wish, const psk_content *content);

/* ledger.c */
/* Whether a value is lost, which a comment is not. */
bool psconv_is_loss(const psk_ledger_entry *entry);
void psconv_tell_ledger(const psconv_job *job);
void psconv_put_losses(psk_text *out, const psk_ledger *ledger);
void psconv_take(cli_reader *reader, const cli_result *result);
void psconv_conclude(psconv_run *run);

/* report.c */
/* Adds a job to the report's items. Texts that hold items may be joined. */
void psconv_put_report(psk_text *out, const psconv_job *job);
const char *psconv_whole_report(psk_arena *arena, const psk_text *items);
