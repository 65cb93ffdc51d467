/* Effects that are written in a table, with what they must come to when played. */
#pragma once

#include "sim/measure.h"

/* An effect is the inside of a psjson file, written with ' for ". These begin one. */
#define ONE "'emission': {'rate': 0, 'burst': 1}, 'lifespan': {'life': 10}, "
#define MANY "'emission': {'rate': 0, 'burst': 20000}, 'lifespan': {'life': 10}, "

typedef enum { ALIVE, X, Y, Z, SPREAD, SIZE, ALPHA, ANGLE } quantity;

typedef struct {
    const char *effect;
    double time;
    quantity what;
    double expected, tolerance;
} closed_form;

const psk_effect *played(const char *effect);
psk_player *player_after(const char *effect, double time, int steps, uint64_t seed);
psk_moment moment_of(const psk_player *player);
/* Fails the test unless the effect comes to what is expected in so many equal steps. */
void assert_closed_form(const closed_form *form, int steps);
