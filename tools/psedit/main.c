/* psedit: changes particle effects in place. */
#include "psedit/psedit.h"

#include "base/number.h"
#include "base/spelling.h"

/* In the order of psk_edit_command. */
static const char *const commands[] = { "set", "scale", "move", "merge", "format", NULL };

typedef struct {
    cli *c;
    const psedit_settings *settings;
    size_t changed;
} psedit_run;

static const char *take_word(cli *c)
{
    c->paths.count--;
    return *c->paths.items++;
}

static psk_edit_command take_command(cli *c)
{
    if (c->paths.count == 0)
        cli_usage_error(c, "name a command: %s", psk_list_words(c->arena, commands));

    psk_speller speller = { .typed = take_word(c) };
    int index = psk_index_of(commands, speller.typed);

    if (index >= 0)
        return (psk_edit_command)index;
    for (const char *const *name = commands; *name; name++)
        psk_spell(&speller, *name);
    if (speller.best)
        cli_usage_error(c, "there is no command %s; did you mean %s?", speller.typed, speller.best);
    cli_usage_error(c, "there is no command %s; it takes %s", speller.typed,
                    psk_list_words(c->arena, commands));
}

/* A path with a '=' in it can be told apart by a folder before it, as in ./a=b.xml. */
static bool is_assignment(const char *word)
{
    size_t size = strcspn(word, "=/");

    return word[size] == '=' ||
           (size > 0 && word[size - 1] != '.' && psk_starts_with(word + size, "/="));
}

static psk_edit_settings take_request(cli *c)
{
    psk_edit_settings request = { .command = take_command(c) };

    request.assignments = c->paths.items;
    while (request.command == PSK_EDIT_SET && c->paths.count > 0 &&
           is_assignment(c->paths.items[0])) {
        take_word(c);
        request.assignment_count++;
    }
    if (request.command == PSK_EDIT_SCALE && c->paths.count > 0 &&
        !psk_parse_number(take_word(c), &request.factor))
        request.factor = 0;
    return request;
}

static void take_file(void *context, const psk_edited_file *file)
{
    psedit_run *run = context;

    cli_say(run->c, "%s", file->old_path ? file->old_path : file->new_path);
    run->changed++;
}

static void work(cli *c, void *context)
{
    const psedit_settings *settings = context;
    psedit_run run = { .c = c, .settings = settings };
    psk_edit_settings request = take_request(c);

    if (settings->check && request.command != PSK_EDIT_FORMAT)
        cli_usage_error(c, "--check is for format; --diff shows what %s would change",
                        commands[request.command]);
    request.preview = settings->diff || settings->check;
    request.may_fork = true;
    request.edited = take_file;
    request.context = &run;

    psk_listener listener = cli_listener(c);

    psk_edit_paths(c->paths.items, c->paths.count, c->options, &request, &listener);
    if (settings->check && run.changed > 0)
        cli_raise(c, CLI_HAS_ERRORS);
}

int main(int argc, char **argv)
{
    psedit_settings settings = { 0 };

    return cli_main(&psedit_tool, argc, argv, &settings, work);
}
