#include "model/images.h"
#include "base/text.h"

psk_strings psk_images_of(psk_arena *arena, const psk_effect *effect)
{
    const psk_value *textures = effect->values[PSK_TEXTURES];
    psk_strings images = { 0 };
    psk_map seen = { 0 };

    if (!textures || !textures->flipbooks)
        return images;
    PSK_EACH (flipbook, *textures->flipbooks)
        PSK_EACH (frame, flipbook->frames)
            if (psk_map_add(arena, &seen, frame->path))
                PSK_PUSH(arena, images, frame->path);
    return images;
}

psk_value *psk_renamed_textures(psk_arena *arena, const psk_effect *loaded,
                                const psk_value *textures, const char *const *paths)
{
    psk_value *renamed = psk_copy(arena, textures, sizeof *textures);
    psk_flipbooks *flipbooks = PSK_NEW(arena, psk_flipbooks);

    PSK_EACH (flipbook, *textures->flipbooks) {
        psk_flipbook copy = { .rate = flipbook->rate, .loops = flipbook->loops };

        PSK_EACH (frame, flipbook->frames) {
            const psk_texture *texture = psk_texture_of(loaded, frame);
            const char *path = texture ? paths[texture - loaded->textures.items] : NULL;

            PSK_PUSH(arena, copy.frames, (psk_frame){ path ? path : frame->path, frame->count });
        }
        PSK_PUSH(arena, *flipbooks, copy);
    }
    renamed->flipbooks = flipbooks;
    return renamed;
}

bool psk_is_data_uri(const char *path)
{
    return path && psk_starts_with(path, "data:");
}

void psk_adopt(const psk_effect *parent, psk_effect *child)
{
    child->document = parent->document;
    child->base = parent->base;
    child->is_child = true;
    for (const psk_param *param = PSK_TEXTURE_PARAMS; *param; param++)
        if (child->values[*param])
            return;
    for (const psk_param *param = PSK_TEXTURE_PARAMS; *param; param++)
        child->values[*param] = parent->values[*param];
}
