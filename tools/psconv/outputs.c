/* Where each result goes. Nothing in an effect has a say in that but a name made plain. */
#include "psconv/psconv.h"

#include "diag/limits.h"
#include "fs/file.h"
#include "fs/path.h"
#include "fs/save.h"

/* Whether the one input is a unit or the like, and so may give any number of effects. */
static bool names_referrer(const cli *c)
{
    psk_content content;

    if (c->paths.count != 1 || psk_equal(c->paths.items[0], "-"))
        return false;

    const char *path = c->paths.items[0];

    return psk_read_file(c->arena, &psk_disk, path, PSK_MAX_FILE_SIZE, &content) == 0 &&
           psk_identify(c->arena, psk_formats, path, &content, true).role == PSK_REFERRING_FILE;
}

static bool could_be_folder(const char *output)
{
    return psk_is_folder(&psk_disk, output) || psk_ends_with(output, "/") ||
           (!psk_format_of_path(output) && !psk_exists(&psk_disk, output));
}

void psconv_choose_output(psconv_run *run)
{
    cli *c = run->reader.c;
    const char *output = run->settings->output;

    run->is_batch =
        c->paths.count > 1 || (c->paths.count == 1 && psk_is_folder(&psk_disk, c->paths.items[0]));
    run->reader.bare_only = "-o DIR/ converts each";
    if (run->settings->copy_assets && run->settings->no_copy_assets)
        cli_usage_error(c, "give only one of --copy-assets and --no-copy-assets");
    if (!output || psk_equal(output, "-")) {
        if (run->is_batch || run->settings->copy_assets)
            cli_usage_error(c, run->is_batch ? "several inputs, or a folder, need -o DIR"
                                             : "--copy-assets needs -o");
        return;
    }
    run->is_batch = run->is_batch || (could_be_folder(output) && names_referrer(c));
    run->to_folder = psk_is_folder(&psk_disk, output) || psk_ends_with(output, "/") ||
                     (run->is_batch && !psk_format_of_path(output));
    if (run->is_batch && !run->to_folder)
        cli_usage_error(
            c, "several inputs, or a folder, cannot go into the one file %s; give -o DIR", output);
    bool is_stream = psk_is_open_stream(output) && !run->to_folder;

    run->copies_assets = !run->settings->no_copy_assets && !is_stream &&
                         psk_type_at(&psk_disk, output) != PSK_ENTRY_OTHER;
    run->output = is_stream ? output : psk_output_path(c->arena, output);
    if (run->to_folder) {
        run->output = psk_real_path(c->arena, &psk_disk, output);
        c->options->skipped_folder = run->output;
        run->reader.bare_only = NULL;
    }
}

const char *psconv_without_extension(psk_arena *arena, const char *path)
{
    const psk_format *format = psk_format_of_path(path);

    return psk_strndup(arena, path,
                       strlen(path) - strlen(format ? format->extension : psk_extension_of(path)));
}

const char *psconv_main_path(psk_arena *arena, const psconv_run *run, const psk_input *input,
                             const psk_examined *part)
{
    const psk_argument *argument = input->argument;
    const char *below = psk_name_of(input->path);

    if (!run->to_folder)
        return run->output;
    if (!psk_equal(part->path, input->path))
        below = psk_name_of(part->path);
    else if (argument->is_stdin)
        below = "stdin";
    else if (argument->is_folder)
        below = psk_below(argument->path, input->path);
    return psk_join(
        arena, run->output,
        psk_concat(arena, psconv_without_extension(arena, below), run->target->extension, ""));
}

const char *psconv_shown_in(psk_arena *arena, const psconv_run *run, const char *path)
{
    const char *given = run->settings->output;

    if (run->to_folder)
        return psk_normalize(arena, psk_join(arena, given, psk_below(run->output, path)));
    if (psk_equal(path, run->output))
        return given;
    return psk_normalize(arena, psk_join(arena, psk_folder_of(arena, given), psk_name_of(path)));
}

const char *psconv_shown(const psconv_job *job, const char *path)
{
    return psconv_shown_in(job->arena, job->run, path);
}

static bool is_converted(void *context, const char *file)
{
    const psconv_job *job = context;
    const psk_input *input = psk_map_get(&job->input->group->by_path, file);

    return input && psk_is_wanted(input);
}

psk_destination psconv_destination(psconv_job *job)
{
    const psconv_run *run = job->run;
    const char *root = run->reader.c->options->root;
    const psk_argument *argument = job->input->argument;
    const char *mirrored = argument->is_folder ? argument->path : NULL;
    psk_destination destination = { .source_root = root ? root : mirrored,
                                    .mirrored = mirrored,
                                    .context = job };

    if (!job->path)
        return destination;
    destination.folder = psk_folder_of(job->arena, job->path);
    destination.stem = psconv_without_extension(job->arena, psk_name_of(job->path));
    if (root && psk_below(root, destination.folder))
        destination.folder_in_root = psk_below(root, destination.folder);
    else if (run->to_folder)
        destination.folder_in_root = psk_below(run->output, destination.folder);
    destination.add_file = psconv_add_file;
    if (!psk_is_open_stream(job->path))
        destination.add_common_file = psconv_add_common_file;
    /* A file that is normalized stays among the files that it uses. */
    if (run->copies_assets && !psk_equal(job->path, job->input->path)) {
        destination.copy_asset = psconv_copy_asset;
        destination.is_converted = is_converted;
        destination.tell_bad_model = psconv_tell_bad_model;
    }
    return destination;
}
