#include "common/cli.h"

#include "base/number.h"
#include "base/spelling.h"
#include "common/system.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OPTIONS = 40, LAST_ASCII = 127, FIRST_CODE = 256, HELP_COLUMN = 27, HELP_WIDTH = 80 };

/* clang-format off */
const cli_option cli_common_options[] = {
    { "from", 0, "FORMAT", CLI_SHARED, .help = "read the named files as FORMAT, whatever they look like: " CLI_SOURCES },
    { "root", 0, "DIR", CLI_SHARED, .help = "the whole techtree or asset root: allow reading any file in DIR that is not hidden, and report a file that it lacks as missing" },
    { "pixels-per-unit", 0, "N", CLI_SHARED, .help = "how many pixels make a world unit (32)" },
    { "cycle-rate", 0, "N", CLI_SHARED, .help = "how many cycles the txt engine runs in a second (60)" },
    { "jobs", 'j', "N", CLI_SHARED, .help = "use N threads (one for each core)" },
    { "color", 0, "WHEN", CLI_CHOICE, offsetof(cli, color), PSK_WORDS("auto", "always", "never"), "auto, always or never; auto honours NO_COLOR" },
    { "help", 'h', NULL, CLI_FLAG, offsetof(cli, help), .help = "show this help" },
    { "version", 'V', NULL, CLI_FLAG, offsetof(cli, version), .help = "show the version" },
    { 0 },
};

/* What people type for an option, from other tools' habits. `tools` and `typed` are words with spaces
 * between. A row whose `tools` is NULL is for every tool. */
static const struct {
    const char *tools, *typed, *meant;
} guesses[] = {
    { "pslint psedit", "--dry-run -n --preview --patch", "--diff" },
    { "pslint", "--write --apply --autofix", "--fix" },
    { "pslint", "--werror --warnings-as-errors", "--strict" },
    { "pslint", "--disable --skip", "--ignore" },
    { "pslint", "--enable --only --rules", "--select" },
    { "pslint", "--lsp", "--server" },
    { "pslint", "--quiet -q", "--severity error" },
    { "pslint", "--sarif", "--format sarif" },
    { "pslint psdump", "--output-format", "--format" },
    { "pslint psdump", "--json", "--format json" },
    { "psdump", "--csv", "--format csv" },
    { "psdump", "--unused --missing --orphans --textures", "--assets" },
    { "psdump", "--cost --costs --stats --duplicates", "--summary" },
    { "psdump", "--skills", "--units" },
    { "psdump", "--compare", "--diff" },
    { "psconv", "--format -f --target --output-format", "--to" },
    { "psconv", "--json", "--to json" },
    { "psconv psview", "--overwrite", "--force" },
    { "psview", "--width --height", "--size" },
    { "psview", "--time --seconds --length", "--duration" },
    { "psview", "--atlas --sprite-sheet --spritesheet", "--sheet" },
    { NULL, "--threads", "--jobs" },
    { NULL, "--no-color --no-colour", "--color never" },
};
/* clang-format on */

typedef struct {
    cli c;
    int argc;
    char **argv;
    void *settings;
    void (*work)(cli *c, void *settings);
    const cli_option *options[MOST_OPTIONS];
    size_t own_count, count;
} program;

void cli_usage_error(cli *c, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = psk_vsprintf(c->arena, format, arguments);
    va_end(arguments);
    cli_fail(c, "%s", message);
    cli_point_to_help(c);
    cli_stop_progress();
    exit(CLI_FAILED);
}

double cli_number(cli *c, const char *option, const char *text, double least, double most)
{
    double number;

    if (!*text || !psk_parse_number(text, &number) || !(number >= least && number <= most))
        cli_usage_error(c, "--%s %s: it takes a number from %.15g to %.15g", option, text, least,
                        most);
    return number;
}

void cli_set(cli *c, const char *option, const char *value)
{
    const char *error = psk_options_set(c->options, option, value);

    if (error)
        cli_usage_error(c, "--%s %s: %s", option, value ? value : "", error);
}

const char *cli_path(cli *c, const char *typed)
{
    char path[PSK_PATH_ROOM];

    return psk_strdup(c->arena, psk_slashed_path(typed, path));
}

static void add_path(cli *c, const char *typed)
{
    if (c->tool->is_verbatim && c->tool->is_verbatim(typed)) {
        PSK_PUSH(c->arena, c->paths, typed);
        return;
    }

    const char *path = cli_path(c, typed);
    size_t count = c->paths.count;

    cli_expand_wildcards(c->arena, path, &c->paths);
    /* A pattern that matches nothing is then reported as a missing file. */
    if (c->paths.count == count)
        PSK_PUSH(c->arena, c->paths, path);
}

static const char *list_formats(psk_arena *arena, bool only_sources)
{
    psk_strings names = { 0 };
    psk_format_info format;

    for (size_t i = 0; psk_format_at(i, &format); i++)
        if (format.can_read || !only_sources)
            PSK_PUSH(arena, names,
                     format.alias ? psk_sprintf(arena, "%s (or %s)", format.name, format.alias)
                                  : format.name);
    PSK_PUSH(arena, names, NULL);
    return psk_list_words(arena, names.items);
}

const char *cli_help_of(psk_arena *arena, const cli_option *option)
{
    const char *help = psk_replace(arena, option->help, CLI_SOURCES, list_formats(arena, true));

    return psk_replace(arena, help, CLI_TARGETS, list_formats(arena, false));
}

static void put_option_help(psk_text *out, const cli_option *option)
{
    size_t line = out->size;

    psk_put(out, option->letter ? psk_sprintf(out->arena, "  -%c, ", option->letter) : "      ");
    psk_putf(out, "--%s %s", option->name, option->argument ? option->argument : "");
    for (const char *word = cli_help_of(out->arena, option); *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        size_t column = out->size - line;

        if (column + 1 + size > HELP_WIDTH) {
            psk_put_char(out, '\n');
            line = out->size;
            column = 0;
        }
        psk_put_repeated(out, ' ', column < HELP_COLUMN ? HELP_COLUMN - column : 1);
        psk_put_bytes(out, word, size);
        word += size;
    }
    psk_put_char(out, '\n');
}

static void put_commands(psk_text *out, const cli_command *command)
{
    psk_put(out, "Commands:\n");
    for (; command->name; command++)
        psk_putf(out, "  %-*s %s\n", HELP_COLUMN - 1,
                 psk_concat(out->arena, command->name, " ", command->usage), command->summary);
    psk_put_char(out, '\n');
}

static void show_help(program *p)
{
    const cli_tool *tool = p->c.tool;
    const cli_command *command = p->c.command;
    psk_text out = { .arena = p->c.arena };

    if (command)
        psk_putf(&out, "Usage: %s %s [OPTIONS] %s\n\n%s\n\n", tool->name, command->name,
                 command->usage, command->purpose);
    else
        psk_putf(&out, "Usage: %s %s\n\n%s\n\n", tool->name, tool->usage, tool->purpose);
    if (tool->commands && !command)
        put_commands(&out, tool->commands);
    psk_put(&out, "Options:\n");
    for (size_t i = 0; i < p->count; i++)
        put_option_help(&out, p->options[i]);
    psk_putf(&out,
             "\nExamples:\n%s\nExit status: 0 done, 1 the input has errors, 2 bad usage or a file "
             "problem.\n",
             command ? command->examples : tool->examples);
    cli_print(&p->c, psk_string(&out));
}

static void apply(program *p, size_t index, const char *value)
{
    const cli_option *option = p->options[index];
    void *target = (char *)(index < p->own_count ? p->settings : &p->c) + option->offset;

    if (option->argument && psk_is_one_of(option->argument, "DIR FILE PATH GLOB"))
        value = cli_path(&p->c, value);
    if (option->kind == CLI_FLAG)
        *(bool *)target = true;
    else if (option->kind == CLI_TEXT)
        *(const char **)target = value;
    else if (option->kind == CLI_SHARED)
        cli_set(&p->c, option->name, value);
    else if ((*(int *)target = psk_index_of(option->choices, value)) < 0)
        cli_usage_error(&p->c, "--%s %s: it takes %s", option->name, value,
                        psk_list_words(p->c.arena, option->choices));
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text <= LAST_ASCII)
        text++;
    return !*text;
}

/* Each C library has its own optopt and optind for a letter beyond ASCII. */
static void refuse_foreign_letter(program *p)
{
    bool is_known = optopt >= FIRST_CODE && optopt < FIRST_CODE + (int)p->count;

    if (is_known || (optopt >= 0 && optopt <= LAST_ASCII))
        return;
    for (int i = 1; i < p->argc; i++)
        if (p->argv[i][0] == '-' && p->argv[i][1] != '-' && !is_ascii(p->argv[i]))
            cli_usage_error(&p->c, "there is no option %s", p->argv[i]);
}

static _Noreturn void refuse_option(program *p, int code)
{
    refuse_foreign_letter(p);

    const char *given = optopt > 0 && optopt < FIRST_CODE ? psk_sprintf(p->c.arena, "-%c", optopt)
                                                          : p->argv[optind - 1];
    psk_speller speller = { .typed = psk_strndup(p->c.arena, given, strcspn(given, "=")) };

    if (code == ':' || optopt >= FIRST_CODE)
        cli_usage_error(&p->c, "%s %s", given, code == ':' ? "needs a value" : "takes no value");
    for (size_t i = 0; i < PSK_COUNT(guesses); i++)
        if (psk_is_one_of(speller.typed, guesses[i].typed) &&
            (!guesses[i].tools || psk_is_one_of(p->c.tool->name, guesses[i].tools)))
            cli_usage_error(&p->c, "there is no option %s; did you mean %s?", given,
                            guesses[i].meant);
    for (size_t i = 0; i < p->count; i++)
        psk_spell(&speller, p->options[i]->name);
    if (speller.best)
        cli_usage_error(&p->c, "there is no option %s; did you mean --%s?", given, speller.best);
    cli_usage_error(&p->c, "there is no option %s", given);
}

static void parse(program *p)
{
    struct option longs[MOST_OPTIONS + 1] = { 0 };
    psk_text letters = { .arena = p->c.arena };

    psk_put(&letters, ":");
    for (size_t i = 0; i < p->count; i++) {
        const cli_option *option = p->options[i];

        longs[i] =
            (struct option){ option->name, option->argument ? required_argument : no_argument, NULL,
                             FIRST_CODE + (int)i };
        if (option->letter)
            psk_putf(&letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    for (int code;
         (code = getopt_long(p->argc, p->argv, psk_string(&letters), longs, NULL)) != -1;) {
        size_t i = 0;

        while (i < p->count && code != FIRST_CODE + (int)i && code != p->options[i]->letter)
            i++;
        if (i == p->count)
            refuse_option(p, code);
        apply(p, i, p->options[i]->argument ? optarg : NULL);
    }
    for (int i = optind; i < p->argc; i++)
        add_path(&p->c, p->argv[i]);
}

static const cli_command *command_named(cli *c, const char *typed)
{
    psk_speller speller = { .typed = typed ? typed : "" };
    psk_strings names = { 0 };

    for (const cli_command *command = c->tool->commands; command->name; command++) {
        if (psk_equal(command->name, speller.typed))
            return command;
        psk_spell(&speller, command->name);
        PSK_PUSH(c->arena, names, command->name);
    }
    PSK_PUSH(c->arena, names, NULL);
    if (!typed)
        cli_usage_error(c, "name a command: %s", psk_list_words(c->arena, names.items));
    if (speller.best)
        cli_usage_error(c, "there is no command %s; did you mean %s?", typed, speller.best);
    cli_usage_error(c, "there is no command %s; it takes %s", typed,
                    psk_list_words(c->arena, names.items));
}

const char *cli_take_word(cli *c)
{
    if (c->paths.count == 0)
        return NULL;
    c->paths.count--;
    return *c->paths.items++;
}

/* "help set" is "set --help". */
static void take_command(cli *c)
{
    const char *word = cli_take_word(c);

    if (word && psk_equal(word, "help")) {
        c->help = true;
        word = cli_take_word(c);
    }
    if (word || !(c->help || c->version))
        c->command = command_named(c, word);
}

static void run(void *context)
{
    program *p = context;

    if (!cli_prepare_process(&p->argc, &p->argv) || !p->c.options)
        psk_out_of_memory(p->c.arena);
    p->c.scratch = psk_subarena(p->c.arena);
    for (const cli_option *option = p->c.tool->options; option->name; option++)
        p->options[p->count++] = option;
    p->own_count = p->count;
    for (const cli_option *option = cli_common_options; option->name; option++)
        p->options[p->count++] = option;
    parse(p);
    if (p->c.tool->commands)
        take_command(&p->c);
    if (p->c.help)
        show_help(p);
    else if (p->c.version)
        cli_print(&p->c,
                  psk_sprintf(p->c.arena, "%s (pskit) %s\n", p->c.tool->name, psk_version()));
    else
        p->work(&p->c, p->settings);
    cli_flush(&p->c);
}

int cli_main(const cli_tool *tool, int argc, char **argv, void *settings,
             void (*work)(cli *c, void *settings))
{
    psk_arena arena = { 0 };
    program p = { { tool, &arena, NULL, psk_options_new() }, argc, argv, settings, work };

    bool finished = psk_try(&arena, run, &p);

    cli_stop_progress();
    psk_options_free(p.c.options);
    psk_arena_free(&arena);
    if (!finished)
        (void)fprintf(stderr, "%s: " PSK_NO_MEMORY "\n", tool->name);
    return finished ? (int)p.c.status : CLI_FAILED;
}
