/* psdump --assets: a row for each texture and model, with what uses it. */
#include "psdump/psdump.h"

#include "base/json_writer.h"
#include "common/system.h"
#include "psdump/columns.h"

enum { MOST_NAMED = 2 }; /* users in a row, without --verbose */

typedef struct {
    cli *c;
    psdump_format format;
    bool is_verbose;
} report;

static void put_json_row(psk_text *out, const psk_asset *asset)
{
    psk_json_tree json = psk_json_new(out->arena, "{}");

    psk_json_string(json, "path", asset->path);
    psk_json_string(json, "kind", asset->kind);
    psk_json_string(json, "status", asset->status);
    psk_json_count(json, "bytes", (size_t)asset->size);

    psk_json_tree used_by = psk_json_array(json, "used_by");

    for (size_t i = 0; i < asset->used_by_count; i++)
        psk_json_string(used_by, NULL, asset->used_by[i]);
    psk_json_bool(json, "found_by_name", asset->is_found_by_name);
    psk_put_json(&(psk_json){ .out = out, .one_line = true }, json);
}

static void put_csv_row(psk_text *out, const psk_asset *asset)
{
    psdump_put_csv_text(out, asset->path);
    psk_putf(out, ",%s,%s,%zu", asset->kind, asset->status, (size_t)asset->size);
    psdump_put_csv_list(out, asset->used_by, asset->used_by_count);
    psk_putf(out, ",%s\n", asset->is_found_by_name ? "true" : "false");
}

/* A terminal has room for only one of them. */
static psdump_cell users_of(psk_arena *arena, const psk_asset *asset, bool is_verbose)
{
    psk_text all = { .arena = arena };

    if (asset->used_by_count == 0)
        return (psdump_cell){ asset->is_found_by_name ? "(the game, by its name)" : "" };
    if (cli_output_width() > 0)
        return psdump_users_cell(arena, asset->used_by, asset->used_by_count);
    for (size_t i = 0; i < asset->used_by_count && (is_verbose || i < MOST_NAMED); i++)
        psk_putf(&all, "%s%s", i > 0 ? ", " : "", asset->used_by[i]);
    if (!is_verbose && asset->used_by_count > MOST_NAMED)
        psk_putf(&all, " and %zu more", asset->used_by_count - MOST_NAMED);
    return (psdump_cell){ psk_string(&all) };
}

/* Returns how many have that status. */
static size_t add_rows(const report *r, psdump_cells *cells, const char *status,
                       const psk_asset *assets, size_t count)
{
    psk_arena *arena = r->c->arena;
    size_t rows = 0;

    for (const psk_asset *asset = assets; asset < assets + count; asset++) {
        if (!psk_equal(asset->status, status))
            continue;
        rows++;
        PSK_PUSH(arena, *cells, (psdump_cell){ asset->status });
        PSK_PUSH(arena, *cells, (psdump_cell){ psk_sprintf(arena, "%zu", (size_t)asset->size) });
        PSK_PUSH(arena, *cells, (psdump_cell){ asset->path });
        PSK_PUSH(arena, *cells, users_of(arena, asset, r->is_verbose));
    }
    return rows;
}

/* What needs attention goes where it is seen: a terminal shows the end of a long table, and a pager
 * or a file its start. */
static void print_table(const report *r, const psk_asset *assets, size_t count)
{
    static const char *const statuses[] = { "used", "not-loaded", "unknown", "unused", "missing" };
    static const psdump_column columns[] = {
        { "status", PSDUMP_WORD },
        { "bytes", PSDUMP_FIGURE, .is_optional = true },
        { "file", PSDUMP_PATH },
        { "used by", PSDUMP_USER },
    };
    size_t rows[PSK_COUNT(statuses)];
    psdump_cells cells = { 0 };
    psk_text tally = { .arena = r->c->arena };

    for (size_t i = 0; i < PSK_COUNT(statuses); i++) {
        size_t status = cli_is_terminal(CLI_OUTPUT) ? i : PSK_COUNT(statuses) - 1 - i;

        rows[status] = add_rows(r, &cells, statuses[status], assets, count);
    }
    for (size_t i = 0; i < PSK_COUNT(statuses); i++)
        if (rows[i] > 0)
            psk_putf(&tally, "%s%zu %s", tally.size > 0 ? ", " : "", rows[i], statuses[i]);
    psdump_print_columns(r->c, columns, PSK_COUNT(columns), cells);
    cli_say(r->c, "Textures and models: %s.", psk_string(&tally));
}

static void print_rows(void *context, const psk_asset *assets, size_t count)
{
    const report *r = context;
    cli *c = r->c;

    cli_stop_progress();
    if (r->format == PSDUMP_TABLE) {
        print_table(r, assets, count);
        return;
    }
    if (r->format == PSDUMP_CSV)
        cli_print(c, "path,kind,status,bytes,used_by,found_by_name\n");
    for (size_t i = 0; i < count; i++) {
        psk_text out = { .arena = c->scratch };

        if (r->format == PSDUMP_CSV)
            put_csv_row(&out, &assets[i]);
        else
            put_json_row(&out, &assets[i]);
        cli_print(c, psk_string(&out));
        psk_arena_reset(c->scratch);
    }
}

void psdump_list_assets(cli *c, const psdump_settings *settings)
{
    psk_listener listener = cli_listener(c);
    report r = { c, (psdump_format)settings->format, settings->verbose };

    psk_list_assets(c->paths.items, c->paths.count, c->options,
                    &(psk_asset_settings){ print_rows, &r }, &listener);
}
