/* Runs psdump --diff. */
#include "psdump/diff.h"
#include "fs/file.h"

static void check_usage(cli *c, const psdump_settings *settings)
{
    if (c->paths.count != 2)
        cli_usage_error(c, "--diff takes two paths, the old and the new");
    if (settings->simulate || settings->seed || settings->summary)
        cli_usage_error(c, "--diff does not go with --simulate, --seed or --summary");
    if (settings->format == PSDUMP_CSV)
        cli_usage_error(c, "--diff prints a table or json, and no csv");

    const char *old = c->paths.items[0];
    const char *new = c->paths.items[1];

    if (psk_equal(old, "-") && psk_equal(new, "-"))
        cli_usage_error(c, "only one side of --diff can be standard input");
    if (psk_exists(&psk_disk, old) && psk_exists(&psk_disk, new) &&
        psk_is_folder(&psk_disk, old) != psk_is_folder(&psk_disk, new))
        cli_usage_error(c, "--diff takes two files or two folders, and not one of each");
}

static psk_summary cost_of(psk_arena *arena, const diff_effect *effect)
{
    return psdump_summary_of(&(psdump_emitter){ .arena = arena,
                                                .played = effect ? effect->played : NULL,
                                                .is_unloaded = !effect || !effect->played });
}

static void work_out_costs(void *entries, size_t index, psk_worker *worker)
{
    diff_entry *entry = &((diff_entry *)entries)[index];

    entry->old_cost = cost_of(worker->scratch, entry->old);
    entry->new_cost = cost_of(worker->scratch, entry->new);
}

/* By the same gap on the other side, or by an effect of that user that came or went. */
static bool is_explained(const diff_gap *gap, const diff_side *other, diff_entries entries,
                         diff_status status)
{
    PSK_EACH (twin, other->gaps)
        if (psk_equal(twin->user, gap->user) &&
            psk_equal(twin->finding->message, gap->finding->message))
            return true;
    PSK_EACH (entry, entries)
        PSK_EACH (user, entry->users)
            if (entry->status == status && psk_equal(*user, gap->user))
                return true;
    return false;
}

static void tell_gaps(cli *c, const diff_side *side, const diff_side *other, diff_entries entries,
                      diff_status status)
{
    PSK_EACH (gap, side->gaps) {
        psk_text text = { .arena = c->arena };

        cli_put_finding(
            &text, (psk_finding[]){ psk_public_finding(gap->finding, &(psk_edit){ .text = NULL }) },
            true, cli_has_color(c, CLI_ERROR));
        cli_tell(c, psk_string(&text));
        if (!is_explained(gap, other, entries, status))
            cli_raise(c, CLI_FAILED);
    }
}

void psdump_diff(cli *c, const psdump_settings *settings)
{
    diff_sides sides = { .arena = c->arena };
    diff_entries entries = { 0 };
    psk_text out = { .arena = c->arena };
    psk_team team = psk_team_new(c->arena, c->options->jobs);

    check_usage(c, settings);
    sides.old = diff_read_side(c, c->paths.items[0]);
    sides.new = diff_read_side(c, c->paths.items[1]);
    if (sides.old.effects.count + sides.new.effects.count == 0 && c->status == CLI_DONE)
        cli_fail(c, "found no particle effects");
    if (sides.old.root && sides.new.root &&sides.old.is_folder == sides.new.is_folder)
        entries = diff_entries_of(&sides);
    else if (c->status == CLI_DONE)
        cli_fail(c, "--diff takes two files or two folders, and not one of each");
    tell_gaps(c, &sides.old, &sides.new, entries, DIFF_ADDED);
    tell_gaps(c, &sides.new, &sides.old, entries, DIFF_REMOVED);
    psk_team_run(&team, entries.count, work_out_costs, entries.items);
    PSK_EACH (entry, entries)
        cli_raise(c, entry->status == DIFF_UNREADABLE ? CLI_FAILED : CLI_HAS_ERRORS);
    if (settings->format == PSDUMP_JSON)
        diff_put_json(&out, entries, c->status);
    else
        diff_put_table(&out, entries, cli_has_color(c, CLI_OUTPUT));
    cli_print(c, psk_string(&out));
}
