#include "shared/outputs.h"

#include "fs/names.h"
#include "fs/path.h"
#include "shared/copies.h"
#include "shared/textures.h"

const char *psk_source_folder(const psk_conversion *conversion)
{
    return psk_folder_of(conversion->arena, conversion->source->document->path);
}

const char *psk_output_base(const psk_conversion *conversion, const psk_effect *effect)
{
    const psk_destination *destination = &conversion->destination;
    const char *source = psk_source_folder(conversion);
    const char *base = effect->base;
    const char *way = psk_below(base, source);

    if (!psk_copies_assets(conversion))
        return base;
    if (!destination->folder)
        return source;
    if (psk_equal(destination->folder, source))
        return base;
    /* The engine starts from the unit's folder, but a mirror of effects may have no such folder. */
    if (destination->mirrored && psk_below(destination->mirrored, base) &&
        (way || !conversion->target->is_neutral))
        return base;
    if (way && psk_ends_with(destination->folder, psk_concat(conversion->arena, "/", way, "")))
        return base;
    return source;
}

const char *psk_path_beside_output(const psk_conversion *conversion, const psk_effect *effect,
                                   const char *name)
{
    const char *folder = "";

    if (conversion->target->paths_from_root)
        folder =
            conversion->destination.folder_in_root ? conversion->destination.folder_in_root : "";
    else if (!effect->is_child &&
             (effect->dialect == conversion->target || conversion->target->is_neutral))
        folder = psk_relative(conversion->arena, psk_output_base(conversion, effect),
                              psk_source_folder(conversion));
    return psk_normalize(conversion->arena, psk_join(conversion->arena, folder, name));
}

const char *psk_path_in_place(const psk_conversion *conversion, const psk_effect *played,
                              const char *file)
{
    const char *start = psk_source_folder(conversion);

    if (conversion->target->paths_from_root && conversion->destination.source_root)
        start = conversion->destination.source_root;
    else if (played->dialect == conversion->target && !played->is_child)
        start = played->base;
    return psk_relative(conversion->arena, start, file);
}

const char *psk_copy_asset(psk_conversion *conversion, const psk_effect *effect, psk_param param,
                           bool luminance)
{
    if (param == PSK_TEXTURE && effect->textures.count > 0)
        return psk_copy_texture(conversion, effect, effect->textures.items,
                                luminance ? PSK_BRIGHTNESS_TO_ALPHA : PSK_UNCHANGED);
    if (param == PSK_MODEL && effect->model_file && psk_copies_assets(conversion))
        return psk_copy_file(conversion, effect->model_file,
                             (psk_copying){ .reading = psk_image_reading_of(effect) });
    return NULL;
}

void psk_mark_if_renamed(const psk_conversion *conversion, const psk_effect *played,
                         psk_param param, const char *copy)
{
    psk_arena *arena = conversion->arena;
    const char *file = param == PSK_TEXTURE ? played->texture_file : played->model_file;

    if (file && !conversion->destination.merges_assets &&
        !psk_equal(psk_stem_of(arena, copy), psk_stem_of(arena, file)))
        psk_approximate(conversion->ledger, played->values[param],
                        psk_sprintf(arena, "its copy has another name, %s", copy));
}

static const char *model_path(psk_conversion *conversion, const psk_effect *played)
{
    const char *path = psk_path(played, PSK_MODEL);
    const char *copy = psk_copy_asset(conversion, played, PSK_MODEL, false);

    psk_keep(conversion->ledger, played->values[PSK_MODEL]);
    if (copy) {
        psk_mark_if_renamed(conversion, played, PSK_MODEL, copy);
        return psk_path_beside_output(conversion, played, copy);
    }
    if (!path)
        return NULL;
    if (played->model_file)
        return psk_path_in_place(conversion, played, played->model_file);
    psk_approximate(conversion->ledger, played->values[PSK_MODEL], PSK_ONLY_THE_NAME);
    return psk_sprintf(conversion->arena, "%.100s", psk_name_of(path));
}

const char *psk_asset_path(psk_conversion *conversion, const psk_effect *played, psk_param param)
{
    if (param == PSK_MODEL)
        return model_path(conversion, played);
    if (played->textures.count > 1)
        psk_approximate(conversion->ledger, played->values[PSK_TEXTURES],
                        "every particle shows the first image");
    return psk_texture_path(conversion, played, psk_first_texture(played));
}

const char *psk_white_texture(psk_conversion *conversion)
{
    /* 8 by 8 pixels, with alpha. */
    static const unsigned char png[] = {
        0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
        0x52, 0x00, 0x00, 0x00, 0x08, 0x00, 0x00, 0x00, 0x08, 0x08, 0x06, 0x00, 0x00, 0x00, 0xc4,
        0x0f, 0xbe, 0x8b, 0x00, 0x00, 0x00, 0x0f, 0x49, 0x44, 0x41, 0x54, 0x78, 0xda, 0x63, 0xf8,
        0x4f, 0x00, 0x30, 0x8c, 0x0c, 0x05, 0x00, 0x84, 0xb5, 0xff, 0x01, 0xcd, 0x39, 0x65, 0xc7,
        0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82
    };
    psk_side_file white = { "white", ".png", { .bytes = (const char *)png, .size = sizeof png } };

    if (!psk_copies_assets(conversion))
        return NULL;
    return psk_path_beside_output(conversion, conversion->source,
                                  psk_add_output(conversion, white));
}

const char *psk_written_text(const psk_conversion *conversion, const psk_effect *effect)
{
    psk_text text = { .arena = conversion->arena };

    conversion->target->write(&text, effect, conversion->scale);
    return psk_string(&text);
}

static bool name_is_taken(const psk_conversion *conversion, const char *name)
{
    PSK_EACH (output, conversion->outputs)
        if (psk_equal(output->name, name))
            return true;
    return false;
}

static const char *free_name(const psk_conversion *conversion, const psk_side_file *file)
{
    psk_arena *arena = conversion->arena;
    const char *name = psk_portable_name(arena, psk_concat(arena, file->stem, file->extension, ""));

    for (int number = 2; name_is_taken(conversion, name); number++)
        name = psk_sprintf(arena, "%s-%d%s", file->stem, number, file->extension);
    return name;
}

static bool is_same_file(const psk_side_file *a, const psk_side_file *b)
{
    return (a->is_effect || psk_equal(a->stem, b->stem)) &&
           psk_equal(a->origin ? a->origin : "", b->origin ? b->origin : "") &&
           psk_same_payload(&a->payload, &b->payload);
}

const char *psk_add_output(psk_conversion *conversion, psk_side_file file)
{
    const psk_destination *destination = &conversion->destination;

    PSK_EACH (output, conversion->outputs)
        if (is_same_file(&output->file, &file))
            return output->name;

    if (!file.identity && !file.is_effect && !file.is_common) {
        psk_content content = psk_content_of(file.payload.bytes, file.payload.size);

        file.identity = psk_identity_of(conversion->arena, &content);
    }

    const char *name = destination->name ? destination->name(destination->context, &file)
                                         : free_name(conversion, &file);

    PSK_PUSH(conversion->arena, conversion->outputs, (psk_named_file){ name, file });
    return name;
}

const char *psk_add_child_output(psk_conversion *conversion, const psk_child *child,
                                 const char *text)
{
    psk_arena *arena = conversion->arena;
    const char *parents = psk_plain_name(arena, conversion->destination.stem);
    const char *own = psk_plain_name(arena, child->path ? psk_stem_of(arena, child->path) : "");
    const char *stem = psk_concat(arena, *parents ? parents : "effect", ".", *own ? own : "child");

    return psk_add_output(conversion, (psk_side_file){ .stem = psk_portable_name(arena, stem),
                                                       .extension = conversion->target->extension,
                                                       .payload = psk_text_payload(text),
                                                       .is_effect = true });
}
