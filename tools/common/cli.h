/* What the tools have in common: their command line, their output and their exit status. */
#pragma once

#include "base/text.h"

#include <pskit.h>

typedef enum { CLI_DONE, CLI_HAS_ERRORS, CLI_FAILED } cli_status;
typedef enum { CLI_INPUT = 0, CLI_OUTPUT = 1, CLI_ERROR = 2 } cli_stream;

typedef enum {
    CLI_FLAG,   /* sets a bool */
    CLI_TEXT,   /* sets a string */
    CLI_CHOICE, /* sets an int to the index in `choices` */
    CLI_SHARED, /* goes to psk_options_set() */
} cli_option_kind;

/* In an option's help, these stand for the formats that can be read, and written. */
#define CLI_SOURCES "{sources}"
#define CLI_TARGETS "{targets}"

typedef struct {
    const char *name;
    char letter; /* or 0 */
    const char
        *argument; /* NULL if it takes none. A DIR, FILE, PATH or GLOB goes through cli_path() */
    cli_option_kind kind;
    size_t offset; /* in the tool's settings */
    const char *const *choices;
    const char *help;
} cli_option;

/* A word that says what a tool is to do, and comes before its other arguments. */
typedef struct {
    const char *name, *usage, *summary, *purpose, *examples;
} cli_command;

typedef struct {
    const char *name, *usage, *purpose, *examples;
    const cli_option *options;   /* ends with an empty row */
    const cli_command *commands; /* the same; or NULL */
    /* Whether an argument stays as it was typed, where Windows would change a path. May be NULL. */
    bool (*is_verbatim)(const char *word);
} cli_tool;

/* Those that every tool has, after its own. */
extern const cli_option cli_common_options[];
extern const cli_tool pslint_tool, psconv_tool, psdump_tool, psedit_tool, psview_tool;

typedef struct {
    const cli_tool *tool;
    psk_arena *arena;
    psk_arena *scratch; /* for the main thread's output, emptied by cli_say() */
    psk_options *options;
    psk_strings paths; /* each from cli_path(), with wildcards expanded */
    cli_status status;
    int color; /* of cli_color_names */
    bool help, version;
    const cli_command *command; /* or NULL if the tool has none */
} cli;

/* Parses the command line into `settings`, and runs `work`. Returns the exit status. */
int cli_main(const cli_tool *tool, int argc, char **argv, void *settings,
             void (*work)(cli *c, void *settings));
_Noreturn void cli_usage_error(cli *c, const char *format, ...) PSK_PRINTF(2);
/* A number that an option gives, or a usage error. */
double cli_number(cli *c, const char *option, const char *text, double least, double most);
/* Sets one of `c->options` as its flag would, or is a usage error. */
void cli_set(cli *c, const char *option, const char *value);
/* An option's help, with the formats filled in. */
const char *cli_help_of(psk_arena *arena, const cli_option *option);
/* Takes the first of `c->paths` away, for one that is no path. NULL if there is none. */
const char *cli_take_word(cli *c);
/* A path that the user typed, with '/' between its parts. */
const char *cli_path(cli *c, const char *typed);

/* output.c */
void cli_raise(cli *c, cli_status status);
/* To standard output. If that fails, the tool says so and exits. */
void cli_write(cli *c, const char *bytes, size_t size);
void cli_print(cli *c, const char *text);
void cli_flush(cli *c);
/* To standard error, as it is. */
void cli_tell(cli *c, const char *text);
/* One line to standard error, made safe for a terminal. */
void cli_say(cli *c, const char *format, ...) PSK_PRINTF(2);
/* The same with the tool's name before it, and exit status 2. */
void cli_fail(cli *c, const char *format, ...) PSK_PRINTF(2);
void cli_point_to_help(cli *c);
bool cli_has_color(const cli *c, cli_stream stream);
/* COLUMNS if it is set, or else the width of the terminal; 0 for a pipe or a file. */
size_t cli_output_width(void);

/* Prints what a run tells to standard error, raises the status, and starts a progress line.
 * Its context is `c`. */
psk_listener cli_listener(cli *c);

/* progress.c */
void cli_start_progress(const cli *c);
/* Keeps the line up to date until it is stopped. */
void cli_show_progress(void);
/* Clears the line and keeps it clear, for other output, or lets it show again. */
void cli_hold_progress(bool hold);
void cli_stop_progress(void);
/* For a listener, with any context. */
void cli_count_progress(void *context);

/* finding.c */
void cli_put_safe(psk_text *out, const char *text);
void cli_put_finding(psk_text *out, const psk_finding *finding, bool with_source, bool color);
