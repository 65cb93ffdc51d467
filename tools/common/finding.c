/* A finding, for people. */
#include "common/cli.h"

#define BOLD "\033[1m"
#define BLUE "\033[34m"

void cli_put_safe(psk_text *out, const char *text)
{
    psk_put_printable(out, text, strlen(text));
}

static void put_painted(psk_text *out, const char *paint, const char *text)
{
    psk_put(out, paint ? paint : "");
    cli_put_safe(out, text);
    psk_put(out, paint ? "\033[0m" : "");
}

static void put_remark(psk_text *out, int margin, const char *label, const char *text, bool color)
{
    put_painted(out, color ? BLUE : NULL, psk_sprintf(out->arena, "%*s = ", margin, ""));
    put_painted(out, color ? BOLD : NULL, label);
    cli_put_safe(out, text);
    psk_put_char(out, '\n');
}

static void put_source(psk_text *out, const psk_finding *finding, int margin, const char *paint)
{
    psk_text caret = { .arena = out->arena };

    psk_put_char(&caret, '^');
    psk_put_repeated(&caret, '~', finding->caret_width > 0 ? finding->caret_width - 1 : 0);
    put_painted(out, paint ? BLUE : NULL,
                psk_sprintf(out->arena, "%*zu | ", margin, finding->start.line));
    psk_putf(out, "%s\n", finding->excerpt);
    put_painted(out, paint ? BLUE : NULL, psk_sprintf(out->arena, "%*s | ", margin, ""));
    psk_put_repeated(out, ' ', finding->caret);
    put_painted(out, paint, psk_string(&caret));
    psk_put_char(out, '\n');
}

void cli_put_finding(psk_text *out, const psk_finding *finding, bool with_source, bool color)
{
    static const char *const paints[] = {
        [PSK_NOTE] = "\033[1;36m", [PSK_WARNING] = "\033[1;33m", [PSK_ERROR] = "\033[1;31m"
    };
    const char *paint = color ? paints[finding->severity] : NULL;
    int margin = finding->start.line < 100000 ? 5 : 8;

    put_painted(out, color ? BOLD : NULL,
                psk_sprintf(out->arena, "%s:%zu:%zu: ", finding->path, finding->start.line,
                            finding->start.column));
    put_painted(out, paint, psk_severity_name(finding->severity));
    psk_put(out, ": ");
    cli_put_safe(out, finding->message);
    psk_putf(out, " [%s]\n", finding->rule);
    if (!with_source)
        return;
    if (finding->excerpt && *finding->excerpt)
        put_source(out, finding, margin, paint);
    if (finding->help)
        put_remark(out, margin, "help: ", finding->help, color);
    if (finding->used_by && !strstr(finding->message, finding->used_by))
        put_remark(out, margin, "used by: ", finding->used_by, color);
}
