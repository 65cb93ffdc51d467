#include "psdump/values.h"

bool psdump_shown_child(const psdump_emitter *parent, size_t index, psdump_emitter *child)
{
    const psk_child *stated = &parent->stated->children.items[index];
    const char *name = stated->path ? stated->path : "children at death";

    if ((!stated->merged && !stated->overrides) || index >= parent->played->children.count)
        return false;
    if (*parent->label)
        name = psk_concat(parent->arena, parent->label, " > ", name);
    *child = psdump_emitter_of(parent->arena, parent->file, name, stated->merged,
                               parent->played->children.items[index].merged);
    if (stated->merged)
        return true;

    psk_effect *overrides = psk_effect_new(parent->arena, stated->overrides->dialect);

    psk_merge(overrides, stated->overrides);
    child->stated = child->played = overrides;
    child->is_unloaded = true;
    return true;
}

const char *psdump_unit_of(const psk_effect *played, psk_param param)
{
    bool is_size = param == PSK_SIZE || param == PSK_SIZE_END;

    return is_size && psk_choice(played, PSK_PRIMITIVE) == PSK_LINE ? "pixels"
                                                                    : psk_params[param].unit;
}

const char *psdump_why_ignored(const psdump_emitter *emitter, psk_param param)
{
    const psk_value *value = emitter->stated->values[param];

    if (emitter->played->values[param] != value)
        return psk_why_ignored(emitter->played, value);
    return NULL;
}
