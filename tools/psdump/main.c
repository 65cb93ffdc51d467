/* psdump: prints the normalized parameters of particle effects. */
#include "psdump/psdump.h"

#include <math.h>

typedef struct {
    cli *c;
    psdump_format format;
    psdump_style style;
    bool simulates, started;
} dump;

typedef struct {
    const dump *dump;
    const psk_inspection *effect;
    psk_text out;
} page;

psk_summary psdump_summary_of(psk_arena *arena, const psk_details *details)
{
    psk_summary summary = { .alive = NAN, .duration = NAN, .reach = NAN };

    if (details->played && !psk_summarize(details->played, &summary))
        psk_out_of_memory(arena);
    return summary;
}

static void lay_out(void *context)
{
    page *p = context;
    bool is_csv = p->dump->format == PSDUMP_CSV;

    if (is_csv && p->dump->simulates)
        psdump_put_sample_csv(&p->out, p->effect);
    else if (is_csv)
        psdump_put_csv(&p->out, p->effect, p->effect->details);
    else if (p->dump->simulates)
        psdump_put_sample_table(&p->out, p->effect);
    else
        psdump_put_table(&p->out, p->effect, &p->dump->style);
}

static bool visit(void *context, const psk_inspection *effect)
{
    psk_arena arena = { 0 };
    page p = { .dump = context, .effect = effect, .out.arena = &arena };

    if (p.dump->format == PSDUMP_JSON)
        return psk_add_text(effect, psk_inspection_json(effect, !effect->is_alone));

    bool done = psk_try(&arena, lay_out, &p) && psk_add_text(effect, psk_string(&p.out));

    psk_arena_free(&arena);
    return done;
}

static void print(void *context, const char *text)
{
    dump *d = context;
    psk_text before = { .arena = d->c->arena };

    if (d->format == PSDUMP_CSV && !d->started)
        psdump_put_csv_header(&before, d->simulates);
    cli_print(d->c, d->format == PSDUMP_TABLE && d->started ? "\n" : psk_string(&before));
    cli_print(d->c, text);
    d->started = true;
}

static void dump_effects(cli *c, const psdump_settings *settings)
{
    psk_listener listener = cli_listener(c);
    dump d = { .c = c,
               .format = (psdump_format)settings->format,
               .simulates = settings->simulate != NULL,
               .style = { .color = cli_has_color(c, CLI_OUTPUT),
                          .is_verbose = settings->verbose,
                          .width = cli_output_width() } };
    psk_inspect_settings inspect = { .visit = visit, .take = print, .context = &d };

    inspect.seconds = d.simulates ? cli_number(c, "simulate", settings->simulate, 0.001, 1e6) : 0;
    inspect.seed = settings->seed ? (uint64_t)cli_number(c, "seed", settings->seed, 0, 1e15) : 1;
    /* One file's JSON is one psjson. */
    inspect.bare_only = c->paths.count == 1 && d.format == PSDUMP_JSON;
    psk_inspect(c->paths.items, c->paths.count, c->options, &inspect, &listener);
}

static void work(cli *c, void *context)
{
    const psdump_settings *settings = context;
    bool has_other_job =
        settings->diff || settings->summary || settings->simulate || settings->seed;

    if (settings->units && (has_other_job || settings->assets))
        cli_usage_error(
            c, "--units does not go with --assets, --diff, --summary, --simulate or --seed");
    if (settings->assets && has_other_job)
        cli_usage_error(c, "--assets does not go with --diff, --summary, --simulate or --seed");
    if (settings->units)
        psdump_list_units(c, settings);
    else if (settings->assets)
        psdump_list_assets(c, settings);
    else if (settings->diff)
        psdump_diff(c, settings);
    else if (settings->summary)
        psdump_summarize(c, settings);
    else
        dump_effects(c, settings);
}

int main(int argc, char **argv)
{
    psdump_settings settings = { 0 };

    return cli_main(&psdump_tool, argc, argv, &settings, work);
}
