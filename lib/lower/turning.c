/* Passes over which way a sprite faces, and how it spins. */
#include "lower/passes.h"

/* Degrees: the heading along which an upright sprite's right side points. */
#define RIGHTWARD 90

static bool holds_facing(const psk_lowering *l)
{
    bool is_turned = psk_any_acts(l->effect, PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD));

    return l->holds[PSK_FACING] && !(l->target->faces_launch_alone && is_turned);
}

static void facing_to_angle(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool is_aimed = psk_choice(e, PSK_SHAPE) == PSK_FAN;
    double spread = is_aimed ? fabs(psk_number(e, PSK_ARC)) / 2 : 180;
    double turn = is_aimed ? psk_number(e, PSK_HEADING) - RIGHTWARD : 0;

    if (spread > 0) {
        psk_note_loss(l, PSK_PARAMS(PSK_FACING),
                      "sprites are turned at random, and not each along its own flight");
        psk_change(l, PSK_ANGLE_SPREAD, hypot(psk_number(e, PSK_ANGLE_SPREAD), spread));
    }
    psk_change(l, PSK_ANGLE, psk_number(e, PSK_ANGLE) + turn);
    if (e->values[PSK_ANGLE_END])
        psk_change(l, PSK_ANGLE_END, psk_number(e, PSK_ANGLE_END) + turn);
    psk_fold(l, PSK_PARAMS(PSK_FACING), PSK_ANGLE);
}

void psk_match_facing(psk_lowering *l)
{
    const psk_param *bending =
        PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD, PSK_TANGENTIAL);
    bool follows_flight = l->holds[PSK_FACING] && !l->target->faces_launch_alone;

    if (!psk_acts(l->effect, PSK_FACING) || follows_flight)
        return;
    if (!l->holds[PSK_FACING] && !l->holds[PSK_ANGLE]) {
        psk_give_up(l, PSK_PARAMS(PSK_FACING), "sprites stand upright, whichever way they fly");
        return;
    }
    if (psk_choice(l->effect, PSK_FACING) == PSK_ALONG_FLIGHT) {
        if (psk_any_acts(l->effect, bending))
            psk_note_loss(l, PSK_PARAMS(PSK_FACING), "a sprite does not turn as its flight bends");
        psk_change(l, PSK_FACING, PSK_ALONG_LAUNCH);
    }
    /* A sprite that does not move has no direction of flight to take. */
    if (!holds_facing(l) || !psk_acts(l->effect, PSK_SPEED) || psk_number(l->effect, PSK_ARC) == 0)
        facing_to_angle(l);
}

void psk_spin_acceleration_to_spin(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double gained = psk_number(e, PSK_SPIN_ACCELERATION) * psk_number(e, PSK_LIFE);

    if (l->holds[PSK_SPIN_ACCELERATION] || !psk_acts(e, PSK_SPIN_ACCELERATION) ||
        (!l->holds[PSK_SPIN] && !l->holds[PSK_ANGLE_END]))
        return;
    psk_change(l, PSK_SPIN, psk_number(e, PSK_SPIN) + gained / 2);
    psk_give_up(l, PSK_PARAMS(PSK_SPIN_ACCELERATION), "becomes a steady spin that turns as far");
}

/* The two angles are drawn apart, so a spread at birth adds a random spin of its own. */
void psk_spin_to_angle_end(psk_lowering *l)
{
    const psk_param *turning = PSK_PARAMS(PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD);
    const psk_effect *e = l->effect;
    double life = psk_number(e, PSK_LIFE);

    if (l->holds[PSK_SPIN] || !l->holds[PSK_ANGLE_END] || e->values[PSK_ANGLE_END] ||
        !psk_any_acts(e, turning))
        return;
    if (psk_acts(e, PSK_ANGLE_SPREAD))
        psk_note_loss(
            l, PSK_PARAMS(PSK_ANGLE_SPREAD, PSK_SPIN_SPREAD),
            "the first and last angles are each picked at random, which adds a random spin");
    if (psk_acts(e, PSK_LIFE_SPREAD))
        psk_note_loss(l, PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD),
                      "becomes the angle that a particle with the mean life turns by, so a "
                      "short-lived particle spins faster");
    psk_change(l, PSK_ANGLE_END, psk_number(e, PSK_ANGLE) + psk_number(e, PSK_SPIN) * life);
    psk_change(l, PSK_ANGLE_END_SPREAD,
               fmax(psk_number(e, PSK_ANGLE_SPREAD), psk_number(e, PSK_SPIN_SPREAD) * life));
    psk_fold(l, PSK_PARAMS(PSK_SPIN), PSK_ANGLE_END);
    psk_fold(l, PSK_PARAMS(PSK_SPIN_SPREAD), PSK_ANGLE_END_SPREAD);
}
