/* The findings of a run, kept as a list. */
#include "api/object.h"
#include "diag/log.h"

struct psk_findings {
    psk_arena arena;
    PSK_LIST(psk_finding) findings;
    psk_problems failures;
    size_t files;

    /* What is being kept. Running out of memory must not unwind through the run that tells it. */
    const psk_finding *finding;
    psk_problem failure;
    bool lacks_memory;
};

static void copy_finding(void *context)
{
    psk_findings *list = context;
    psk_arena *arena = &list->arena;
    psk_finding copy = *list->finding;
    const char **texts[] = { &copy.path, &copy.message, &copy.help,
                             &copy.file, &copy.used_by, &copy.excerpt };

    for (size_t i = 0; i < PSK_COUNT(texts); i++)
        *texts[i] = psk_strdup(arena, *texts[i]);
    if (copy.fix) {
        psk_edit *edit = psk_copy(arena, copy.fix, sizeof *edit);

        edit->text = psk_strdup(arena, edit->text);
        copy.fix = edit;
    }
    PSK_PUSH(arena, list->findings, copy);
}

static void keep_finding(void *context, const psk_finding *finding)
{
    psk_findings *list = context;

    list->finding = finding;
    list->lacks_memory |= !psk_try(&list->arena, copy_finding, list);
}

static void copy_failure(void *context)
{
    psk_findings *list = context;

    list->failure.text = psk_strdup(&list->arena, list->failure.text);
    PSK_PUSH(&list->arena, list->failures, list->failure);
}

static void keep_failure(void *context, psk_code code, const char *text)
{
    psk_findings *list = context;

    list->failure = (psk_problem){ code, text };
    /* A remark is no failure, and psk_files_checked() shows that there was nothing. */
    if (code != PSK_OK && code != PSK_NOTHING_FOUND)
        list->lacks_memory |=
            code == PSK_OUT_OF_MEMORY || !psk_try(&list->arena, copy_failure, list);
}

static void keep_totals(void *context, const psk_lint_totals *totals)
{
    ((psk_findings *)context)->files = totals->effects;
}

psk_findings *psk_lint(const char *const *paths, size_t count, const psk_options *options)
{
    psk_findings *list = calloc(1, sizeof *list);

    if (!list)
        return NULL;
    psk_lint_paths(
        paths, count, options,
        &(psk_lint_settings){ .no_baseline = true, .done = keep_totals, .context = list },
        &(psk_listener){ .finding = keep_finding, .message = keep_failure, .context = list });
    if (!list->lacks_memory)
        return list;
    psk_findings_free(list);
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
    return findings && index < findings->failures.count ? findings->failures.items[index].text
                                                        : NULL;
}

psk_code psk_failure_code_at(const psk_findings *findings, size_t index)
{
    return psk_failure_at(findings, index) ? findings->failures.items[index].code : PSK_OK;
}

size_t psk_files_checked(const psk_findings *findings)
{
    return findings ? findings->files : 0;
}

void psk_findings_free(psk_findings *findings)
{
    psk_free_object((psk_arena *)findings);
}
