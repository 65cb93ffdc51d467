#pragma once

#include "base/json_writer.h"
#include "base/map.h"
#include "common/cli.h"

typedef struct {
    psk_lint_settings lint;
    int format; /* an index of pslint_reports */
    bool statistics, list_rules, server, stdio;
    const char *explain;
} pslint_settings;

typedef struct {
    cli *c;
    const pslint_settings *settings;
    const struct pslint_report *report;
    psk_text out; /* what the report has written, until it is printed */
    psk_json json;
    bool is_filter, color, patch_leaves_folder;
    psk_map fingerprints;
    psk_strings failures;
    const psk_lint_totals *totals; /* at the end */
} pslint_run;

typedef struct pslint_report {
    void (*begin)(pslint_run *run);
    void (*add)(pslint_run *run, const psk_finding *finding);
    void (*end)(pslint_run *run);
    psk_path_form path_form;
} pslint_report;

/* In the order of the choices of --format. */
extern const pslint_report pslint_reports[];

void pslint_begin_sarif(pslint_run *run);
void pslint_add_sarif(pslint_run *run, const psk_finding *finding);
void pslint_end_sarif(pslint_run *run);

/* filter.c */
/* Sees that a filter gives its text back however the program ends. Call it before all else. */
void pslint_guard_input(int argc, char *const *argv);
/* Reads the text into the settings. False, with a message, if it cannot. */
bool pslint_hold_input(cli *c, psk_lint_settings *settings);
/* The text is not to be given back: a fixed one has been printed, or the run is no filter. */
void pslint_release_input(void);

/* summary.c */
void pslint_put_statistics(psk_text *out, const psk_lint_totals *totals);
void pslint_tell_summary(const pslint_run *run);

/* For psk_rule_at(). Past the last one if there is none of that name. */
size_t pslint_rule_index(const char *name);
void pslint_list_rules(cli *c);
void pslint_explain(cli *c, const char *name);
/* server/ */
void lsp_serve(cli *c, const psk_lint_settings *settings);
