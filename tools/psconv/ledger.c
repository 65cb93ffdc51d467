/* The ledger for people, on standard error, and for programs, in --report. */
#include "psconv/psconv.h"

#include "core/path.h"
#include "core/save.h"

enum { REPORT_VERSION = 1, MOST_LINES = 20, MOST_NAMES = 8, COMMONEST = 10 };

bool psconv_is_loss(const psk_ledger_entry *entry)
{
    return (entry->fate == PSK_APPROXIMATED || entry->fate == PSK_DROPPED) &&
           !psk_equal(entry->name, "comment");
}

static const char *counts_of(psk_arena *arena, const size_t by_fate[])
{
    return psk_sprintf(arena, "%zu kept, %zu approximated, %zu dropped, %zu assumed",
                       by_fate[PSK_KEPT], by_fate[PSK_APPROXIMATED], by_fate[PSK_DROPPED],
                       by_fate[PSK_ASSUMED]);
}

/* The values that met one fate for one reason. */
typedef struct {
    const char *why;
    psk_text names;
    psk_map seen;
} line;

static void add_name(line *l, const char *name)
{
    if (psk_map_add(l->names.arena, &l->seen, name) && l->seen.count <= MOST_NAMES + 1)
        psk_putf(&l->names, "%s%.60s", l->seen.count > 1 ? ", " : "",
                 l->seen.count > MOST_NAMES ? "..." : name);
}

static void tell_fate(const psconv_job *job, psk_fate fate)
{
    PSK_LIST(line *) lines = { 0 };
    psk_map by_reason = { 0 };

    PSK_EACH (entry, job->conversion.ledger) {
        if (entry->fate != fate)
            continue;

        bool is_general = fate == PSK_ASSUMED && psk_format_named(entry->text);
        const char *why = fate != PSK_ASSUMED ? entry->why
                          : is_general ? psk_sprintf(job->arena, "see pskit-%s(5)", entry->text)
                                       : "";
        line *l = psk_map_get(&by_reason, why);
        if (!l) {
            l = psk_copy(job->arena, &(line){ why, { .arena = job->arena } }, sizeof *l);
            psk_map_set(job->arena, &by_reason, why, l);
            PSK_PUSH(job->arena, lines, l);
        }
        add_name(l, fate == PSK_ASSUMED && !is_general
                        ? psk_sprintf(job->arena, "%s = %s", entry->name, entry->text)
                        : entry->name);
    }
    for (size_t i = 0; i < lines.count && i < MOST_LINES; i++)
        cli_remark(job->result, CLI_DONE, "  %-12s %s%s%s", psk_fate_names[fate],
                   psk_string(&lines.items[i]->names), *lines.items[i]->why ? ": " : "",
                   lines.items[i]->why);
    if (lines.count > MOST_LINES)
        cli_remark(job->result, CLI_DONE, "  %-12s more, which --report lists",
                   psk_fate_names[fate]);
}

void psconv_tell_ledger(const psconv_job *job)
{
    const psk_difference *d = &job->difference;
    size_t by_fate[PSK_ASSUMED + 1] = { 0 };

    PSK_EACH (entry, job->conversion.ledger)
        by_fate[entry->fate]++;
    cli_remark(job->result, CLI_DONE, "%s -> %s: %s", job->file->shown,
               job->path ? psconv_shown(job, job->path) : job->run->target->name,
               counts_of(job->arena, by_fate));
    for (psk_fate fate = PSK_APPROXIMATED; fate <= PSK_ASSUMED; fate++)
        tell_fate(job, fate);
    PSK_EACH (file, job->files)
        if (file + 1 < job->files.items + job->files.count && psk_equal(job->status, "converted"))
            cli_remark(job->result, CLI_DONE, "  %-12s %s", "also wrote",
                       psconv_shown(job, file->path));
    if (job->compared)
        cli_remark(job->result, CLI_DONE,
                   "  %-12s alive %.0f%%, centre %.0f%%, spread %.0f%%, size %.0f%%, colour %.0f%% "
                   "(simulated for %.3g s%s)",
                   "differs in", 100 * d->alive, 100 * d->centre, 100 * d->spread, 100 * d->size,
                   100 * d->color, d->seconds, d->flat ? ", on the screen's plane" : "");
}

void psconv_put_losses(psk_text *out, const psk_ledger *ledger)
{
    PSK_EACH (entry, *ledger) {
        if (!psconv_is_loss(entry))
            continue;
        psk_put(out, psk_fate_names[entry->fate]);
        psk_put_char(out, ' ');
        psk_put_printable(out, entry->name, strnlen(entry->name, 60));
        psk_put_char(out, '\0');
    }
}

static void put_entry(psk_json *json, const psk_ledger_entry *entry)
{
    psk_json_object(json, NULL);
    psk_json_string(json, "name", entry->name);
    psk_json_string(json, "value",
                    entry->text ? entry->text : psk_show_written(json->out->arena, entry->value));
    psk_json_optional(json, "child", entry->child);
    if (entry->place.document)
        psk_json_count(json, "line",
                       psk_position_of(entry->place.document, entry->place.span.start).line);
    psk_json_string(json, "fate", psk_fate_names[entry->fate]);
    psk_json_optional(json, "reason", entry->why);
    psk_json_end_object(json);
}

static void put_difference(psk_json *json, const psk_difference *d)
{
    json->digits = 4;
    psk_json_object(json, "comparison");
    psk_json_number(json, "alive", d->alive);
    psk_json_number(json, "centre", d->centre);
    psk_json_number(json, "spread", d->spread);
    psk_json_number(json, "size", d->size);
    psk_json_number(json, "color", d->color);
    psk_json_number(json, "seconds", d->seconds);
    psk_json_bool(json, "screen_only", d->flat);
    psk_json_end_object(json);
}

/* As an item of the report's list, with a comma before it. */
void psconv_put_report(psk_text *out, const psconv_job *job)
{
    psk_json json = { .out = out, .depth = 2, .has_item = true };

    psk_json_object(&json, NULL);
    psk_json_string(&json, "input", job->file->shown);
    psk_json_optional(&json, "system",
                      job->conversion.source ? job->conversion.source->name : NULL);
    psk_json_optional(&json, "from", job->file->format ? job->file->format->name : NULL);
    psk_json_string(&json, "to", job->run->target->name);
    psk_json_string(&json, "status", job->status);
    psk_json_array(&json, "outputs");
    for (size_t i = psk_equal(job->status, "converted") ? job->files.count : 0; i-- > 0;)
        psk_json_string(&json, NULL, psconv_shown(job, job->files.items[i].path));
    psk_json_end_array(&json);
    psk_json_array(&json, "ledger");
    PSK_EACH (entry, job->conversion.ledger)
        put_entry(&json, entry);
    psk_json_end_array(&json);
    if (job->compared)
        put_difference(&json, &job->difference);
    psk_json_end_object(&json);
}

void psconv_take(cli_reader *reader, const cli_result *result)
{
    psconv_run *run = (psconv_run *)reader;
    psk_arena *arena = reader->c->arena;
    const psconv_outcome *outcome = result->data;

    run->total.converted += outcome->converted;
    run->total.refused += outcome->refused;
    run->total.compared += outcome->compared;
    run->total.close += outcome->close;
    for (size_t fate = 0; fate <= PSK_ASSUMED; fate++)
        run->total.by_fate[fate] += outcome->by_fate[fate];
    psk_put(&run->report, outcome->report);
    for (const char *what = outcome->losses; *what; what += strlen(what) + 1) {
        psconv_loss *loss = psk_map_get(&run->loss_index, what);

        if (!loss) {
            loss = psk_copy(arena, &(psconv_loss){ psk_strdup(arena, what) }, sizeof *loss);
            psk_map_set(arena, &run->loss_index, loss->what, loss);
            PSK_PUSH(arena, run->losses, loss);
        }
        loss->count++;
    }
}

static int compare_losses(const void *a, const void *b)
{
    const psconv_loss *first = *(const psconv_loss *const *)a;
    const psconv_loss *second = *(const psconv_loss *const *)b;

    return first->count != second->count
               ? (first->count < second->count) - (first->count > second->count)
               : strcmp(first->what, second->what);
}

static void tell_totals(psconv_run *run)
{
    cli *c = run->reader.c;
    const psconv_outcome *total = &run->total;

    cli_say(c, "Converted %zu effect%s to %s%s. Values: %s.", total->converted,
            psk_plural(total->converted), run->target->name,
            total->refused > 0 ? psk_sprintf(c->arena, ", and not %zu more", total->refused) : "",
            counts_of(c->arena, total->by_fate));
    PSK_SORT(run->losses, compare_losses);
    for (size_t i = 0; i < run->losses.count && i < COMMONEST; i++)
        cli_say(c, "%7zu %s", run->losses.items[i]->count, run->losses.items[i]->what);
    if (run->losses.count > 0 && !run->settings->report)
        cli_say(c, "--report FILE lists every value, with the reason.");
    if (total->compared > 0)
        cli_say(
            c,
            "In simulation, %zu of %zu stay within %.0f%% on particles alive, centre and spread.",
            total->close, total->compared, 100 * PSCONV_CLOSE);
}

static void write_report(psconv_run *run)
{
    cli *c = run->reader.c;
    const char *path = run->settings->report;
    const char *text =
        psk_sprintf(c->arena, "{\n  \"version\": %d,\n  \"conversions\": [%s\n  ]\n}\n",
                    REPORT_VERSION, psk_string(&run->report) + (run->report.size > 0));
    const char *real = psk_starts_with(path, "/dev/std") ? path : psk_real_path(c->arena, path);
    int error = 0;

    if (psk_equal(path, "-"))
        cli_print(c, text);
    else if (psk_map_get(&run->claims, real))
        cli_fail(c, "the report would overwrite %s, which is an input or an output", path);
    else if ((error = psk_write_file(c->arena, real, text, strlen(text))))
        cli_fail(c, "cannot write %s: %s", path, psk_file_error(error));
}

void psconv_conclude(psconv_run *run)
{
    bool lossy = run->losses.count > 0 || (run->settings->strict && run->total.refused > 0);

    if (run->settings->report)
        write_report(run);
    if (run->settings->quiet || run->reader.files == 0)
        return;
    if (run->is_batch)
        tell_totals(run);
    if (lossy && !run->target->is_neutral)
        cli_say(run->reader.c, "--to psjson keeps every value.");
}
