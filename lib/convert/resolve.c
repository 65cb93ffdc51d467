#include "convert/resolve.h"

#include "fs/exact.h"
#include "fs/path.h"
#include "shared/outputs.h"
#include "shared/state.h"
#include "shared/textures.h"

/* A player should need no table of defaults. The texture is among these for another reason too: a
 * child that does not say that it has none is drawn with its parent's. */
static bool is_spelled_out(const psk_effect *played, psk_param param)
{
    switch (param) {
    case PSK_DURATION:
    case PSK_POOL:
    case PSK_LIFE:
    case PSK_SHAPE:
    case PSK_SIZE:
    case PSK_COLOR:
    case PSK_TEXTURE:
    case PSK_PRIMITIVE:
    case PSK_BLEND:
        return true;
    case PSK_RATE:
        return !played->values[PSK_GAP];
    case PSK_DIES_ON_COLLISION:
    case PSK_BOUNCE:
        return psk_flag(played, PSK_COLLIDES);
    default:
        return false;
    }
}

/* Whether a player would do the same without the key. */
static bool says_nothing(const psk_effect *played, psk_param param)
{
    if (param == PSK_DIES_ON_COLLISION || param == PSK_BOUNCE)
        return !psk_flag(played, PSK_COLLIDES);
    return psk_is_plain(&psk_params[param], played->values[param]);
}

static void take_values(psk_conversion *conversion, psk_effect *resolved, const psk_effect *played)
{
    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];
        double plain = psk_params[param].plain;

        if (value && (is_spelled_out(played, param) || !says_nothing(played, param)))
            psk_set(resolved, param, *value);
        else if (is_spelled_out(played, param))
            psk_set(resolved, param,
                    (psk_value){ .n = { plain, plain, plain, plain }, .text = "" });
        if (!value && resolved->values[param] && !resolved->values[param]->idle)
            psk_assume(conversion, psk_params[param].name,
                       psk_show_written(conversion->arena, resolved->values[param]),
                       "the source does not say");
        psk_keep(conversion->ledger, value);
    }
}

/* Whether the path means the same from any folder, and to any program. */
static bool stands_alone(const char *path)
{
    return *path == '/' || strstr(path, "://") || psk_starts_with(path, "data:");
}

/* The path from the output. `file` is what the path of `value` was found to lead to, or NULL. */
static const char *path_to(const psk_conversion *conversion, const psk_value *value,
                           const char *path, const char *file)
{
    const char *folder = conversion->destination.folder;

    if (file)
        return psk_relative(conversion->arena, folder ? folder : psk_source_folder(conversion),
                            file);
    if (!path || stands_alone(path))
        return path;
    psk_approximate(conversion->ledger, value, PSK_ONLY_THE_NAME);
    return psk_name_of(psk_replace(conversion->arena, path, "\\", "/"));
}

static void point_at(const psk_conversion *conversion, psk_effect *resolved,
                     const psk_effect *played, psk_param param, const char *file)
{
    const char *path = psk_path(played, param);

    if (path)
        psk_set_path(resolved, param, path_to(conversion, played->values[param], path, file));
}

/* An embedded image that is not written out stays in the effect. */
static void take_textures(psk_conversion *conversion, psk_effect *resolved,
                          const psk_effect *played)
{
    psk_param param = played->textures_by_path.count > 0 ? PSK_TEXTURES : PSK_TEXTURE;
    psk_image_change change =
        psk_flag(played, PSK_LUMINANCE) ? PSK_BRIGHTNESS_TO_ALPHA : PSK_UNCHANGED;
    const char **paths = PSK_ARRAY(conversion->arena, const char *, played->textures.count + 1);

    for (size_t i = 0; i < played->textures.count; i++) {
        const psk_texture *texture = &played->textures.items[i];
        const char *copy = psk_copy_texture(conversion, played, texture, change);

        if (copy)
            resolved->values[PSK_LUMINANCE] = NULL;
        if (copy || texture->file)
            resolved->values[PSK_TEXTURE_DATA] = NULL;
        if (copy)
            paths[i] = copy;
        else if (texture->file || !(texture->data || psk_game_gives_textures(played)))
            paths[i] = path_to(conversion, played->values[param], texture->path, texture->file);
    }
    if (param == PSK_TEXTURES && resolved->values[param])
        resolved->values[param] =
            psk_renamed_textures(conversion->arena, played, resolved->values[param], paths);
    else if (paths[0])
        psk_set_path(resolved, PSK_TEXTURE, paths[0]);
}

/* Loading does not look for it. Where paths start at an asset root, that may be any folder above.
 */
static const char *animation_file(psk_arena *arena, const psk_fs *fs, const psk_effect *played)
{
    const char *path = psk_path(played, PSK_ANIMATION);
    const char *folder = played->base;

    if (!path || stands_alone(path))
        return NULL;
    path = psk_replace(arena, path, "\\", "/");
    while (played->dialect && played->dialect->paths_from_root && !psk_is_root(folder) &&
           !psk_exists_exactly(fs, folder, path))
        folder = psk_folder_of(arena, folder);
    if (!psk_exists_exactly(fs, folder, path))
        folder = played->base;
    return psk_normalize(arena, psk_join(arena, folder, path));
}

static void take_assets(psk_conversion *conversion, psk_effect *resolved, const psk_effect *played)
{
    take_textures(conversion, resolved, played);
    if (psk_path(played, PSK_MODEL) && played->model_file && psk_copies_assets(conversion))
        psk_set_path(resolved, PSK_MODEL, psk_export_model(conversion, played).path);
    else
        point_at(conversion, resolved, played, PSK_MODEL, played->model_file);
    point_at(conversion, resolved, played, PSK_ANIMATION,
             animation_file(conversion->arena, conversion->fs, played));
}

psk_effect *psk_resolve(psk_conversion *conversion, const psk_effect *played)
{
    psk_effect *resolved = psk_effect_new(conversion->arena, NULL);

    resolved->kind = played->kind;
    resolved->document = played->document;
    resolved->base = psk_folder_of(conversion->arena, played->document->path);
    resolved->is_resolved = true;
    take_values(conversion, resolved, played);
    take_assets(conversion, resolved, played);
    PSK_EACH (child, played->children) {
        if (!child->merged) {
            psk_drop(conversion->ledger, child->reference, "its file cannot be loaded");
            continue;
        }

        psk_effect *inside = psk_resolve(conversion, child->merged);

        psk_add_child(resolved, NULL, child->trigger, NULL)->overrides = inside;
        psk_keep(conversion->ledger, child->reference);
    }
    if (played->on_arrival)
        resolved->on_arrival = psk_resolve(conversion, played->on_arrival);
    return resolved;
}
