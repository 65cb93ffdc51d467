/* The files beside an output. With --copy-assets, those are also its textures and models, as the
 * target's engine takes them. */
#include "psconv/psconv.h"

#include "core/g3d.h"
#include "core/image_header.h"
#include "core/path.h"
#include "image/image.h"

#include <inttypes.h>

typedef struct {
    const char *fault; /* or NULL */
    const char *extension;
    psconv_content content;
} asset;

typedef enum { AS_IT_IS, BRIGHTNESS_TO_ALPHA, LIGHT_TO_ALPHA } image_form;

static bool is_rgba_png(const psk_content *content, const psk_image_header *header)
{
    enum { COLOR_TYPE_AT = 25, RGBA = 6 };

    return header->type == PSK_IMAGE_PNG && content->size > COLOR_TYPE_AT &&
           content->bytes[COLOR_TYPE_AT] == RGBA;
}

static bool is_taken_as_it_is(const psconv_run *run, const psk_content *content,
                              const psk_image_header *header)
{
    const psk_format *target = run->target;

    if (run->settings->resolve)
        return is_rgba_png(content, header);
    if (target->takes_image)
        return target->takes_image(header);
    return header->type == PSK_IMAGE_PNG || header->type == PSK_IMAGE_JPEG;
}

/* Returns what went wrong, or NULL. Only a converted image is held in memory until it is written.
 */
static const char *prepare(const psconv_run *run, psk_arena *scratch, const char *file,
                           image_form form, asset *made)
{
    psk_content content;
    int error = psk_read_file(scratch, file, IMAGE_MOST_BYTES, &content);
    psk_image_header header = psk_parse_image_header(&content);
    image picture;

    if (error || content.whole_size > content.size)
        return error ? psk_file_error(error) : "it is too large";
    made->extension = psk_image_extension(header.type);
    if (!made->extension)
        return "it is not a BMP, TGA, PNG or JPEG";
    if (form == AS_IT_IS && is_taken_as_it_is(run, &content, &header)) {
        made->content.source = psk_strdup(run->plan.arena, file);
        return NULL;
    }

    const char *fault = image_decode(scratch, &content, &picture);

    if (fault)
        return fault;
    if (form == BRIGHTNESS_TO_ALPHA)
        image_brightness_to_alpha(&picture);
    else if (form == LIGHT_TO_ALPHA)
        image_light_to_alpha(&picture);
    fault = image_encode_png(scratch, &picture, true, &content);
    if (fault)
        return fault;
    made->extension = ".png";
    made->content.bytes = psk_copy(run->plan.arena, content.bytes, content.size);
    made->content.size = content.size;
    return NULL;
}

static const asset *asset_for(psconv_job *job, const char *key, const char *file, image_form form)
{
    psconv_run *run = job->run;
    psk_arena *lasting = run->plan.arena;
    asset *made = psk_map_get(&run->assets, key);

    if (!made) {
        psk_arena *scratch = psk_subarena(job->arena);

        made = PSK_NEW(lasting, asset);
        made->fault = psk_strdup(lasting, prepare(run, scratch, file, form, made));
        psk_arena_free(scratch);
        psk_map_set(lasting, &run->assets, psk_strdup(lasting, key), made);
    }
    return made;
}

static void tell_uncopied(psconv_job *job, const char *file, const char *fault)
{
    if (psk_map_add(job->arena, &job->named, psk_concat(job->arena, "missing ", file, "")))
        cli_remark(job->result, CLI_FAILED, "%s: cannot copy %s: %s", job->file->shown,
                   psk_name_of(file), fault);
}

void psconv_tell_bad_model(void *context, const char *file, const char *fault)
{
    psconv_job *job = context;

    if (psk_map_add(job->arena, &job->named, psk_concat(job->arena, "missing ", file, "")))
        cli_remark(job->result, psk_exists(file) ? CLI_HAS_ERRORS : CLI_FAILED,
                   "%s: the model %s %s, so it is left behind%s", job->file->shown,
                   psk_name_of(file), fault, psk_exists(file) ? "; export it as G3D again" : "");
}

/* The copy's name is `longest` bytes at most, before its number and extension. */
static const char *copy_image(psconv_job *job, const char *file, image_form form, int longest)
{
    psk_arena *arena = job->arena;
    const char *key = psk_sprintf(arena, "image %d %s", (int)form, file);
    const asset *made = asset_for(job, key, file, form);
    const char *plain = psk_plain_name(arena, psk_stem_of(arena, file));
    const char *stem = psk_sprintf(arena, "%.*s", longest, *plain ? plain : "texture");

    if (made->fault) {
        tell_uncopied(job, file, made->fault);
        return NULL;
    }
    return psconv_claim_shared(job, psk_concat(arena, stem, " ", key), stem, made->extension,
                               made->content);
}

const char *psconv_copy_model_texture(void *context, const char *file)
{
    enum { ROOM_FOR_ENDING = 16 };

    return copy_image(context, file, AS_IT_IS, PSK_G3D_NAME_SIZE - ROOM_FOR_ENDING);
}

/* The name of the copy of one of a model's textures, or "" if there is none. */
static const char *bring_texture(psconv_job *job, const char *model, const char *name)
{
    const char *file = psk_find_g3d_texture(job->arena, model, name);
    const char *copy = file ? psconv_copy_model_texture(job, file) : NULL;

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
    const char *fault = psk_read_g3d(job->arena, file, &model);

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

const char *psconv_copy_asset(void *context, const char *file, bool luminance)
{
    enum { ENOUGH = 4 };
    psconv_job *job = context;
    psk_content start;

    if (psk_read_file(job->arena, file, ENOUGH, &start) == 0 && psk_is_g3d(&start))
        return copy_model(job, file);
    return copy_image(job, file, luminance ? BRIGHTNESS_TO_ALPHA : AS_IT_IS, PSK_NAME_SIZE);
}

const char *psconv_copy_light(void *context, const char *file)
{
    return copy_image(context, file, LIGHT_TO_ALPHA, PSK_NAME_SIZE);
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
