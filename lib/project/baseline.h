/* Hides the findings that a baseline knows. All that a caller needs, after each analysis, is:
 *
 *     psk_baselines baselines = { .arena = arena };
 *     psk_hide_known(&baselines, batch);
 */
#pragma once

#include "project/baseline_file.h"
#include "project/project.h"

/* The baselines of a run. Each file is read once, so start a new set to see a change. */
typedef struct {
    psk_arena *arena;
    psk_baseline *given; /* for all files, in place of their configuration's; or NULL */
    bool is_recording;   /* `given` takes in each finding that it does not know */

    PSK_LIST(psk_baseline *) named; /* by the configurations that have been met */
    psk_strings errors;             /* of those; a bad baseline hides nothing */
    size_t hidden;
} psk_baselines;

/* The one for the files of `config`, which may be NULL. NULL if there is none. */
psk_baseline *psk_baseline_for(psk_baselines *set, const psk_project *project,
                               const psk_config *config);
/* Takes the known findings out of each group of an analysed batch. */
void psk_hide_known(psk_baselines *set, const psk_batch *batch);
/* After the last batch: how many known findings were looked for and not found. That includes those
 * of files that are gone from below `paths`, which are as on the command line. */
size_t psk_count_fixed(psk_baselines *set, const psk_options *options, psk_strings paths);
