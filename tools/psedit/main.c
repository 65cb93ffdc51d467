/* psedit: changes particle effects in place. */
#include "psedit/psedit.h"

#include "base/number.h"

/* They may stand before the paths or among them. */
static psk_strings take_assignments(cli *c)
{
    psk_strings assignments = { 0 };
    psk_strings paths = { 0 };

    PSK_EACH (word, c->paths) {
        if (psedit_is_assignment(*word))
            PSK_PUSH(c->arena, assignments, *word);
        else
            PSK_PUSH(c->arena, paths, *word);
    }
    c->paths = paths;
    return assignments;
}

static psk_edit_settings take_request(cli *c)
{
    psk_edit_settings request = { .command =
                                      (psk_edit_command)(c->command - psedit_tool.commands) };

    if (request.command == PSK_EDIT_SET) {
        psk_strings assignments = take_assignments(c);

        request.assignments = assignments.items;
        request.assignment_count = assignments.count;
    }
    if (request.command == PSK_EDIT_SCALE && c->paths.count > 0 &&
        !psk_parse_number(cli_take_word(c), &request.factor))
        request.factor = 0;
    return request;
}

static void work(cli *c, void *context)
{
    const psedit_settings *settings = context;
    psk_edit_settings request = take_request(c);
    psedit_run run = { .c = c,
                       .settings = settings,
                       .command = request.command,
                       .reads_input = c->paths.count == 1 && psk_equal(c->paths.items[0], "-") };

    if (settings->check && request.command != PSK_EDIT_FORMAT)
        cli_usage_error(c, "--check is for format; --diff shows what %s would change",
                        c->command->name);
    request.preview = settings->diff || settings->check;
    request.may_fork = true;
    request.edited = psedit_take_file;
    request.context = &run;

    psk_listener listener = cli_listener(c);
    psk_code code = psk_edit_paths(c->paths.items, c->paths.count, c->options, &request, &listener);

    cli_stop_progress();
    if (code == PSK_HAS_ERRORS)
        cli_say(c, "Nothing was changed.");
    else if (code == PSK_OK && (request.preview || !run.reads_input))
        psedit_tell_summary(&run);
    if (settings->check && run.total > 0)
        cli_raise(c, CLI_HAS_ERRORS);
}

int main(int argc, char **argv)
{
    psedit_settings settings = { 0 };

    return cli_main(&psedit_tool, argc, argv, &settings, work);
}
