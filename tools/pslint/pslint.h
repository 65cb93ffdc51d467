#pragma once

#include "common/cli.h"
#include "core/json_writer.h"
#include "project/fix.h"

typedef struct {
    int format; /* an index of pslint_reports */
    bool strict, verbose, statistics, list_rules;
    bool fix, diff, unsafe_fixes;
    const char *explain, *stdin_name;
} pslint_settings;

typedef struct {
    cli *c;
    const pslint_settings *settings;
    psk_text out; /* what a report has written, until it is printed */
    psk_json json;
    bool color;
    psk_map fingerprints;

    size_t files, users, fixed, fixed_files;
    size_t by_severity[PSK_SEVERITY_COUNT], by_rule[PSK_RULE_COUNT], fixable[PSK_SAFE_FIX + 1];
    unsigned engines; /* PSK_BIT() of each that a mod was checked for */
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

/* A unified diff. `for_terminal` replaces control characters, after which it cannot be applied. */
void pslint_put_diff(psk_text *out, const psk_fixed_file *file, bool for_terminal);
void pslint_list_rules(cli *c);
void pslint_explain(cli *c, const char *name);
