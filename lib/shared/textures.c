#include "shared/textures.h"

#include "assets/embedded.h"
#include "fs/path.h"
#include "shared/copies.h"
#include "shared/outputs.h"
#include "shared/state.h"

const char *psk_read_texture(psk_arena *arena, const psk_fs *fs, const psk_texture *texture,
                             psk_content *content)
{
    if (texture->file)
        return psk_read_image_file(arena, fs, texture->file, content);
    if (!texture->data)
        return texture->fault ? texture->fault : "it is not a file of the project";

    psk_embedded embedded = psk_unpack_image(arena, texture->data);

    *content = embedded.file;
    return embedded.fault;
}

/* For an embedded image: its own name, or else its effect's. */
static const char *stem_of(psk_arena *arena, const psk_effect *effect, const psk_texture *texture)
{
    const char *own = psk_name_of(effect->document->path);
    const char *name = psk_strndup(arena, own, strcspn(own, "."));

    if (texture->path && !psk_is_data_uri(texture->path))
        name = psk_replace(arena, texture->path, "\\", "/");
    return psk_copy_stem(arena, name, PSK_COLOR_TEXTURE);
}

const char *psk_copy_texture(psk_conversion *conversion, const psk_effect *effect,
                             const psk_texture *texture, psk_image_change change)
{
    psk_copying how = { .change = change, .reading = psk_image_reading_of(effect) };

    if (change == PSK_UNCHANGED && psk_flag(effect, PSK_LUMINANCE))
        how.use = PSK_LUMINANCE_TEXTURE;
    if (!psk_copies_assets(conversion))
        return NULL;
    if (texture->file)
        return psk_copy_file(conversion, texture->file, how);
    if (texture->data)
        return psk_copy_embedded(conversion, texture->data,
                                 stem_of(conversion->arena, effect, texture), how);
    if (texture->path && !psk_is_data_uri(texture->path) && psk_game_gives_textures(effect))
        psk_tell_absent_texture(conversion, texture->path);
    return NULL;
}

static const char *why_left_out(const psk_conversion *conversion, const psk_texture *texture)
{
    if (texture->fault)
        return psk_concat(conversion->arena, "the embedded image is left out, since ",
                          texture->fault, "");
    if (psk_copies_assets(conversion))
        return "the embedded image cannot be written out";
    return "an embedded image is written out only where assets are copied";
}

/* For an image that is neither copied nor a file. */
static const char *name_alone(psk_conversion *conversion, const psk_effect *played,
                              const psk_texture *texture)
{
    psk_arena *arena = conversion->arena;
    const char *path = texture->path;
    const char *lost = why_left_out(conversion, texture);

    psk_drop(conversion->ledger, played->values[PSK_TEXTURE_DATA], lost);
    if (psk_is_data_uri(path) && played->dialect == conversion->target)
        return path;
    if (psk_is_data_uri(path))
        psk_mark_each(conversion->ledger, played, PSK_TEXTURE_PARAMS, PSK_DROPPED, lost);
    if (texture->data || psk_is_data_uri(path))
        return psk_concat(arena, stem_of(arena, played, texture), ".png", "");
    if (!path)
        return NULL;
    if (psk_game_gives_textures(played) &&
        (conversion->target->game_gives_textures || psk_name_of(path) == path)) {
        psk_assume(conversion, "texture", path,
                   "it is not on the disk, so the game must supply it under this name");
        return path;
    }
    psk_mark_each(conversion->ledger, played, PSK_TEXTURE_PARAMS, PSK_APPROXIMATED,
                  PSK_ONLY_THE_NAME);
    return psk_sprintf(arena, "%.100s", psk_name_of(path));
}

const char *psk_texture_path(psk_conversion *conversion, const psk_effect *played,
                             const psk_texture *texture)
{
    psk_ledger *ledger = conversion->ledger;
    bool masks = psk_flag(played, PSK_LUMINANCE) && !conversion->target->has_luminance;
    const char *copy = texture ? psk_copy_texture(conversion, played, texture,
                                                  masks ? PSK_BRIGHTNESS_TO_ALPHA : PSK_UNCHANGED)
                               : NULL;

    psk_mark_each(ledger, played, PSK_TEXTURE_PARAMS, PSK_KEPT, NULL);
    psk_keep(ledger, played->values[PSK_LUMINANCE]);
    if (masks && !copy)
        psk_drop(ledger, played->values[PSK_LUMINANCE],
                 "the texture will draw as a black square, since it is not copied and given alpha");
    if (!texture)
        return NULL;
    if (copy && texture == psk_first_texture(played))
        psk_mark_if_renamed(conversion, played, PSK_TEXTURE, copy);
    if (copy)
        return psk_path_beside_output(conversion, played, copy);
    return texture->file ? psk_path_in_place(conversion, played, texture->file)
                         : name_alone(conversion, played, texture);
}
