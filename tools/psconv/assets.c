/* --copy-assets: textures and models beside the output, as the target's engine takes them. */
#include "psconv/psconv.h"

#include "core/image_header.h"
#include "core/path.h"
#include "image/image.h"

static bool is_taken_as_it_is(const psk_format *target, const psk_image_header *header)
{
    if (target->takes_image)
        return target->takes_image(header);
    return header->type == PSK_IMAGE_PNG || header->type == PSK_IMAGE_JPEG;
}

/* Returns what went wrong, or NULL. */
static const char *prepare(const psconv_job *job, const char *file, bool luminance,
                           psk_content *content, const char **extension)
{
    int error = psk_read_file(job->arena, file, IMAGE_MOST_BYTES, content);
    psk_image_header header = psk_parse_image_header(content);
    image picture;

    if (error || content->whole_size > content->size)
        return error ? psk_file_error(error) : "it is too large";
    *extension = psk_starts_with(content->bytes, "G3D") ? ".g3d" : psk_image_extension(header.type);
    if (!*extension)
        return "it is not a BMP, TGA, PNG, JPEG or G3D";
    if (header.type == PSK_IMAGE_UNKNOWN ||
        (!luminance && is_taken_as_it_is(job->run->target, &header)))
        return NULL;

    const char *fault = image_decode(job->arena, content, &picture);

    if (!fault && luminance)
        image_brightness_to_alpha(&picture);
    *extension = ".png";
    return fault ? fault : image_encode_png(job->arena, &picture, true, content);
}

static const char *add(psconv_job *job, const char *file, bool luminance, const char *extension,
                       psk_content content)
{
    psk_arena *lasting = job->run->reader.c->arena; /* with --copy-assets there is one thread */
    const char *plain = psk_plain_name(job->arena, psk_stem_of(job->arena, file));
    const char *original = psk_sprintf(job->arena, "%d%s", luminance, file);

    /* A different image of the same name, or the source itself, gets a number. */
    for (int number = 1;; number++) {
        const char *name =
            psk_sprintf(job->arena, "%s%s%s", *plain ? plain : "texture",
                        number > 1 ? psk_sprintf(job->arena, "-%d", number) : "", extension);
        const char *path = psk_join(job->arena, psk_folder_of(job->arena, job->path), name);
        const char *held = psk_map_get(&job->run->copies, path);

        if ((held && !psk_equal(held, original)) || (luminance && psk_equal(path, file)))
            continue;
        psk_map_set(lasting, &job->run->copies, psk_strdup(lasting, path),
                    psk_strdup(lasting, original));
        PSK_EACH (known, job->files)
            if (psk_equal(known->path, path))
                return name;
        PSK_PUSH(job->arena, job->files, (psconv_file){ path, content.bytes, content.size });
        return name;
    }
}

const char *psconv_copy_asset(void *context, const char *file, bool luminance)
{
    psconv_job *job = context;
    const char *extension = NULL;
    psk_content content;
    const char *fault = prepare(job, file, luminance, &content, &extension);

    if (fault) {
        cli_remark(job->result, CLI_DONE, "%s: cannot copy %s: %s", job->file->shown,
                   psk_name_of(file), fault);
        return NULL;
    }

    return add(job, file, luminance, extension, content);
}

const char *psconv_supply_asset(void *context, const char *wish, const psk_content *content)
{
    return add(context, wish, false, psk_extension_of(wish), *content);
}
