/* From an input's effects to the texts that are to be written. */
#include "psconv/psconv.h"

#include "fs/path.h"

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

static size_t count_losses(const psk_ledger_entries *ledger)
{
    size_t count = 0;

    PSK_EACH (entry, *ledger)
        count += psconv_is_loss(entry);
    return count;
}

/* Each system of a scene is named after the file and itself. */
static psconv_output *place_in_scene(psconv_job *job, const char *name)
{
    const char *plain = psk_plain_name(job->arena, name);
    const char *stem = psconv_without_extension(job->arena, psk_name_of(job->path));

    return psconv_claim_own(job, psk_concat(job->arena, stem, ".", *plain ? plain : "system"),
                            job->run->target->extension);
}

/* A use is named after the file and its user. When the user is the input, one with no overrides
 * needs only the file's name, unless another user has made something else of that file. */
static psconv_output *place_use(psconv_job *job)
{
    psconv_run *run = job->run;
    const psk_examined *use = job->file;
    const char *stem = psconv_without_extension(job->arena, psk_name_of(job->path));
    const char *name = use->name;

    if (!name &&
        !psk_map_add(run->plan.arena, &run->plain_uses, psk_strdup(run->plan.arena, use->path)))
        name = use->user;
    return psconv_claim_own(job, name ? psk_concat(job->arena, stem, ".", name) : stem,
                            run->target->extension);
}

/* Returns the status for the report. */
static const char *convert(psconv_job *job, const psk_effect *effect)
{
    const psconv_settings *settings = job->run->settings;
    psk_conversion *conversion = &job->conversion;

    conversion->destination = psconv_destination(job);
    psk_convert_effect(conversion, effect);
    if (job->needs_names)
        return "not-written";
    if (conversion->refusal) {
        cli_remark(job->result, CLI_HAS_ERRORS,
                   "%s: not converted, since the result would have an error: %s", job->file->shown,
                   conversion->refusal);
        return "errors";
    }
    if (conversion->destination.copy_asset)
        psconv_tell_missing_children(job, effect);
    if (settings->compare)
        compare(job, effect);

    size_t losses = count_losses(&conversion->entries);

    if (settings->strict && losses > 0) {
        psconv_tell_ledger(job, job->result);
        cli_remark(
            job->result, CLI_HAS_ERRORS,
            "%s: not converted, since --strict forbids approximating or dropping %zu value%s",
            job->file->shown, losses, psk_plural(losses));
        return "strict";
    }
    return "converted";
}

/* `main` has no path for standard output. */
static void keep_files(psconv_job *job, psk_arena *kept, psconv_output *main,
                       psconv_outcome *outcome)
{
    const char *text = job->conversion.outputs.items[job->conversion.outputs.count - 1].text;

    if (!main->path) {
        psk_put(&job->result->out, text);
        return;
    }
    main->content = (psconv_content){ .bytes = psk_strdup(kept, text), .size = strlen(text) };
    PSK_PUSH(job->arena, job->files, (psconv_file){ .path = main->path, .output = main });
    outcome->outputs = PSK_ARRAY(kept, psconv_output *, job->files.count);
    PSK_EACH (file, job->files)
        outcome->outputs[outcome->output_count++] = file->output;
}

static void keep_ledger(const psconv_job *job, psk_arena *kept, psconv_outcome *outcome)
{
    const psk_difference *d = &job->difference;
    cli_result summary = cli_result_new(job->arena);
    psk_text losses = { .arena = job->arena };

    if (!job->run->is_batch && !job->run->settings->quiet)
        psconv_tell_ledger(job, &summary);
    else if (!job->run->is_batch)
        psconv_tell_difference(job, &summary);
    psconv_put_losses(&losses, &job->conversion.entries);
    outcome->summary = psk_strdup(kept, psk_string(&summary.err));
    outcome->losses = psk_strndup(kept, psk_string(&losses), losses.size);
    outcome->counts = psconv_count_fates(&job->conversion.entries);
    outcome->compared = job->compared;
    outcome->close = job->compared && d->alive <= PSCONV_CLOSE && d->centre <= PSCONV_CLOSE &&
                     d->spread <= PSCONV_CLOSE;
}

static const char *report_of(const psconv_job *job, psk_arena *kept)
{
    psk_text report = { .arena = job->arena };

    if (!job->run->settings->report)
        return "";
    psconv_put_report(&report, job);
    return psk_strdup(kept, psk_string(&report));
}

/* `job` is filled in as far as all the input's effects share it. False if the input must wait. */
static bool run_job(psconv_job job, psk_arena *kept, psconv_input *input, size_t index)
{
    const psconv_run *run = job.run;
    const psk_effect *effect = job.file->effects.items[index];
    psconv_outcome *outcome = &input->outcomes[index];
    psconv_output *main = &input->main;

    job.path = main->path;
    if (effect->name)
        main = place_in_scene(&job, effect->name);
    else if (input->is_use && run->to_folder)
        main = place_use(&job);
    job.path = main->path;
    job.conversion = (psk_conversion){
        .arena = job.arena,
        .fs = psconv_fs(run),
        .target = run->target,
        .scale = run->reader.c->options->scale,
        .engine = run->engine,
        .resolves = run->settings->resolve,
        .kind = run->settings->kind < 0 ? PSK_NO_KIND : psconv_kinds[run->settings->kind],
    };
    job.status = convert(&job, effect);
    if (job.needs_names)
        return false;
    outcome->system = psk_strdup(kept, effect->name);
    outcome->is_converted = psk_equal(job.status, "converted");
    if (outcome->is_converted) {
        keep_files(&job, kept, main, outcome);
        keep_ledger(&job, kept, outcome);
    }
    outcome->report = report_of(&job, kept);
    return true;
}

static void make_outcomes(psk_arena *kept, psconv_input *input, size_t count)
{
    input->outcomes = PSK_ARRAY(kept, psconv_outcome, count);
    input->outcome_count = count;
}

/* Gives the input as a whole one outcome, with no files. */
static void give_up(psconv_job job, psk_arena *kept, psconv_input *input, const char *status)
{
    job.status = status;
    make_outcomes(kept, input, 1);
    input->outcomes->report = report_of(&job, kept);
}

/* A mod that is normalized keeps its overrides in its units, so a use needs no file. */
static bool is_use_in_place(const psconv_input *input)
{
    return input->is_use && psk_equal(input->main.path, input->path);
}

void psconv_read(cli_reader *reader, const psk_input *input, const psk_examined *file,
                 psk_worker *worker, cli_result *result)
{
    psconv_run *run = (psconv_run *)reader;
    psk_arena *kept = worker->kept;
    psconv_input *own = PSK_NEW(kept, psconv_input);
    psconv_job job = {
        .run = run, .arena = worker->scratch, .result = result, .input = input, .file = file
    };
    size_t count = file->effects.count;

    *own = (psconv_input){
        .path = psk_strdup(kept, input->argument->is_stdin ? PSK_STANDARD_INPUT_PATH : input->path),
        .shown = psk_strdup(kept, file->shown),
        .format = file->format,
        .part = result->part,
        .is_use = file->user != NULL,
        .is_scene = count > 0 && file->effects.items[0]->name,
        .main.path = psk_strdup(kept, psconv_main_path(job.arena, run, input, file))
    };
    result->data = own;
    if (result->status != CLI_DONE || file->errors.count > 0) {
        cli_remark(result, CLI_HAS_ERRORS, "%s: not %sconverted, since it has errors", file->shown,
                   file->is_referrer && file->parts.count > 1 ? "wholly " : "");
        give_up(job, kept, own, "errors");
    } else if (own->is_use && !run->to_folder && file->parts.count > 2) {
        /* The user itself is part 0, so this is said once. */
        if (own->part == 1)
            cli_remark(result, CLI_FAILED,
                       "psconv: %s uses %zu effects, which need a file each; give -o DIR",
                       file->parts.items->shown, file->parts.count - 1);
        result->status = CLI_FAILED;
        give_up(job, kept, own, "not-written");
    } else if (own->is_scene && !run->output) {
        cli_remark(result, CLI_FAILED,
                   "psconv: %s holds %zu systems, which need a file each; give -o DIR", file->shown,
                   count);
        make_outcomes(kept, own, count);
        job.status = "not-written";
        for (size_t i = 0; i < count; i++)
            own->outcomes[i].report = report_of(&job, kept);
    } else if (count > 0 && !(run->to_folder && is_use_in_place(own))) {
        make_outcomes(kept, own, count);
        result->keeps_input = own->is_scene || (own->is_use && run->to_folder) ||
                              run->copies_assets || !run_job(job, kept, own, 0);
        own->waiting = result->keeps_input ? input : NULL;
    }
}

/* The part as it is now, or NULL if it is no longer what step 1 saw. */
static const psk_examined *find_again(const psk_examined *whole, const psconv_input *input)
{
    if (input->part >= whole->parts.count)
        return NULL;

    const psk_examined *part = &whole->parts.items[input->part];

    if (part->errors.count + part->unreadable.count > 0 ||
        part->effects.count != input->outcome_count || !psk_equal(part->shown, input->shown))
        return NULL;
    return part;
}

static void convert_again(psconv_run *run, psconv_input *input, const psk_examined *whole,
                          psk_worker *worker)
{
    const psk_examined *part = find_again(whole, input);
    psk_examined lost = { .shown = input->shown, .format = input->format };
    psk_arena *arena = psk_subarena(worker->scratch);
    cli_result result = cli_result_new(arena);
    psconv_job job = { .run = run,
                       .arena = arena,
                       .result = &result,
                       .input = input->waiting,
                       .file = part ? part : &lost,
                       .may_name = true };

    result.is_lenient = whole->is_unused;
    if (part) {
        for (size_t i = 0; i < part->effects.count; i++)
            run_job(job, worker->kept, input, i);
    } else {
        cli_remark(&result, CLI_FAILED,
                   "psconv: %s is not converted, since it changed while it was being read",
                   input->shown);
        give_up(job, worker->kept, input, "errors");
    }
    cli_print_result(run->reader.c, &result);
    psk_arena_free(arena);
}

/* The parts of one input lie together, so each input is read only once more. */
void psconv_convert_waiting(psconv_run *run)
{
    psk_worker *worker = run->reader.team.workers;
    const psk_input *last = NULL;
    psk_examined whole = { 0 };

    PSK_EACH (item, run->inputs) {
        psconv_input *input = *item;

        if (!input->waiting)
            continue;
        if (input->waiting != last) {
            last = input->waiting;
            psk_arena_reset(worker->scratch);
            whole = psk_examine(run->reader.project, last, worker);
        }
        convert_again(run, input, &whole, worker);
    }
    psk_arena_reset(worker->scratch);
}

void psconv_refuse(psconv_run *run, const psconv_input *input, psconv_outcome *outcome)
{
    psk_arena *scratch = run->reader.team.workers->scratch;
    psk_examined file = { .shown = input->shown, .format = input->format };
    psk_effect named = { .name = outcome->system };
    psconv_job job = { .run = run,
                       .arena = scratch,
                       .file = &file,
                       .conversion.source = &named,
                       .status = "not-written" };

    outcome->is_converted = false;
    outcome->report = report_of(&job, run->plan.arena);
    psk_arena_reset(scratch);
}
