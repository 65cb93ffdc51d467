/* The ledger for people, on standard error. */
#include "psconv/psconv.h"

#include "core/path.h"
#include "platform/save.h"

enum { MOST_LINES = 20, MOST_NAMES = 8, COMMONEST = 10 };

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
    const char *text = psconv_whole_report(c->arena, &run->report);
    const char *real = psk_starts_with(path, "/dev/std") ? path : psk_real_path(c->arena, path);
    int error = 0;

    if (psk_equal(path, "-"))
        cli_print(c, text);
    else if (psk_map_get(&run->claims, real))
        cli_fail(c, "the report would overwrite %s, which is an input or an output", path);
    else if ((error = psk_write_file(real, text, strlen(text))))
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
