/* What the parts of psk_lint_paths() share. */
#pragma once

#include "fs/plan.h"
#include "project/baseline.h"
#include "project/run.h"

#include <pskit.h>

typedef struct {
    psk_run *run;
    psk_lint_settings settings;
    psk_lint_totals totals;
    psk_fs fs; /* with no boundary */
    size_t by_rule[PSK_RULE_COUNT];
    unsigned engines;          /* PSK_BIT() of each that a mod was checked for */
    const char *here;          /* the real path of the working folder */
    psk_map bounds, previewed; /* real paths: those given, and those whose fixes are handed over */
    psk_baselines baselines;
    psk_plan plan; /* what the baseline must not be written over */
} psk_linter;

/* lint_fixes.c */
void psk_lint_fix(psk_linter *l, psk_batch *batch);
void psk_lint_count_fix(psk_linter *l, const psk_diagnostic *finding);

/* lint_baseline.c */
/* Reads the one in the settings, if any. False, with a message, if it is bad. */
bool psk_lint_open_baseline(psk_linter *l);
/* Reads those of the batch's configurations. A group with a bad one is not checked. */
void psk_lint_read_baselines(psk_linter *l, psk_batch *batch);
void psk_lint_hide_known(psk_linter *l, const psk_batch *batch);
/* Counts what the baselines knew, and writes the one that is asked for. */
void psk_lint_close_baselines(psk_linter *l);
