/* Passes over where particles start and how they move. */
#include "lower/passes.h"

#include "model/particle.h"

#include <math.h>

/* An emitter that does not fly stays where the flight starts. */
void psk_flight_to_offset(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (l->holds[PSK_FLIGHT_OFFSET] || !psk_acts(e, PSK_TRAJECTORY) ||
        !psk_acts(e, PSK_FLIGHT_OFFSET))
        return;
    psk_change_numbers(
        l, PSK_OFFSET,
        psk_plus(psk_vector_at(e, PSK_OFFSET), psk_vector_at(e, PSK_FLIGHT_OFFSET)).n);
    psk_note_loss(l, PSK_PARAMS(PSK_FLIGHT_OFFSET),
                  "the projectile's starting point becomes the effect's offset");
    psk_fold(l, PSK_PARAMS(PSK_FLIGHT_OFFSET), PSK_OFFSET);
}

void psk_flatten(psk_lowering *l)
{
    const psk_param *vectors =
        PSK_PARAMS(PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_DIRECTION, PSK_VELOCITY, PSK_VELOCITY_SPREAD,
                   PSK_ACCELERATION, PSK_ACCELERATION_SPREAD, PSK_PIVOT);

    for (const psk_param *param = vectors; *param && l->target->is_flat; param++) {
        psk_vector v = psk_vector_at(l->effect, *param);

        if (v.z == 0)
            continue;
        if (*param == PSK_DIRECTION && v.x == 0 && v.y == 0)
            psk_note_loss(l, PSK_PARAMS(PSK_SPEED), PSK_FLATTENED);
        psk_note_loss(l, PSK_PARAMS(*param), PSK_FLATTENED);
        psk_change_numbers(l, *param, psk_vector_of(v.x, v.y, 0).n);
    }
}

void psk_speed_growth_to_speed(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double age = fmax(PSK_MATCHED_AGE * psk_number(e, PSK_LIFE), PSK_SHORTEST_TIME);
    double of_velocity;
    double of_acceleration;

    if ((l->holds[PSK_BOOST] || !psk_acts(e, PSK_BOOST)) &&
        (l->holds[PSK_SPEED_GROWTH] || !psk_acts(e, PSK_SPEED_GROWTH)))
        return;
    psk_travel(e, age, &of_velocity, &of_acceleration);
    psk_multiply(l, PSK_PARAMS(PSK_SPEED, PSK_VELOCITY), of_velocity / age);
    psk_multiply(l, PSK_PARAMS(PSK_SPEED_SPREAD, PSK_VELOCITY_SPREAD), fabs(of_velocity / age));
    psk_multiply(l, PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION), of_acceleration / (age * age / 2));
    psk_give_up(l, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH),
                "becomes a steady speed that covers the same distance");
}

void psk_gravity_to_acceleration(psk_lowering *l)
{
    psk_vector pull = psk_vector_at(l->effect, PSK_ACCELERATION);

    if (l->holds[PSK_GRAVITY] || !l->effect->values[PSK_GRAVITY])
        return;
    pull.y -= psk_number(l->effect, PSK_GRAVITY);
    psk_change_numbers(l, PSK_ACCELERATION, pull.n);
    psk_fold(l, PSK_PARAMS(PSK_GRAVITY), PSK_ACCELERATION);
}

void psk_acceleration_to_gravity(psk_lowering *l)
{
    psk_vector pull = psk_vector_at(l->effect, PSK_ACCELERATION);

    if (l->holds[PSK_ACCELERATION] || !l->effect->values[PSK_ACCELERATION])
        return;
    if (pull.x != 0 || pull.z != 0)
        psk_note_loss(l, PSK_PARAMS(PSK_ACCELERATION),
                      "only its vertical part is kept, as gravity");
    psk_change(l, PSK_GRAVITY, psk_number(l->effect, PSK_GRAVITY) - pull.y);
    psk_fold(l, PSK_PARAMS(PSK_ACCELERATION), PSK_GRAVITY);
}
