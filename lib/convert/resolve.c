#include "convert/resolve.h"

#include "fs/exact.h"
#include "fs/path.h"
#include "shared/outputs.h"
#include "shared/state.h"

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

/* `file` is what the path was found to lead to, or NULL. */
static void point_at(const psk_conversion *conversion, psk_effect *resolved,
                     const psk_effect *played, psk_param param, const char *file)
{
    const char *folder = conversion->destination.folder;
    const char *path = psk_path(played, param);

    if (!path || (!file && stands_alone(path)))
        return;
    if (file) {
        path =
            psk_relative(conversion->arena, folder ? folder : psk_source_folder(conversion), file);
    } else {
        path = psk_name_of(psk_replace(conversion->arena, path, "\\", "/"));
        psk_approximate(conversion->ledger, played->values[param],
                        "only the file's name is kept, since its folder is not known");
    }
    psk_set_path(resolved, param, path);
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
    const char *texture = NULL;
    const char *model = NULL;

    if (psk_path(played, PSK_TEXTURE))
        texture = psk_copy_asset(conversion, played, PSK_TEXTURE, psk_flag(played, PSK_LUMINANCE));
    if (texture) {
        psk_set_path(resolved, PSK_TEXTURE, texture);
        resolved->values[PSK_LUMINANCE] = NULL;
    } else {
        point_at(conversion, resolved, played, PSK_TEXTURE, played->texture_file);
    }
    if (psk_path(played, PSK_MODEL))
        model = psk_copy_asset(conversion, played, PSK_MODEL, false);
    if (model)
        psk_set_path(resolved, PSK_MODEL, model);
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
    return resolved;
}
