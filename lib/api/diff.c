/* The diff of two paths, as plain structs and as JSON. */
#include "project/diff.h"

#include "api/details.h"
#include "base/number.h"
#include "shared/psjson_writer.h"

static const char *const status_names[] = {
    [PSK_DIFF_CHANGED] = "changed",
    [PSK_DIFF_ADDED] = "added",
    [PSK_DIFF_REMOVED] = "removed",
    [PSK_DIFF_UNREADABLE] = "unreadable",
};

static void add_value(psk_json_tree json, const char *key, const psk_value *value)
{
    if (value && value->is_embedded)
        psk_json_string(json, key, psk_show_value(json.arena, value, json.digits));
    else if (value)
        psjson_put_value(json, key, value);
    else
        psk_json_null(json, key);
}

static void add_change(psk_json_tree json, const psk_diff_change *change)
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

static void add_strings(psk_json_tree json, const char *key, psk_strings strings)
{
    psk_json_tree array = psk_json_array(json, key);

    PSK_EACH (string, strings)
        psk_json_string(array, NULL, *string);
}

static void add_entry(psk_json_tree json, const psk_diff_entry *entry)
{
    psk_json_string(json, "path", entry->path);
    if (!psk_equal(entry->old_path, entry->path))
        psk_json_string(json, "old_path", entry->old_path);
    psk_json_string(json, "status", status_names[entry->status]);
    psk_json_optional(json, "same_as", entry->same_as);
    add_strings(json, "used_by", entry->used_by);

    psk_json_tree changes = psk_json_array(json, "changes");

    PSK_EACH (change, entry->changes)
        add_change(psk_json_object(changes, NULL), change);
    if (entry->events.count > 0)
        add_strings(json, "events", entry->events);
    add_cost(psk_json_object(json, "particles"), entry->old_cost.alive, entry->new_cost.alive);
    add_cost(psk_json_object(json, "overdraw"), entry->old_cost.overdraw, entry->new_cost.overdraw);
    psk_json_bool(json, "estimated", entry->old_cost.is_capped || entry->new_cost.is_capped);
}

static void add_units(psk_json_tree json, psk_diff_referrers referrers)
{
    psk_json_count(json, "compared", referrers.count);
    add_strings(json, "changed", referrers.changed);
}

static const char *json_of(const psk_run *run, psk_diff_entries entries,
                           psk_diff_referrers referrers)
{
    psk_text out = { .arena = run->arena };
    psk_json_tree json =
        psk_json_new(run->arena, "{s:i, s:b}", "version", 1, "complete", run->worst == PSK_OK);
    psk_json_tree effects = psk_json_array(json, "effects");

    PSK_EACH (entry, entries)
        add_entry(psk_json_object(effects, NULL), entry);
    if (referrers.count > 0)
        add_units(psk_json_object(json, "units"), referrers);
    psk_put_json(&(psk_json){ .out = &out }, json);
    return psk_string(&out);
}

static psk_effect_diff public_entry(psk_arena *arena, const psk_diff_entry *entry)
{
    PSK_LIST(psk_value_diff) changes = { 0 };

    PSK_EACH (change, entry->changes)
        PSK_PUSH(arena, changes,
                 (psk_value_diff){ .child = change->child,
                                   .name = change->name,
                                   .unit = change->unit,
                                   .before = psk_datum_of(arena, change->old),
                                   .after = psk_datum_of(arena, change->new) });
    return (psk_effect_diff){ .status = status_names[entry->status],
                              .path = entry->path,
                              .old_path = entry->old_path,
                              .used_by = entry->used_by.items,
                              .used_by_count = entry->used_by.count,
                              .changes = changes.items,
                              .change_count = changes.count,
                              .before = entry->old_cost,
                              .after = entry->new_cost };
}

/* NULL if there are none. */
static const char *joined(psk_arena *arena, psk_strings labels)
{
    psk_text text = { .arena = arena };

    PSK_EACH (label, labels)
        psk_putf(&text, "%s%s", label > labels.items ? ", " : "", *label);
    return labels.count > 0 ? psk_string(&text) : NULL;
}

static const psk_effect_move *public_moves(psk_arena *arena, psk_diff_moves moves)
{
    static const char *const kinds[] = {
        [PSK_MOVED] = "moved", [PSK_MERGED] = "merged", [PSK_REPOINTED] = "repointed"
    };
    PSK_LIST(psk_effect_move) shown = { 0 };

    PSK_EACH (move, moves)
        PSK_PUSH(arena, shown,
                 (psk_effect_move){ .kind = kinds[move->kind],
                                    .old_path = move->old_path,
                                    .path = move->path,
                                    .used_by = move->used_by.items,
                                    .used_by_count = move->used_by.count });
    return shown.items;
}

static void diff(psk_run *run, void *context)
{
    const psk_diff_settings *settings = context;
    psk_differences found = { 0 };
    PSK_LIST(psk_effect_diff) effects = { 0 };
    psk_strings same_as = { 0 };
    psk_strings events = { 0 };

    if (run->worst != PSK_OK || !psk_diff_paths(run, &found) || !settings->take)
        return;
    PSK_EACH (entry, found.entries) {
        PSK_PUSH(run->arena, effects, public_entry(run->arena, entry));
        PSK_PUSH(run->arena, same_as, entry->same_as);
        PSK_PUSH(run->arena, events, joined(run->arena, entry->events));
    }
    settings->take(settings->context,
                   &(psk_diff_report){ .effects = effects.items,
                                       .count = effects.count,
                                       .json = json_of(run, found.entries, found.referrers),
                                       .same_as = same_as.items,
                                       .events = events.items,
                                       .changed_units = found.referrers.changed.items,
                                       .changed_unit_count = found.referrers.changed.count,
                                       .unit_count = found.referrers.count,
                                       .is_complete = run->worst == PSK_OK,
                                       .are_folders = found.are_folders,
                                       .moves = public_moves(run->arena, found.moves),
                                       .move_count = found.moves.count });
}

psk_code psk_diff(const char *old_path, const char *new_path, const psk_options *options,
                  const psk_diff_settings *settings, const psk_listener *listener)
{
    const char *paths[] = { old_path, new_path };
    psk_diff_settings own = settings ? *settings : (psk_diff_settings){ 0 };

    return psk_start_run(paths, PSK_COUNT(paths), options, listener, diff, &own);
}
