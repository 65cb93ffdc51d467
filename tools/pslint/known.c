/* --baseline and --write-baseline: which baseline a run has, and what is said and written of it. */
#include "pslint/pslint.h"

#include "diag/limits.h"
#include "fs/file.h"
#include "fs/path.h"
#include "fs/save.h"

void pslint_check_baseline_usage(cli *c, const pslint_settings *settings)
{
    const char *written = settings->write_baseline;
    const char *path = written ? written : settings->baseline;

    if (path && (!*path || psk_equal(path, "-")))
        cli_usage_error(c, "--%s needs the name of a file",
                        written ? "write-baseline" : "baseline");
    if (settings->no_baseline + (settings->baseline != NULL) + (written != NULL) > 1)
        cli_usage_error(c, "give only one of --baseline, --no-baseline and --write-baseline");
    if (written && settings->diff)
        cli_usage_error(c, "--diff changes nothing, so it cannot go with --write-baseline");
    PSK_EACH (input, c->paths)
        if (written && psk_equal(*input, "-") && !settings->stdin_name)
            cli_usage_error(c, "--write-baseline needs --stdin-filename to record standard input");
}

/* What is there is read first, since its findings in files that are not checked are kept. */
static psk_baseline *open_to_write(cli *c, const char *path)
{
    psk_status status;

    if (psk_status_of(&psk_disk, path, &status) != 0 ||
        (status.type == PSK_ENTRY_FILE && status.size == 0))
        return psk_new_baseline(c->arena, &psk_disk, path);

    psk_baseline *old = psk_read_baseline(c->arena, &psk_disk, path, path);

    if (old->is_damaged) {
        cli_say(c, "%s is damaged, so none of what it knows is kept.", path);
        return psk_new_baseline(c->arena, &psk_disk, path);
    }
    if (old->error)
        old->error = psk_sprintf(c->arena, "%s; it is left as it is", old->error);
    return old;
}

bool pslint_open_baseline(pslint_run *run)
{
    const pslint_settings *settings = run->settings;
    psk_baselines *set = &run->baselines;

    set->arena = run->plan.arena = run->c->arena;
    set->is_recording = settings->write_baseline != NULL;
    if (settings->write_baseline)
        set->given = open_to_write(run->c, settings->write_baseline);
    else if (settings->baseline)
        set->given =
            psk_read_baseline(set->arena, &psk_disk, settings->baseline, settings->baseline);
    if (!set->given || !set->given->error)
        return true;
    cli_fail(run->c, "%s", set->given->error);
    return false;
}

static bool has_bad_baseline(pslint_run *run, const psk_project *project, const psk_group *group)
{
    bool is_bad = false;

    PSK_EACH (input, group->inputs) {
        const psk_baseline *baseline = psk_baseline_for(&run->baselines, project, (*input)->config);

        is_bad = is_bad || (baseline && baseline->error);
    }
    return is_bad;
}

void pslint_read_baselines(pslint_run *run, psk_batch *batch)
{
    const psk_strings *errors = &run->baselines.errors;
    size_t told = errors->count;
    bool has_dropped = false;

    for (size_t i = 0; i < batch->count && !run->settings->no_baseline; i++) {
        if (has_bad_baseline(run, batch->project, batch->groups[i])) {
            batch->groups[i]->inputs.count = 0;
            has_dropped = true;
        }
    }
    while (told < errors->count)
        cli_fail(run->c, "%s", errors->items[told++]);
    if (has_dropped)
        psk_analyse(batch);
}

/* The baseline lies among the files that are searched, but is passed over there. */
static void note_reads(pslint_run *run, const psk_group *group)
{
    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;

        if (input->role != PSK_OTHER_FILE || input->reached)
            psk_plan_read(&run->plan, psk_strdup(run->plan.arena, input->path));
    }
}

void pslint_hide_known(pslint_run *run, const psk_batch *batch)
{
    if (!run->settings->no_baseline)
        psk_hide_known(&run->baselines, batch);
    for (size_t i = 0; i < batch->count && run->baselines.is_recording; i++)
        note_reads(run, batch->groups[i]);
}

void pslint_write_baseline(pslint_run *run)
{
    cli *c = run->c;
    const char *shown = run->settings->write_baseline;
    psk_baseline *baseline = run->baselines.given;
    psk_text text = { .arena = c->arena };
    size_t count = psk_put_baseline(&text, baseline);
    psk_slot slot = psk_plan_look(&run->plan, baseline->path);

    if (c->status == CLI_FAILED) {
        cli_fail(c, "%s is not written, since the check is incomplete", shown);
    } else if (slot.fault) {
        cli_fail(c, "%s is not written, since %s", shown, slot.fault);
    } else if (slot.read_as) {
        cli_fail(c, "%s is not written, since it is one of the files that are checked", shown);
    } else if (text.size > PSK_MAX_FILE_SIZE) {
        cli_fail(c, "%s is not written, since it would be past the limit of %d MiB", shown,
                 PSK_MAX_FILE_SIZE / (1024 * 1024));
    } else {
        int error = psk_write_file(psk_real_path(c->arena, &psk_disk, baseline->path), text.bytes,
                                   text.size);

        if (error)
            cli_fail(c, "cannot write %s: %s", shown, psk_file_error(error));
        run->is_recorded = !error;
        run->recorded = count;
    }
}

bool pslint_has_baseline(const pslint_run *run)
{
    return (run->baselines.given && !run->baselines.given->error) ||
           run->baselines.named.count > run->baselines.errors.count;
}

void pslint_tell_of_baseline(const pslint_run *run)
{
    size_t hidden = run->baselines.hidden;

    if (run->is_recorded)
        cli_say(run->c, "Wrote %zu known finding%s to %s.", run->recorded,
                psk_plural(run->recorded), run->settings->write_baseline);
    else if (pslint_has_baseline(run) && !run->baselines.is_recording)
        cli_say(run->c, "Baseline: %zu known finding%s hidden, %zu fixed%s.", hidden,
                psk_plural(hidden), run->mended,
                run->mended > 0 ? "; --write-baseline brings it up to date" : "");
}
