/* Checking files and folders. */
#include "api/lint.h"

#include "fs/path.h"
#include "project/edit.h"

/* A mod always has an engine. Other files have one to name only if the user chose it. */
static void count_engines(psk_linter *l, const psk_group *group)
{
    const psk_layout *layout = psk_layout_of(psk_formats, &group->mod);
    psk_engine of_mod = group->engine ? group->engine : layout->usual_engine;
    bool is_first = true;

    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;
        psk_engine asked =
            psk_engine_in(input->format, psk_asked_engine(input->config, &l->run->options));

        if (input->format && input->format->layout) {
            of_mod = is_first && asked ? asked : of_mod;
            is_first = false;
        } else if (input->in_scope) {
            l->engines |= PSK_BIT(asked);
        }
    }
    if (group->engine || group->owners.count > 0)
        l->engines |= PSK_BIT(of_mod);
}

static void count_group(psk_linter *l, const psk_group *group)
{
    l->totals.effects += group->effect_count;
    l->totals.referrers += group->referrer_count;
    count_engines(l, group);
}

static void tell_if_passed_over(psk_run *run, const psk_batch *batch, const psk_input *input)
{
    if (input->in_scope && input->role == PSK_OTHER_FILE && !input->is_absent && !input->reached &&
        !input->error)
        psk_tell(run, PSK_OK, "passed over %s: not a particle effect",
                 psk_shown_path(batch->arena, batch->project, input->argument, input->path));
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    psk_linter *l = context;

    psk_lint_read_baselines(l, batch);
    if (l->settings.fix || l->settings.preview)
        psk_lint_fix(l, batch);
    psk_lint_hide_known(l, batch);
    for (size_t i = 0; i < batch->count; i++) {
        const psk_group *group = batch->groups[i];

        count_group(l, group);
        for (size_t at = 0; l->settings.verbose && at < group->inputs.count; at++)
            tell_if_passed_over(l->run, batch, group->inputs.items[at]);
        PSK_EACH (finding, group->findings)
            PSK_PUSH(batch->arena, *items, (psk_item){ (*finding)->path, 0, *finding });
    }
}

static const char *repository_around(psk_arena *arena, const psk_linter *l, const char *folder)
{
    for (; !psk_is_root(folder); folder = psk_folder_of(arena, folder))
        if (psk_exists(&l->fs, psk_join(arena, folder, ".git")))
            return folder;
    return NULL;
}

static const char *repository_path(psk_arena *arena, const psk_linter *l,
                                   const psk_diagnostic *finding)
{
    const char *folder = psk_real_path(arena, &l->fs, psk_folder_of(arena, finding->file));
    const char *top = repository_around(arena, l, l->here);

    if (!top || !psk_below(top, folder))
        top = repository_around(arena, l, folder);

    const char *below = psk_below(top ? top : l->here, folder);

    return below ? psk_join(arena, below, psk_name_of(finding->file))
                 : psk_normalize(arena, finding->path);
}

static const char *uri_of(psk_arena *arena, const psk_linter *l, const psk_diagnostic *finding)
{
    const char *path = psk_normalize(arena, finding->path);

    return psk_uri_of(arena,
                      psk_is_absolute(path) ? psk_relative(arena, l->here, finding->file) : path);
}

static void emit(void *context, const void *payload)
{
    psk_linter *l = context;
    psk_diagnostic finding = *(const psk_diagnostic *)payload;

    l->totals.by_severity[finding.severity]++;
    l->by_rule[finding.rule]++;
    psk_lint_count_fix(l, &finding);
    if (l->settings.path_form == PSK_PATH_IN_REPOSITORY)
        finding.path = repository_path(l->run->scratch, l, &finding);
    else if (l->settings.path_form == PSK_PATH_AS_URI)
        finding.path = uri_of(l->run->scratch, l, &finding);
    psk_tell_finding(l->run, &finding);
    psk_arena_reset(l->run->scratch);
}

static void fail(void *context, psk_problem problem)
{
    psk_tell(((psk_linter *)context)->run, problem.code, "%s", problem.text);
}

static void check(psk_linter *l)
{
    psk_run *run = l->run;
    psk_project *project = psk_find_project(run->arena, &run->options, run->paths, true);

    psk_mention_journals(run, project);
    psk_drive(project, &(psk_driver){ process, emit, fail, l });
    if (l->settings.strict && l->totals.by_severity[PSK_WARNING] > 0)
        run->worst = psk_worse_code(run->worst, PSK_HAS_ERRORS);
    if (l->totals.effects + l->totals.referrers == 0 && run->worst == PSK_OK &&
        !run->options.ignore_unknown)
        psk_tell(run, PSK_NOTHING_FOUND,
                 "found no particle effects; --verbose lists the files that were passed over");
    psk_lint_close_baselines(l);
    psk_advise_root(run);
}

static const char *const *checked_engines(const psk_linter *l, const char *const *names)
{
    psk_strings engines = { 0 };

    for (size_t engine = 0; names[engine]; engine++)
        if (engine != PSK_AUTO && (l->engines & PSK_BIT(engine)))
            PSK_PUSH(l->run->arena, engines, names[engine]);
    PSK_PUSH(l->run->arena, engines, NULL);
    return engines.items;
}

static void finish(psk_linter *l)
{
    l->totals.engines = checked_engines(l, psk_engine_names);
    l->totals.engine_titles = checked_engines(l, psk_engine_titles);
    l->totals.code = l->run->worst;
    l->totals.least = l->run->options.least;
    l->totals.by_rule = l->by_rule;
    l->totals.rule_count = PSK_RULE_COUNT;
    l->settings.done(l->settings.context, &l->totals);
}

static void take_settings(psk_run *run, const psk_lint_settings *settings)
{
    /* Warnings cannot fail a run that does not look for them. */
    if (settings->strict && run->options.least > PSK_WARNING)
        run->options.least = PSK_WARNING;
    run->options.stdin_name = settings->input_name;
    if (settings->input) {
        psk_content input = psk_content_of(
            psk_strndup(run->arena, settings->input, settings->input_size), settings->input_size);

        run->options.given_input = psk_copy(run->arena, &input, sizeof input);
    }
}

static bool writes_files(const psk_run *run, const psk_lint_settings *settings)
{
    bool is_filter = run->paths.count == 1 && psk_equal(run->paths.items[0], "-");

    return settings->write_baseline || (settings->fix && !settings->preview && !is_filter);
}

static void lint(psk_run *run, void *context)
{
    psk_linter *l = context;
    const char *error = psk_lint_settings_error(run->paths.items, run->paths.count, &l->settings);

    l->fs = psk_fs_of(&run->options);
    if (!error && l->fs.files && writes_files(run, &l->settings))
        error = "files that come through callbacks cannot be written; ask for a preview";
    if (error) {
        psk_tell(run, PSK_BAD_REQUEST, "%s", error);
        return;
    }
    l->run = run;
    l->here = psk_real_path(run->arena, &l->fs, ".");
    take_settings(run, &l->settings);
    if (psk_lint_open_baseline(l))
        check(l);
    if (l->settings.done)
        finish(l);
}

psk_code psk_lint_paths(const char *const *paths, size_t count, const psk_options *options,
                        const psk_lint_settings *settings, const psk_listener *listener)
{
    psk_linter linter = { 0 };

    if (settings)
        linter.settings = *settings;
    return psk_start_run(paths, count, options, listener, lint, &linter);
}

static bool names_no_file(const char *path)
{
    return path && (!*path || psk_equal(path, "-"));
}

const char *psk_lint_settings_error(const char *const *paths, size_t count,
                                    const psk_lint_settings *settings)
{
    if (!settings)
        return NULL;

    const char *written = settings->write_baseline;
    bool fixes = settings->fix || settings->preview;
    bool reads_input = false;

    for (size_t i = 0; paths && i < count; i++)
        reads_input = reads_input || (paths[i] && psk_equal(paths[i], "-"));
    if (settings->unsafe_fixes && !fixes)
        return "--unsafe-fixes needs --fix or --diff";
    if (reads_input && count > 1 && fixes)
        return "standard input can be fixed only on its own";
    if (names_no_file(written))
        return "--write-baseline needs the name of a file";
    if (!written && names_no_file(settings->baseline))
        return "--baseline needs the name of a file";
    if (settings->no_baseline + (settings->baseline != NULL) + (written != NULL) > 1)
        return "give only one of --baseline, --no-baseline and --write-baseline";
    if (written && settings->preview)
        return "--diff changes nothing, so it cannot go with --write-baseline";
    if (written && reads_input && !settings->input_name)
        return "--write-baseline needs --stdin-filename to record standard input";
    return NULL;
}
