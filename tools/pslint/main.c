/* pslint: checks particle effects. */
#include "pslint/pslint.h"

#include "pslint/server/server.h"

/* Standard output is the report's, unless it is needed for a patch or for the mended input. */
static void print_report(pslint_run *run)
{
    (pslint_is_filter(run->c, run->settings) || run->settings->diff ? cli_tell : cli_print)(
        run->c, psk_string(&run->out));
    psk_arena_reset(run->out.arena);
    run->out = (psk_text){ .arena = run->out.arena };
}

static void tell_of_input(pslint_run *run, const psk_batch *batch, const psk_input *input)
{
    if (run->settings->verbose && input->in_scope && input->role == PSK_OTHER_FILE &&
        !input->is_absent && !input->reached && !input->error)
        cli_say(run->c, "passed over %s: not a particle effect",
                psk_shown_path(batch->arena, batch->project, input->argument, input->path));
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    pslint_run *run = context;
    const psk_options *options = run->c->options;

    pslint_read_baselines(run, batch);
    if (run->settings->fix || run->settings->diff)
        pslint_fix(run, batch);
    pslint_hide_known(run, batch);
    for (size_t i = 0; i < batch->count; i++) {
        const psk_group *group = batch->groups[i];
        const psk_config *config = group->inputs.count > 0 ? group->inputs.items[0]->config : NULL;
        psk_engine asked = psk_asked_engine(config, options);
        psk_engine found =
            group->engine ? group->engine : psk_layout_of(psk_formats, &group->mod)->usual_engine;

        run->files += group->effect_count;
        run->users += group->referrer_count;
        if (group->engine || group->owners.count > 0)
            run->engines |= PSK_BIT(asked ? asked : found);
        PSK_EACH (input, group->inputs)
            tell_of_input(run, batch, *input);
        PSK_EACH (finding, group->findings)
            PSK_PUSH(batch->arena, *items, (psk_item){ (*finding)->path, 0, *finding });
    }
}

static bool is_for_people(const pslint_run *run)
{
    return !pslint_reports[run->settings->format].end;
}

static void count_fix(pslint_run *run, const psk_diagnostic *finding)
{
    if (finding->fix.safety == PSK_NO_FIX)
        return;
    if (!pslint_may_fix(run, finding->file))
        run->fixes_outside++;
    else if (finding->fix.safety == PSK_SAFE_FIX)
        run->safe_fixes++;
    else
        run->unsafe_fixes++;
}

static void emit(void *context, const void *payload)
{
    pslint_run *run = context;
    const psk_diagnostic *finding = payload;

    run->by_severity[finding->severity]++;
    run->by_rule[finding->rule]++;
    count_fix(run, finding);
    if (!run->settings->diff && !(run->settings->statistics && is_for_people(run)))
        pslint_reports[run->settings->format].add(run, finding);
    print_report(run);
}

static void fail(void *context, psk_problem problem)
{
    cli_fail(((pslint_run *)context)->c, "%s", problem.text);
}

static void print_statistics(pslint_run *run)
{
    size_t left[PSK_RULE_COUNT];

    memcpy(left, run->by_rule, sizeof left);
    for (;;) {
        size_t most = 0;

        for (size_t rule = 1; rule < PSK_RULE_COUNT; rule++)
            most = left[rule] > left[most] ? rule : most;
        if (left[most] == 0)
            break;
        psk_putf(&run->out, "%6zu  %s\n", left[most], psk_rules[most].name);
        left[most] = 0;
    }
    if (is_for_people(run))
        print_report(run);
    else
        cli_tell(run->c, psk_string(&run->out));
}

static const char *engines_checked(const pslint_run *run)
{
    bool gae = run->engines & PSK_BIT(PSK_GAE);

    if (run->engines & PSK_BIT(PSK_MEGAGLEST))
        return gae ? " for MegaGlest and GAE" : " for MegaGlest";
    return gae ? " for GAE" : "";
}

static void print_fix_summary(const pslint_run *run)
{
    const pslint_settings *settings = run->settings;
    bool fixing = settings->fix || settings->diff;

    if (fixing)
        cli_say(run->c, "%s %zu mistake%s in %zu file%s.",
                settings->diff ? "--fix would fix" : "Fixed", run->fixed, psk_plural(run->fixed),
                run->fixed_files, psk_plural(run->fixed_files));
    else if (run->safe_fixes > 0)
        cli_say(run->c, "--fix can fix %zu of them.", run->safe_fixes);
    if (settings->fix && !settings->diff && run->safe_fixes > 0 && run->c->status != CLI_FAILED)
        cli_say(run->c, "Left %zu whose fix would not help, or needs another run.",
                run->safe_fixes);
    if (fixing && run->fixes_outside > 0)
        cli_say(run->c, "Left %zu outside the paths given; name a file to have it fixed.",
                run->fixes_outside);
    if (run->patch_leaves_folder)
        cli_say(run->c, "The patch leads out of this folder, where patch and git do not follow; "
                        "make it in a folder above.");
    if (run->unsafe_fixes > 0 && !settings->unsafe_fixes)
        cli_say(run->c, "--diff --unsafe-fixes shows a likely fix for %zu.", run->unsafe_fixes);
}

static void print_summary(const pslint_run *run)
{
    const size_t *count = run->by_severity;

    cli_say(run->c, "Checked %zu effect%s%s: %zu error%s, %zu warning%s%s.", run->files,
            psk_plural(run->files), engines_checked(run), count[PSK_ERROR],
            psk_plural(count[PSK_ERROR]), count[PSK_WARNING], psk_plural(count[PSK_WARNING]),
            run->c->options->least == PSK_NOTE
                ? psk_sprintf(run->c->arena, ", %zu note%s", count[PSK_NOTE],
                              psk_plural(count[PSK_NOTE]))
                : "");
    if (run->c->failures.count > 0)
        cli_say(run->c, "The check is incomplete: see the %zu failure%s above.",
                run->c->failures.count, psk_plural(run->c->failures.count));
    print_fix_summary(run);
}

/* All that can fail, so that the report can end with it. */
static void check(pslint_run *run)
{
    cli *c = run->c;
    const size_t *count = run->by_severity;

    cli_drive(c, true, &(psk_driver){ process, emit, fail, run });
    run->mended = psk_count_fixed(&run->baselines, c->options, c->paths);
    if (count[PSK_ERROR] > 0 || (run->settings->strict && count[PSK_WARNING] > 0))
        cli_raise(c, CLI_HAS_ERRORS);
    if (run->files + run->users == 0 && c->status == CLI_DONE && !c->options->ignore_unknown)
        cli_fail(c, "found no particle effects; --verbose lists the files that were passed over");
    if (run->baselines.is_recording)
        pslint_write_baseline(run);
}

static void lint(cli *c, const pslint_settings *settings)
{
    const pslint_report *report = &pslint_reports[settings->format];
    pslint_run run = { c, settings, { .arena = psk_subarena(c->arena) } };

    run.json.out = &run.out;
    run.color = cli_has_color(c, pslint_is_filter(c, settings) ? CLI_ERROR : CLI_OUTPUT);
    if (report->begin && !settings->diff)
        report->begin(&run);
    if (pslint_open_baseline(&run))
        check(&run);
    if (report->end && !settings->diff)
        report->end(&run);
    print_report(&run);
    if (settings->statistics)
        print_statistics(&run);
    if (run.files + run.users > 0 || c->status == CLI_HAS_ERRORS)
        print_summary(&run);
    pslint_tell_of_baseline(&run);
}

static void work(cli *c, void *context)
{
    const pslint_settings *settings = context;

    if (settings->server && settings->write_baseline)
        cli_usage_error(c, "--server writes no files, so it cannot go with --write-baseline");
    if (settings->server &&
        (c->paths.count > 0 || settings->stdin_name || settings->fix || settings->diff))
        cli_usage_error(c, "--server gets its files from the editor, and leaves fixes to it");
    if (settings->stdio && !settings->server)
        cli_usage_error(c, "--stdio needs --server");
    c->options->stdin_name = settings->stdin_name;
    if (c->paths.count == 0)
        PSK_PUSH(c->arena, c->paths, settings->stdin_name ? "-" : ".");
    if (settings->unsafe_fixes && !settings->fix && !settings->diff)
        cli_usage_error(c, "--unsafe-fixes needs --fix or --diff");
    PSK_EACH (path, c->paths)
        if (psk_equal(*path, "-") && c->paths.count > 1 && (settings->fix || settings->diff))
            cli_usage_error(c, "standard input can be fixed only on its own");
    pslint_check_baseline_usage(c, settings);
    /* Warnings cannot fail a run that does not look for them. */
    if (settings->strict && c->options->least > PSK_WARNING)
        c->options->least = PSK_WARNING;
    pslint_release_input();
    if (settings->list_rules)
        pslint_list_rules(c);
    else if (settings->explain)
        pslint_explain(c, settings->explain);
    else if (settings->server)
        lsp_serve(c, settings);
    else if (!pslint_is_filter(c, settings) || pslint_hold_input(c))
        lint(c, settings);
}

int main(int argc, char **argv)
{
    pslint_settings settings = { 0 };

    pslint_guard_input(argc, argv);
    return cli_main(&pslint_tool, argc, argv, &settings, work);
}
