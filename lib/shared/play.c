/* From a stated effect to the played one. */
#include "shared/format.h"

/* The values stay, for a target that has no lines and draws sprites in their place. */
static void ignore_texture_of_lines(psk_effect *played)
{
    const char *why = "a line is drawn without a texture";

    if (psk_choice(played, PSK_PRIMITIVE) != PSK_LINE)
        return;
    for (const psk_param *param = PSK_TEXTURE_PARAMS; *param; param++)
        psk_ignore_value(played, played->values[*param], why);
    psk_ignore_value(played, played->values[PSK_LUMINANCE], why);
}

static psk_effect *play(psk_arena *arena, const psk_effect *stated, const psk_effect *parent,
                        psk_scale scale)
{
    psk_effect *played = psk_shallow_copy(arena, stated);

    if (played->dialect && played->dialect->interpret)
        played->dialect->interpret(played, parent, scale);
    ignore_texture_of_lines(played);
    if (!parent && played->dialect && psk_is_flat(played->dialect))
        psk_derive(played, PSK_FLAT, 1, NULL);
    PSK_EACH (child, played->children)
        if (child->merged)
            child->merged = play(arena, child->merged, played, scale);
    if (played->on_arrival)
        played->on_arrival = play(arena, played->on_arrival, NULL, scale);
    return played;
}

psk_effect *psk_play(psk_arena *arena, const psk_effect *stated, psk_scale scale)
{
    return play(arena, stated, NULL, scale);
}
