/* psconv: converts particle effects. */
#include "psconv/psconv.h"

static void take(cli_reader *reader, const cli_result *result)
{
    psconv_run *run = (psconv_run *)reader;

    PSK_PUSH(reader->c->arena, run->inputs, result->data);
}

static const psk_format *choose_target(cli *c, const psconv_settings *settings)
{
    const psk_format *target = settings->to       ? psk_format_named(settings->to)
                               : settings->output ? psk_target_of_path(settings->output)
                                                  : NULL;

    if (!target && settings->to)
        cli_usage_error(c, "there is no format called %s; the formats are %s", settings->to,
                        psk_list_targets(c->arena));
    if (!target)
        cli_usage_error(c, "say what to convert to, with --to %s", psk_list_targets(c->arena));
    if (settings->kind >= 0 && !target->has_kinds)
        cli_usage_error(c, "--kind is only for Glest output");
    if (settings->resolve && !target->is_neutral)
        cli_usage_error(c, "--resolve is only for psjson, and not for %s; give --to psjson",
                        target->title);
    return target;
}

static void work(cli *c, void *context)
{
    const psconv_settings *settings = context;
    psconv_run run = { .reader = { .c = c, .work = psconv_read, .take = take, .plan = &run.plan },
                       .settings = settings,
                       .target = choose_target(c, settings),
                       .plan.arena = c->arena };
    psk_options for_output = *c->options;
    const char *error = settings->engine
                            ? psk_set_option(run.target->has_engines ? &for_output : c->options,
                                             "engine", settings->engine)
                            : NULL;

    if (error)
        cli_usage_error(c, "--engine %s: %s", settings->engine, error);
    run.engine = for_output.engine;
    psconv_choose_output(&run);
    if (settings->compare && !psk_can_read(run.target))
        cli_say(c, "psconv: cannot compare, since pskit writes %s and does not read it",
                run.target->name);
    cli_read_all(&run.reader);
    if (!psconv_claim_places(&run))
        return;
    psconv_convert_waiting(&run);
    psconv_write_all(&run);
    psconv_tell_stale_files(&run);
    psconv_conclude(&run);
}

int main(int argc, char **argv)
{
    psconv_settings settings = { .kind = -1 };

    return cli_main(&psconv_tool, argc, argv, &settings, work);
}
