/* What an effect costs to draw, and which of its values is most to blame for that. */
#pragma once

#include "model/effect.h"

#include <pskit-types.h>

typedef enum { PSK_PARTICLES, PSK_OVERDRAW, PSK_MEASURE_COUNT } psk_measure;

/* A summary's figures, rounded as they are printed, so that a budget which equals one is met. */
typedef struct {
    double of[PSK_MEASURE_COUNT];
    bool is_capped;
} psk_cost;

typedef struct {
    const psk_value *value; /* as an author wrote it; NULL if none of those drives the cost */
    const psk_effect *emitter;
    /* If the dearest emitter's pool is full: its size, and what that emitter costs by itself, with
     * the pool and without. Otherwise 0. */
    double pool, pooled_cost, unpooled_cost;
} psk_blame;

/* As psk_play(), but without a splash from another file, which is listed and costed by itself. */
const psk_effect *psk_play_alone(psk_arena *arena, const psk_effect *stated, psk_scale scale);
/* As psk_summary_of(), in memory that it gives back. With no effect, the figures are nan. */
psk_summary psk_figures_of(psk_arena *arena, const psk_effect *played);
psk_cost psk_cost_of(psk_arena *arena, const psk_effect *played);
/* `cost` is the effect's own, in `measure`. Values are changed to try them, and then put back. */
psk_blame psk_blame_for(psk_arena *arena, psk_effect *played, psk_measure measure, double cost,
                        bool overrides_first);

/* For sorting with the costliest first: by overdraw, and then by particles. */
static inline int psk_order_by_cost(double overdraw, double particles, double other_overdraw,
                                    double other_particles)
{
    if (overdraw != other_overdraw)
        return overdraw > other_overdraw ? -1 : 1;
    return (particles < other_particles) - (particles > other_particles);
}
