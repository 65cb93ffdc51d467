/* Checking files and folders. */
#include "api/object.h"
#include "diag/log.h"
#include "fs/enter.h"
#include "project/project.h"

struct psk_findings {
    psk_arena arena;
    psk_options options;
    const char *const *given;
    size_t given_count;
    PSK_LIST(psk_finding) findings;
    psk_strings failures;
    size_t files;
};

static void list_findings(void *context, psk_batch *batch, psk_items *items)
{
    psk_findings *report = context;

    for (size_t i = 0; i < batch->count; i++) {
        report->files += batch->groups[i]->effect_count;
        PSK_EACH (finding, batch->groups[i]->findings)
            PSK_PUSH(batch->arena, *items, (psk_item){ (*finding)->path, 0, *finding });
    }
}

static void keep_finding(void *context, const void *payload)
{
    psk_findings *report = context;
    const psk_diagnostic *f = psk_copy_diagnostic(&report->arena, payload);

    psk_edit *edit = PSK_NEW(&report->arena, psk_edit);

    PSK_PUSH(&report->arena, report->findings, psk_public_finding(f, edit));
}

static void keep_failure(void *context, psk_problem problem)
{
    psk_findings *report = context;

    PSK_PUSH(&report->arena, report->failures, psk_strdup(&report->arena, problem.text));
}

static void lint(void *context)
{
    psk_findings *report = context;
    psk_arena *work = psk_subarena(&report->arena);
    psk_strings paths = { 0 };

    for (size_t i = 0; i < report->given_count; i++) {
        if (report->given && report->given[i])
            PSK_PUSH(work, paths, report->given[i]);
        else
            keep_failure(report, (psk_problem){ PSK_BAD_REQUEST, "NULL: it is no path" });
    }
    psk_drive(psk_find_project(work, &report->options, paths, true),
              &(psk_driver){ list_findings, keep_finding, keep_failure, report });
    psk_arena_free(work);
}

psk_findings *psk_lint(const char *const *paths, size_t count, const psk_options *options)
{
    psk_findings *report = calloc(1, sizeof *report);

    if (!report)
        return NULL;
    report->options = options ? *options : psk_default_options(NULL);
    report->given = paths;
    report->given_count = count;
    if (psk_enter(&report->arena, lint, report))
        return report;
    psk_findings_free(report);
    return NULL;
}

const psk_finding *psk_finding_at(const psk_findings *findings, size_t index)
{
    if (!findings || index >= findings->findings.count)
        return NULL;
    return &findings->findings.items[index];
}

const char *psk_failure_at(const psk_findings *findings, size_t index)
{
    return findings && index < findings->failures.count ? findings->failures.items[index] : NULL;
}

size_t psk_files_checked(const psk_findings *findings)
{
    return findings ? findings->files : 0;
}

void psk_findings_free(psk_findings *findings)
{
    psk_free_object((psk_arena *)findings);
}
