/* The counts at the end of a run. */
#include "common/patch.h"
#include "pslint/pslint.h"

void pslint_put_statistics(psk_text *out, const psk_lint_totals *totals)
{
    size_t *left = psk_copy(out->arena, totals->by_rule, totals->rule_count * sizeof *left);

    for (;;) {
        size_t most = 0;

        for (size_t rule = 1; rule < totals->rule_count; rule++)
            most = left[rule] > left[most] ? rule : most;
        if (left[most] == 0)
            return;
        psk_putf(out, "%6zu  %s\n", left[most], psk_rule_at(most)->name);
        left[most] = 0;
    }
}

static const char *engines_checked(psk_arena *arena, const char *const *titles)
{
    psk_text text = { .arena = arena };

    for (size_t i = 0; titles[i]; i++)
        psk_putf(&text, "%s%s", i == 0 ? " for " : " and ", titles[i]);
    return psk_string(&text);
}

static void tell_counts(const pslint_run *run)
{
    const psk_lint_totals *totals = run->totals;
    psk_text counts = { .arena = run->c->arena };

    for (int severity = PSK_ERROR; severity >= PSK_NOTE; severity--) {
        size_t count = totals->by_severity[severity];

        if (severity > PSK_NOTE || totals->least == PSK_NOTE)
            psk_putf(&counts, "%s%zu %s%s", counts.size > 0 ? ", " : "", count,
                     psk_severity_name((psk_severity)severity), psk_plural(count));
    }
    cli_say(run->c, "Checked %zu effect%s%s: %s.", totals->effects, psk_plural(totals->effects),
            engines_checked(run->c->arena, totals->engine_titles), psk_string(&counts));
    if (run->failures.count > 0)
        cli_say(run->c, "The check is incomplete: see the %zu failure%s above.",
                run->failures.count, psk_plural(run->failures.count));
}

static void tell_fix_summary(const pslint_run *run)
{
    const psk_lint_settings *settings = &run->settings->lint;
    const psk_lint_totals *totals = run->totals;
    bool fixing = settings->fix || settings->preview;

    if (fixing)
        cli_say(run->c, "%s %zu mistake%s in %zu file%s.",
                settings->preview ? "--fix would fix" : "Fixed", totals->fixed,
                psk_plural(totals->fixed), totals->fixed_files, psk_plural(totals->fixed_files));
    else if (totals->safe_fixes > 0)
        cli_say(run->c, "--fix can fix %zu of them.", totals->safe_fixes);
    if (settings->fix && !settings->preview && totals->safe_fixes > 0 &&
        run->c->status != CLI_FAILED)
        cli_say(run->c, "Left %zu whose fix would not help, or needs another run.",
                totals->safe_fixes);
    if (fixing && totals->fixes_outside > 0)
        cli_say(run->c, "Left %zu outside the paths given; name a file to have it fixed.",
                totals->fixes_outside);
    if (run->patch_leaves_folder)
        cli_say(run->c, CLI_PATCH_LEAVES_FOLDER);
    if (totals->unsafe_fixes > 0 && !settings->unsafe_fixes)
        cli_say(run->c, "--diff --unsafe-fixes shows a likely fix for %zu.", totals->unsafe_fixes);
}

void pslint_tell_summary(const pslint_run *run)
{
    const psk_lint_totals *totals = run->totals;
    const char *written = run->settings->lint.write_baseline;

    if (totals->effects + totals->referrers > 0 || totals->code == PSK_HAS_ERRORS) {
        tell_counts(run);
        tell_fix_summary(run);
    }
    if (totals->wrote_baseline)
        cli_say(run->c, "Wrote %zu known finding%s to %s.", totals->known_written,
                psk_plural(totals->known_written), written);
    else if (totals->has_baseline && !written)
        cli_say(run->c, "Baseline: %zu known finding%s hidden, %zu fixed%s.", totals->known_hidden,
                psk_plural(totals->known_hidden), totals->known_fixed,
                totals->known_fixed > 0 ? "; --write-baseline brings it up to date" : "");
}
