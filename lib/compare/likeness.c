#include "compare/likeness.h"

#include "assets/g3d.h"
#include "assets/model_file.h"
#include "base/number.h"
#include "diag/limits.h"
#include "fs/file.h"
#include "fs/path.h"
#include "model/images.h"
#include "shared/format.h"

#include <inttypes.h>

/* Fewer than a change of units and back leaves. */
enum { DIGITS = PSK_DIGITS_WRITTEN - 1 };

static void put_text(psk_text *key, const char *name, const char *text)
{
    psk_putf(key, "%s=%zu:%s\n", name, strlen(text), text);
}

const char *psk_fingerprint_of_file(psk_arena *arena, const psk_fs *fs, const char *file)
{
    psk_arena *scratch = psk_subarena(arena);
    const char *fingerprint = NULL;
    psk_content content;

    if (file && psk_read_file(scratch, fs, file, PSK_MAX_MODEL_SIZE, &content) == 0 &&
        content.size == content.whole_size)
        fingerprint = psk_sprintf(arena, "%zu %" PRIx64, content.size, psk_digest(&content));
    psk_arena_free(scratch);
    return fingerprint;
}

/* An asset goes by its bytes, or by its path as written if it cannot be read. */
static void put_asset(psk_text *key, const psk_fs *fs, const char *name, const char *file,
                      const char *written)
{
    if (!fs)
        return;

    const char *fingerprint = psk_fingerprint_of_file(key->arena, fs, file);

    if (fingerprint)
        psk_putf(key, "%s#%s\n", name, fingerprint);
    else
        put_text(key, name, psk_replace(key->arena, written, "\\", "/"));
}

static void put_skins(psk_text *key, const psk_fs *fs, const char *file)
{
    psk_arena *scratch = psk_subarena(key->arena);
    psk_strings names = psk_list_model_textures(scratch, fs, file);

    PSK_EACH (name, names)
        put_asset(key, fs, "skin", psk_find_g3d_texture(scratch, fs, file, *name), *name);
    psk_arena_free(scratch);
}

static const char *file_beside(psk_arena *arena, const psk_effect *played, const char *path)
{
    return played->base ? psk_join(arena, played->base, psk_replace(arena, path, "\\", "/")) : NULL;
}

/* An embedded image goes by its data, whatever it is called. */
static void put_image(psk_text *key, const psk_fs *fs, const psk_texture *texture, const char *path)
{
    if (texture && texture->data)
        put_text(key, "embedded", texture->data);
    else if (path || (texture && texture->file))
        put_asset(key, fs, "texture", texture ? texture->file : NULL, path ? path : "");
}

static void put_images(psk_text *key, const psk_fs *fs, const psk_effect *played)
{
    const psk_flipbooks *flipbooks = psk_flipbooks_in(played->values[PSK_TEXTURES]);

    if (flipbooks->count == 0)
        put_image(key, fs, psk_first_texture(played), psk_path(played, PSK_TEXTURE));
    PSK_EACH (flipbook, *flipbooks) {
        psk_putf(key, "flipbook %s %d\n", psk_digits(flipbook->rate, DIGITS).text, flipbook->loops);
        PSK_EACH (frame, flipbook->frames) {
            psk_putf(key, "%zu of ", frame->count);
            put_image(key, fs, psk_texture_of(played, frame), frame->path);
        }
    }
}

static void put_path(psk_text *key, const psk_fs *fs, const psk_effect *played, psk_param param)
{
    const char *path = psk_path(played, param);
    const char *name = psk_params[param].name;

    if (!path)
        return;
    if (param == PSK_MODEL)
        put_asset(key, fs, name, played->model_file, path);
    else
        put_asset(key, fs, name, file_beside(key->arena, played, path), path);
    if (param == PSK_MODEL && played->model_file && fs)
        put_skins(key, fs, played->model_file);
}

static bool is_among(psk_param param, const psk_param *params)
{
    while (*params && *params != param)
        params++;
    return *params != PSK_NO_PARAM;
}

/* Whether the effect would play the same if the value were left out. */
static bool goes_without_saying(const psk_effect *played, psk_param param)
{
    const psk_value *value = played->values[param];
    psk_param start = PSK_NO_PARAM;

    /* To be set at all makes a difference to these. */
    if (value->curve ||
        is_among(param, PSK_PARAMS(PSK_GAP, PSK_SIZE_END_SPREAD, PSK_COLOR_END_SPREAD,
                                   PSK_ANGLE_END, PSK_ORBIT_RADIUS_END)))
        return false;
    if (value->type == PSK_TYPE_LINES)
        return value->idle;
    PSK_EACH_PARAM (other)
        if (psk_params[other].end == param)
            start = other;
    for (size_t i = 0; i < psk_width_of(value->type); i++)
        if (value->n[i] != (start ? psk_part(played, start, i) : psk_params[param].plain))
            return false;
    return true;
}

static bool is_in_a_parameter(const psk_effect *played, const psk_value *extra)
{
    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];

        if (value && (value->from[0] == extra || value->from[1] == extra))
            return true;
    }
    return false;
}

/* What the engine may act on though the simulator does not, such as code that was not followed. */
static void put_extras(psk_text *key, const psk_fs *fs, const psk_effect *played)
{
    psk_extras extras = psk_sorted_extras(key->arena, played);

    PSK_EACH (extra, extras) {
        const psk_value *value = extra->value;

        if (value->idle || psk_why_ignored(played, value) || is_in_a_parameter(played, value) ||
            (played->dialect && played->dialect->keeps_any_key &&
             !psk_extra_field(played->dialect, extra->key)))
            continue;
        if (value->type == PSK_TYPE_PATH)
            put_asset(key, fs, extra->key, file_beside(key->arena, played, value->text),
                      value->text);
        else
            put_text(key, extra->key, psk_show_value(key->arena, value, DIGITS));
    }
}

static void put_effect(psk_text *key, const psk_fs *fs, const psk_effect *played)
{
    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];

        if (is_among(param, PSK_TEXTURE_PARAMS))
            continue;
        if (psk_params[param].type == PSK_TYPE_PATH)
            put_path(key, fs, played, param);
        else if (value && !goes_without_saying(played, param))
            put_text(key, psk_params[param].name, psk_show_value(key->arena, value, DIGITS));
    }
    put_images(key, fs, played);
    put_extras(key, fs, played);
    PSK_EACH (child, played->children) {
        psk_putf(key, "%s {\n", psk_trigger_names[child->trigger]);
        if (child->merged)
            put_effect(key, fs, child->merged);
        else if (child->path)
            put_text(key, "unloaded", child->path);
        psk_put(key, "}\n");
    }
    if (psk_holds_splash(played)) {
        psk_putf(key, "%s {\n", psk_trigger_names[PSK_ON_ARRIVAL]);
        put_effect(key, fs, played->on_arrival);
        psk_put(key, "}\n");
    }
}

const char *psk_likeness_of(psk_arena *arena, const psk_fs *fs, const psk_effect *played)
{
    psk_text key = { .arena = arena };

    put_effect(&key, fs, played);
    return psk_string(&key);
}
