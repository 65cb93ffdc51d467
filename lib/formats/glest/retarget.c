/* From a stated effect for one engine to one for the other. */
#include "formats/glest/glest.h"

#include "fs/path.h"
#include "lower/ranges.h"

void glest_set_blend(psk_effect *effect, psk_blend blend)
{
    static const char *const factors[][2] = {
        [PSK_ALPHA] = { "src_alpha", "one_minus_src_alpha" },
        [PSK_ADDITIVE] = { "src_alpha", "one" },
        [PSK_MASKED_ADDITIVE] = { "src_alpha", "one" },
        [PSK_SCREEN] = { "one", "one_minus_src_color" },
        [PSK_MULTIPLY] = { "dst_color", "zero" },
    };

    effect->values[PSK_BLEND] = NULL;
    if (effect->engine == PSK_GAE) {
        glest_set_extra(effect, "blend-func.src", factors[blend][0]);
        glest_set_extra(effect, "blend-func.dest", factors[blend][1]);
    } else {
        psk_set_number(effect, PSK_BLEND,
                       blend == PSK_ALPHA || blend == PSK_MULTIPLY ? PSK_ALPHA : PSK_ADDITIVE);
    }
}

/* Takes out what the other engine would ignore. Reading the result back shows what that cost. */
psk_effect *glest_retarget(psk_conversion *conversion, const psk_effect *stated)
{
    psk_arena *arena = conversion->arena;
    psk_effect *effect = psk_effect_new(arena, &psk_glest);
    const psk_effect *played = psk_play(arena, stated, conversion->scale);

    effect->kind = stated->kind;
    effect->engine = conversion->engine;
    PSK_EACH_PARAM (param)
        effect->values[param] = stated->values[param];
    effect->values[PSK_TEXTURE] = played->values[PSK_TEXTURE];
    effect->values[PSK_LUMINANCE] = played->values[PSK_LUMINANCE];
    glest_ignore_unread(effect);
    PSK_EACH (extra, stated->extras) {
        const char *top = psk_strndup(arena, extra->key, strcspn(extra->key, "."));
        const psk_field *named = psk_field_named(psk_glest.fields, top);
        const psk_field *row =
            named ? glest_variant(psk_glest.fields, named, effect->engine, effect->kind) : NULL;
        const psk_field *own = psk_extra_field(&psk_glest, extra->key);

        if (!row ||
            (glest_reads(row, effect->engine, effect->kind) &&
             (!strchr(extra->key, '.') || !own || glest_reads(own, effect->engine, effect->kind))))
            psk_set_extra(effect, NULL, extra->key, *extra->value);
    }
    glest_set_blend(effect, (psk_blend)psk_choice(played, PSK_BLEND));
    if (effect->engine == PSK_MEGAGLEST) {
        effect->children = stated->children;
        if (psk_choice(effect, PSK_TRAJECTORY) == PSK_RANDOM)
            psk_set_number(effect, PSK_TRAJECTORY, PSK_LINEAR);
    } else if (psk_choice(played, PSK_SHAPE) == PSK_CONE ||
               psk_choice(played, PSK_SHAPE) == PSK_SPHERE) {
        psk_set_numbers(effect, PSK_DIRECTION, psk_launch_box(played).middle.n);
    }
    if (played->texture_file && psk_path(effect, PSK_TEXTURE) && effect->engine == PSK_GAE &&
        glest_variable_in(psk_path(effect, PSK_TEXTURE)))
        psk_set_path(effect, PSK_TEXTURE, psk_relative(arena, stated->base, played->texture_file));
    return effect;
}
