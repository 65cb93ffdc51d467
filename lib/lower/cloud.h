/* The straight or falling flight whose cloud of particles is nearest to that of another motion. */
#pragma once

#include "lower/ranges.h"

enum { PSK_GAIN_KEYS = 3 };

/* In the plane of the screen, with angles in degrees. */
typedef struct {
    psk_box place;
    /* With a `far` above 0, births are on a ring, and `heading` is from outward. */
    double near, far;
    double heading, arc;
    double speed, speed_spread;
    psk_vector acceleration;
    double gain[PSK_GAIN_KEYS]; /* multiplies the speed at birth, half way and at death */
} psk_flight;

/* What a fit may change besides the direction and the speed. */
typedef enum { PSK_FIT_GRAVITY, PSK_FIT_ACCELERATION, PSK_FIT_GAIN } psk_freedom;

typedef struct psk_cloud psk_cloud;

/* Where the particles of an effect with no tick are, at a few moments, if they do not sway. */
const psk_cloud *psk_measure_cloud(const psk_effect *effect);
/* Where they are born. */
psk_box psk_births_of_cloud(const psk_cloud *cloud);
/* The mean square error of centre and spread, as a share of the square of the cloud's extent. */
double psk_error_of_flight(const psk_cloud *cloud, const psk_flight *flight);
/* The best flight that small steps from `start` lead to. Its births stay where they are. */
psk_flight psk_fit_flight(const psk_cloud *cloud, psk_flight start, psk_freedom freedom);
