/* Which path each result gets. Nothing lands on a file that the run reads, or on another result,
 * whether or not the disk heeds letter case. */
#include "psconv/psconv.h"

#include "diag/limits.h"
#include "fs/file.h"
#include "fs/names.h"
#include "fs/path.h"
#include "fs/save.h"

static void claim(psconv_run *run, const psk_slot *slot, psconv_output *output)
{
    output->exists = slot->exists;
    psk_plan_claim(&run->plan, slot, output);
}

/* Goes by how it starts, with its members in either order and laid out in any way. */
static bool is_report(psk_arena *arena, const psk_content *content)
{
    enum { ENOUGH = 64 };
    psk_text start = { .arena = arena };
    const char *version = "{\"version\":";

    for (size_t i = psk_bom_size(content->bytes, content->size);
         i < content->size && start.size < ENOUGH; i++)
        if (!psk_is_space(content->bytes[i]))
            psk_put_char(&start, content->bytes[i]);

    const char *rest = psk_string(&start);

    if (!psk_starts_with(rest, version))
        return psk_starts_with(rest, "{\"conversions\":[");
    rest += strlen(version);
    return psk_starts_with(rest + strspn(rest, PSK_DIGITS), ",\"conversions\":[");
}

/* Why the report may not go there, or NULL. */
static const char *bar_to_report(const psconv_run *run, const psk_slot *slot)
{
    psk_arena *arena = run->plan.arena;
    psk_content content;

    if (slot->read_as)
        return "which this run reads; give the report another name";
    if (slot->claimant)
        return "which is an output; give the report another name";
    if (!slot->exists || psk_type_at(&psk_disk, slot->place) != PSK_ENTRY_FILE)
        return NULL;

    int error = psk_read_file(arena, &psk_disk, slot->place, PSK_MAX_FILE_SIZE, &content);

    if (!error && (content.size == 0 || is_report(arena, &content)))
        return NULL;
    if (psk_identify(arena, psk_formats, slot->place, &content, false).role != PSK_OTHER_FILE)
        return "which is an effect or uses one; give the report another name";
    return run->settings->force ? NULL : "which is not a report; --force overwrites it";
}

static bool claim_report(psconv_run *run)
{
    const char *given = run->settings->report;

    if (!given || psk_equal(given, "-"))
        return true;
    run->report.path = psk_is_open_stream(given) ? given : psk_output_path(run->plan.arena, given);

    psk_slot slot = psk_plan_look(&run->plan, run->report.path);

    if (slot.fault && !slot.read_as) {
        cli_fail(run->reader.c, "nothing is written, since %s; give the report another name",
                 slot.fault);
        return false;
    }

    const char *bar = bar_to_report(run, &slot);

    if (bar)
        cli_fail(run->reader.c, "nothing is written, since the report would overwrite %s, %s",
                 given, bar);
    else
        claim(run, &slot, &run->report);
    return !bar;
}

/* The one case in which a file that is read may be written: an input, in its own format. */
static bool normalizes(psconv_run *run, const psconv_input *input, const psk_slot *slot)
{
    return input->format == run->target && !input->is_use &&
           (psk_equal(slot->place, psk_plan_look(&run->plan, input->path).place) ||
            psk_equal(slot->place, psk_real_path(run->plan.arena, &psk_disk, input->path)));
}

/* Renaming the result instead would break whatever refers to it. */
static bool refuse_name(const psconv_run *run, const psconv_input *input, const char *fault)
{
    cli_fail(run->reader.c, "%s is not converted, since %s; rename it, or give another -o",
             input->shown, fault);
    return false;
}

/* Only the names that psconv chooses are compared with what is on the disk. */
static const char *clash_in_output(psconv_run *run, const char *path)
{
    return run->to_folder ? psk_plan_clash_on_disk(&run->plan, run->output, path) : NULL;
}

/* Why nothing of this input can go where its main output would, or NULL. */
static const char *bar_to_output(psconv_run *run, const char *path)
{
    psk_arena *arena = run->plan.arena;
    const char *own = run->to_folder ? psk_below(run->output, path) : psk_name_of(path);

    if (run->target->needs_utf8_names && !psk_equal(own, psk_valid_utf8(arena, own, strlen(own))))
        return psk_sprintf(arena, "its name is not UTF-8, which %s needs", run->target->title);
    if (run->to_folder && !psk_below(run->output, psk_plan_look(&run->plan, path).place))
        return psk_sprintf(arena, "a link leads from %s out of the output's folder",
                           psk_folder_of(arena, psconv_shown_in(arena, run, path)));
    return NULL;
}

static bool claim_folder(psconv_run *run, const psconv_input *input)
{
    const char *folder = psk_folder_of(run->plan.arena, input->main.path);
    const char *fault = clash_in_output(run, folder);

    if (!fault)
        fault = psk_plan_claim_folder(&run->plan, folder);
    return !fault || refuse_name(run, input, fault);
}

static bool claim_main(psconv_run *run, psconv_input *input)
{
    cli *c = run->reader.c;
    const char *path = input->main.path;
    psk_slot slot = psk_plan_look(&run->plan, path);
    const psconv_output *other = slot.claimant;

    if (slot.read_as && !normalizes(run, input, &slot)) {
        cli_fail(c, "%s is not converted, since %s is a file that this run reads; give another -o",
                 input->shown, psconv_shown_in(c->arena, run, path));
        return false;
    }
    if (other) {
        cli_fail(c, "%s is not converted, since %s is taken by the input %s", input->shown,
                 psconv_shown_in(c->arena, run, path), other->owner);
        return false;
    }

    const char *fault = slot.fault ? slot.fault : clash_in_output(run, path);

    if (fault)
        return refuse_name(run, input, fault);
    input->main.owner = input->shown;
    claim(run, &slot, &input->main);
    return true;
}

bool psconv_claim_places(psconv_run *run)
{
    PSK_EACH (item, run->inputs) {
        psconv_input *input = *item;
        bool has_result =
            input->waiting || (input->outcome_count > 0 && input->outcomes->is_converted);
        bool is_named_later = input->is_scene || (input->is_use && run->to_folder);

        if (!has_result || !input->main.path)
            continue;
        const char *bar = bar_to_output(run, input->main.path);

        if (bar)
            refuse_name(run, input, bar);
        else if (is_named_later ? claim_folder(run, input) : claim_main(run, input))
            continue;
        input->waiting = NULL;
        for (size_t i = 0; i < input->outcome_count; i++)
            psconv_refuse(run, input, &input->outcomes[i]);
    }
    return claim_report(run);
}

/* Counting on from the last one keeps many files of one name linear. */
static const char *next_path(psconv_run *run, const char *start, const char *extension)
{
    psk_arena *arena = run->plan.arena;
    const char *wish = psk_concat(arena, start, extension, "");
    size_t *number = psk_map_get(&run->numbers, wish);

    if (!number) {
        number = PSK_NEW(arena, size_t);
        psk_map_set(arena, &run->numbers, wish, number);
    }
    return ++*number == 1 ? wish : psk_sprintf(arena, "%s-%zu%s", start, *number, extension);
}

/* A file that the run reads will do if it is just what `content`, which may be NULL, says. */
static psconv_output *claim_free(psconv_job *job, const char *folder, const char *stem,
                                 const char *extension, const psconv_content *content)
{
    psconv_run *run = job->run;
    const char *name = psk_portable_name(job->arena, psk_concat(job->arena, stem, extension, ""));
    const char *start = psk_join(job->arena, folder,
                                 psk_strndup(job->arena, name, strlen(name) - strlen(extension)));
    const psk_format *format = psk_format_of_path(psk_concat(job->arena, "name", extension, ""));
    psconv_output *output = PSK_NEW(run->plan.arena, psconv_output);
    /* An image or a model that is there may be another effect's, so even --force leaves it. */
    bool is_asset = psk_image_type_of_name(extension) != PSK_IMAGE_UNKNOWN ||
                    psk_is_one_of(extension, ".g3d .glb");
    psk_slot slot;

    do {
        output->path = next_path(run, start, extension);
        slot = psk_plan_look(&run->plan, output->path);
    } while (slot.claimant || slot.fault ||
             psk_plan_clash_on_disk(&run->plan, folder, output->path) ||
             psk_format_of_path(output->path) != format ||
             ((slot.read_as || (is_asset && slot.exists)) &&
              !(content && psconv_holds(job->arena, output->path, content))));
    output->standing = slot.read_as ? PSCONV_SAME : PSCONV_WRITABLE;
    claim(run, &slot, output);
    return output;
}

psconv_output *psconv_claim_own(psconv_job *job, const char *stem, const char *extension)
{
    return claim_free(job, psk_folder_of(job->arena, job->path), stem, extension, NULL);
}

static void add_to_job(psconv_job *job, psconv_output *output)
{
    if (psk_map_add(job->arena, &job->named, output->path))
        PSK_PUSH(job->arena, job->files, (psconv_file){ .path = output->path, .output = output });
}

const char *psconv_claim_shared(psconv_job *job, const char *key, const char *stem,
                                const char *extension, psconv_content content)
{
    psconv_run *run = job->run;
    psk_arena *lasting = run->plan.arena;
    const char *in_folder = psk_concat(job->arena, psk_folder_of(job->arena, job->path), "//", key);
    psconv_output *output = psk_map_get(&run->shared, in_folder);

    /* Keys that are made of a hash may be the same for different bytes. */
    if (!output || output->content.size != content.size ||
        (output->content.bytes != content.bytes &&
         memcmp(output->content.bytes, content.bytes, content.size) != 0)) {
        output = claim_free(job, psk_folder_of(job->arena, job->path), stem, extension, &content);
        output->content = content;
        psk_map_set(lasting, &run->shared, psk_strdup(lasting, in_folder), output);
    }
    add_to_job(job, output);
    return psk_name_of(output->path);
}

const char *psconv_claim_common(psconv_job *job, const char *stem, const char *extension,
                                const psk_content *content)
{
    psconv_run *run = job->run;
    psk_arena *lasting = run->plan.arena;
    const char *folder = psk_folder_of(job->arena, job->path);
    const char *key = psk_concat(job->arena, "common ", stem, extension);
    psconv_output *output = psk_map_get(&run->shared, key);

    if (!output) {
        psconv_content kept = { .bytes = psk_strndup(lasting, content->bytes, content->size),
                                .size = content->size };

        output = claim_free(job, run->to_folder ? run->output : folder, stem, extension, &kept);
        output->content = kept;
        psk_map_set(lasting, &run->shared, psk_strdup(lasting, key), output);
    }
    add_to_job(job, output);
    return psk_relative(job->arena, folder, output->path);
}
