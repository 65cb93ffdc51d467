/* Reading a played effect. Nothing here allocates or writes to it, so threads may share one. */
#include <pskit.h>

#include "api/details.h"
#include "fs/path.h"
#include "model/images.h"

psk_form psk_form_of(psk_type type, bool is_embedded)
{
    static const psk_form forms[PSK_TYPE_JSON + 1] = {
        [PSK_TYPE_NUMBER] = PSK_AS_NUMBERS,      [PSK_TYPE_INTEGER] = PSK_AS_NUMBERS,
        [PSK_TYPE_VECTOR] = PSK_AS_NUMBERS,      [PSK_TYPE_COLOR] = PSK_AS_NUMBERS,
        [PSK_TYPE_BOOL] = PSK_AS_BOOL,           [PSK_TYPE_CHOICE] = PSK_AS_CHOICE,
        [PSK_TYPE_PATH] = PSK_AS_PATH,           [PSK_TYPE_CURVE] = PSK_AS_CURVE,
        [PSK_TYPE_COLOR_CURVE] = PSK_AS_CURVE,   [PSK_TYPE_LINES] = PSK_AS_LINES,
        [PSK_TYPE_FLIPBOOKS] = PSK_AS_FLIPBOOKS,
    };

    return is_embedded ? PSK_AS_DATA : forms[type];
}

const char *psk_effect_name(const psk_effect *effect)
{
    if (!effect)
        return NULL;
    if (effect->name)
        return effect->name;
    return effect->document ? psk_name_of(effect->document->path) : "";
}

const char *psk_parameter_name(size_t index)
{
    return index < PSK_PARAM_COUNT - 1 ? psk_params[index + 1].name : NULL;
}

static psk_param param_of(const psk_effect *effect, const char *name)
{
    return effect && name ? psk_param_named(name) : PSK_NO_PARAM;
}

/* With no value to fade to, a particle stays as it was born. */
static psk_param what_applies(const psk_effect *effect, psk_param param)
{
    if (!effect->values[param])
        PSK_EACH_PARAM (start)
            if (psk_params[start].end == param)
                return start;
    return param;
}

static void get_numbers(const psk_effect *effect, psk_param param, psk_setting *setting)
{
    psk_param source = what_applies(effect, param);

    setting->width = psk_width_of(psk_params[param].type);
    for (size_t i = 0; i < setting->width; i++)
        setting->numbers[i] = psk_part(effect, source, i);
}

static void get_path(const psk_effect *effect, psk_param param, psk_setting *setting)
{
    setting->text = psk_path(effect, param);
    if (setting->text && param == PSK_TEXTURE)
        setting->file = effect->texture_file;
    if (setting->text && param == PSK_MODEL)
        setting->file = effect->model_file;
}

static const psk_curve *curve_of(const psk_effect *effect, psk_param param)
{
    return param && effect->values[param] ? effect->values[param]->curve : NULL;
}

static void get_curve(const psk_effect *effect, psk_param param, psk_setting *setting)
{
    const psk_curve *curve = curve_of(effect, param);

    setting->width = psk_width_of(psk_params[param].type);
    if (!curve)
        return;
    setting->point_count = curve->points.count;
    setting->value_jitter = curve->value_jitter;
    setting->time_jitter = curve->time_jitter;
}

psk_setting psk_get(const psk_effect *effect, const char *name)
{
    psk_param param = param_of(effect, name);

    if (!param)
        return (psk_setting){ .state = PSK_UNKNOWN };

    psk_setting setting = { .state = effect->values[param] ? PSK_SET : PSK_UNSET,
                            .form = psk_form_of(psk_params[param].type,
                                                psk_params[param].flags & PSK_IS_EMBEDDED) };

    if (setting.form == PSK_AS_CHOICE)
        setting.text = psk_params[param].choices[psk_choice(effect, param)];
    else if (setting.form == PSK_AS_PATH || setting.form == PSK_AS_DATA)
        get_path(effect, param, &setting);
    else if (setting.form == PSK_AS_CURVE)
        get_curve(effect, param, &setting);
    else if (setting.form == PSK_AS_LINES)
        setting.point_count = psk_lines_in(effect->values[param])->count;
    else if (setting.form == PSK_AS_FLIPBOOKS)
        setting.point_count = psk_flipbooks_in(effect->values[param])->count;
    else
        get_numbers(effect, param, &setting);
    return setting;
}

bool psk_get_point(const psk_effect *effect, const char *name, size_t index, psk_curve_point *point)
{
    psk_param param = param_of(effect, name);
    const psk_curve *curve = curve_of(effect, param);

    if (!curve || index >= curve->points.count)
        return false;
    if (point) {
        *point = (psk_curve_point){ .time = curve->points.items[index].reached };
        memcpy(point->numbers, curve->points.items[index].value,
               psk_width_of(psk_params[param].type) * sizeof *point->numbers);
    }
    return true;
}

psk_curve_style psk_get_curve_style(const psk_effect *effect, const char *name)
{
    const psk_curve *curve = curve_of(effect, param_of(effect, name));

    return (psk_curve_style){ curve && curve->is_over_life, curve && curve->is_stepped };
}

bool psk_get_line_point(const psk_effect *effect, size_t line, size_t index, double xy[2])
{
    const psk_polylines *lines = psk_lines_in(effect ? effect->values[PSK_LINES] : NULL);

    if (line >= lines->count || index >= lines->items[line].count)
        return false;
    if (xy)
        memcpy(xy, lines->items[line].items[index].n, 2 * sizeof *xy);
    return true;
}

static const psk_flipbook *flipbook_at(const psk_effect *effect, size_t index)
{
    const psk_flipbooks *all = psk_flipbooks_in(effect ? effect->values[PSK_TEXTURES] : NULL);

    return index < all->count ? &all->items[index] : NULL;
}

bool psk_get_flipbook(const psk_effect *effect, size_t index, psk_flipbook_info *flipbook)
{
    const psk_flipbook *own = flipbook_at(effect, index);

    if (own && flipbook)
        *flipbook = (psk_flipbook_info){ own->frames.count, own->rate, own->loops };
    return own != NULL;
}

bool psk_get_frame(const psk_effect *effect, size_t flipbook, size_t index, psk_frame_info *frame)
{
    const psk_flipbook *book = flipbook_at(effect, flipbook);

    if (!book || index >= book->frames.count)
        return false;
    const psk_frame *own = &book->frames.items[index];
    const psk_texture *texture = psk_texture_of(effect, own);

    if (frame)
        *frame = (psk_frame_info){ own->path, texture ? texture->file : NULL, own->count };
    return true;
}

bool psk_child_at(const psk_effect *effect, size_t index, psk_link *child)
{
    psk_link link;

    if (!effect)
        return false;
    if (index < effect->children.count) {
        const psk_child *own = &effect->children.items[index];

        link = (psk_link){ .effect = own->merged,
                           .trigger = psk_trigger_names[own->trigger],
                           .path = own->path };
    } else if (index == effect->children.count && effect->on_arrival) {
        link = (psk_link){ .effect = effect->on_arrival,
                           .trigger = psk_trigger_names[PSK_ON_ARRIVAL] };
    } else {
        return false;
    }
    if (child)
        *child = link;
    return true;
}
