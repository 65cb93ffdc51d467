/* The files beside an output. Those are also its textures and models, as the
 * target's engine takes them. */
#include "psconv/psconv.h"

#include "assets/g3d.h"
#include "assets/image.h"
#include "assets/image_header.h"
#include "fs/boundary.h"
#include "fs/file.h"
#include "fs/path.h"

#include <inttypes.h>

typedef struct {
    const char *fault; /* or NULL */
    const char *extension;
    psconv_content content;
} asset;

static bool is_taken_as_it_is(const psconv_run *run, const psk_image_header *header,
                              psk_copying how)
{
    const psk_format *target = run->target;

    if (how.change != PSK_UNCHANGED)
        return false;
    if (run->settings->resolve)
        return header->type == PSK_IMAGE_PNG && header->channels == 4 && header->bits == 32;
    if (target->takes_image)
        return target->takes_image(header, how.use);
    return header->type == PSK_IMAGE_PNG || header->type == PSK_IMAGE_JPEG ||
           (target->is_neutral && psk_is_plain_image(header));
}

/* Whether the target would draw even a PNG of this width wrongly. */
static bool needs_other_width(const psk_format *target, size_t width, psk_texture_use use)
{
    psk_image_header png = {
        .type = PSK_IMAGE_PNG, .width = (uint32_t)width, .bits = 32, .channels = 4
    };

    return target->takes_image && !target->takes_image(&png, use);
}

/* Returns what went wrong, or NULL. Only a converted image is held in memory until it is written.
 */
static const char *prepare(const psconv_run *run, psk_arena *scratch, const char *file,
                           psk_copying how, asset *made)
{
    psk_content content;
    const char *fault = psk_read_image_file(scratch, psconv_fs(run), file, &content);
    psk_image_header header = psk_parse_image_header(&content);
    psk_image picture;

    if (fault)
        return fault;
    made->extension = psk_image_extension(header.type);
    if (made->extension && is_taken_as_it_is(run, &header, how)) {
        made->content.source = psk_strdup(run->plan.arena, file);
        return NULL;
    }
    fault = psk_decode_image(scratch, &content, how.reading, &picture);
    if (fault)
        return fault;
    if (how.change == PSK_BRIGHTNESS_TO_ALPHA)
        psk_brightness_to_alpha(&picture);
    else if (how.change == PSK_LIGHT_TO_ALPHA)
        psk_light_to_alpha(&picture);

    size_t width = picture.width;

    while (needs_other_width(run->target, width, how.use))
        width++;
    if (width != picture.width)
        picture = psk_stretch_image(scratch, &picture, width);
    content = psk_encode_png(scratch, &picture, (psk_png_options){ .has_alpha = true });
    made->extension = ".png";
    made->content.bytes = psk_copy(run->plan.arena, content.bytes, content.size);
    made->content.size = content.size;
    return NULL;
}

static const asset *asset_for(psconv_job *job, const char *key, const char *file, psk_copying how)
{
    psconv_run *run = job->run;
    psk_arena *lasting = run->plan.arena;
    asset *made = psk_map_get(&run->assets, key);

    if (!made) {
        psk_arena *scratch = psk_subarena(job->arena);

        made = PSK_NEW(lasting, asset);
        made->fault = psk_strdup(lasting, prepare(run, scratch, file, how, made));
        psk_arena_free(scratch);
        psk_map_set(lasting, &run->assets, psk_strdup(lasting, key), made);
    }
    return made;
}

static void tell_uncopied(psconv_job *job, const char *file, const char *fault)
{
    if (psk_map_add(job->arena, &job->named, psk_concat(job->arena, "missing ", file, "")))
        cli_remark(job->result, CLI_FAILED, "%s: %scannot copy %s: %s", job->file->shown,
                   job->result->is_lenient ? "warning: " : "", psk_name_of(file), fault);
}

void psconv_tell_bad_model(void *context, const char *file, const char *fault)
{
    psconv_job *job = context;

    if (!psk_may_read(psconv_fs(job->run), file))
        tell_uncopied(job, file, psk_file_error(PSK_OUTSIDE));
    else if (psk_map_add(job->arena, &job->named, psk_concat(job->arena, "missing ", file, "")))
        cli_remark(job->result, psk_exists(&psk_disk, file) ? CLI_HAS_ERRORS : CLI_FAILED,
                   "%s: the model %s %s, so it is left behind%s", job->file->shown,
                   psk_name_of(file), fault,
                   psk_exists(&psk_disk, file) ? "; export it as G3D again" : "");
}

static const char *copy_image(psconv_job *job, const char *file, psk_copying how)
{
    enum { ROOM_FOR_ENDING = 16 };
    psk_arena *arena = job->arena;
    int longest =
        how.use == PSK_MODEL_TEXTURE ? PSK_G3D_NAME_SIZE - ROOM_FOR_ENDING : PSK_NAME_SIZE;
    const char *key = psk_sprintf(arena, "image %d %d %d %s", (int)how.change, (int)how.reading,
                                  (int)how.use, file);
    const asset *made = asset_for(job, key, file, how);
    const char *plain = psk_plain_name(arena, psk_stem_of(arena, file));
    const char *stem = psk_sprintf(arena, "%.*s", longest, *plain ? plain : "texture");

    if (made->fault) {
        tell_uncopied(job, file, made->fault);
        return NULL;
    }
    return psconv_claim_shared(job,
                               psk_concat(arena, stem, made->content.source ? " as it is " : " ",
                                          made->content.source ? file : key),
                               stem, made->extension, made->content);
}

/* The name of the copy of one of a model's textures, or "" if there is none. */
static const char *bring_texture(psconv_job *job, const char *model, const char *name)
{
    const char *file = psk_find_g3d_texture(job->arena, &psk_disk, model, name);
    const char *copy = file ? copy_image(job, file, PSK_FOR_MODEL) : NULL;

    if (!file && psk_map_add(job->arena, &job->named, psk_concat(job->arena, name, " of ", model)))
        cli_remark(
            job->result, CLI_DONE,
            "%s: warning: the texture %s is not beside the model %s, so the engine draws the "
            "model without it",
            job->file->shown, psk_printable(job->arena, name), psk_name_of(model));
    return copy ? copy : "";
}

/* Copies the model's textures. If any copy has another name than the model says, returns the
 * model's bytes with the new names in them; or else NULL. */
static const char *bring_textures(psconv_job *job, const char *file, const psk_g3d *model)
{
    psk_map copies = { 0 };
    char *renamed = NULL;

    PSK_EACH (texture, model->textures) {
        const char *copy = psk_map_get(&copies, texture->name);

        if (!copy)
            copy = bring_texture(job, file, texture->name);
        psk_map_set(job->arena, &copies, texture->name, (void *)copy);
        if (!*copy || psk_equal(copy, texture->name))
            continue;
        if (!renamed)
            renamed = psk_copy(job->arena, model->content.bytes, model->content.size);
        memset(renamed + texture->at, 0, PSK_G3D_NAME_SIZE);
        memcpy(renamed + texture->at, copy, strlen(copy) + 1);
    }
    return renamed;
}

static const char *copy_model(psconv_job *job, const char *file)
{
    psk_arena *lasting = job->run->plan.arena;
    const char *plain = psk_plain_name(job->arena, psk_stem_of(job->arena, file));
    psk_g3d model;
    const char *fault = psk_read_g3d(job->arena, psconv_fs(job->run), file, &model);

    if (fault) {
        psconv_tell_bad_model(job, file, fault);
        return NULL;
    }

    const char *renamed = bring_textures(job, file, &model);
    psconv_content content = { .source = psk_strdup(lasting, file) };

    if (renamed)
        content = (psconv_content){ .bytes = psk_copy(lasting, renamed, model.content.size),
                                    .size = model.content.size };
    return psconv_claim_shared(job, psk_concat(job->arena, "model ", file, ""),
                               *plain ? plain : "model", ".g3d", content);
}

const char *psconv_copy_asset(void *context, const char *file, psk_copying how)
{
    enum { ENOUGH = 4 };
    psconv_job *job = context;
    psk_content start;

    if (psk_read_file(job->arena, psconv_fs(job->run), file, ENOUGH, &start) == 0 &&
        psk_is_g3d(&start))
        return copy_model(job, file);
    return copy_image(job, file, how);
}

/* Of all the bytes, which may have NULs among them, and a NUL after them. */
static uint64_t hash_of(const char *bytes, size_t size)
{
    uint64_t hash = 0;

    for (size_t at = 0; at < size; at += strlen(bytes + at) + 1)
        hash = hash * 31 + psk_hash(bytes + at);
    return hash;
}

const char *psconv_add_file(void *context, const char *stem, const char *extension,
                            const psk_content *content)
{
    psconv_job *job = context;
    const char *name = psk_concat(job->arena, stem, extension, "");

    if (!job->may_name) {
        job->needs_names = true;
        return name;
    }

    const char *bytes = psk_strndup(job->run->plan.arena, content->bytes, content->size);

    return psconv_claim_shared(
        job, psk_sprintf(job->arena, "%" PRIx64 " %s", hash_of(bytes, content->size), name), stem,
        extension, (psconv_content){ .bytes = bytes, .size = content->size });
}

const char *psconv_add_common_file(void *context, const char *stem, const char *extension,
                                   const psk_content *content)
{
    psconv_job *job = context;

    if (job->may_name)
        return psconv_claim_common(job, stem, extension, content);
    job->needs_names = true;
    return psk_concat(job->arena, stem, extension, "");
}

void psconv_tell_missing_children(psconv_job *job, const psk_effect *effect)
{
    PSK_EACH (child, effect->children) {
        if (child->merged)
            psconv_tell_missing_children(job, child->merged);
        else if (child->path)
            tell_uncopied(job, child->path, "the child cannot be loaded");
    }
}
