#include "model/images.h"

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
