/* Between a plist and a pex, which have one model, and so need no lowering. */
#include "formats/cocos/cocos.h"

#include "formats/cocos/blend.h"
#include "shared/state.h"

#include <math.h>

/* With the digits that it had. */
static void copy_played(psk_stating *s, psk_param param)
{
    psk_state_each(s, PSK_PARAMS(param));
    psk_set(s->effect, param, *s->played->values[param]);
}

static void copy_extra(psk_stating *s, cocos_row row, double up)
{
    const psk_value *value = cocos_value_of(s->conversion->source, row);

    if (value)
        psk_set_extra(s->effect, &cocos_rows[row], cocos_rows[row].name, *value)->n[1] *= up;
}

/* The fields of the other mode come along too, for an editor. */
static void copy_rows(psk_stating *s, unsigned engines)
{
    bool is_radius_mode = psk_choice(s->played, PSK_SHAPE) == PSK_ORBIT;

    COCOS_EACH_ROW (row) {
        psk_param param = cocos_rows[row].param;
        const psk_value *stated = cocos_value_of(s->conversion->source, row);

        if (!param || cocos_is_text(row) || !cocos_is_read_by(row, engines))
            continue;
        if (s->played->values[param])
            copy_played(s, param);
        else if (stated && !cocos_is_read_in_mode(row, is_radius_mode))
            psk_set(s->effect, param, *stated);
    }
    copy_extra(s, COCOS_POSITION, -1);
}

/* Starling refuses src_alpha_saturate, and a pex may give its factors by name. */
static void copy_blend(psk_stating *s)
{
    bool is_pair = true;

    for (cocos_row row = COCOS_BLEND_SOURCE; row <= COCOS_BLEND_DESTINATION; row++) {
        const psk_value *factor = cocos_value_of(s->played, row);

        is_pair = is_pair && factor && cocos_blend_factor_name(factor->n[0]) &&
                  factor->n[0] != SRC_ALPHA_SATURATE;
        copy_extra(s, row, 1);
    }
    if (!is_pair)
        cocos_set_blend(s->effect, (psk_blend)psk_choice(s->played, PSK_BLEND));
    psk_state_each(s, PSK_PARAMS(PSK_BLEND, PSK_IGNORES_ALPHA));
}

/* Starling has no -1 for an end that stays as the start is. */
static void spread_lasting_values(psk_stating *s)
{
    for (const psk_param *start = PSK_PARAMS(PSK_SIZE, PSK_ORBIT_RADIUS); *start; start++) {
        const psk_value *spread = s->played->values[psk_params[*start].spread];
        psk_param end = psk_params[*start].end;

        if (!spread || s->played->values[end])
            continue;
        psk_set(s->effect, psk_params[end].spread, *spread);
        psk_approximate(s->conversion->ledger, spread,
                        "the target picks a second random value for the end of life");
    }
}

static void fit_starling(psk_stating *s)
{
    if (psk_number(s->played, PSK_POOL) > STARLING_MOST_PARTICLES)
        psk_restate(s, PSK_POOL, STARLING_MOST_PARTICLES, PSK_PARAMS(PSK_POOL),
                    "cut to the most that Starling holds");
    if (psk_number(s->played, PSK_DURATION) < 1.0 / COCOS_FRAME_RATE)
        psk_restate(s, PSK_DURATION, 1.0 / COCOS_FRAME_RATE, PSK_PARAMS(PSK_DURATION),
                    "raised to the one frame for which Cocos emits");
    psk_omit(s, PSK_PARAMS(PSK_FACING), "Starling does not turn a sprite the way that it sets off");
    spread_lasting_values(s);
}

static void note_clamping(psk_stating *s, psk_param color)
{
    psk_param spread = psk_params[color].spread;

    for (size_t i = 0; i < COCOS_MOST_PARTS; i++)
        if (fabs(psk_part(s->played, color, i) - 0.5) + psk_part(s->played, spread, i) > 0.5)
            psk_approximate(s->conversion->ledger, s->played->values[spread],
                            "Cocos keeps a colour from 0 to 1 before it fades, and Starling after");
}

static void note_differences(psk_stating *s)
{
    const psk_effect *e = s->played;

    note_clamping(s, PSK_COLOR);
    note_clamping(s, PSK_COLOR_END);
    if (e->texture_width != e->texture_height)
        psk_mark_each(s->conversion->ledger, e, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END),
                      PSK_APPROXIMATED,
                      "a sprite is square in Cocos, and has its image's proportions in Starling");
    psk_assume(s->conversion, "births", "timed by the target engine",
               "Cocos emits its first particle after one interval, and waits while its pool is "
               "full; Starling emits it at once, and drops the births that find no room");
}

bool cocos_restore(psk_stating *s)
{
    const psk_format *target = s->conversion->target;
    const psk_format *other = target == &psk_pex ? &psk_cocos : &psk_pex;
    const psk_value *rate = cocos_value_of(s->played, COCOS_EMISSION_RATE);

    if (s->played->dialect != other || s->played->is_child ||
        (rate && !psk_why_ignored(s->played, rate)))
        return false;
    copy_rows(s, cocos_engines_for(target, PSK_AUTO));
    copy_blend(s);
    psk_state_each(s, PSK_PARAMS(PSK_RATE));
    if (target == &psk_pex)
        fit_starling(s);
    note_differences(s);
    cocos_finish(s);
    return true;
}
