/* Applies the fixes that findings offer, in memory, and takes back those that do harm. */
#pragma once

#include "project/project.h"

typedef struct {
    const char *path; /* absolute */
    const char *shown;
    psk_content before, after; /* with the same number of lines */
    size_t count;
    bool is_stale; /* it was saved or removed after it was analysed, so it has no fixes */
} psk_fixed_file;

typedef PSK_LIST(psk_fixed_file) psk_fixed_files;

/* Whether the file at an absolute path may be changed. */
typedef struct {
    bool (*allows)(void *context, const char *path);
    void *context;
} psk_fix_bounds;

/* Returns the files that changed or are stale. The batch is left analysed as they now are. */
psk_fixed_files psk_fix_within(psk_batch *batch, psk_safety least, psk_fix_bounds bounds);
/* Analyses the batch again as it is on disk, after some of `files` were not written. */
void psk_reanalyse(psk_batch *batch, const psk_fixed_files *files);
