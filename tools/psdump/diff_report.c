/* Prints a diff, for people or as JSON. */
#include "psdump/diff.h"

#include "base/number.h"
#include "formats/psjson/psjson.h"

#include <math.h>

enum { NAME_WIDTH = 21 };

static const char *const status_names[] = {
    [DIFF_CHANGED] = "changed",
    [DIFF_ADDED] = "added",
    [DIFF_REMOVED] = "removed",
    [DIFF_UNREADABLE] = "unreadable",
};

static void put_row(psk_text *out, const char *name, const char *text)
{
    cli_put_safe(out, psk_sprintf(out->arena, "  %-*s %s", NAME_WIDTH, name, text));
    psk_put_char(out, '\n');
}

static const char *show(psk_arena *arena, const psk_value *value, const char *unit, int digits)
{
    if (!value)
        return "not set";

    const char *text = psk_show_value(arena, value, digits);

    return unit && isfinite(value->n[0]) ? psk_concat(arena, text, " ", unit) : text;
}

static void put_change(psk_text *out, const diff_change *change)
{
    psk_arena *arena = out->arena;
    int digits = PSK_DIGITS_DERIVED;

    if (psk_equal(show(arena, change->old, NULL, digits), show(arena, change->new, NULL, digits)))
        digits = PSK_DIGITS_STORED;
    put_row(out, psk_concat(arena, change->child, *change->child ? " > " : "", change->name),
            psk_concat(arena, show(arena, change->old, change->unit, digits), " -> ",
                       show(arena, change->new, change->unit, digits)));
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

static bool is_estimate(const diff_entry *entry)
{
    return entry->old_cost.is_capped || entry->new_cost.is_capped;
}

static void put_entry(psk_text *out, const diff_entry *entry, bool color)
{
    psk_putf(out, "%s%s ", color ? "\033[1m" : "", status_names[entry->status]);
    if (!psk_equal(entry->old_path, entry->path))
        cli_put_safe(out, psk_concat(out->arena, entry->old_path, " -> ", ""));
    cli_put_safe(out, entry->path);
    psk_put(out, color ? "\033[0m\n" : "\n");
    PSK_EACH (change, entry->changes)
        put_change(out, change);
    put_cost(out, "cost: particles", entry->old_cost.alive, entry->new_cost.alive, "");
    put_cost(out, "cost: overdraw", entry->old_cost.overdraw, entry->new_cost.overdraw,
             " square units");
    if (is_estimate(entry))
        put_row(out, "", "estimated, since the simulation is capped");
    PSK_EACH (user, entry->users)
        put_row(out, user == entry->users.items ? "used by" : "", *user);
}

void diff_put_table(psk_text *out, diff_entries entries, bool color)
{
    PSK_EACH (entry, entries) {
        psk_put(out, entry == entries.items ? "" : "\n");
        put_entry(out, entry, color);
    }
}

static void add_value(psk_json_tree json, const char *key, const psk_value *value)
{
    if (value)
        psjson_put_value(json, key, value);
    else
        psk_json_null(json, key);
}

static void add_change(psk_json_tree json, const diff_change *change)
{
    json.digits = PSK_DIGITS_WRITTEN;
    psk_json_optional(json, "child", *change->child ? change->child : NULL);
    psk_json_string(json, "parameter", change->name);
    add_value(json, "old", change->old);
    add_value(json, "new", change->new);
    psk_json_optional(json, "unit", change->unit);
}

static void add_cost(psk_json_tree json, double old, double new)
{
    json.digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "old", old);
    psk_json_number(json, "new", new);
}

static void add_entry(psk_json_tree json, const diff_entry *entry)
{
    psk_json_string(json, "path", entry->path);
    if (!psk_equal(entry->old_path, entry->path))
        psk_json_string(json, "old_path", entry->old_path);
    psk_json_string(json, "status", status_names[entry->status]);

    psk_json_tree users = psk_json_array(json, "used_by");
    psk_json_tree changes = psk_json_array(json, "changes");

    PSK_EACH (user, entry->users)
        psk_json_string(users, NULL, *user);
    PSK_EACH (change, entry->changes)
        add_change(psk_json_object(changes, NULL), change);
    add_cost(psk_json_object(json, "particles"), entry->old_cost.alive, entry->new_cost.alive);
    add_cost(psk_json_object(json, "overdraw"), entry->old_cost.overdraw, entry->new_cost.overdraw);
    psk_json_bool(json, "estimated", is_estimate(entry));
}

void diff_put_json(psk_text *out, diff_entries entries, cli_status status)
{
    psk_json_tree json =
        psk_json_new(out->arena, "{s:i, s:b}", "version", 1, "complete", status != CLI_FAILED);
    psk_json_tree effects = psk_json_array(json, "effects");

    PSK_EACH (entry, entries)
        add_entry(psk_json_object(effects, NULL), entry);
    psk_put_json(&(psk_json){ .out = out }, json);
}
