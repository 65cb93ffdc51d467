#include "convert/load.h"

#include "convert/assets.h"
#include "diag/limits.h"
#include "model/images.h"
#include "shared/locate.h"

static bool is_above(const psk_use *use, const psk_document *document)
{
    size_t depth = 0;

    for (; use; use = use->parent)
        if (psk_equal(use->document->path, document->path) || ++depth > PSK_MAX_CHILD_DEPTH)
            return true;
    return false;
}

static void load_children(psk_checker *c, const psk_use *use, psk_effect *effect);

static psk_effect *load_child(psk_checker *c, const psk_use *use, const psk_child *child)
{
    psk_location location = psk_locate_child(c, use, child->path);
    psk_use childs = psk_child_use(c->arena, use, location.file);
    psk_effects effects = { 0 };
    int error;

    if (!psk_is_there(&location) || c->children_left == 0)
        return NULL;
    c->children_left--;
    childs.document = psk_open_child(c, location.file, use->document->format, &error);
    if (!childs.document || !childs.document->root || is_above(use, childs.document) ||
        childs.document->node_count > c->nodes_left)
        return NULL;
    c->nodes_left -= childs.document->node_count;
    childs.engine = psk_engine_in(childs.document->format, childs.engine);
    childs.document->format->lift(c, &childs, &effects);
    if (effects.count == 0)
        return NULL;

    psk_effect *merged = effects.items[0];

    merged->document = childs.document;
    merged->base = childs.base;
    merged->is_child = true;
    if (merged->kind)
        merged->kind = PSK_UNIT;
    if (child->overrides)
        psk_merge(merged, child->overrides);
    psk_find_assets(c, &childs, merged);
    load_children(c, &childs, merged);
    return merged;
}

static psk_effect *load_inline_child(psk_checker *c, const psk_use *use, const psk_effect *parent,
                                     const psk_child *child)
{
    psk_effect *merged = psk_shallow_copy(c->arena, child->overrides);

    psk_adopt(parent, merged);
    psk_find_assets(c, use, merged);
    load_children(c, use, merged);
    return merged;
}

static void load_children(psk_checker *c, const psk_use *use, psk_effect *effect)
{
    psk_use own = *use;

    own.engine = effect->engine;
    PSK_EACH (child, effect->children) {
        if (child->path)
            child->merged = load_child(c, &own, child);
        else if (child->overrides)
            child->merged = load_inline_child(c, &own, effect, child);
    }
}

/* A splash is no child: it takes nothing from its projectile, not even a texture. */
static void load_splash(psk_checker *c, const psk_use *use, const psk_effect *projectile)
{
    psk_effect *splash = projectile->on_arrival;

    splash->document = projectile->document;
    splash->base = projectile->base;
    psk_find_assets(c, use, splash);
    load_children(c, use, splash);
}

psk_effects psk_load_effects(psk_checker *c, const psk_use *use)
{
    psk_effects effects = { 0 };
    bool muted = c->out.muted;

    c->out.muted = true;
    c->children_left = PSK_MAX_CHILDREN;
    c->nodes_left = PSK_MAX_NODES;
    if (use->document->root)
        use->document->format->lift(c, use, &effects);
    PSK_EACH (item, effects) {
        psk_effect *effect = *item;
        psk_use own = *use;

        effect->document = use->document;
        own.base = effect->base = effect->base ? effect->base : use->base;
        psk_find_assets(c, &own, effect);
        load_children(c, &own, effect);
        if (effect->on_arrival)
            load_splash(c, &own, effect);
    }
    c->out.muted = muted;
    return effects;
}
