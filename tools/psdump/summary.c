#include "psdump/summary.h"

#include "base/json_writer.h"
#include "base/number.h"
#include "psdump/likeness.h"
#include "sim/cost.h"

typedef struct {
    const char *path;
    psk_strings used_by;
    psk_cost cost;
    const char *likeness; /* NULL if it has errors, so that what it plays is not known */
    const char *same_as;  /* or NULL */
    size_t order;
} row;

typedef PSK_LIST(row) row_list;

typedef struct {
    cli_reader reader;
    row_list rows;
    psk_map firsts; /* by likeness: the path of the first that has it */
} summary_run;

static psk_strings copy_strings(psk_arena *arena, psk_strings strings)
{
    psk_strings copy = { 0 };

    PSK_EACH (string, strings)
        PSK_PUSH(arena, copy, psk_strdup(arena, *string));
    return copy;
}

static void measure_file(cli_reader *reader, const psk_input *input, const psk_examined *file,
                         psk_worker *worker, cli_result *result)
{
    row_list *rows = PSK_NEW(worker->kept, row_list);

    (void)input;
    for (size_t i = 0; i < file->effects.count; i++) {
        psk_effect *played =
            psk_play(worker->scratch, file->effects.items[i], reader->c->options->scale);

        /* An attack's splash has a row of its own. */
        played->on_arrival = NULL;

        row r = { .path = psk_strdup(worker->kept, file->usages[i].label),
                  .used_by = copy_strings(worker->kept, file->usages[i].used_by),
                  .cost = psk_cost_of(worker->scratch, played) };

        if (file->errors.count == 0)
            r.likeness = psk_strdup(
                worker->kept, psdump_likeness_of(worker->scratch, &reader->project->fs, played));
        if (r.cost.is_capped)
            cli_remark(result, CLI_DONE,
                       "%s: it is too dense or too long to play in full, so its figures are "
                       "estimates",
                       r.path);
        PSK_PUSH(worker->kept, *rows, r);
    }
    result->data = rows;
}

static void take_rows(cli_reader *reader, const cli_result *result)
{
    summary_run *run = (summary_run *)reader;
    psk_arena *arena = reader->c->arena;
    const row_list *rows = result->data;

    PSK_EACH (r, *rows) {
        char *path = psk_strdup(arena, r->path);
        row kept = { .path = path,
                     .used_by = copy_strings(arena, r->used_by),
                     .cost = r->cost,
                     .same_as = r->likeness ? psk_map_get(&run->firsts, r->likeness) : NULL,
                     .order = run->rows.count };

        if (r->likeness && !kept.same_as)
            psk_map_set(arena, &run->firsts, psk_strdup(arena, r->likeness), path);
        PSK_PUSH(arena, run->rows, kept);
    }
}

static int compare_rows(const void *first, const void *second)
{
    const row *a = first;
    const row *b = second;

    if (a->cost.of[PSK_OVERDRAW] != b->cost.of[PSK_OVERDRAW])
        return a->cost.of[PSK_OVERDRAW] > b->cost.of[PSK_OVERDRAW] ? -1 : 1;
    if (a->cost.of[PSK_PARTICLES] != b->cost.of[PSK_PARTICLES])
        return a->cost.of[PSK_PARTICLES] > b->cost.of[PSK_PARTICLES] ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static psk_numeral figure(const row *r, psk_measure measure)
{
    return psk_digits(r->cost.of[measure], PSK_DIGITS_DERIVED);
}

static void put_json_row(psk_text *out, const row *r)
{
    psk_json_tree json = psk_json_new(out->arena, "{}");

    json.digits = PSK_DIGITS_DERIVED;
    psk_json_string(json, "path", r->path);

    psk_json_tree users = psk_json_array(json, "used_by");

    PSK_EACH (user, r->used_by)
        psk_json_string(users, NULL, *user);
    psk_json_number(json, "particles", r->cost.of[PSK_PARTICLES]);
    psk_json_number(json, "overdraw", r->cost.of[PSK_OVERDRAW]);
    if (r->same_as)
        psk_json_string(json, "same_as", r->same_as);
    else
        psk_json_null(json, "same_as");
    psk_put_json(&(psk_json){ .out = out, .one_line = true }, json);
}

static void put_csv_row(psk_text *out, const row *r)
{
    psdump_put_csv_text(out, r->path);
    psdump_put_csv_list(out, r->used_by);
    psk_putf(out, ",%s,%s,", figure(r, PSK_PARTICLES).text, figure(r, PSK_OVERDRAW).text);
    psdump_put_csv_text(out, r->same_as ? r->same_as : "");
    psk_put_char(out, '\n');
}

/* Paths in a mod are too long for columns, so each is named where it stands. */
static void put_table_row(psk_text *out, const row *r)
{
    enum { MOST_NAMED = 3 };

    psk_putf(out, "%9s  %11s  %s", figure(r, PSK_PARTICLES).text, figure(r, PSK_OVERDRAW).text,
             psk_printable(out->arena, r->path));
    for (size_t i = 0; i < r->used_by.count && i < MOST_NAMED; i++)
        psk_putf(out, "%s%s", i == 0 ? "  used by " : ", ",
                 psk_printable(out->arena, r->used_by.items[i]));
    if (r->used_by.count > MOST_NAMED)
        psk_putf(out, " and %zu more", r->used_by.count - MOST_NAMED);
    if (r->same_as)
        psk_putf(out, "  same as %s", psk_printable(out->arena, r->same_as));
    psk_put_char(out, '\n');
}

static const struct {
    const char *header;
    void (*put_row)(psk_text *out, const row *r);
} forms[] = {
    [PSDUMP_TABLE] = { "particles     overdraw  effect\n", put_table_row },
    [PSDUMP_JSON] = { "", put_json_row },
    [PSDUMP_CSV] = { "path,used_by,particles,overdraw,same_as\n", put_csv_row },
};

void psdump_summarize(cli *c, const psdump_settings *settings)
{
    summary_run run = { .reader = { .c = c, .work = measure_file, .take = take_rows } };
    psk_arena *scratch = psk_subarena(c->arena);
    size_t distinct = 0;

    if (settings->simulate || settings->seed)
        cli_usage_error(c, "--summary does not go with --simulate or --seed");
    cli_read_all(&run.reader);
    if (run.rows.count == 0)
        return;
    PSK_SORT(run.rows, compare_rows);
    cli_print(c, forms[settings->format].header);
    PSK_EACH (r, run.rows) {
        psk_text out = { .arena = scratch };

        forms[settings->format].put_row(&out, r);
        cli_print(c, psk_string(&out));
        psk_arena_reset(scratch);
        distinct += r->same_as == NULL;
    }
    if (settings->format != PSDUMP_TABLE)
        return;
    cli_flush(c);
    cli_say(c, "%zu use%s, %zu distinct", run.rows.count, psk_plural(run.rows.count), distinct);
}
