/* An emitter's flight to its target. Positions are from where the effect stood at its launch. */
#pragma once

#include "sim/rules.h"

/* How far ahead the target is, unless it is given. */
#define PSK_FLIGHT_DISTANCE 10.0

typedef struct {
    psk_vector start, target;
    psk_vector forward, right;
    double length;
    psk_vector along; /* the point of the straight line that it has come to */
    double flown;
    bool has_arrived;
} sim_flight;

sim_flight sim_launch(const psk_effect *played, psk_vector target);
void sim_fly(sim_flight *flight, const psk_effect *played, const sim_rules *rules, double beats);
psk_vector sim_flight_position(const sim_flight *flight, const psk_effect *played);

/* Seconds for a flight of `length`. Infinite for an emitter that does not fly forward. */
double sim_time_to_fly(const psk_effect *played, double length);

static inline double sim_flight_distance(const psk_effect *played)
{
    return played->flight_distance > 0 ? played->flight_distance : PSK_FLIGHT_DISTANCE;
}

static inline double sim_flight_time(const psk_effect *played)
{
    return sim_time_to_fly(played, sim_flight_distance(played));
}
