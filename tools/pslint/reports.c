/* The reports other than SARIF, each with the escaping that its reader needs. */
#include "pslint/pslint.h"

#include "fs/file.h"
#include "fs/path.h"

#include <inttypes.h>

#define INCOMPLETE "the check is incomplete: "

enum { REPORT_VERSION = 1 };

static void add_text(pslint_run *run, const psk_diagnostic *finding)
{
    cli_put_finding(&run->out,
                    (psk_finding[]){ psk_public_finding(finding, &(psk_edit){ .text = NULL }) },
                    true, run->color);
    psk_put_char(&run->out, '\n');
}

static void add_short(pslint_run *run, const psk_diagnostic *finding)
{
    cli_put_finding(&run->out,
                    (psk_finding[]){ psk_public_finding(finding, &(psk_edit){ .text = NULL }) },
                    false, run->color);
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

static void put_place(psk_json_tree json, psk_position start, psk_position end)
{
    psk_json_count(json, "line", start.line);
    psk_json_count(json, "column", start.column);
    psk_json_count(json, "end_line", end.line);
    psk_json_count(json, "end_column", end.column);
}

static void put_fix(psk_json_tree json, const psk_fix *fix)
{
    psk_json_bool(json, "safe", fix->safety == PSK_SAFE_FIX);
    put_place(json, fix->start, fix->end);
    psk_json_string(json, "text", fix->text);
}

static void add_json(pslint_run *run, const psk_diagnostic *finding)
{
    psk_json_tree json = psk_json_new(run->out.arena, "{}");

    psk_json_string(json, "path", finding->path);
    put_place(json, finding->start, finding->end);
    psk_json_string(json, "severity", psk_severity_names[finding->severity]);
    psk_json_string(json, "rule", psk_rules[finding->rule].name);
    psk_json_string(json, "message", finding->message);
    psk_json_optional(json, "help", finding->help);
    psk_json_optional(json, "used_by", finding->used_by);
    if (finding->fix.safety != PSK_NO_FIX)
        put_fix(psk_json_object(json, "fix"), &finding->fix);
    psk_put_json_item(&run->json, json);
}

static void end_json(pslint_run *run)
{
    psk_json_tree json = json_frame(run->out.arena);

    psk_json_count(json, "files", run->files);
    psk_json_count(json, "errors", run->by_severity[PSK_ERROR]);
    psk_json_count(json, "warnings", run->by_severity[PSK_WARNING]);
    psk_json_count(json, "notes", run->by_severity[PSK_NOTE]);
    psk_json_count(json, "fixed", run->fixed);
    psk_json_bool(json, "complete", run->c->failures.count == 0);

    psk_json_tree failures = psk_json_array(json, "failures");

    PSK_EACH (failure, run->c->failures)
        psk_json_string(failures, NULL, *failure);
    if (pslint_has_baseline(run)) {
        psk_json_tree baseline = psk_json_object(json, "baseline");

        psk_json_count(baseline, "hidden", run->baselines.hidden);
        psk_json_count(baseline, "mended", run->mended);
    }

    psk_json_tree engines = psk_json_array(json, "engines");
    psk_json_tree statistics = psk_json_object(json, "statistics");

    for (size_t engine = 0; psk_engine_names[engine]; engine++)
        if (engine != PSK_AUTO && (run->engines & PSK_BIT(engine)))
            psk_json_string(engines, NULL, psk_engine_names[engine]);
    for (size_t rule = 0; rule < PSK_RULE_COUNT; rule++)
        if (run->by_rule[rule] > 0)
            psk_json_count(statistics, psk_rules[rule].name, run->by_rule[rule]);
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

static const char *repository_around(psk_arena *arena, const char *folder)
{
    for (; !psk_is_root(folder); folder = psk_folder_of(arena, folder))
        if (psk_exists(&psk_disk, psk_join(arena, folder, ".git")))
            return folder;
    return NULL;
}

/* The finding's file from the top of its repository, as a code host wants it. */
static const char *repository_path(pslint_run *run, const psk_diagnostic *finding)
{
    psk_arena *arena = run->out.arena;

    if (!run->current)
        run->current = psk_real_path(run->c->arena, &psk_disk, ".");

    const char *folder = psk_real_path(arena, &psk_disk, psk_folder_of(arena, finding->file));
    const char *top = repository_around(arena, run->current);

    if (!top || !psk_below(top, folder))
        top = repository_around(arena, folder);

    const char *below = psk_below(top ? top : run->current, folder);

    return below ? psk_join(arena, below, psk_name_of(finding->file))
                 : psk_normalize(arena, finding->path);
}

static void add_github(pslint_run *run, const psk_diagnostic *finding)
{
    psk_text *out = &run->out;
    const char *path = repository_path(run, finding);

    psk_putf(out, "::%s file=",
             finding->severity == PSK_NOTE ? "notice" : psk_severity_names[finding->severity]);
    put_for_github(out, path, "%\r\n:,");
    psk_putf(out, ",line=%zu,col=%zu", finding->start.line, finding->start.column);
    if (finding->end.line == finding->start.line)
        psk_putf(out, ",endLine=%zu,endColumn=%zu", finding->end.line, finding->end.column);
    psk_putf(out, ",title=%s::", psk_rules[finding->rule].name);
    /* The log shows only the message, and only ten of a kind become annotations. */
    put_for_github(out, path, "%\r\n");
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
static const char *fingerprint_of(pslint_run *run, const char *path, const psk_diagnostic *finding)
{
    const char *identity =
        psk_sprintf(run->c->arena, "%s\n%s\n%s", path, psk_rules[finding->rule].name,
                    finding->excerpt ? finding->excerpt : "");
    size_t *count = psk_map_get(&run->fingerprints, identity);

    if (!count) {
        count = PSK_NEW(run->c->arena, size_t);
        psk_map_set(run->c->arena, &run->fingerprints, identity, count);
    }
    return psk_sprintf(run->out.arena, "%016" PRIx64 "%08zx", psk_hash(identity), (*count)++);
}

static void add_gitlab(pslint_run *run, const psk_diagnostic *finding)
{
    static const char *const severities[] = {
        [PSK_NOTE] = "info", [PSK_WARNING] = "minor", [PSK_ERROR] = "major"
    };
    psk_arena *arena = run->out.arena;
    const char *path = repository_path(run, finding);
    psk_json_tree json = psk_json_new(arena, "{}");

    psk_json_string(json, "description", finding->message);
    psk_json_string(json, "check_name", psk_rules[finding->rule].name);
    psk_json_string(json, "fingerprint", fingerprint_of(run, path, finding));
    psk_json_string(json, "severity", severities[finding->severity]);

    psk_json_tree location = psk_json_object(json, "location");

    psk_json_string(location, "path", path);
    psk_json_count(psk_json_object(location, "lines"), "begin", finding->start.line);
    psk_put_json_item(&run->json, json);
}

/* The format has no place for a failure but a finding, and that needs a place. */
static void end_gitlab(pslint_run *run)
{
    psk_arena *arena = run->out.arena;

    PSK_EACH (failure, run->c->failures)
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
    PSK_EACH (failure, run->c->failures) {
        psk_put(&run->out, "::error title=failed-run::" INCOMPLETE);
        put_for_github(&run->out, *failure, "%\r\n");
        psk_put_char(&run->out, '\n');
    }
}

const pslint_report pslint_reports[] = {
    { NULL, add_text, NULL },           { NULL, add_short, NULL },
    { begin_json, add_json, end_json }, { pslint_begin_sarif, pslint_add_sarif, pslint_end_sarif },
    { NULL, add_github, end_github },   { begin_gitlab, add_gitlab, end_gitlab },
};
