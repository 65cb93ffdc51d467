/* psconv: converts particle effects. */
#include "base/number.h"
#include "psconv/psconv.h"

static void take(void *context, const psk_converted *result)
{
    psconv_run *run = context;

    if (result->output_count > 0)
        cli_write(run->c, result->outputs->bytes, result->outputs->size);
    psconv_summarize(run, result);
    if (run->settings->convert.report)
        psconv_add_to_report(run, result);
    psk_arena_reset(run->scratch);
}

/* NULL for "-". */
static const char *file_or_null(const char *path)
{
    return path && !psk_equal(path, "-") ? path : NULL;
}

static double scale_of(cli *c, const char *typed)
{
    double scale = 1;

    if (typed && !(psk_parse_number(typed, &scale) && scale > 0))
        cli_usage_error(c, "--scale %s: it takes a number above 0", typed);
    return scale;
}

static void work(cli *c, void *context)
{
    const psconv_settings *given = context;
    psconv_run run = { .c = c, .settings = given, .scratch = psk_subarena(c->arena) };
    psk_convert_settings settings = given->convert;
    psk_listener listener = cli_listener(c);

    settings.output = file_or_null(settings.output);
    settings.report = file_or_null(settings.report);
    settings.brief = !given->convert.report;
    settings.scale = scale_of(c, given->scale);
    settings.take = take;
    settings.report_text = psconv_finish_report;
    settings.context = &run;
    if (given->copy_assets && settings.no_copy_assets)
        cli_usage_error(c, "give only one of --copy-assets and --no-copy-assets");
    if (given->copy_assets && !settings.output)
        cli_usage_error(c, "--copy-assets needs -o");
    psconv_start_report(&run);

    psk_code code =
        psk_convert_paths(c->paths.items, c->paths.count, c->options, &settings, &listener);

    cli_stop_progress();
    if (given->convert.report && !settings.report && code != PSK_BAD_REQUEST)
        cli_print(c, psconv_finish_report(&run));
    psconv_tell_totals(&run);
}

int main(int argc, char **argv)
{
    psconv_settings settings = { 0 };

    return cli_main(&psconv_tool, argc, argv, &settings, work);
}
