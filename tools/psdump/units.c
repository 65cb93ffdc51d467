/* psdump --units: a row for each skill, costliest first. */
#include "psdump/psdump.h"

#include "base/json_writer.h"
#include "base/number.h"
#include "psdump/columns.h"

enum { FEW_ROWS = 10 }; /* up to this many, their effects are listed without --verbose */

typedef struct {
    cli *c;
    psdump_format format;
    bool is_verbose;
} report;

static size_t count_plays(const psk_skill_cost *row)
{
    size_t count = 0;

    for (size_t i = 0; i < row->effect_count; i++)
        count += row->effects[i].count;
    return count;
}

static void put_json_effect(psk_json_tree json, const psk_skill_effect *effect)
{
    psk_json_string(json, "path", effect->path);
    psk_json_count(json, "count", effect->count);
    psk_json_number(json, "particles", effect->particles);
    psk_json_number(json, "overdraw", effect->overdraw);
}

static void put_json_row(psk_text *out, const psk_skill_cost *row)
{
    psk_json_tree json = psk_json_new(out->arena, "{}");

    json.digits = PSK_DIGITS_DERIVED;
    psk_json_string(json, "path", row->path);
    psk_json_string(json, "unit", row->unit);
    psk_json_string(json, "event", row->event);
    if (row->skill)
        psk_json_string(json, "skill", row->skill);
    else
        psk_json_null(json, "skill");
    psk_json_string(json, "label", row->label);
    psk_json_number(json, "particles", row->particles);
    psk_json_number(json, "overdraw", row->overdraw);
    psk_json_bool(json, "estimated", row->is_estimate);

    psk_json_tree effects = psk_json_array(json, "effects");

    for (size_t i = 0; i < row->effect_count; i++)
        put_json_effect(psk_json_object(effects, NULL), &row->effects[i]);
    psk_put_json(&(psk_json){ .out = out, .one_line = true }, json);
}

static void put_csv_row(psk_text *out, const psk_skill_cost *row)
{
    const char *texts[] = { row->path, row->unit, row->event, row->skill ? row->skill : "",
                            row->label };
    psk_strings effects = { 0 };

    for (size_t i = 0; i < PSK_COUNT(texts); i++) {
        psdump_put_csv_text(out, texts[i]);
        psk_put_char(out, ',');
    }
    psk_putf(out, "%s,%s,%s", psk_digits(row->particles, PSK_DIGITS_DERIVED).text,
             psk_digits(row->overdraw, PSK_DIGITS_DERIVED).text,
             row->is_estimate ? "true" : "false");
    for (size_t i = 0; i < row->effect_count; i++)
        for (size_t n = 0; n < row->effects[i].count; n++)
            PSK_PUSH(out->arena, effects, row->effects[i].path);
    psdump_put_csv_list(out, effects.items, effects.count);
    psk_put_char(out, '\n');
}

static psdump_cell skill_cell(psk_arena *arena, const psk_skill_cost *row)
{
    bool is_skill = row->skill && psk_equal(row->event, "skill");

    return (psdump_cell){ is_skill ? row->skill : psk_concat(arena, "(", row->label, ")") };
}

/* Of the overdraw, or of the particles where nothing covers any area. */
static double share_of(const psk_skill_cost *row, const psk_skill_effect *effect)
{
    double whole = row->overdraw > 0 ? row->overdraw : row->particles;
    double each = row->overdraw > 0 ? effect->overdraw : effect->particles;

    return whole > 0 ? (double)effect->count * each / whole : 0;
}

typedef struct {
    const psk_skill_effect *effect;
    double share;
} part;

static int larger_first(const void *a, const void *b)
{
    double first = ((const part *)a)->share;
    double second = ((const part *)b)->share;

    return (first < second) - (first > second);
}

static void add_effect_rows(psk_arena *arena, psdump_cells *cells, const psk_skill_cost *row)
{
    PSK_LIST(part) parts = { 0 };

    for (size_t i = 0; i < row->effect_count; i++)
        PSK_PUSH(arena, parts, (part){ &row->effects[i], share_of(row, &row->effects[i]) });
    PSK_SORT(parts, larger_first);
    PSK_EACH (p, parts) {
        const psk_skill_effect *effect = p->effect;
        double count = (double)effect->count;

        PSK_PUSH(arena, *cells, (psdump_cell){ row->path });
        PSK_PUSH(arena, *cells, skill_cell(arena, row));
        PSK_PUSH(arena, *cells, (psdump_cell){ psk_sprintf(arena, "%.0f%%", 100 * p->share) });
        PSK_PUSH(arena, *cells, psdump_figure_cell(arena, count * effect->particles));
        PSK_PUSH(arena, *cells, psdump_figure_cell(arena, count * effect->overdraw));
        PSK_PUSH(arena, *cells,
                 (psdump_cell){ effect->path,
                                count > 1 ? psk_sprintf(arena, " x %zu", effect->count) : NULL });
    }
}

static void print_effects(cli *c, const psk_skill_cost *rows, size_t count)
{
    static const psdump_column columns[] = {
        { "unit", PSDUMP_USER },
        { "skill", PSDUMP_TEXT },
        { "share", PSDUMP_FIGURE },
        { "particles", PSDUMP_FIGURE, .is_optional = true },
        { "overdraw", PSDUMP_FIGURE, .is_optional = true },
        { "effect", PSDUMP_PATH },
    };
    psdump_cells cells = { 0 };

    for (size_t i = 0; i < count; i++)
        add_effect_rows(c->arena, &cells, &rows[i]);
    cli_print(c, "\n");
    psdump_print_columns(c, columns, PSK_COUNT(columns), cells);
}

static void print_table(cli *c, const psk_skill_cost *rows, size_t count)
{
    static const psdump_column columns[] = {
        { "particles", PSDUMP_FIGURE },
        { "overdraw", PSDUMP_FIGURE },
        { "effects", PSDUMP_FIGURE, .is_optional = true },
        { "unit", PSDUMP_USER },
        { "skill", PSDUMP_TEXT },
    };
    psk_arena *arena = c->arena;
    psdump_cells cells = { 0 };
    size_t estimates = 0;

    for (const psk_skill_cost *row = rows; row < rows + count; row++) {

        PSK_PUSH(arena, cells, psdump_figure_cell(arena, row->particles));
        PSK_PUSH(arena, cells, psdump_figure_cell(arena, row->overdraw));
        PSK_PUSH(arena, cells, (psdump_cell){ psk_sprintf(arena, "%zu", count_plays(row)) });
        PSK_PUSH(arena, cells, (psdump_cell){ row->path });
        PSK_PUSH(arena, cells, skill_cell(arena, row));
        estimates += row->is_estimate;
    }
    psdump_print_columns(c, columns, PSK_COUNT(columns), cells);
    if (estimates > 0)
        cli_say(c,
                "the figures of %zu row%s are estimates, since an effect is too dense or too long "
                "to play in full",
                estimates, psk_plural(estimates));
}

static void print_rows(void *context, const psk_skill_cost *rows, size_t count)
{
    const report *r = context;
    cli *c = r->c;

    cli_stop_progress();
    if (r->format == PSDUMP_TABLE) {
        print_table(c, rows, count);
        if (r->is_verbose || count <= FEW_ROWS)
            print_effects(c, rows, count);
        return;
    }
    if (r->format == PSDUMP_CSV)
        cli_print(c, "path,unit,event,skill,label,particles,overdraw,estimated,effects\n");
    for (size_t i = 0; i < count; i++) {
        psk_text out = { .arena = c->scratch };

        if (r->format == PSDUMP_CSV)
            put_csv_row(&out, &rows[i]);
        else
            put_json_row(&out, &rows[i]);
        cli_print(c, psk_string(&out));
        psk_arena_reset(c->scratch);
    }
}

void psdump_list_units(cli *c, const psdump_settings *settings)
{
    psk_listener listener = cli_listener(c);
    report r = { c, (psdump_format)settings->format, settings->verbose };

    psk_rank_skills(c->paths.items, c->paths.count, c->options,
                    &(psk_skill_settings){ print_rows, &r }, &listener);
}
