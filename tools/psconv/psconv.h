/* A run has four steps, and only the last changes the disk:
 *
 * 1. Every input is read, on all threads. One that gives a single file is converted at once.
 * 2. The report and each input's main output get their places, or are refused.
 * 3. The uses, and the inputs that need names for further files, are converted, in order, on one
 * thread.
 * 4. What was planned is written, on all threads. */
#pragma once

#include "common/reader.h"
#include "convert/conversion.h"
#include "sim/measure.h"

/* Within this on particles alive, centre and spread, a conversion counts as close. */
#define PSCONV_CLOSE 0.15

typedef struct {
    const char *to, *output, *report, *engine;
    int kind; /* an index in psconv_kinds, or -1 */
    bool force, strict, quiet, copy_assets, no_copy_assets, compare, resolve;
} psconv_settings;

/* What --kind chooses from. */
extern const psk_kind psconv_kinds[];

typedef struct {
    const char *bytes;
    size_t size;
    const char *source; /* if there are no bytes, the file to copy */
} psconv_content;

typedef enum { PSCONV_WRITABLE, PSCONV_SAME, PSCONV_IN_THE_WAY } psconv_standing;

/* One file in the plan. Several effects may share it. */
typedef struct {
    const char *path;
    const char *owner; /* for messages: the input that it was claimed for */
    psconv_content content;
    bool exists;
    psconv_standing standing;
    bool is_queued;
    int error; /* from writing it */
} psconv_output;

typedef struct {
    const char *path;
    psconv_output *output;
} psconv_file;

typedef struct {
    size_t kept, approximated, dropped, assumed;
    size_t comments; /* among the dropped */
} psconv_counts;

/* What is left of a job until its files are written. */
typedef struct {
    const char *system;      /* its name in a scene, or NULL */
    bool is_converted;       /* so far: writing may still fail */
    psconv_output **outputs; /* the main one is last */
    size_t output_count;
    const char *summary; /* for standard error, once it is written */
    psconv_counts counts;
    const char *losses; /* a string for each, and then an empty one */
    const char *report; /* what psconv_put_report() made of it */
    bool compared, close;
} psconv_outcome;

/* One part of an input, for the whole run: an effect file, or a use. */
typedef struct {
    const char *path, *shown;
    const psk_format *format;
    const psk_input *waiting; /* for step 3, or NULL */
    size_t part;              /* its index among the parts of `waiting` */
    bool is_scene, is_use;
    psconv_output main; /* with no path for standard output */
    psconv_outcome *outcomes;
    size_t outcome_count;
} psconv_input;

typedef struct {
    cli_reader reader;
    const psconv_settings *settings;
    const psk_format *target;
    psk_engine engine;
    const char *output; /* absolute, or NULL for standard output */
    bool to_folder, is_batch, copies_assets;
    PSK_LIST(psconv_input *) inputs; /* in the order in which they are shown */

    psk_plan plan;      /* its claimants are psconv_outputs */
    psk_map shared;     /* by folder and content: the children and assets that have a place */
    psk_map numbers;    /* by the path that was wished for: the last number tried */
    psk_map assets;     /* by file: each as it is to be copied */
    psk_map plain_uses; /* the files whose own name a use has asked for */
    psconv_output report;
} psconv_run;

/* One effect on its way. */
typedef struct {
    psconv_run *run;
    psk_arena *arena;
    cli_result *result;
    const psk_input *input;
    const psk_examined *file;
    bool may_name;    /* it is step 3 */
    bool needs_names; /* it asked for one sooner, so its results are of no use */
    const char *path; /* of the main output, or NULL for standard output */
    psk_conversion conversion;
    PSK_LIST(psconv_file) files; /* the main one is last */
    psk_map named;               /* the paths of its files, and the assets that it has failed on */
    const char *status;
    bool compared;
    psk_difference difference;
} psconv_job;

/* convert.c */
/* Step 1, for cli_reader. The result's data is a psconv_input. */
void psconv_read(cli_reader *reader, const psk_input *input, const psk_examined *file,
                 psk_worker *worker, cli_result *result);
/* Step 3. */
void psconv_convert_waiting(psconv_run *run);
/* Takes back an outcome whose file cannot be written. */
void psconv_refuse(psconv_run *run, const psconv_input *input, psconv_outcome *outcome);

/* outputs.c */
void psconv_choose_output(psconv_run *run);
/* Where a part's main output goes, or NULL for standard output. In a folder, a scene's systems and
 * a use get names of their own beside that. */
const char *psconv_main_path(psk_arena *arena, const psconv_run *run, const psk_input *input,
                             const psk_examined *part);
const char *psconv_without_extension(psk_arena *arena, const char *path);
psk_destination psconv_destination(psconv_job *job);
const char *psconv_shown_in(psk_arena *arena, const psconv_run *run, const char *path);
const char *psconv_shown(const psconv_job *job, const char *path);

/* claims.c */
/* Step 2. False if the report has no place, and so nothing may be written. */
bool psconv_claim_places(psconv_run *run);
/* A place beside the job's output for a file of its own, with a number if the name is taken. */
psconv_output *psconv_claim_own(psconv_job *job, const char *stem, const char *extension);
/* The same for a file that all in one folder share who give the same `key`. It is added to the
 * job's files, and its name is returned. `content` must last for the whole run. */
const char *psconv_claim_shared(psconv_job *job, const char *key, const char *stem,
                                const char *extension, psconv_content content);

/* The same at the top of the output, for the whole run. Returns the path to it from the job's
 * output. */
const char *psconv_claim_common(psconv_job *job, const char *stem, const char *extension,
                                const psk_content *content);

/* assets.c, for psk_destination */
const char *psconv_copy_asset(void *context, const char *file, psk_copying how);
void psconv_tell_bad_model(void *context, const char *file, const char *fault);
const char *psconv_add_file(void *context, const char *stem, const char *extension,
                            const psk_content *content);
const char *psconv_add_common_file(void *context, const char *stem, const char *extension,
                                   const psk_content *content);
/* Says which children of the effect cannot come along. */
void psconv_tell_missing_children(psconv_job *job, const psk_effect *effect);

/* write.c */
/* Whether the file at `path` has that content. */
bool psconv_holds(psk_arena *arena, const char *path, const psconv_content *content);
/* Names the files of a use or a child that an earlier run wrote, and this one has not. */
void psconv_tell_stale_files(psconv_run *run);
/* Step 4. */
void psconv_write_all(psconv_run *run);

/* ledger.c */
/* Whether a value is lost, which a comment is not. */
bool psconv_is_loss(const psk_ledger_entry *entry);
psconv_counts psconv_count_fates(const psk_ledger_entries *ledger);
void psconv_tell_ledger(const psconv_job *job, cli_result *to);
void psconv_tell_difference(const psconv_job *job, cli_result *to);
void psconv_put_losses(psk_text *out, const psk_ledger_entries *ledger);
void psconv_conclude(const psconv_run *run);

/* report.c */
/* Adds a job to the report's items. Texts that hold items may be joined. */
void psconv_put_report(psk_text *out, const psconv_job *job);
const char *psconv_whole_report(psk_arena *arena, const psk_text *items);

static inline const psk_fs *psconv_fs(const psconv_run *run)
{
    return &run->reader.project->fs;
}
