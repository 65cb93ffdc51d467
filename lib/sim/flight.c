#include "sim/flight.h"

#include "base/number.h"
#include "model/particle.h"

/* `right` is forward times up, so it is shorter in a steep flight. */
static void take_bearings(sim_flight *f)
{
    psk_vector way = psk_minus(f->target, f->start);

    f->length = psk_length(way);
    f->forward = f->length > 0 ? psk_divided(way, f->length) : psk_vector_of(0, 0, 1);
    f->right = psk_vector_of(-f->forward.z, 0, f->forward.x);
}

sim_flight sim_launch(const psk_effect *played, psk_vector target)
{
    psk_vector offset = psk_vector_at(played, PSK_FLIGHT_OFFSET);
    sim_flight f = { .target = target };

    take_bearings(&f);
    f.start = psk_plus(psk_times(f.right, offset.x), psk_times(f.forward, offset.z));
    f.start.y += offset.y;
    take_bearings(&f);
    f.along = f.start;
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
    flight->along =
        sim_cut_vector(rules, psk_plus(flight->along, psk_times(flight->forward, step)));
    if (can_fly_past)
        flight->has_arrived =
            sim_cut(rules, psk_length(psk_minus(flight->along, flight->target))) < arrival;
}

/* From -1 to 1, with a new turn for each unit of the way. */
static double zigzag(double distance, uint64_t axis)
{
    psk_random before = { (uint64_t)fmin(distance, 1e15) * 2 + axis + 1 };
    psk_random after = { before.state + 2 };

    return psk_mix(psk_jitter(&before), psk_jitter(&after), distance - floor(distance));
}

psk_vector sim_flight_position(const sim_flight *flight, const psk_effect *played)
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

    psk_vector position = psk_plus(flight->along, psk_times(flight->right, right));

    position.y += up;
    return position;
}
