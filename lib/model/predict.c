/* How a particle looks at an age, worked out for a conversion that plays nothing. */
#include "model/particle.h"

#include "base/number.h"

psk_look psk_look_at(const psk_effect *effect, const psk_birth *birth, double age)
{
    psk_look look =
        psk_look_from(effect, NULL, birth->look_seed, psk_age_of(effect, birth->life, age));
    psk_vector velocity = birth->velocity;

    if (psk_choice(effect, PSK_FACING) == PSK_ALONG_FLIGHT)
        velocity = psk_motion_at(effect, birth, age).velocity;
    look.angle +=
        psk_facing_angle((psk_facing)psk_choice(effect, PSK_FACING), birth->heading, velocity);
    return look;
}

psk_effect *psk_born_with(psk_arena *arena, const psk_effect *effect, const double color[4],
                          const double spread[4])
{
    psk_effect *born = psk_shallow_copy(arena, effect);
    psk_value start = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR] } };
    psk_value end = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR_END] } };
    psk_value range = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR_SPREAD] } };

    for (size_t i = 0; i < 4; i++) {
        start.n[i] = color[i];
        end.n[i] = psk_clamp(color[i] + psk_change_of(effect, PSK_COLOR, i), 0, 1);
        range.n[i] = spread[i];
    }
    psk_set(born, PSK_COLOR, start);
    psk_set(born, PSK_COLOR_SPREAD, range);
    if (effect->values[PSK_COLOR_END])
        psk_set(born, PSK_COLOR_END, end);
    return born;
}

const psk_effect *psk_with_inherited_color(psk_arena *arena, const psk_effect *child,
                                           const psk_effect *parent, psk_trigger trigger)
{
    if (trigger == PSK_WITH_EMITTER || !psk_flag(child, PSK_INHERIT_COLOR))
        return child;

    psk_birth middle = psk_draw_birth(parent, 0);
    psk_look look =
        psk_look_at(parent, &middle, trigger == PSK_AT_DEATH ? middle.life : middle.life / 2);
    double spread[4];

    for (size_t i = 0; i < 4; i++)
        spread[i] = psk_part(parent, PSK_COLOR_SPREAD, i);
    return psk_born_with(arena, child, look.color, spread);
}
