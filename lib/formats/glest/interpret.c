/* What the engine makes of a stated Glest effect. */
#include "formats/glest/glest.h"

#include <math.h>

static void ignore_unread(psk_effect *effect, psk_fields fields, bool read, const char *why)
{
    PSK_EACH_FIELD (row, fields) {
        if (glest_variant(fields, row, effect->engine, effect->kind) != row)
            continue;

        bool row_is_read = read && glest_reads(row, effect->engine, effect->kind);

        if (row->param && !row_is_read)
            psk_ignore(effect, row->param, why);
        if (row->type == PSK_TYPE_GROUP || row->type == PSK_TYPE_CHOICE)
            ignore_unread(effect, row->members, row_is_read, why);
    }
}

void glest_ignore_unread(psk_effect *effect)
{
    ignore_unread(effect, psk_glest.fields, true,
                  effect->engine == PSK_GAE ? "GAE ignores it here" : "MegaGlest ignores it here");
}

static void interpret_blend(psk_effect *effect, const char *source_key, const char *destination_key)
{
    static const struct {
        const char *source, *destination;
        psk_blend blend;
    } blends[] = {
        { "src_alpha", "one", PSK_ADDITIVE },
        { "src_alpha", "one_minus_src_alpha", PSK_ALPHA },
        { "one", "one_minus_src_color", PSK_SCREEN },
        { "dst_color", "zero", PSK_MULTIPLY },
        { "zero", "src_color", PSK_MULTIPLY },
    };
    const psk_value *source = psk_extra_of(effect, source_key);
    const psk_value *destination = psk_extra_of(effect, destination_key);

    if (!source || !destination || (source->idle && destination->idle))
        return;
    psk_ignore(effect, PSK_BLEND, "the blend factors stand in its place");

    psk_value *blend = psk_derive(
        effect, PSK_BLEND, psk_equal(destination->text, "one") ? PSK_ADDITIVE : PSK_ALPHA, source);

    for (size_t i = 0; i < PSK_COUNT(blends); i++) {
        if (psk_equal(blends[i].source, source->text) &&
            psk_equal(blends[i].destination, destination->text)) {
            effect->values[PSK_BLEND] = NULL;
            psk_derive(effect, PSK_BLEND, blends[i].blend, source)->from[1] = destination;
            return;
        }
    }
    blend->from[1] = destination;
    PSK_PUSH(effect->arena, effect->inexact,
             (psk_note){ blend,
                         "these factors have no like elsewhere, so the nearest blend stands in" });
}

static void interpret_gae(psk_effect *effect)
{
    const psk_value *path = psk_extra_of(effect, GLEST_FIRST_TEXTURE ".path");
    const psk_value *luminance = psk_extra_of(effect, GLEST_FIRST_TEXTURE ".luminance");
    const psk_value *overwrite = psk_extra_of(effect, "overwrite-old");

    if (path) {
        psk_ignore(effect, PSK_TEXTURE, "the first of <textures> stands in its place");
        psk_set(effect, PSK_TEXTURE,
                (psk_value){ .text = path->text, .origin = PSK_FROM_ENGINE, .from = { path } });
        psk_derive(effect, PSK_LUMINANCE, luminance ? luminance->n[0] : 0, luminance);
    }
    if (overwrite && overwrite->n[0] == 0)
        psk_derive(effect, PSK_WHEN_FULL, PSK_PAUSE, overwrite);
    PSK_EACH (child, effect->children)
        psk_ignore_value(effect, child->reference, "GAE ignores it");
    effect->children.count = 0;
}

void glest_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    (void)parent, (void)scale;
    effect->engine = effect->engine ? effect->engine : PSK_MEGAGLEST;
    effect->kind = effect->kind ? effect->kind : PSK_UNIT;
    glest_ignore_unread(effect);
    if (effect->engine == PSK_GAE && effect->kind == PSK_UNIT)
        psk_derive(effect, PSK_POOL, fmin(psk_number(effect, PSK_POOL), GLEST_GAE_POOL), NULL);
    else
        psk_derive(effect, PSK_POOL, glest_pool(effect->kind, effect->is_child), NULL);
    if (effect->engine == PSK_GAE)
        interpret_gae(effect);
    else
        psk_derive(effect, PSK_FADE, PSK_FULL_LIFE, NULL);
    if (!effect->values[PSK_BLEND])
        psk_set(effect, PSK_BLEND, (psk_value){ .n = { PSK_ADDITIVE }, .origin = PSK_FROM_ENGINE });
    interpret_blend(effect, "blend-mode.src", "blend-mode.dest");
    interpret_blend(effect, "blend-func.src", "blend-func.dest");
    glest_add_habits(effect);
}
