/* Which baseline a run has, and writing it. */
#include "api/lint.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "fs/save.h"

/* What is there is read first, since its findings in files that are not checked are kept. */
static psk_baseline *open_to_write(psk_linter *l, const char *path)
{
    psk_run *run = l->run;
    psk_status status;

    if (psk_status_of(&l->fs, path, &status) != 0 ||
        (status.type == PSK_ENTRY_FILE && status.size == 0))
        return psk_new_baseline(run->arena, &l->fs, path);

    psk_baseline *old = psk_read_baseline(run->arena, &l->fs, path, path);

    if (old->is_damaged) {
        psk_tell(run, PSK_OK, "%s is damaged, so none of what it knows is kept.", path);
        return psk_new_baseline(run->arena, &l->fs, path);
    }
    if (old->error)
        old->error = psk_sprintf(run->arena, "%s; it is left as it is", old->error);
    return old;
}

bool psk_lint_open_baseline(psk_linter *l)
{
    const psk_lint_settings *settings = &l->settings;
    psk_baselines *set = &l->baselines;

    set->arena = l->plan.arena = l->run->arena;
    set->is_recording = settings->write_baseline != NULL;
    if (settings->write_baseline)
        set->given = open_to_write(l, settings->write_baseline);
    else if (settings->baseline)
        set->given = psk_read_baseline(set->arena, &l->fs, settings->baseline, settings->baseline);
    if (!set->given || !set->given->error)
        return true;
    psk_tell(l->run, PSK_CANNOT_READ, "%s", set->given->error);
    return false;
}

static bool has_bad_baseline(psk_linter *l, const psk_project *project, const psk_group *group)
{
    bool is_bad = false;

    PSK_EACH (input, group->inputs) {
        const psk_baseline *baseline = psk_baseline_for(&l->baselines, project, (*input)->config);

        is_bad = is_bad || (baseline && baseline->error);
    }
    return is_bad;
}

void psk_lint_read_baselines(psk_linter *l, psk_batch *batch)
{
    const psk_strings *errors = &l->baselines.errors;
    size_t told = errors->count;
    bool has_dropped = false;

    for (size_t i = 0; i < batch->count && !l->settings.no_baseline; i++) {
        if (has_bad_baseline(l, batch->project, batch->groups[i])) {
            batch->groups[i]->inputs.count = 0;
            has_dropped = true;
        }
    }
    while (told < errors->count)
        psk_tell(l->run, PSK_CANNOT_READ, "%s", errors->items[told++]);
    if (has_dropped)
        psk_analyse(batch);
}

/* The baseline lies among the files that are searched, but is passed over there. */
static void note_reads(psk_linter *l, const psk_group *group)
{
    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;

        if (input->role != PSK_OTHER_FILE || input->reached)
            psk_plan_read(&l->plan, psk_strdup(l->plan.arena, input->path));
    }
}

void psk_lint_hide_known(psk_linter *l, const psk_batch *batch)
{
    if (!l->settings.no_baseline)
        psk_hide_known(&l->baselines, batch);
    for (size_t i = 0; i < batch->count && l->baselines.is_recording; i++)
        note_reads(l, batch->groups[i]);
}

static void write_baseline(psk_linter *l)
{
    psk_run *run = l->run;
    const char *shown = l->settings.write_baseline;
    psk_baseline *baseline = l->baselines.given;
    psk_text text = { .arena = run->arena };
    size_t count = psk_put_baseline(&text, baseline);
    psk_slot slot = psk_plan_look(&l->plan, baseline->path);

    if (run->worst != PSK_OK && run->worst != PSK_HAS_ERRORS) {
        psk_tell(run, PSK_CANNOT_WRITE, "%s is not written, since the check is incomplete", shown);
    } else if (slot.fault) {
        psk_tell(run, PSK_IN_THE_WAY, "%s is not written, since %s", shown, slot.fault);
    } else if (slot.read_as) {
        psk_tell(run, PSK_IN_THE_WAY,
                 "%s is not written, since it is one of the files that are checked", shown);
    } else if (text.size > PSK_MAX_FILE_SIZE) {
        psk_tell(run, PSK_PAST_LIMIT,
                 "%s is not written, since it would be past the limit of %d MiB", shown,
                 PSK_MAX_FILE_SIZE / (1024 * 1024));
    } else {
        int error = psk_write_file(psk_real_path(run->arena, &l->fs, baseline->path), text.bytes,
                                   text.size);

        if (error)
            psk_tell(run, PSK_CANNOT_WRITE, "cannot write %s: %s", shown, psk_file_error(error));
        l->totals.wrote_baseline = !error;
        l->totals.known_written = error ? 0 : count;
    }
}

void psk_lint_close_baselines(psk_linter *l)
{
    psk_baselines *set = &l->baselines;

    l->totals.has_baseline = set->given || set->named.count > set->errors.count;
    l->totals.known_hidden = set->hidden;
    l->totals.known_fixed = psk_count_fixed(set, &l->run->options, l->run->paths);
    if (set->is_recording)
        write_baseline(l);
}
