#include "convert/assets.h"

#include "assets/embedded.h"
#include "fs/path.h"
#include "model/images.h"
#include "shared/format.h"
#include "shared/locate.h"

#define PNG_URI "data:image/png;base64,"

static psk_location find_asset(psk_checker *c, const psk_use *use, const char *path)
{
    return path && !psk_depends_on_machine(c, use, path)
               ? psk_locate(c, use, psk_replace(c->arena, path, "\\", "/"))
               : (psk_location){ PSK_MISSING };
}

static bool has_other_paths(const psk_effect *effect)
{
    PSK_EACH (extra, effect->extras)
        if (extra->value->type == PSK_TYPE_PATH)
            return true;
    return false;
}

static psk_texture from_file(psk_checker *c, const char *path, const char *file)
{
    psk_texture texture = { .path = path, .file = file };

    psk_measure_image(c->arena, &c->host.fs, file, &texture.width, &texture.height);
    return texture;
}

static psk_texture from_data(psk_checker *c, const char *path, const char *data)
{
    psk_arena *scratch = psk_subarena(c->arena);
    psk_embedded embedded = psk_unpack_image(scratch, data);
    psk_texture texture = { .path = path,
                            .data = embedded.fault ? NULL : data,
                            .fault = psk_strdup(c->arena, embedded.fault),
                            .width = embedded.width,
                            .height = embedded.height };

    psk_arena_free(scratch);
    return texture;
}

/* The file comes first, then the embedded image, and then the one that the user gave. Either `path`
 * or `data` may be NULL. */
static psk_texture find_texture(psk_checker *c, const psk_use *use, const psk_effect *effect,
                                const char *path, const char *data)
{
    psk_location location = find_asset(c, use, path);
    bool is_file = psk_is_there(&location) && !psk_is_folder(&c->host.fs, location.file);
    psk_texture texture = { .path = path };

    if (is_file && !(location.is_barred && data))
        return from_file(c, path, location.file);
    if (!data && path && psk_starts_with(path, PNG_URI))
        data = path + strlen(PNG_URI);
    if (data)
        texture = from_data(c, path, data);
    else if (psk_is_data_uri(path))
        texture.fault = "it is not a PNG in base64";
    if (!texture.data && c->texture)
        return from_file(c, path, c->texture);
    if (!data && !psk_game_gives_textures(effect))
        texture.file = location.file;
    return texture;
}

static void find_textures(psk_checker *c, const psk_use *use, psk_effect *effect)
{
    /* A path among the format's own values may stand in for the texture, as only its engine can
     * say. */
    const psk_effect *played =
        has_other_paths(effect) ? psk_play(c->arena, effect, c->scale) : effect;
    const char *path = psk_path(played, PSK_TEXTURE);
    const char *data = psk_path(effect, PSK_TEXTURE_DATA);
    psk_strings paths = psk_images_of(c->arena, effect);

    PSK_EACH (each, paths)
        PSK_PUSH(c->arena, effect->textures, find_texture(c, use, effect, *each, NULL));
    for (size_t i = 0; i < paths.count; i++)
        psk_map_set(c->arena, &effect->textures_by_path, paths.items[i],
                    &effect->textures.items[i]);
    if (paths.count == 0 && (path || data))
        PSK_PUSH(c->arena, effect->textures, find_texture(c, use, effect, path, data));
}

static void give_texture(psk_checker *c, psk_effect *effect)
{
    const char *path = psk_relative(c->arena, effect->base, c->texture);

    psk_set(effect, PSK_TEXTURE,
            (psk_value){ .text = path, .origin = PSK_FROM_OVERRIDE, .name = "--texture" });
    PSK_PUSH(c->arena, effect->textures, from_file(c, path, c->texture));
}

void psk_find_assets(psk_checker *c, const psk_use *use, psk_effect *effect)
{
    effect->model_file = find_asset(c, use, psk_path(effect, PSK_MODEL)).file;
    find_textures(c, use, effect);
    if (effect->textures.count == 0 && c->texture && !psk_path(effect, PSK_ANIMATION))
        give_texture(c, effect);
    if (effect->textures.count == 0)
        return;
    effect->texture_file = effect->textures.items->file;
    effect->texture_width = effect->textures.items->width;
    effect->texture_height = effect->textures.items->height;
}
