/* What a simulation looks like in numbers, and how far two effects differ. */
#pragma once

#include "sim/player.h"

enum {
    SIM_MOST_RUNS = 8, /* the seeds of which a measure is the mean */
    /* Particles times steps in one run. Past that, each stands for several. */
    SIM_MOST_WATCHED = 4000000,
};

/* With no particle alive, the rest is 0. */
typedef struct {
    double alive;
    double centre[3];
    double deviation[3];
    double spread; /* the root mean square distance from the centre */
    double size;
    double width, height; /* of the mean sprite */
    double color[4];
} psk_moment;

/* Sums over the particles of one moment. All zeros is none. */
typedef struct {
    psk_moment sums;
    double squares[3];
} psk_tally;

void psk_add_to_tally(psk_tally *tally, const psk_emitter *emitter);
/* The mean of the `runs` that were added up. */
psk_moment psk_moment_of(const psk_tally *tally, size_t runs);

/* Its particles and overdraw are those of the dearer of day and night. */
psk_summary psk_summary_of(psk_arena *arena, const psk_effect *played);
/* Of the effect and its children, the one that comes to the most particles, or the most area. */
const psk_effect *psk_dearest_emitter(psk_arena *arena, const psk_effect *played, bool by_area);

psk_comparison psk_compare(psk_arena *arena, const psk_effect *source, const psk_effect *result,
                           bool flat);
