#include "shared/copies.h"

#include "assets/embedded.h"
#include "assets/g3d.h"
#include "assets/gltf.h"
#include "diag/limits.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "shared/outputs.h"

typedef struct {
    const char *fault; /* or NULL */
    const char *extension;
    psk_payload payload;
    const char *identity; /* of the payload */
} image;

static bool is_taken_as_it_is(const psk_conversion *conversion, const psk_image_header *header,
                              psk_copying how)
{
    const psk_format *target = conversion->target;

    if (how.change != PSK_UNCHANGED)
        return false;
    if (conversion->resolves)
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

/* `original` is what to write if `content` needs no change. */
static image prepare(const psk_conversion *conversion, psk_arena *arena, psk_content content,
                     psk_payload original, psk_copying how)
{
    psk_image_header header = psk_parse_image_header(&content);
    const char *extension = psk_image_extension(header.type);
    psk_image picture;

    if (extension && is_taken_as_it_is(conversion, &header, how))
        return (image){ .extension = extension, .payload = original };

    const char *fault = psk_decode_image(arena, &content, how.reading, &picture);

    if (fault)
        return (image){ .fault = fault };
    if (how.change == PSK_BRIGHTNESS_TO_ALPHA)
        psk_brightness_to_alpha(&picture);

    size_t width = picture.width;

    while (needs_other_width(conversion->target, width, how.use))
        width++;
    if (width != picture.width)
        picture = psk_stretch_image(arena, &picture, width);
    content = psk_encode_png(arena, &picture, (psk_png_options){ .has_alpha = true });
    return (image){ .extension = ".png",
                    .payload = { .bytes = content.bytes, .size = content.size } };
}

/* One image of the run. It has a lock of its own, so that other threads can work on others while it
 * is made. */
typedef struct {
    psk_guarded guarded;
    bool is_made;
    image image;
} entry;

typedef struct {
    const psk_conversion *conversion;
    psk_copying how;
    const char *file, *file_key;
    psk_content content;
    const char *identity; /* of the content */
    entry *entry;
} lookup;

static const char *key_of(psk_arena *arena, const lookup *l, const char *subject)
{
    return psk_sprintf(arena, "%d %d %d %d %s", l->conversion->resolves, (int)l->how.change,
                       (int)l->how.reading, (int)l->how.use, subject);
}

static void find_by_file(void *context)
{
    lookup *l = context;
    psk_image_cache *cache = l->conversion->destination.images;

    l->entry = psk_map_get(&cache->images, l->file_key);
}

static void find_by_content(void *context)
{
    lookup *l = context;
    psk_image_cache *cache = l->conversion->destination.images;
    psk_arena *arena = cache->guarded.arena;
    const char *key = key_of(arena, l, l->identity);

    l->entry = psk_map_get(&cache->images, key);
    if (!l->entry) {
        l->entry = PSK_NEW(arena, entry);
        psk_init_guarded(&l->entry->guarded, arena);
        l->entry->guarded.arena->is_snug = true;
        psk_map_set(arena, &cache->images, key, l->entry);
    }
}

static void remember_file(void *context)
{
    const lookup *l = context;
    psk_image_cache *cache = l->conversion->destination.images;
    psk_arena *arena = cache->guarded.arena;

    psk_map_set(arena, &cache->images, psk_strdup(arena, l->file_key), l->entry);
}

static void make_once(void *context)
{
    const lookup *l = context;
    psk_arena *arena = l->entry->guarded.arena;

    if (l->entry->is_made)
        return;

    psk_arena *scratch = psk_subarena(arena);
    image made =
        prepare(l->conversion, scratch, l->content, (psk_payload){ .source = l->file }, l->how);
    psk_content bytes = psk_content_of(made.payload.bytes, made.payload.size);

    made.identity =
        made.payload.source ? psk_strdup(arena, l->identity) : psk_identity_of(arena, &bytes);
    made.fault = psk_strdup(arena, made.fault);
    made.payload = psk_keep_payload(arena, made.payload);
    psk_arena_free(scratch);
    l->entry->image = made;
    l->entry->is_made = true;
}

/* Each file is read once, and files of equal content are decoded and encoded once between them. */
static image prepared(const psk_conversion *conversion, const char *file, psk_copying how)
{
    psk_arena *arena = conversion->arena;
    psk_guarded *cache = &conversion->destination.images->guarded;
    lookup l = { .conversion = conversion, .how = how, .file = file };

    l.file_key = key_of(arena, &l, file);
    psk_with_lock(cache, arena, find_by_file, &l);
    if (l.entry)
        return l.entry->image;

    psk_arena *scratch = psk_subarena(arena);
    const char *fault = psk_read_image_file(scratch, conversion->fs, file, &l.content);

    if (fault)
        return (image){ .fault = fault };
    l.identity = psk_identity_of(scratch, &l.content);
    psk_with_lock(cache, arena, find_by_content, &l);
    psk_with_lock(&l.entry->guarded, arena, make_once, &l);
    psk_with_lock(cache, arena, remember_file, &l);
    psk_arena_free(scratch);
    return l.entry->image;
}

static bool is_news(psk_conversion *conversion, const char *subject)
{
    return psk_map_add(conversion->arena, &conversion->told, subject);
}

static void tell_uncopied(psk_conversion *conversion, const char *file, const char *fault)
{
    if (is_news(conversion, file))
        psk_remark(conversion->log,
                   psk_may_read(conversion->fs, file) ? PSK_CANNOT_READ : PSK_OUTSIDE_ROOT,
                   "%s: %scannot copy %s: %s", conversion->shown,
                   conversion->log->is_lenient ? "warning: " : "", psk_name_of(file), fault);
}

void psk_tell_bad_model(psk_conversion *conversion, const char *file, const char *fault)
{
    bool exists = psk_exists(conversion->fs, file);

    if (!psk_may_read(conversion->fs, file))
        tell_uncopied(conversion, file, psk_file_error(PSK_OUTSIDE));
    else if (is_news(conversion, file))
        psk_remark(conversion->log, exists ? PSK_HAS_ERRORS : PSK_CANNOT_READ,
                   "%s: the model %s %s, so it is left behind%s", conversion->shown,
                   psk_name_of(file), fault, exists ? "; export it as G3D again" : "");
}

void psk_tell_missing_children(psk_conversion *conversion, const psk_effect *effect)
{
    PSK_EACH (child, effect->children) {
        if (child->merged)
            psk_tell_missing_children(conversion, child->merged);
        else if (child->path)
            tell_uncopied(conversion, child->path, "the child cannot be loaded");
    }
    if (effect->on_arrival)
        psk_tell_missing_children(conversion, effect->on_arrival);
}

void psk_tell_absent_texture(psk_conversion *conversion, const char *path)
{
    if (is_news(conversion, path))
        psk_remark(conversion->log, PSK_OK,
                   "%s: the texture %.200s is not on the disk, so it is not copied; --texture FILE "
                   "gives one",
                   conversion->shown, psk_printable(conversion->arena, path));
}

const char *psk_copy_stem(psk_arena *arena, const char *path, psk_texture_use use)
{
    enum { ROOM_FOR_ENDING = 16 };
    int longest = (use == PSK_MODEL_TEXTURE ? PSK_G3D_NAME_SIZE : PSK_NAME_SIZE) - ROOM_FOR_ENDING;
    const char *plain = psk_plain_name(arena, psk_stem_of(arena, path));

    return psk_sprintf(arena, "%.*s", longest, *plain ? plain : "texture");
}

const char *psk_copy_image(psk_conversion *conversion, const char *file, psk_copying how)
{
    image made = prepared(conversion, file, how);

    if (made.fault) {
        tell_uncopied(conversion, file, made.fault);
        return NULL;
    }
    return psk_add_output(conversion,
                          (psk_side_file){ .stem = psk_copy_stem(conversion->arena, file, how.use),
                                           .extension = made.extension,
                                           .payload = made.payload,
                                           .identity = made.identity,
                                           .origin = file });
}

const char *psk_copy_embedded(psk_conversion *conversion, const char *data, const char *stem,
                              psk_copying how)
{
    psk_content file = psk_unpack_image(conversion->arena, data).file;
    image made = prepare(conversion, conversion->arena, file,
                         (psk_payload){ .bytes = file.bytes, .size = file.size }, how);

    if (made.fault) {
        psk_remark(conversion->log, PSK_CANNOT_READ, "%s: cannot write out the embedded image: %s",
                   conversion->shown, made.fault);
        return NULL;
    }
    return psk_add_output(
        conversion,
        (psk_side_file){ .stem = stem, .extension = made.extension, .payload = made.payload });
}

/* The name of the copy of one of a model's textures, which lies beside the model's copy; or "". */
static const char *bring_texture(psk_conversion *conversion, const char *model, const char *name)
{
    psk_arena *arena = conversion->arena;
    const char *file = psk_find_g3d_texture(arena, conversion->fs, model, name);
    const char *copy = file ? psk_copy_image(conversion, file, PSK_FOR_MODEL) : NULL;

    if (!file && is_news(conversion, psk_concat(arena, name, " of ", model)))
        psk_remark(
            conversion->log, PSK_OK,
            "%s: warning: the texture %s is not beside the model %s, so the engine draws the "
            "model without it",
            conversion->shown, psk_printable(arena, name), psk_name_of(model));
    return copy ? psk_name_of(copy) : "";
}

/* Copies the model's textures. If any copy has another name than the model says, returns the
 * model's bytes with the new names in them; or else NULL. */
static const char *bring_textures(psk_conversion *conversion, const char *file,
                                  const psk_g3d *model)
{
    psk_map copies = { 0 };
    char *renamed = NULL;

    PSK_EACH (texture, model->textures) {
        const char *copy = psk_map_get(&copies, texture->name);

        if (!copy)
            copy = bring_texture(conversion, file, texture->name);
        psk_map_set(conversion->arena, &copies, texture->name, (void *)copy);
        if (!*copy || psk_equal(copy, texture->name))
            continue;
        if (!renamed)
            renamed = psk_copy(conversion->arena, model->content.bytes, model->content.size);
        memset(renamed + texture->at, 0, PSK_G3D_NAME_SIZE);
        memcpy(renamed + texture->at, copy, strlen(copy) + 1);
    }
    return renamed;
}

static const char *copy_model(psk_conversion *conversion, const char *file)
{
    psk_arena *arena = conversion->arena;
    const char *plain = psk_plain_name(arena, psk_stem_of(arena, file));
    psk_side_file copy = { .stem = *plain ? plain : "model",
                           .extension = ".g3d",
                           .payload.source = file,
                           .origin = file };
    psk_g3d model;
    const char *fault = psk_read_g3d(arena, conversion->fs, file, &model);

    if (fault) {
        psk_tell_bad_model(conversion, file, fault);
        return NULL;
    }

    const char *renamed = bring_textures(conversion, file, &model);

    if (renamed)
        model.content.bytes = renamed;
    if (conversion->length_factor != 1)
        model.content = psk_scaled_g3d(arena, &model, conversion->length_factor);
    if (renamed || conversion->length_factor != 1)
        copy.payload = (psk_payload){ .bytes = model.content.bytes, .size = model.content.size };
    copy.identity = psk_identity_of(arena, &model.content);
    return psk_add_output(conversion, copy);
}

const char *psk_copy_file(psk_conversion *conversion, const char *file, psk_copying how)
{
    enum { ENOUGH = 4 };
    psk_content start;

    if (psk_read_file(conversion->arena, conversion->fs, file, ENOUGH, &start) != 0)
        return psk_copy_image(conversion, file, how);
    if (psk_is_g3d(&start))
        return copy_model(conversion, file);
    if (psk_is_glb(&start))
        return psk_rewrite_model(conversion, file).path;
    return psk_copy_image(conversion, file, how);
}
