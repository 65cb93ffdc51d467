/* psconv: converts particle effects. */
#include "psconv/psconv.h"

static void give_texture_sizes(psk_effect *result, const psk_effect *source)
{
    result->texture_width = source->texture_width;
    result->texture_height = source->texture_height;
    for (size_t i = 0; i < result->children.count && i < source->children.count; i++) {
        psk_child *child = &result->children.items[i];
        const psk_child *original = &source->children.items[i];

        /* A child that is kept by reference is still the same file. */
        if (!child->merged && original->merged && child->path && original->path &&
            psk_equal(child->path, original->path))
            child->merged = original->merged;
        else if (child->merged && original->merged)
            give_texture_sizes(child->merged, original->merged);
    }
}

static void compare(psconv_job *job, const psk_effect *source)
{
    const psk_conversion *conversion = &job->conversion;
    psk_effect *result = psk_read_back(conversion);

    if (!result)
        return;
    give_texture_sizes(result, source);
    job->compared = true;
    job->difference =
        psk_compare(job->arena, psk_play(job->arena, source, conversion->scale),
                    psk_play(job->arena, result, conversion->scale),
                    conversion->target->is_flat || (source->dialect && source->dialect->is_flat));
}

static size_t count_losses(const psk_ledger *ledger)
{
    size_t count = 0;

    PSK_EACH (entry, *ledger)
        count += psconv_is_loss(entry);
    return count;
}

/* Returns the status for the report. */
static const char *convert(psconv_job *job, const psk_effect *effect, psk_map *taken)
{
    const psconv_settings *settings = job->run->settings;
    psk_conversion *conversion = &job->conversion;

    if (!psconv_place(job, effect, taken))
        return "not-written";
    psk_convert_effect(conversion, effect);
    if (conversion->refusal) {
        cli_remark(job->result, CLI_HAS_ERRORS,
                   "%s: not converted, since the result would have an error: %s", job->file->shown,
                   conversion->refusal);
        return "errors";
    }
    if (settings->compare)
        compare(job, effect);

    size_t losses = count_losses(&conversion->ledger);

    if (settings->strict && losses > 0) {
        psconv_tell_ledger(job);
        cli_remark(
            job->result, CLI_HAS_ERRORS,
            "%s: not converted, since --strict forbids approximating or dropping %zu value%s",
            job->file->shown, losses, psk_plural(losses));
        return "strict";
    }
    if (!psconv_write(job))
        return "not-written";
    job->status = "converted";
    if (!job->run->is_batch && !settings->quiet)
        psconv_tell_ledger(job);
    return job->status;
}

static void tally(psconv_outcome *outcome, const psconv_job *job, psk_text *losses)
{
    const psk_difference *d = &job->difference;

    if (!psk_equal(job->status, "converted")) {
        outcome->refused++;
        return;
    }
    outcome->converted++;
    outcome->compared += job->compared;
    outcome->close += job->compared && d->alive <= PSCONV_CLOSE && d->centre <= PSCONV_CLOSE &&
                      d->spread <= PSCONV_CLOSE;
    PSK_EACH (entry, job->conversion.ledger)
        outcome->by_fate[entry->fate]++;
    psconv_put_losses(losses, &job->conversion.ledger);
}

static void convert_file(cli_reader *reader, const psk_input *input, const psk_examined *file,
                         psk_worker *worker, cli_result *result)
{
    psconv_run *run = (psconv_run *)reader;
    psconv_outcome outcome = { 0 };
    psk_text losses = { .arena = worker->scratch };
    psk_text report = { .arena = worker->scratch };
    psk_map taken = { 0 };
    bool has_errors = result->status != CLI_DONE;

    if (has_errors)
        cli_remark(result, CLI_HAS_ERRORS, "%s: not converted, since it has errors", file->shown);
    for (size_t i = 0; i < (has_errors ? 1 : file->effects.count); i++) {
        psconv_job job = { run, worker->scratch, result, input, file, .status = "errors" };

        job.conversion = (psk_conversion){ job.arena, run->target, reader->c->options.scale,
                                           run->engine, (psk_kind)(run->settings->kind + 1) };
        if (!has_errors)
            job.status = convert(&job, file->effects.items[i], &taken);
        if (job.is_put_off)
            outcome.unwritten = psconv_keep_file(worker->kept, job.files.items);
        tally(&outcome, &job, &losses);
        if (run->settings->report)
            psconv_put_report(&report, &job);
    }
    outcome.losses = psk_strndup(worker->kept, psk_string(&losses), losses.size);
    outcome.report = psk_strdup(worker->kept, psk_string(&report));
    result->data = psk_copy(worker->kept, &outcome, sizeof outcome);
}

static const psk_format *choose_target(cli *c, const psconv_settings *settings)
{
    const psk_format *target = settings->to       ? psk_format_named(settings->to)
                               : settings->output ? psk_format_of_path(settings->output)
                                                  : NULL;

    if (!target && settings->to)
        cli_usage_error(c, "there is no format called %s; the formats are %s", settings->to,
                        psk_list_targets(c->arena));
    if (!target)
        cli_usage_error(c, "say what to convert to, with --to %s", psk_list_targets(c->arena));
    if (settings->kind >= 0 && !target->has_kinds)
        cli_usage_error(c, "--kind is only for Glest output");
    return target;
}

static void work(cli *c, void *context)
{
    const psconv_settings *settings = context;
    psconv_run run = { { c, psconv_plan, convert_file, psconv_take, psconv_finish },
                       settings,
                       choose_target(c, settings),
                       .report.arena = c->arena };
    psk_options for_output = c->options;
    const char *error = settings->engine
                            ? psk_set_option(run.target->has_engines ? &for_output : &c->options,
                                             "engine", settings->engine)
                            : NULL;

    if (error)
        cli_usage_error(c, "--engine %s: %s", settings->engine, error);
    run.engine = for_output.engine;
    psconv_choose_output(&run);
    /* Which of two textures with one name keeps it must not depend on the threads. */
    if (settings->copy_assets)
        c->options.jobs = 1;
    cli_read_all(&run.reader);
    psconv_conclude(&run);
}

int main(int argc, char **argv)
{
    psconv_settings settings = { .kind = -1 };

    return cli_main(&psconv_tool, argc, argv, &settings, work);
}
