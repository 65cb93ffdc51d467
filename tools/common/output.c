/* Results go to standard output, and everything else to standard error. */
#include "common/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void cli_raise(cli *c, cli_status status)
{
    c->status = status > c->status ? status : c->status;
}

static void check_output(cli *c, bool written)
{
    int error = errno;

    cli_hold_progress(false);
    if (written)
        return;
    cli_stop_progress();
    /* Whoever closed the pipe, such as head, has had all that it wants. */
    if (!cli_is_closed_pipe(error))
        (void)fprintf(stderr, "%s: cannot write to standard output: %s\n", c->tool->name,
                      strerror(error));
    _Exit(CLI_FAILED);
}

void cli_write(cli *c, const char *bytes, size_t size)
{
    cli_hold_progress(true);
    check_output(c, cli_write_stream(CLI_OUTPUT, bytes, size));
}

void cli_print(cli *c, const char *text)
{
    cli_write(c, text, strlen(text));
}

void cli_flush(cli *c)
{
    cli_hold_progress(true);
    check_output(c, fflush(stdout) == 0);
}

void cli_tell(cli *c, const char *text)
{
    if (!*text)
        return;
    cli_flush(c);
    cli_hold_progress(true);
    (void)cli_write_stream(CLI_ERROR, text, strlen(text));
    cli_hold_progress(false);
}

void cli_say(cli *c, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = psk_vsprintf(c->scratch, format, arguments);
    va_end(arguments);
    cli_tell(c, psk_sprintf(c->scratch, "%s\n", psk_printable(c->scratch, message)));
    psk_arena_reset(c->scratch);
}

void cli_fail(cli *c, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = psk_vsprintf(c->scratch, format, arguments);
    va_end(arguments);
    cli_say(c, "%s: %s", c->tool->name, message);
    cli_raise(c, CLI_FAILED);
}

void cli_point_to_help(cli *c)
{
    if (c->command)
        cli_say(c, "Try '%s %s --help'.", c->tool->name, c->command->name);
    else
        cli_say(c, "Try '%s --help'.", c->tool->name);
}

bool cli_has_color(const cli *c, cli_stream stream)
{
    enum { AUTO, ALWAYS };
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");

    if (c->color != AUTO)
        return c->color == ALWAYS;
    return cli_is_terminal(stream) && !(refusal && *refusal) &&
           !(terminal && psk_equal(terminal, "dumb"));
}

size_t cli_output_width(void)
{
    const char *asked = getenv("COLUMNS");
    bool is_number = asked && !asked[strspn(asked, PSK_DIGITS)];
    size_t width = is_number ? strtoul(asked, NULL, 10) : 0;

    return width > 0 ? width : cli_terminal_width();
}

static void print_finding(void *context, const psk_finding *finding)
{
    cli *c = context;
    psk_text text = { .arena = c->scratch };

    cli_put_finding(&text, finding, true, cli_has_color(c, CLI_ERROR));
    cli_tell(c, psk_string(&text));
    psk_arena_reset(c->scratch);
    if (finding->severity == PSK_ERROR)
        cli_raise(c, CLI_HAS_ERRORS);
}

static void print_message(void *context, psk_code code, const char *text)
{
    cli *c = context;

    if (code == PSK_OK) {
        cli_say(c, "%s", text);
    } else if (code == PSK_HAS_ERRORS || code == PSK_WOULD_LOSE) {
        cli_say(c, "%s", text);
        cli_raise(c, CLI_HAS_ERRORS);
    } else {
        cli_fail(c, "%s", text);
    }
    if (code == PSK_BAD_REQUEST)
        cli_point_to_help(c);
}

psk_listener cli_listener(cli *c)
{
    cli_start_progress(c);
    return (psk_listener){ .finding = print_finding,
                           .message = print_message,
                           .progress = cli_count_progress,
                           .context = c };
}
