/* Applies the fixes that findings offer, in memory, and keeps only those that add no error. */
#pragma once

#include "project/project.h"

typedef struct {
    const char *path; /* absolute */
    const char *shown;
    psk_content before, after; /* with the same number of lines */
    size_t count;
} psk_fixed_file;

typedef PSK_LIST(psk_fixed_file) psk_fixed_files;

/* Returns the files that changed, sorted. The batch is left analysed as they now are. */
psk_fixed_files psk_fix_batch(psk_batch *batch, psk_safety least);
/* Analyses the batch again as it is on disk, after some of `files` were not written. */
void psk_reanalyse(psk_batch *batch, const psk_fixed_files *files);
