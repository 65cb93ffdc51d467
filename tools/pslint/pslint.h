#pragma once

#include "base/json_writer.h"
#include "common/cli.h"
#include "common/reader.h"
#include "fs/plan.h"
#include "project/baseline.h"
#include "project/fix.h"

typedef struct {
    int format; /* an index of pslint_reports */
    bool strict, verbose, statistics, list_rules, server, stdio;
    bool fix, diff, unsafe_fixes;
    const char *explain, *stdin_name;
    const char *baseline, *write_baseline;
    bool no_baseline;
} pslint_settings;

typedef struct {
    cli *c;
    const pslint_settings *settings;
    psk_text out; /* what a report has written, until it is printed */
    psk_json json;
    bool color;
    psk_map fingerprints;
    const char *current; /* the real path of the current folder, once it is needed */

    size_t files, users, fixed, fixed_files;
    size_t by_severity[PSK_SEVERITY_COUNT], by_rule[PSK_RULE_COUNT];
    size_t safe_fixes, unsafe_fixes, fixes_outside; /* of the findings that are reported */
    psk_map bounds, patched; /* real paths: those given, and those that --diff has printed */
    bool patch_leaves_folder;
    unsigned engines; /* PSK_BIT() of each that a mod was checked for */

    psk_baselines baselines;
    size_t mended; /* of their findings, once all is checked */
    bool is_recorded;
    size_t recorded; /* findings, in the baseline that is written */
    psk_plan plan;
} pslint_run;

typedef struct {
    void (*begin)(pslint_run *run);
    void (*add)(pslint_run *run, const psk_diagnostic *finding);
    void (*end)(pslint_run *run);
} pslint_report;

/* In the order of the choices of --format. */
extern const pslint_report pslint_reports[];

void pslint_begin_sarif(pslint_run *run);
void pslint_add_sarif(pslint_run *run, const psk_diagnostic *finding);
void pslint_end_sarif(pslint_run *run);

/* filter.c */
/* Sees that a filter gives its text back however the program ends. Call it before all else. */
void pslint_guard_input(int argc, char *const *argv);
/* Reads the text, and leaves it to be read again. False, with a message, if it cannot. */
bool pslint_hold_input(cli *c);
/* The text is not to be given back: a mended one has been printed, or the run is no filter. */
void pslint_release_input(void);

/* known.c */
void pslint_check_baseline_usage(cli *c, const pslint_settings *settings);
/* Reads the one on the command line, if any. False, with a message, if it is bad. */
bool pslint_open_baseline(pslint_run *run);
/* Reads those of the batch's configurations. A group with a bad one is not checked. */
void pslint_read_baselines(pslint_run *run, psk_batch *batch);
void pslint_hide_known(pslint_run *run, const psk_batch *batch);
bool pslint_has_baseline(const pslint_run *run);
void pslint_write_baseline(pslint_run *run);
/* Gives its closing count. */
void pslint_tell_of_baseline(const pslint_run *run);

/* mend.c */
bool pslint_is_filter(const cli *c, const pslint_settings *settings);
/* Whether the file is one of the paths given, or below one. */
bool pslint_may_fix(pslint_run *run, const char *path);
void pslint_fix(pslint_run *run, psk_batch *batch);

/* A unified diff. `for_terminal` replaces control characters, after which it cannot be applied. */
void pslint_put_diff(psk_text *out, const char *name, const psk_fixed_file *file,
                     bool for_terminal);
void pslint_list_rules(cli *c);
void pslint_explain(cli *c, const char *name);
