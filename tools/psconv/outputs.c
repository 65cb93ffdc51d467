/* Where each result goes. Nothing in an effect has a say in that but a name made plain. */
#include "psconv/psconv.h"

#include "core/path.h"

void psconv_choose_output(psconv_run *run)
{
    cli *c = run->reader.c;
    const char *output = run->settings->output;

    run->is_batch = c->paths.count > 1 || (c->paths.count == 1 && psk_is_folder(c->paths.items[0]));
    if (!output || psk_equal(output, "-")) {
        if (run->is_batch || run->settings->copy_assets)
            cli_usage_error(c, run->is_batch ? "several inputs, or a folder, need -o DIR"
                                             : "--copy-assets needs -o");
        return;
    }
    run->to_folder = psk_is_folder(output) || psk_ends_with(output, "/") ||
                     (run->is_batch && !psk_format_of_path(output));
    if (run->is_batch && !run->to_folder)
        cli_usage_error(
            c, "several inputs, or a folder, cannot go into the one file %s; give -o DIR", output);
    /* A name such as /dev/stdout must stay as it is. */
    run->output = psk_starts_with(output, "/dev/") && !run->to_folder && !psk_format_of_path(output)
                      ? output
                      : psk_real_path(c->arena, output);
    if (run->to_folder) {
        psk_entries entries;

        psk_list_folder(c->arena, run->output, &entries);
        run->is_clear = entries.count == 0;
        c->options.skipped_folder = run->output;
    }
}

static const char *without_extension(psk_arena *arena, const char *path)
{
    const psk_format *format = psk_format_of_path(path);

    return psk_strndup(arena, path,
                       strlen(path) - strlen(format ? format->extension : psk_extension_of(path)));
}

static const char *main_path(psk_arena *arena, const psconv_run *run, const psk_input *input)
{
    const psk_argument *argument = input->argument;

    if (!run->to_folder)
        return run->output;

    const char *below = argument->is_stdin    ? "stdin"
                        : argument->is_folder ? psk_below(argument->path, input->path)
                                              : psk_name_of(input->path);

    return psk_join(arena, run->output,
                    psk_concat(arena, without_extension(arena, below), run->target->extension, ""));
}

static void claim(psconv_run *run, const char *path, const char *owner)
{
    if (!psk_map_get(&run->claims, path))
        psk_map_set(run->reader.c->arena, &run->claims, path, (void *)owner);
}

/* An input that lies where the outputs go comes first, so that nothing is written over it. */
void psconv_plan(cli_reader *reader, const psk_batch *batch, psk_input *const *inputs, size_t count)
{
    psconv_run *run = (psconv_run *)reader;
    psk_arena *arena = reader->c->arena;
    const char **owners = PSK_ARRAY(batch->arena, const char *, count);

    for (size_t i = 0; i < count && run->output; i++) {
        owners[i] = psk_strdup(arena, inputs[i]->path);
        if (psk_below(run->output, owners[i]))
            claim(run, owners[i], owners[i]);
    }
    for (size_t i = 0; i < count && run->output; i++)
        claim(run, psk_strdup(arena, main_path(batch->arena, run, inputs[i])), owners[i]);
}

const char *psconv_shown(const psconv_job *job, const char *path)
{
    const psconv_run *run = job->run;
    const char *given = run->settings->output;

    if (run->to_folder)
        return psk_normalize(job->arena, psk_join(job->arena, given, psk_below(run->output, path)));
    return psk_equal(path, run->output)
               ? given
               : psk_normalize(job->arena, psk_join(job->arena, psk_folder_of(job->arena, given),
                                                    psk_name_of(path)));
}

static bool is_taken(void *context, const char *name)
{
    const psconv_job *job = context;

    return psk_map_get(&job->run->claims,
                       psk_join(job->arena, psk_folder_of(job->arena, job->path), name)) != NULL;
}

/* Each system of a scene is named after the file and itself. */
static const char *path_in_scene(const psconv_job *job, const char *name, psk_map *taken)
{
    const char *plain = psk_plain_name(job->arena, name);
    const char *stem = psk_sprintf(job->arena, "%s.%s", without_extension(job->arena, job->path),
                                   *plain ? plain : "system");
    const psk_format *target = job->run->target;
    const char *path = psk_sprintf(job->arena, "%s%s", stem, target->extension);

    for (size_t number = 2;
         psk_map_get(&job->run->claims, path) || psk_format_of_path(path) != target ||
         !psk_map_add(job->arena, taken, path);
         number++)
        path = psk_sprintf(job->arena, "%s-%zu%s", stem,
                           number > 9 ? taken->count + number : number, target->extension);
    return path;
}

static psk_destination destination_of(psconv_job *job)
{
    const psconv_run *run = job->run;
    const char *root = run->reader.c->options.root;
    const psk_argument *argument = job->input->argument;
    psk_destination destination = { .source_root = root                  ? root
                                                   : argument->is_folder ? argument->path
                                                                         : NULL,
                                    .context = job };

    if (!job->path)
        return destination;

    const char *folder = psk_folder_of(job->arena, job->path);

    destination.stem = without_extension(job->arena, psk_name_of(job->path));
    destination.folder_in_root = root && psk_below(root, folder) ? psk_below(root, folder)
                                 : run->to_folder                ? psk_below(run->output, folder)
                                                                 : "";
    destination.needs_children = run->settings->copy_assets && !argument->is_folder;
    destination.is_taken = is_taken;
    destination.copy_asset = run->settings->copy_assets ? psconv_copy_asset : NULL;
    destination.supply_asset = run->settings->copy_assets ? psconv_supply_asset : NULL;
    return destination;
}

bool psconv_place(psconv_job *job, const psk_effect *effect, psk_map *taken)
{
    const psconv_run *run = job->run;

    job->path = main_path(job->arena, run, job->input);
    if (!job->path && effect->name) {
        if (effect == job->file->effects.items[0])
            cli_remark(job->result, CLI_FAILED,
                       "psconv: %s holds %zu systems, which need a file each; give -o DIR",
                       job->file->shown, job->file->effects.count);
        return false;
    }

    const char *owner = job->path ? psk_map_get(&run->claims, job->path) : NULL;

    if (owner && !psk_equal(owner, job->input->path)) {
        cli_remark(job->result, CLI_FAILED,
                   "psconv: %s is not converted, since %s is taken by the input %s",
                   job->file->shown, psconv_shown(job, job->path), owner);
        return false;
    }
    if (effect->name)
        job->path = path_in_scene(job, effect->name, taken);
    job->conversion.destination = destination_of(job);
    return true;
}
