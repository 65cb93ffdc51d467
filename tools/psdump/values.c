#include "psdump/values.h"

#include <math.h>

bool psdump_shown_child(const psdump_emitter *parent, size_t index, psdump_emitter *child)
{
    const psk_child *stated = &parent->stated->children.items[index];

    if (stated->merged)
        return psdump_child_of(parent, index, child);
    if (!stated->overrides || index >= parent->played->children.count)
        return false;

    psk_effect *overrides = psk_effect_new(parent->arena, stated->overrides->dialect);
    const char *name = stated->path ? stated->path : "children at death";

    psk_merge(overrides, stated->overrides);
    *child = (psdump_emitter){
        .arena = parent->arena,
        .file = parent->file,
        .label = *parent->label ? psk_concat(parent->arena, parent->label, " > ", name) : name,
        .stated = overrides,
        .played = overrides,
        .is_unloaded = true,
    };
    return true;
}

const char *psdump_why_ignored(const psdump_emitter *emitter, psk_param param)
{
    const psk_value *value = emitter->stated->values[param];

    if (value && value->fate == PSK_DROPPED && emitter->played->values[param] != value)
        return value->why;
    return NULL;
}
