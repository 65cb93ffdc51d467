/* pslint: checks particle effects. */
#include "pslint/pslint.h"

#include "common/patch.h"
#include "common/system.h"

/* Standard output is the report's, unless it is needed for a patch or for the fixed input. */
static void print_report(pslint_run *run)
{
    (run->is_filter || run->settings->lint.preview ? cli_tell : cli_print)(run->c,
                                                                           psk_string(&run->out));
    psk_arena_reset(run->out.arena);
    run->out = (psk_text){ .arena = run->out.arena };
}

static bool is_for_people(const pslint_run *run)
{
    return !run->report->end;
}

static void print_finding(void *context, const psk_finding *finding)
{
    pslint_run *run = context;

    if (!run->settings->lint.preview && !(run->settings->statistics && is_for_people(run)))
        run->report->add(run, finding);
    print_report(run);
}

static void print_message(void *context, psk_code code, const char *text)
{
    pslint_run *run = context;

    if (code == PSK_OK) {
        cli_say(run->c, "%s", text);
    } else {
        cli_fail(run->c, "%s", text);
        PSK_PUSH(run->c->arena, run->failures, psk_strdup(run->c->arena, text));
    }
}

static void print_fixed(void *context, const psk_fixed_text *file)
{
    pslint_run *run = context;
    psk_text patch = { .arena = run->c->scratch };

    if (run->is_filter) {
        cli_write(run->c, file->after, file->after_size);
        pslint_release_input();
        return;
    }

    const char *old = psk_concat(patch.arena, file->is_absolute ? "" : "a/", file->path, "");
    const char *new = psk_concat(patch.arena, file->is_absolute ? "" : "b/", file->path, "");

    cli_put_patch(&patch, (cli_version){ old, file->before, file->before_size },
                  (cli_version){ new, file->after, file->after_size }, cli_is_terminal(CLI_OUTPUT));
    cli_write(run->c, patch.bytes, patch.size);
    psk_arena_reset(patch.arena);
    run->patch_leaves_folder = run->patch_leaves_folder || file->is_outside;
}

static void print_end(void *context, const psk_lint_totals *totals)
{
    pslint_run *run = context;

    cli_stop_progress();
    run->totals = totals;
    if (run->report->end && !run->settings->lint.preview)
        run->report->end(run);
    print_report(run);
    if (run->settings->statistics)
        pslint_put_statistics(&run->out, totals);
    if (is_for_people(run))
        print_report(run);
    else
        cli_tell(run->c, psk_string(&run->out));
    pslint_tell_summary(run);
}

static void lint(cli *c, const pslint_settings *settings)
{
    psk_lint_settings asked = settings->lint;
    pslint_run run = {
        c, settings, &pslint_reports[settings->format], { .arena = psk_subarena(c->arena) }
    };
    psk_listener listener = { print_finding, print_message, cli_count_progress, &run };

    run.is_filter = asked.fix && !asked.preview && psk_equal(c->paths.items[0], "-");
    if (run.is_filter && !pslint_hold_input(c, &asked))
        return;
    run.json.out = &run.out;
    run.color = cli_has_color(c, run.is_filter ? CLI_ERROR : CLI_OUTPUT);
    if (run.report->begin && !asked.preview)
        run.report->begin(&run);
    asked.path_form = run.report->path_form;
    asked.fixed = print_fixed;
    asked.done = print_end;
    asked.context = &run;
    cli_start_progress(c);
    if (psk_lint_paths(c->paths.items, c->paths.count, c->options, &asked, &listener) != PSK_OK)
        cli_raise(c, CLI_HAS_ERRORS);
}

static void work(cli *c, void *context)
{
    const pslint_settings *settings = context;
    const psk_lint_settings *asked = &settings->lint;

    if (settings->server && asked->write_baseline)
        cli_usage_error(c, "--server writes no files, so it cannot go with --write-baseline");
    if (settings->server &&
        (c->paths.count > 0 || asked->input_name || asked->fix || asked->preview))
        cli_usage_error(c, "--server gets its files from the editor, and leaves fixes to it");
    if (settings->stdio && !settings->server)
        cli_usage_error(c, "--stdio needs --server");
    if (c->paths.count == 0)
        PSK_PUSH(c->arena, c->paths, asked->input_name ? "-" : ".");

    const char *error = psk_lint_settings_error(c->paths.items, c->paths.count, asked);

    if (error)
        cli_usage_error(c, "%s", error);
    pslint_release_input();
    if (settings->list_rules)
        pslint_list_rules(c);
    else if (settings->explain)
        pslint_explain(c, settings->explain);
    else if (settings->server)
        lsp_serve(c, asked);
    else
        lint(c, settings);
}

int main(int argc, char **argv)
{
    pslint_settings settings = { 0 };

    pslint_guard_input(argc, argv);
    return cli_main(&pslint_tool, argc, argv, &settings, work);
}
