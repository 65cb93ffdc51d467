/* psdump --diff: prints what changed between two files or folders. */
#include "psdump/psdump.h"

#include "base/number.h"
#include "common/system.h"

#include <math.h>

enum { NAME_WIDTH = 21, MOST_MOVES = 10, /* of one kind, without --verbose */ };

typedef struct {
    cli *c;
    bool as_json, is_verbose, differs;
} diff;

static void put_row(psk_text *out, const char *name, const char *text)
{
    cli_put_safe(out, psk_sprintf(out->arena, "  %-*s %s", NAME_WIDTH, name, text));
    psk_put_char(out, '\n');
}

static const char *show(psk_arena *arena, const psk_datum *value, const char *unit, bool exactly)
{
    if (!value)
        return "not set";

    const char *text = exactly ? value->exact : value->shown;

    return unit && isfinite(value->numbers[0]) ? psk_concat(arena, text, " ", unit) : text;
}

static void put_change(psk_text *out, const psk_value_diff *change)
{
    psk_arena *arena = out->arena;
    bool look_alike =
        change->before && change->after && psk_equal(change->before->shown, change->after->shown);

    put_row(out, psk_concat(arena, change->child, *change->child ? " > " : "", change->name),
            psk_concat(arena, show(arena, change->before, change->unit, look_alike), " -> ",
                       show(arena, change->after, change->unit, look_alike)));
}

static void put_cost(psk_text *out, const char *name, double old, double new, const char *unit)
{
    psk_arena *arena = out->arena;
    psk_numeral before = psk_digits(old, PSK_DIGITS_SHOWN);
    psk_numeral after = psk_digits(new, PSK_DIGITS_SHOWN);

    if (isnan(old) && isnan(new))
        return;
    if (isnan(old) || isnan(new))
        put_row(out, name, psk_concat(arena, isnan(old) ? after.text : before.text, unit, ""));
    else if (psk_equal(before.text, after.text))
        put_row(out, name, psk_concat(arena, after.text, unit, ", as before"));
    else
        put_row(out, name,
                psk_sprintf(arena, "%s -> %s%s%s", before.text, after.text, unit,
                            old > 0 ? psk_sprintf(arena, " (x %s)", psk_digits(new / old, 3).text)
                                    : ""));
}

static bool has_other_count(const psk_effect_diff *entry)
{
    for (size_t i = 0; i < entry->change_count; i++)
        if (psk_starts_with(entry->changes[i].name, "count ("))
            return true;
    return false;
}

/* The figures are for playing it once, which needs saying beside a count that changed. */
static void put_costs(psk_text *out, const psk_effect_diff *entry)
{
    const char *each = has_other_count(entry) ? " each" : "";

    put_cost(out, "cost: particles", entry->before.alive, entry->after.alive, each);
    put_cost(out, "cost: overdraw", entry->before.overdraw, entry->after.overdraw,
             psk_concat(out->arena, " square units", each, ""));
    if (entry->before.is_capped || entry->after.is_capped)
        put_row(out, "", "estimated, since the simulation is capped");
}

static void put_entry(psk_text *out, const psk_diff_report *report, size_t index, bool color)
{
    const psk_effect_diff *entry = &report->effects[index];

    psk_putf(out, "%s%s ", color ? "\033[1m" : "", entry->status);
    if (!psk_equal(entry->old_path, entry->path))
        cli_put_safe(out, psk_concat(out->arena, entry->old_path, " -> ", ""));
    cli_put_safe(out, entry->path);
    psk_put(out, color ? "\033[0m\n" : "\n");
    for (size_t i = 0; i < entry->change_count; i++)
        put_change(out, &entry->changes[i]);
    if (report->events[index])
        put_row(out, "when", report->events[index]);
    put_costs(out, entry);
    for (size_t i = 0; i < entry->used_by_count; i++)
        put_row(out, i == 0 ? "used by" : "", entry->used_by[i]);
}

static void put_move(psk_text *out, const psk_effect_move *move)
{
    cli_put_safe(out,
                 psk_sprintf(out->arena, "  %s %s -> %s", move->kind, move->old_path, move->path));
    /* The old file is still there, so others may go on using it. */
    for (size_t i = 0; psk_equal(move->kind, "repointed") && i < move->used_by_count; i++)
        cli_put_safe(out, psk_concat(out->arena, i == 0 ? " in " : ", ", move->used_by[i], ""));
    psk_put_char(out, '\n');
}

static void put_moves(psk_text *out, const psk_diff_report *report, bool is_verbose)
{
    const psk_effect_move *end = report->moves + report->move_count;

    psk_put(out, out->size > 0 ? "\n" : "");
    psk_put(out, "Effects that play the same from another file:\n");
    for (const psk_effect_move *first = report->moves; first < end;) {
        size_t count = 0;

        while (first + count < end && psk_equal(first[count].kind, first->kind))
            count++;
        if (count > MOST_MOVES && !is_verbose)
            psk_putf(out, "  %s %zu effects, which --verbose lists\n", first->kind, count);
        else
            for (size_t i = 0; i < count; i++)
                put_move(out, &first[i]);
        first += count;
    }
}

/* After files were moved or merged, this is the line that matters. */
static void put_units(psk_text *out, const psk_diff_report *report)
{
    if (report->changed_unit_count == 0 && !report->is_complete) {
        psk_put(out, "\nNo unit was seen to play differently, but not everything could be read.\n");
        return;
    }
    if (report->changed_unit_count == 0) {
        psk_putf(out, "\nEvery unit plays what it played before (%zu compared).\n",
                 report->unit_count);
        return;
    }
    psk_putf(out, "\nUnits that play differently (%zu of %zu):\n", report->changed_unit_count,
             report->unit_count);
    for (size_t i = 0; i < report->changed_unit_count; i++)
        psk_putf(out, "  %s\n", psk_printable(out->arena, report->changed_units[i]));
    if (!report->is_complete)
        psk_put(out, "There may be more, since not everything could be read.\n");
}

static void put_table(psk_text *out, const diff *d, const psk_diff_report *report)
{
    for (size_t i = 0; i < report->count; i++) {
        if (report->same_as[i])
            continue;
        psk_put(out, out->size > 0 ? "\n" : "");
        put_entry(out, report, i, cli_has_color(d->c, CLI_OUTPUT));
    }
    if (report->move_count > 0)
        put_moves(out, report, d->is_verbose);
    if (report->count > 0 && report->unit_count > 0)
        put_units(out, report);
}

static void print_report(void *context, const psk_diff_report *report)
{
    diff *d = context;
    psk_text table = { .arena = d->c->arena };

    d->differs = report->count > 0;
    if (d->as_json) {
        cli_print(d->c, report->json);
        return;
    }
    put_table(&table, d, report);
    cli_print(d->c, psk_string(&table));
    /* To someone who has just moved a texture, silence looks like a failure. */
    if (!d->differs && report->is_complete && report->are_folders && cli_is_terminal(CLI_OUTPUT))
        cli_say(d->c, "No effect differs. A texture that was only moved or merged is no change.");
}

void psdump_diff(cli *c, const psdump_settings *settings)
{
    psk_listener listener = cli_listener(c);
    diff d = { .c = c,
               .as_json = settings->format == PSDUMP_JSON,
               .is_verbose = settings->verbose };

    if (c->paths.count != 2)
        cli_usage_error(c, "--diff takes two paths, the old and the new");
    if (settings->simulate || settings->seed || settings->summary)
        cli_usage_error(c, "--diff does not go with --simulate, --seed or --summary");
    if (settings->format == PSDUMP_CSV)
        cli_usage_error(c, "--diff prints a table or json, and no csv");

    psk_code code = psk_diff(c->paths.items[0], c->paths.items[1], c->options,
                             &(psk_diff_settings){ print_report, &d }, &listener);

    /* As with diff(1), status 1 means a difference, whatever has been told. */
    c->status = d.differs ? CLI_HAS_ERRORS : CLI_DONE;
    if (code != PSK_OK)
        c->status = CLI_FAILED;
}
