/* The ledger for people, on standard error. What holds for every effect is left to --report. */
#include "psconv/psconv.h"

enum { MOST_LINES = 20, MOST_NAMES = 8, COMMONEST = 10 };

/* Within this on particles alive, centre and spread, a conversion counts as close. */
#define CLOSE 0.15

static bool is_assumed(const psk_ledger_row *row)
{
    return psk_equal(row->fate, "assumed") && !row->is_general;
}

static void count_fates(psconv_counts *counts, const psk_converted *result)
{
    counts->kept += result->kept;
    for (size_t i = 0; i < result->ledger_count; i++) {
        const psk_ledger_row *row = result->ledger[i];
        bool is_dropped = psk_equal(row->fate, "dropped");

        counts->approximated += row->is_loss && !is_dropped;
        counts->dropped += row->is_loss && is_dropped;
        counts->comments += !row->is_loss && is_dropped;
        counts->assumed += is_assumed(row);
    }
}

static const char *counts_of(psk_arena *arena, psconv_counts counts)
{
    return psk_sprintf(arena, "%zu kept, %zu approximated, %zu dropped%s", counts.kept,
                       counts.approximated, counts.dropped,
                       counts.assumed > 0 ? psk_sprintf(arena, ", %zu assumed", counts.assumed)
                                          : "");
}

static void tell_comments(const psconv_run *run, const char *indent, size_t count)
{
    if (count > 0)
        cli_say(run->c, "%s%zu comment%s not carried over.", indent, count,
                count == 1 ? " is" : "s are");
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

static void tell_fate(const psconv_run *run, const psk_converted *result, const char *fate)
{
    psk_arena *arena = run->scratch;
    PSK_LIST(line *) lines = { 0 };
    psk_map by_reason = { 0 };

    for (size_t i = 0; i < result->ledger_count; i++) {
        const psk_ledger_row *row = result->ledger[i];

        if (!psk_equal(row->fate, fate) || !(row->is_loss || is_assumed(row)))
            continue;

        const char *why = row->is_loss && row->reason ? row->reason : "";
        line *l = psk_map_get(&by_reason, why);

        if (!l) {
            l = psk_copy(arena, &(line){ why, { .arena = arena } }, sizeof *l);
            psk_map_set(arena, &by_reason, why, l);
            PSK_PUSH(arena, lines, l);
        }
        add_name(l,
                 row->is_loss ? row->name : psk_sprintf(arena, "%s = %s", row->name, row->value));
    }
    for (size_t i = 0; i < lines.count && i < MOST_LINES; i++)
        cli_say(run->c, "  %-12s %s%s%s", fate, psk_string(&lines.items[i]->names),
                *lines.items[i]->why ? ": " : "", lines.items[i]->why);
    if (lines.count > MOST_LINES)
        cli_say(run->c, "  %-12s more, which --report lists", fate);
}

static const char *difference_of(psk_arena *arena, const psk_comparison *d)
{
    return psk_sprintf(arena,
                       "alive %.0f%%, centre %.0f%%, spread %.0f%%, size %.0f%%, colour %.0f%% "
                       "(simulated for %.3g s%s)",
                       100 * d->alive, 100 * d->centre, 100 * d->spread, 100 * d->size,
                       100 * d->color, d->seconds, d->is_flat ? ", on the screen's plane" : "");
}

static const char *heading_of(psk_arena *arena, const psk_converted *result)
{
    return psk_concat(arena, result->input, " -> ",
                      result->file_count > 0 ? result->files->path : result->to);
}

/* Several formats share the extension, and it stands for only one of them. */
static bool changes_kind_of_json(const psk_converted *result)
{
    return result->file_count > 0 && psk_equal(result->to, "psjson") &&
           !psk_equal(result->from, "psjson") && psk_ends_with(result->input, ".json") &&
           !psk_ends_with(result->files->path, ".ps.json");
}

static void tell_ledger(const psconv_run *run, const psk_converted *result)
{
    psconv_counts counts = { 0 };

    count_fates(&counts, result);
    cli_say(run->c, "%s: %s", heading_of(run->scratch, result), counts_of(run->scratch, counts));
    tell_fate(run, result, "dropped");
    tell_fate(run, result, "approximated");
    tell_fate(run, result, "assumed");
    for (size_t i = result->file_count; i-- > 1;)
        if (!result->files[i].is_input)
            cli_say(run->c, "  %-12s %s", "also wrote", result->files[i].path);
    if (result->comparison)
        cli_say(run->c, "  %-12s %s", "differs in",
                difference_of(run->scratch, result->comparison));
    tell_comments(run, "  ", counts.comments);
    if (!run->settings->convert.to && changes_kind_of_json(result))
        cli_say(run->c, "  This is psjson, pskit's own JSON. --to %s writes the input's format.",
                result->from);
}

static void count_loss(psconv_run *run, const psk_ledger_row *row)
{
    psk_arena *arena = run->c->arena;
    const char *what = psk_sprintf(run->scratch, "%s %.60s", row->fate, row->name);
    psconv_loss *known = psk_map_get(&run->loss_index, what);

    if (!known) {
        known = psk_copy(arena, &(psconv_loss){ .what = psk_strdup(arena, what) }, sizeof *known);
        psk_map_set(arena, &run->loss_index, known->what, known);
        PSK_PUSH(arena, run->losses, known);
    }
    known->count++;
}

static void count_origin(psconv_run *run, const psk_converted *result)
{
    run->changed_uses += result->is_changed_use;
    run->other_splashes += result->has_other_splash;
    if (result->system && run->last_scene && psk_equal(run->last_scene, result->input))
        run->other_systems++;
    else if (result->system)
        run->last_scene = psk_strdup(run->c->arena, result->input);
}

void psconv_summarize(psconv_run *run, const psk_converted *result)
{
    const psk_comparison *d = result->comparison;
    bool is_alone = result->code == PSK_OK && !result->is_in_batch;

    if (!run->target)
        run->target = psk_strdup(run->c->arena, result->to);
    if (!run->manifest && result->manifest)
        run->manifest = psk_strdup(run->c->arena, result->manifest);
    run->is_batch = result->is_in_batch;
    if (result->code == PSK_WOULD_LOSE || (is_alone && !run->settings->quiet))
        tell_ledger(run, result);
    else if (is_alone && d)
        cli_say(run->c, "%s: differs in %s", heading_of(run->scratch, result),
                difference_of(run->scratch, d));
    if (result->code != PSK_OK) {
        run->refused++;
        return;
    }
    run->converted++;
    count_origin(run, result);
    run->compared += d != NULL;
    run->close += d && d->alive <= CLOSE && d->centre <= CLOSE && d->spread <= CLOSE;
    count_fates(&run->counts, result);
    for (size_t i = 0; i < result->ledger_count; i++)
        if (result->ledger[i]->is_loss)
            count_loss(run, result->ledger[i]);
}

static int compare_losses(const void *a, const void *b)
{
    const psconv_loss *first = *(const psconv_loss *const *)a;
    const psconv_loss *second = *(const psconv_loss *const *)b;

    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    return strcmp(first->what, second->what);
}

static void tell_commonest(const psconv_run *run, const char *fate)
{
    size_t listed = 0;
    size_t others = 0;

    PSK_EACH (loss, run->losses) {
        if (!psk_starts_with((*loss)->what, fate))
            continue;
        if (listed++ < COMMONEST)
            cli_say(run->c, "%7zu %s", (*loss)->count, (*loss)->what);
        else
            others += (*loss)->count;
    }
    if (others > 0)
        cli_say(run->c, "%7zu more %s", others, fate);
}

/* Why there are more effects than files, or "". */
static const char *origins_of(const psconv_run *run)
{
    size_t files = run->converted - run->changed_uses - run->other_splashes - run->other_systems;
    psk_text text = { .arena = run->c->arena };

    if (files == run->converted)
        return "";
    psk_putf(&text, " (%zu file%s", files, psk_plural(files));
    if (run->changed_uses > 0)
        psk_putf(&text, ", %zu more as changed by a unit", run->changed_uses);
    if (run->other_splashes > 0)
        psk_putf(&text, ", %zu more with another splash", run->other_splashes);
    if (run->other_systems > 0)
        psk_putf(&text, ", %zu more from scenes with several systems", run->other_systems);
    psk_put_char(&text, ')');
    return psk_string(&text);
}

static void tell_batch(psconv_run *run)
{
    cli *c = run->c;

    cli_say(c, "Converted %zu effect%s to %s%s%s. Values: %s.", run->converted,
            psk_plural(run->converted), run->target, origins_of(run),
            run->refused > 0 ? psk_sprintf(c->arena, "; %zu could not be converted", run->refused)
                             : "",
            counts_of(c->arena, run->counts));
    PSK_SORT(run->losses, compare_losses);
    tell_commonest(run, "dropped");
    tell_commonest(run, "approximated");
    tell_comments(run, "", run->counts.comments);
    if (run->manifest)
        cli_say(c, "Also wrote %s, which says when and where to play each effect.", run->manifest);
    if (run->losses.count > 0 && !run->settings->convert.report)
        cli_say(c, "--report FILE lists every value, with the reason.");
}

void psconv_tell_totals(psconv_run *run)
{
    const psk_convert_settings *settings = &run->settings->convert;
    bool is_lossy = run->losses.count > 0 || (settings->strict && run->refused > 0);

    if (run->is_batch && !run->settings->quiet)
        tell_batch(run);
    if (run->is_batch && run->compared > 0)
        cli_say(
            run->c,
            "In simulation, %zu of %zu stay within %.0f%% on particles alive, centre and spread.",
            run->close, run->compared, 100 * CLOSE);
    if (!is_lossy || run->settings->quiet)
        return;
    if (settings->resolve)
        cli_say(run->c, "Without --resolve, psjson keeps every value.");
    else if (!psk_equal(run->target, "psjson"))
        cli_say(run->c, "--to json keeps every value.");
}
