/* Simulates a played effect. Births and deaths are worked out once, from a seed. Since a particle
 * can be asked for at any age, any moment can then be looked at, in any order and on any thread. */
#pragma once

#include "model/particle.h"

#include "sim/flight.h"

typedef struct old_emitter old_emitter;

typedef struct {
    psk_arena *arena;
    double seconds;
    PSK_LIST(const old_emitter *) emitters;
    size_t births, budget;
    bool thinned; /* there would be too many, so each particle stands for several */
} psk_simulation;

typedef struct {
    const psk_effect *effect;
    double position[3];
    double tail[3]; /* where a line starts */
    psk_look look;
    double weight; /* how many particles it stands for */
} psk_sprite;

typedef void psk_sprite_taker(void *context, const psk_sprite *sprite);

psk_simulation psk_simulate(psk_arena *arena, const psk_effect *played, double seconds,
                            uint64_t seed);
/* The same with fewer births, for a caller that holds many simulations at once. */
psk_simulation psk_simulate_within(psk_arena *arena, const psk_effect *played, double seconds,
                                   uint64_t seed, size_t budget);
/* Hands over every `stride`th live particle. Each then stands for that many. */
void psk_each_sprite(const psk_simulation *simulation, double time, size_t stride,
                     psk_sprite_taker *take, void *context);
size_t psk_count_sprites(const psk_simulation *simulation, double time);
/* Where the emitter is, that long after it set off. */
void psk_flight_position(const psk_effect *played, double time, double position[3]);
/* Infinite for an emitter that does not fly, or never arrives. */
double psk_flight_time(const psk_effect *played);

typedef struct {
    double settled; /* when the last particle is gone, or an endless effect is at its fullest */
    bool endless;
} psk_timing;

psk_timing psk_timing_of(const psk_effect *played);
/* A span of time that shows the effect well. */
double psk_natural_span(const psk_effect *played);
