/* What psedit prints for each file, and at the end. */
#include "psedit/psedit.h"

#include "common/patch.h"
#include "common/system.h"

static const struct {
    const char *planned, *done;
} verbs[] = {
    [PSEDIT_CHANGED] = { "change", "changed" },
    [PSEDIT_MOVED] = { "move", "moved" },
    [PSEDIT_MADE] = { "make", "made" },
    [PSEDIT_REMOVED] = { "remove", "removed" },
};

static psedit_fate fate_of(const psk_edited_file *file)
{
    if (!file->old_path)
        return PSEDIT_MADE;
    if (!file->new_path)
        return PSEDIT_REMOVED;
    return psk_equal(file->old_path, file->new_path) ? PSEDIT_CHANGED : PSEDIT_MOVED;
}

static void print_patch(psedit_run *run, const psk_edited_file *file)
{
    psk_text patch = { .arena = run->c->scratch };
    bool for_terminal = cli_is_terminal(CLI_OUTPUT);

    if (run->command == PSK_EDIT_MOVE || run->command == PSK_EDIT_MERGE) {
        psedit_put_git_patch(&patch, file, for_terminal);
    } else {
        const char *old =
            psk_concat(patch.arena, file->is_absolute ? "" : "a/", file->old_path, "");
        const char *new =
            psk_concat(patch.arena, file->is_absolute ? "" : "b/", file->new_path, "");

        cli_put_patch(&patch, (cli_version){ old, file->before, file->before_size },
                      (cli_version){ new, file->after, file->after_size }, for_terminal);
    }
    cli_write(run->c, patch.bytes, patch.size);
    psk_arena_reset(patch.arena);
    run->patch_leaves_folder = run->patch_leaves_folder || file->is_outside;
}

static void tell_done(cli *c, const psk_edited_file *file, psedit_fate fate)
{
    if (fate == PSEDIT_MOVED)
        cli_say(c, "moved %s to %s%s", file->old_path, file->new_path,
                psedit_changes_bytes(file) ? ", and updated its paths" : "");
    else
        cli_say(c, "%s %s%s", verbs[fate].done, file->is_link ? "the link " : "",
                file->old_path ? file->old_path : file->new_path);
}

void psedit_take_file(void *context, const psk_edited_file *file)
{
    psedit_run *run = context;
    cli *c = run->c;
    psedit_fate fate = fate_of(file);
    bool is_told_by_merge = run->command == PSK_EDIT_MERGE && fate == PSEDIT_REMOVED;

    if (run->reads_input && !run->settings->diff && !run->settings->check)
        cli_write(c, file->after, file->after_size);
    if (fate == PSEDIT_CHANGED && !psedit_changes_bytes(file))
        return;
    run->by_fate[fate]++;
    run->total++;
    if (run->settings->diff)
        print_patch(run, file);
    else if (run->settings->check)
        cli_print(
            c, psk_sprintf(c->arena, "would change %s\n", psk_printable(c->arena, file->old_path)));
    else if (!run->reads_input && !is_told_by_merge)
        tell_done(c, file, fate);
}

/* Such as "changed 3 files, moved 1 and removed 2". */
static char *list_counts(const psedit_run *run, bool is_planned)
{
    psk_text text = { .arena = run->c->arena };
    size_t listed = 0;

    for (psedit_fate fate = 0; fate < PSEDIT_FATE_COUNT; fate++) {
        size_t count = run->by_fate[fate];

        if (count == 0)
            continue;
        if (listed > 0)
            psk_put(&text, listed + count == run->total ? " and " : ", ");
        psk_putf(&text, "%s %zu", is_planned ? verbs[fate].planned : verbs[fate].done, count);
        if (listed == 0)
            psk_putf(&text, " file%s", psk_plural(count));
        listed += count;
    }
    return text.bytes;
}

void psedit_tell_summary(const psedit_run *run)
{
    const psedit_settings *settings = run->settings;

    if (run->total == 0) {
        cli_say(run->c, "Nothing needs changing.");
    } else if (settings->check) {
        cli_say(run->c, "%zu file%s not tidy; psedit format without --check tidies %s.", run->total,
                run->total == 1 ? " is" : "s are", run->total == 1 ? "it" : "them");
    } else if (settings->diff) {
        cli_say(run->c, "Would %s.", list_counts(run, true));
    } else {
        const char *counts = list_counts(run, false);

        cli_say(run->c, "%c%s.", counts[0] - 'a' + 'A', counts + 1);
    }
    if (run->patch_leaves_folder)
        cli_say(run->c, CLI_PATCH_LEAVES_FOLDER);
}
