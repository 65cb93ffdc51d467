/* The ledger for people, on standard error. */
#include "psconv/psconv.h"

#include "fs/save.h"

enum { MOST_LINES = 20, MOST_NAMES = 8, COMMONEST = 10 };

/* How often one sort of loss has happened. */
typedef struct {
    const char *what; /* the fate and the name */
    size_t count;
} loss;

typedef struct {
    size_t converted, refused, compared, close;
    psconv_counts counts;
    psk_map loss_index;
    PSK_LIST(loss *) losses;
    psk_text report;
} totals;

bool psconv_is_loss(const psk_ledger_entry *entry)
{
    return (entry->fate == PSK_APPROXIMATED || entry->fate == PSK_DROPPED) &&
           !psk_equal(entry->name, "comment");
}

psconv_counts psconv_count_fates(const psk_ledger_entries *ledger)
{
    psconv_counts counts = { 0 };

    PSK_EACH (entry, *ledger) {
        counts.kept += entry->fate == PSK_KEPT;
        counts.approximated += entry->fate == PSK_APPROXIMATED;
        counts.dropped += entry->fate == PSK_DROPPED;
        counts.assumed += entry->fate == PSK_ASSUMED;
        counts.comments += entry->fate == PSK_DROPPED && !psconv_is_loss(entry);
    }
    return counts;
}

static const char *counts_of(psk_arena *arena, psconv_counts counts)
{
    return psk_sprintf(arena, "%zu kept, %zu approximated, %zu dropped, %zu assumed", counts.kept,
                       counts.approximated, counts.dropped, counts.assumed);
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

static void tell_fate(const psconv_job *job, psk_fate fate, cli_result *to)
{
    PSK_LIST(line *) lines = { 0 };
    psk_map by_reason = { 0 };

    PSK_EACH (entry, job->conversion.entries) {
        if (entry->fate != fate)
            continue;

        bool is_general = fate == PSK_ASSUMED && psk_format_named(entry->text);
        const char *why = fate == PSK_ASSUMED ? "" : entry->why;

        if (is_general)
            why = psk_sprintf(job->arena, "see pskit-%s(5)", entry->text);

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
        cli_remark(to, CLI_DONE, "  %-12s %s%s%s", psk_fate_names[fate],
                   psk_string(&lines.items[i]->names), *lines.items[i]->why ? ": " : "",
                   lines.items[i]->why);
    if (lines.count > MOST_LINES)
        cli_remark(to, CLI_DONE, "  %-12s more, which --report lists", psk_fate_names[fate]);
}

static const char *difference_of(const psconv_job *job)
{
    const psk_difference *d = &job->difference;

    return psk_sprintf(job->arena,
                       "alive %.0f%%, centre %.0f%%, spread %.0f%%, size %.0f%%, colour %.0f%% "
                       "(simulated for %.3g s%s)",
                       100 * d->alive, 100 * d->centre, 100 * d->spread, 100 * d->size,
                       100 * d->color, d->seconds, d->flat ? ", on the screen's plane" : "");
}

static const char *heading_of(const psconv_job *job)
{
    return psk_sprintf(job->arena, "%s -> %s", job->file->shown,
                       job->path ? psconv_shown(job, job->path) : job->run->target->name);
}

void psconv_tell_difference(const psconv_job *job, cli_result *to)
{
    if (job->compared)
        cli_remark(to, CLI_DONE, "%s: differs in %s", heading_of(job), difference_of(job));
}

void psconv_tell_ledger(const psconv_job *job, cli_result *to)
{
    static const psk_fate listed[] = { PSK_APPROXIMATED, PSK_DROPPED, PSK_ASSUMED };
    bool is_converted = job->status && psk_equal(job->status, "converted");

    cli_remark(to, CLI_DONE, "%s: %s", heading_of(job),
               counts_of(job->arena, psconv_count_fates(&job->conversion.entries)));
    for (size_t i = 0; i < PSK_COUNT(listed); i++)
        tell_fate(job, listed[i], to);
    for (size_t i = 0; is_converted && i + 1 < job->files.count; i++)
        if (job->files.items[i].output->standing != PSCONV_SAME)
            cli_remark(to, CLI_DONE, "  %-12s %s", "also wrote",
                       psconv_shown(job, job->files.items[i].path));
    if (job->compared)
        cli_remark(to, CLI_DONE, "  %-12s %s", "differs in", difference_of(job));
}

void psconv_put_losses(psk_text *out, const psk_ledger_entries *ledger)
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

static void count_losses(psk_arena *arena, totals *total, const char *losses)
{
    for (const char *what = losses; *what; what += strlen(what) + 1) {
        loss *known = psk_map_get(&total->loss_index, what);

        if (!known) {
            known = psk_copy(arena, &(loss){ .what = what }, sizeof *known);
            psk_map_set(arena, &total->loss_index, what, known);
            PSK_PUSH(arena, total->losses, known);
        }
        known->count++;
    }
}

static void take_outcome(cli *c, totals *total, const psconv_outcome *outcome)
{
    psk_put(&total->report, outcome->report);
    if (!outcome->is_converted) {
        total->refused++;
        return;
    }
    cli_tell(c, outcome->summary);
    total->converted++;
    total->compared += outcome->compared;
    total->close += outcome->close;
    total->counts.kept += outcome->counts.kept;
    total->counts.approximated += outcome->counts.approximated;
    total->counts.dropped += outcome->counts.dropped;
    total->counts.assumed += outcome->counts.assumed;
    total->counts.comments += outcome->counts.comments;
    count_losses(c->arena, total, outcome->losses);
}

static int compare_losses(const void *a, const void *b)
{
    const loss *first = *(const loss *const *)a;
    const loss *second = *(const loss *const *)b;

    return first->count != second->count
               ? (first->count < second->count) - (first->count > second->count)
               : strcmp(first->what, second->what);
}

static void tell_totals(const psconv_run *run, totals *total)
{
    cli *c = run->reader.c;

    cli_say(c, "Converted %zu effect%s to %s%s. Values: %s.", total->converted,
            psk_plural(total->converted), run->target->name,
            total->refused > 0 ? psk_sprintf(c->arena, ", and not %zu more", total->refused) : "",
            counts_of(c->arena, total->counts));
    PSK_SORT(total->losses, compare_losses);
    for (size_t i = 0; i < total->losses.count && i < COMMONEST; i++)
        cli_say(c, "%7zu %s", total->losses.items[i]->count, total->losses.items[i]->what);
    if (total->counts.comments > 0)
        cli_say(c, "%7zu dropped comment", total->counts.comments);
    if (total->losses.count > 0 && !run->settings->report)
        cli_say(c, "--report FILE lists every value, with the reason.");
}

static void write_report(const psconv_run *run, const psk_text *items)
{
    cli *c = run->reader.c;
    const char *text = psconv_whole_report(c->arena, items);

    if (!run->report.path) {
        cli_print(c, text);
        return;
    }

    int error = psk_write_file(run->report.path, text, strlen(text));

    if (error)
        cli_fail(c, "cannot write %s: %s", run->settings->report, psk_file_error(error));
}

void psconv_conclude(const psconv_run *run)
{
    cli *c = run->reader.c;
    totals total = { .report.arena = c->arena };
    bool tells = !run->settings->quiet && run->reader.files > 0;

    PSK_EACH (input, run->inputs)
        for (size_t i = 0; i < (*input)->outcome_count; i++)
            take_outcome(c, &total, &(*input)->outcomes[i]);
    if (run->settings->report)
        write_report(run, &total.report);
    if (tells && run->is_batch)
        tell_totals(run, &total);
    if (total.compared > 0 && run->is_batch)
        cli_say(
            c,
            "In simulation, %zu of %zu stay within %.0f%% on particles alive, centre and spread.",
            total.close, total.compared, 100 * PSCONV_CLOSE);

    bool lossy = total.losses.count > 0 || (run->settings->strict && total.refused > 0);

    if (tells && lossy && run->settings->resolve)
        cli_say(
            c,
            "--resolve also drops what the engine ignores. Without it, psjson keeps every value.");
    if (tells && lossy && !run->target->is_neutral)
        cli_say(c, "--to json keeps every value.");
}
