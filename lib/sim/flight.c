#include "sim/flight.h"

#include "base/number.h"
#include "model/particle.h"

/* `right` is forward times up, so it is shorter in a steep flight. */
static void take_bearings(sim_flight *f)
{
    f->length = sim_distance(f->start, f->target);
    for (size_t i = 0; i < 3; i++)
        f->forward[i] = f->length > 0 ? (f->target[i] - f->start[i]) / f->length : i == 2;
    f->right[0] = -f->forward[2];
    f->right[2] = f->forward[0];
}

sim_flight sim_launch(const psk_effect *played, const double target[3])
{
    sim_flight f = { .target = { target[0], target[1], target[2] } };

    take_bearings(&f);
    for (size_t i = 0; i < 3; i++)
        f.start[i] = f.right[i] * psk_part(played, PSK_FLIGHT_OFFSET, 0) +
                     f.forward[i] * psk_part(played, PSK_FLIGHT_OFFSET, 2);
    f.start[1] += psk_part(played, PSK_FLIGHT_OFFSET, 1);
    take_bearings(&f);
    memcpy(f.along, f.start, sizeof f.along);
    return f;
}

double sim_time_to_fly(const psk_effect *played, double length)
{
    double speed = psk_number(played, PSK_FLIGHT_SPEED);

    if (!psk_acts(played, PSK_TRAJECTORY) || speed <= 0)
        return INFINITY;
    return fmax(length - psk_number(played, PSK_ARRIVAL), 0) / speed;
}

void sim_fly(sim_flight *flight, const psk_effect *played, const sim_rules *rules, double beats)
{
    double arrival = psk_number(played, PSK_ARRIVAL);
    double speed = sim_single(rules, psk_number(played, PSK_FLIGHT_SPEED));
    double step = sim_cut(rules, speed * rules->beat * beats);
    double left = fmax(flight->length - arrival, 0) - flight->flown;
    bool can_fly_past = rules->is_ticked && arrival > 0;

    if (!can_fly_past && step >= left - SIM_INSTANT) {
        step = left;
        flight->has_arrived = true;
    }
    flight->flown += step;
    for (size_t i = 0; i < 3; i++)
        flight->along[i] = sim_cut(rules, flight->along[i] + flight->forward[i] * step);
    if (can_fly_past)
        flight->has_arrived = sim_cut(rules, sim_distance(flight->along, flight->target)) < arrival;
}

/* From -1 to 1, with a new turn for each unit of the way. */
static double zigzag(double distance, uint64_t axis)
{
    psk_random before = { (uint64_t)fmin(distance, 1e15) * 2 + axis + 1 };
    psk_random after = { before.state + 2 };

    return psk_mix(psk_jitter(&before), psk_jitter(&after), distance - floor(distance));
}

void sim_flight_position(const sim_flight *flight, const psk_effect *played, double position[3])
{
    double distance = fmin(fabs(flight->flown), flight->length);
    double share = flight->length > 0 ? distance / flight->length : 1;
    double scale = psk_number(played, PSK_FLIGHT_SCALE);
    double arch = 4 * share * (1 - share) * scale;
    double turn = distance * psk_number(played, PSK_FLIGHT_FREQUENCY) / PSK_DEGREES_PER_RADIAN;
    double right = 0;
    double up = 0;

    switch ((psk_trajectory)psk_choice(played, PSK_TRAJECTORY)) {
    case PSK_PARABOLIC:
        up = arch;
        break;
    case PSK_SPIRAL:
        right = cos(turn) * scale;
        up = sin(turn) * scale;
        break;
    case PSK_RANDOM:
        right = zigzag(distance, 0) * arch;
        up = zigzag(distance, 1) * arch;
        break;
    case PSK_STILL:
    case PSK_LINEAR:
        break;
    }
    for (size_t i = 0; i < 3; i++)
        position[i] = flight->along[i] + flight->right[i] * right;
    position[1] += up;
}
