/* The reports other than SARIF, each with the escaping that its reader needs. */
#include "pslint/pslint.h"

#include <inttypes.h>

#define INCOMPLETE "the check is incomplete: "

enum { REPORT_VERSION = 1 };

static void add_text(pslint_run *run, const psk_finding *finding)
{
    cli_put_finding(&run->out, finding, true, run->color);
    psk_put_char(&run->out, '\n');
}

static void add_short(pslint_run *run, const psk_finding *finding)
{
    cli_put_finding(&run->out, finding, false, run->color);
}

static psk_json_tree json_frame(psk_arena *arena)
{
    psk_json_tree frame = psk_json_new(arena, "{s:i}", "version", REPORT_VERSION);

    psk_json_gap(psk_json_array(frame, "findings"));
    return frame;
}

static void begin_json(pslint_run *run)
{
    run->json.rows_of_text = true;
    psk_put_json_head(&run->json, json_frame(run->out.arena));
}

static void put_place(psk_json_tree json, psk_point_in_file start, psk_point_in_file end)
{
    psk_json_count(json, "line", start.line);
    psk_json_count(json, "column", start.column);
    psk_json_count(json, "end_line", end.line);
    psk_json_count(json, "end_column", end.column);
}

static void put_fix(psk_json_tree json, const psk_edit *fix)
{
    psk_json_bool(json, "safe", fix->is_safe);
    put_place(json, fix->start, fix->end);
    psk_json_string(json, "text", fix->text);
}

static void add_json(pslint_run *run, const psk_finding *finding)
{
    psk_json_tree json = psk_json_new(run->out.arena, "{}");

    psk_json_string(json, "path", finding->path);
    put_place(json, finding->start, finding->end);
    psk_json_string(json, "severity", psk_severity_name(finding->severity));
    psk_json_string(json, "rule", finding->rule);
    psk_json_string(json, "message", finding->message);
    psk_json_optional(json, "help", finding->help);
    psk_json_optional(json, "used_by", finding->used_by);
    if (finding->fix)
        put_fix(psk_json_object(json, "fix"), finding->fix);
    psk_put_json_item(&run->json, json);
}

static void end_json(pslint_run *run)
{
    const psk_lint_totals *totals = run->totals;
    psk_json_tree json = json_frame(run->out.arena);

    psk_json_count(json, "files", totals->effects);
    psk_json_count(json, "errors", totals->by_severity[PSK_ERROR]);
    psk_json_count(json, "warnings", totals->by_severity[PSK_WARNING]);
    psk_json_count(json, "notes", totals->by_severity[PSK_NOTE]);
    psk_json_count(json, "fixed", totals->fixed);
    psk_json_bool(json, "complete", run->failures.count == 0);

    psk_json_tree failures = psk_json_array(json, "failures");

    PSK_EACH (failure, run->failures)
        psk_json_string(failures, NULL, *failure);
    if (totals->has_baseline) {
        psk_json_tree baseline = psk_json_object(json, "baseline");

        psk_json_count(baseline, "hidden", totals->known_hidden);
        psk_json_count(baseline, "mended", totals->known_fixed);
    }

    psk_json_tree engines = psk_json_array(json, "engines");
    psk_json_tree statistics = psk_json_object(json, "statistics");

    for (const char *const *engine = totals->engines; *engine; engine++)
        psk_json_string(engines, NULL, *engine);
    for (size_t rule = 0; rule < totals->rule_count; rule++)
        if (totals->by_rule[rule] > 0)
            psk_json_count(statistics, psk_rule_at(rule)->name, totals->by_rule[rule]);
    psk_put_json_tail(&run->json, json);
}

/* A workflow command ends at a line break, and its properties at a comma or a colon. */
static void put_for_github(psk_text *out, const char *text, const char *special)
{
    while (*text) {
        size_t size = strcspn(text, special);

        psk_put_printable(out, text, size);
        text += size;
        if (*text)
            psk_putf(out, "%%%02X", (unsigned)*text++);
    }
}

static void add_github(pslint_run *run, const psk_finding *finding)
{
    psk_text *out = &run->out;

    psk_putf(out, "::%s file=",
             finding->severity == PSK_NOTE ? "notice" : psk_severity_name(finding->severity));
    put_for_github(out, finding->path, "%\r\n:,");
    psk_putf(out, ",line=%zu,col=%zu", finding->start.line, finding->start.column);
    if (finding->end.line == finding->start.line)
        psk_putf(out, ",endLine=%zu,endColumn=%zu", finding->end.line, finding->end.column);
    psk_putf(out, ",title=%s::", finding->rule);
    /* The log shows only the message, and only ten of a kind become annotations. */
    put_for_github(out, finding->path, "%\r\n");
    psk_putf(out, ":%zu:%zu: ", finding->start.line, finding->start.column);
    put_for_github(out,
                   finding->help
                       ? psk_sprintf(out->arena, "%s\nhelp: %s", finding->message, finding->help)
                       : finding->message,
                   "%\r\n");
    psk_put_char(out, '\n');
}

static psk_json_tree gitlab_frame(psk_arena *arena)
{
    psk_json_tree frame = psk_json_new(arena, "[]");

    psk_json_gap(frame);
    return frame;
}

static void begin_gitlab(pslint_run *run)
{
    psk_put_json_head(&run->json, gitlab_frame(run->out.arena));
}

/* It leaves out the line, so that a finding stays the same one when the lines above it change. */
static const char *fingerprint_of(pslint_run *run, const psk_finding *finding)
{
    const char *identity = psk_sprintf(run->c->arena, "%s\n%s\n%s", finding->path, finding->rule,
                                       finding->excerpt ? finding->excerpt : "");
    size_t *count = psk_map_get(&run->fingerprints, identity);

    if (!count) {
        count = PSK_NEW(run->c->arena, size_t);
        psk_map_set(run->c->arena, &run->fingerprints, identity, count);
    }
    return psk_sprintf(run->out.arena, "%016" PRIx64 "%08zx", psk_hash(identity), (*count)++);
}

static void add_gitlab(pslint_run *run, const psk_finding *finding)
{
    static const char *const severities[] = {
        [PSK_NOTE] = "info", [PSK_WARNING] = "minor", [PSK_ERROR] = "major"
    };
    psk_arena *arena = run->out.arena;
    psk_json_tree json = psk_json_new(arena, "{}");

    psk_json_string(json, "description", finding->message);
    psk_json_string(json, "check_name", finding->rule);
    psk_json_string(json, "fingerprint", fingerprint_of(run, finding));
    psk_json_string(json, "severity", severities[finding->severity]);

    psk_json_tree location = psk_json_object(json, "location");

    psk_json_string(location, "path", finding->path);
    psk_json_count(psk_json_object(location, "lines"), "begin", finding->start.line);
    psk_put_json_item(&run->json, json);
}

/* The format has no place for a failure but a finding, and that needs a place. */
static void end_gitlab(pslint_run *run)
{
    psk_arena *arena = run->out.arena;

    PSK_EACH (failure, run->failures)
        psk_put_json_item(
            &run->json,
            psk_json_new(arena, "{s:s, s:s, s:s, s:s, s:{s:s, s:{s:i}}}", "description",
                         psk_json_text(arena, psk_concat(arena, INCOMPLETE, *failure, "")),
                         "check_name", "failed-run", "fingerprint",
                         psk_sprintf(arena, "%016" PRIx64, psk_hash(*failure)), "severity",
                         "blocker", "location", "path", ".", "lines", "begin", 1));
    psk_put_json_tail(&run->json, gitlab_frame(arena));
}

static void end_github(pslint_run *run)
{
    PSK_EACH (failure, run->failures) {
        psk_put(&run->out, "::error title=failed-run::" INCOMPLETE);
        put_for_github(&run->out, *failure, "%\r\n");
        psk_put_char(&run->out, '\n');
    }
}

const pslint_report pslint_reports[] = {
    { NULL, add_text, NULL },
    { NULL, add_short, NULL },
    { begin_json, add_json, end_json },
    { pslint_begin_sarif, pslint_add_sarif, pslint_end_sarif, PSK_PATH_AS_URI },
    { NULL, add_github, end_github, PSK_PATH_IN_REPOSITORY },
    { begin_gitlab, add_gitlab, end_gitlab, PSK_PATH_IN_REPOSITORY },
};
