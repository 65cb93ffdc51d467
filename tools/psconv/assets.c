/* The files beside an output. With --copy-assets, those are also its textures and models, as the
 * target's engine takes them. */
#include "psconv/psconv.h"

#include "core/image_header.h"
#include "core/path.h"
#include "image/image.h"

#include <inttypes.h>

typedef struct {
    const char *fault; /* or NULL */
    const char *extension;
    psconv_content content;
} asset;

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
                           bool luminance, asset *made)
{
    psk_content content;
    int error = psk_read_file(scratch, file, IMAGE_MOST_BYTES, &content);
    psk_image_header header = psk_parse_image_header(&content);
    image picture;

    if (error || content.whole_size > content.size)
        return error ? psk_file_error(error) : "it is too large";
    made->extension =
        psk_starts_with(content.bytes, "G3D") ? ".g3d" : psk_image_extension(header.type);
    if (!made->extension)
        return "it is not a BMP, TGA, PNG, JPEG or G3D";
    if (header.type == PSK_IMAGE_UNKNOWN ||
        (!luminance && is_taken_as_it_is(run, &content, &header))) {
        made->content.source = psk_strdup(run->plan.arena, file);
        return NULL;
    }

    const char *fault = image_decode(scratch, &content, &picture);

    if (fault)
        return fault;
    if (luminance)
        image_brightness_to_alpha(&picture);
    fault = image_encode_png(scratch, &picture, true, &content);
    if (fault)
        return fault;
    made->extension = ".png";
    made->content.bytes = psk_copy(run->plan.arena, content.bytes, content.size);
    made->content.size = content.size;
    return NULL;
}

static const asset *asset_for(psconv_job *job, const char *key, const char *file, bool luminance)
{
    psconv_run *run = job->run;
    psk_arena *lasting = run->plan.arena;
    asset *made = psk_map_get(&run->assets, key);

    if (!made) {
        psk_arena *scratch = psk_subarena(job->arena);

        made = PSK_NEW(lasting, asset);
        made->fault = psk_strdup(lasting, prepare(run, scratch, file, luminance, made));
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

const char *psconv_copy_asset(void *context, const char *file, bool luminance)
{
    psconv_job *job = context;
    const char *key = psk_concat(job->arena, luminance ? "luminance " : "colour ", file, "");
    const asset *made = asset_for(job, key, file, luminance);
    const char *plain = psk_plain_name(job->arena, psk_stem_of(job->arena, file));

    if (made->fault) {
        tell_uncopied(job, file, made->fault);
        return NULL;
    }
    return psconv_claim_shared(job, key, *plain ? plain : "texture", made->extension,
                               made->content);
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
        job, psk_sprintf(job->arena, "%" PRIx64 " %s", psk_hash(bytes), name), stem, extension,
        (psconv_content){ .bytes = bytes, .size = content->size });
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
