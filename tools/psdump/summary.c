/* psdump --summary: a row for each use, costliest first. */
#include "psdump/psdump.h"

#include "base/json_writer.h"
#include "base/map.h"
#include "base/number.h"
#include "psdump/columns.h"

typedef struct {
    cli *c;
    psdump_format format;
} summary;

static psk_numeral figure(double number)
{
    return psk_digits(number, PSK_DIGITS_DERIVED);
}

static void put_json_row(psk_text *out, const psk_effect_cost *r)
{
    psk_json_tree json = psk_json_new(out->arena, "{}");

    json.digits = PSK_DIGITS_DERIVED;
    psk_json_string(json, "path", r->path);

    psk_json_tree used_by = psk_json_array(json, "used_by");

    for (size_t i = 0; i < r->used_by_count; i++)
        psk_json_string(used_by, NULL, r->used_by[i]);
    psk_json_number(json, "particles", r->particles);
    psk_json_number(json, "overdraw", r->overdraw);
    if (r->same_as)
        psk_json_string(json, "same_as", r->same_as);
    else
        psk_json_null(json, "same_as");
    psk_put_json(&(psk_json){ .out = out, .one_line = true }, json);
}

static void put_csv_row(psk_text *out, const psk_effect_cost *r)
{
    psdump_put_csv_text(out, r->path);
    psdump_put_csv_list(out, r->used_by, r->used_by_count);
    psk_putf(out, ",%s,%s,", figure(r->particles).text, figure(r->overdraw).text);
    psdump_put_csv_text(out, r->same_as ? r->same_as : "");
    psk_put_char(out, '\n');
}

/* Whole paths in a mod are too long for columns, so each is named where it stands. */
static void put_table_row(psk_text *out, const psk_effect_cost *r)
{
    enum { MOST_NAMED = 3 };

    psk_putf(out, "%9s  %11s  %s", figure(r->particles).text, figure(r->overdraw).text,
             psk_printable(out->arena, r->path));
    for (size_t i = 0; i < r->used_by_count && i < MOST_NAMED; i++)
        psk_putf(out, "%s%s", i == 0 ? "  used by " : ", ",
                 psk_printable(out->arena, r->used_by[i]));
    if (r->used_by_count > MOST_NAMED)
        psk_putf(out, " and %zu more", r->used_by_count - MOST_NAMED);
    if (r->same_as)
        psk_putf(out, "  same as %s", psk_printable(out->arena, r->same_as));
    psk_put_char(out, '\n');
}

static const struct {
    const char *header;
    void (*put_row)(psk_text *out, const psk_effect_cost *r);
} forms[] = {
    [PSDUMP_TABLE] = { "particles     overdraw  effect\n", put_table_row },
    [PSDUMP_JSON] = { "", put_json_row },
    [PSDUMP_CSV] = { "path,used_by,particles,overdraw,same_as\n", put_csv_row },
};

static void print_whole(cli *c, psdump_format format, const psk_effect_cost *costs, size_t count)
{
    cli_print(c, forms[format].header);
    for (size_t i = 0; i < count; i++) {
        psk_text out = { .arena = c->scratch };

        forms[format].put_row(&out, &costs[i]);
        cli_print(c, psk_string(&out));
        psk_arena_reset(c->scratch);
    }
}

/* A terminal has no room for a third path, so a copy gives the number of the row that it equals. */
static void print_fitted(cli *c, const psk_effect_cost *costs, size_t count)
{
    static const psdump_column columns[] = {
        { "#", PSDUMP_FIGURE },
        { "particles", PSDUMP_FIGURE },
        { "overdraw", PSDUMP_FIGURE },
        { "effect", PSDUMP_PATH },
        { "used by", PSDUMP_USER, .is_optional = true },
    };
    psk_arena *arena = c->arena;
    psk_map notes = { 0 };
    psdump_cells cells = { 0 };

    for (size_t i = 0; i < count; i++)
        psk_map_set(arena, &notes, costs[i].path,
                    psk_strdup(arena, psk_sprintf(arena, " = #%zu", i + 1)));
    for (const psk_effect_cost *r = costs; r < costs + count; r++) {
        PSK_PUSH(arena, cells, (psdump_cell){ psk_sprintf(arena, "%zu", (size_t)(r - costs) + 1) });
        PSK_PUSH(arena, cells, psdump_figure_cell(arena, r->particles));
        PSK_PUSH(arena, cells, psdump_figure_cell(arena, r->overdraw));
        PSK_PUSH(arena, cells,
                 (psdump_cell){ r->path, r->same_as ? psk_map_get(&notes, r->same_as) : NULL });
        PSK_PUSH(arena, cells, psdump_users_cell(arena, r->used_by, r->used_by_count));
    }
    psdump_print_columns(c, columns, PSK_COUNT(columns), cells);
}

static void print_rows(void *context, const psk_effect_cost *costs, size_t count)
{
    const summary *s = context;
    size_t distinct = 0;

    cli_stop_progress();
    if (s->format == PSDUMP_TABLE && cli_output_width() > 0)
        print_fitted(s->c, costs, count);
    else
        print_whole(s->c, s->format, costs, count);
    for (size_t i = 0; i < count; i++)
        distinct += costs[i].same_as == NULL;
    if (s->format == PSDUMP_TABLE)
        cli_say(s->c, "%zu use%s, %zu distinct", count, psk_plural(count), distinct);
}

void psdump_summarize(cli *c, const psdump_settings *settings)
{
    psk_listener listener = cli_listener(c);
    summary s = { c, (psdump_format)settings->format };

    if (settings->simulate || settings->seed)
        cli_usage_error(c, "--summary does not go with --simulate or --seed");
    psk_rank_costs(c->paths.items, c->paths.count, c->options,
                   &(psk_cost_settings){ print_rows, &s }, &listener);
}
