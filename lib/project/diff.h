/* Reads two paths, and compares their effects. */
#pragma once

#include "compare/diff.h"
#include "project/run.h"

typedef struct {
    psk_diff_entries entries; /* sorted by path */
    psk_diff_moves moves;
    psk_diff_referrers referrers;
    bool are_folders;
} psk_differences;

/* The run has two paths, the old and the new. Whatever leaves the comparison incomplete is told,
 * and raises the run's code. False if the two cannot be compared at all. */
bool psk_diff_paths(psk_run *run, psk_differences *found);
