#include "sim/measure.h"

#include "sim/rules.h"

enum { MOMENTS = 20, ENOUGH_TO_COMPARE = 2000 };

/* In units. Glest XML needs a radius, and is given this one for a point. */
#define TOO_SMALL_TO_SEE 0.001

void psk_add_to_tally(psk_tally *tally, const psk_emitter *emitter)
{
    double weight = emitter->weight;

    tally->sums.alive += weight * (double)emitter->count;
    for (size_t n = 0; n < emitter->count; n++) {
        const psk_particle *p = &emitter->particles[n];

        tally->sums.size += weight * sqrt(fabs((double)p->width * p->height));
        tally->sums.width += weight * fabsf(p->width);
        tally->sums.height += weight * fabsf(p->height);
        for (size_t i = 0; i < 3; i++) {
            tally->sums.centre[i] += weight * p->position[i];
            tally->squares[i] += weight * p->position[i] * p->position[i];
        }
        for (size_t i = 0; i < 4; i++)
            tally->sums.color[i] += weight * p->color[i];
    }
}

psk_moment psk_moment_of(const psk_tally *tally, size_t runs)
{
    psk_moment m = tally->sums;

    if (m.alive == 0)
        return m;
    for (size_t i = 0; i < 3; i++) {
        double mean_square = tally->squares[i] / m.alive;

        m.centre[i] /= m.alive;

        double variance = mean_square - m.centre[i] * m.centre[i];

        m.deviation[i] = variance > 1e-12 * mean_square ? sqrt(variance) : 0;
        m.spread = hypot(m.spread, m.deviation[i]);
    }
    for (size_t i = 0; i < 4; i++)
        m.color[i] /= m.alive;
    m.size /= m.alive;
    m.width /= m.alive;
    m.height /= m.alive;
    m.alive /= (double)runs;
    return m;
}

static void measure_all(psk_arena *arena, const psk_effect *played, double seconds,
                        psk_moment moments[MOMENTS])
{
    psk_arena *scratch = psk_subarena(arena);
    psk_tally tallies[MOMENTS] = { 0 };
    size_t runs = 0;

    for (double most = 0; runs < SIM_MOST_RUNS && most < ENOUGH_TO_COMPARE;) {
        psk_player *player = sim_player_new(scratch, played, ++runs,
                                            (size_t)(SIM_MOST_WATCHED * SIM_SLICE / seconds));

        sim_keep_own_colors(player);
        for (size_t moment = 0; moment < MOMENTS; moment++) {
            sim_step(player, seconds / MOMENTS * (moment > 0 ? 1 : 0.5));
            for (size_t i = 0; sim_emitter(player, i); i++)
                psk_add_to_tally(&tallies[moment], sim_emitter(player, i));
            most = fmax(most, tallies[moment].sums.alive);
        }
        psk_arena_reset(scratch);
    }
    for (size_t moment = 0; moment < MOMENTS; moment++)
        moments[moment] = psk_moment_of(&tallies[moment], runs);
    psk_arena_free(scratch);
}

/* Axis by axis, so that a wide cloud differs from a tall one. */
static double distance_seen(const double a[3], const double b[3], bool flat)
{
    psk_vector apart = psk_minus(psk_vector_from(a), psk_vector_from(b));

    if (flat)
        apart.z = 0;
    return psk_length(apart) > TOO_SMALL_TO_SEE ? psk_length(apart) : 0;
}

/* Nothing differs from nothing, and anything differs wholly from it. */
static double share(double part, double whole)
{
    return whole > 0 ? part / whole : part > 1e-9;
}

psk_comparison psk_compare(psk_arena *arena, const psk_effect *source, const psk_effect *result,
                           bool flat)
{
    psk_summary summary = psk_summary_of(arena, source);
    psk_comparison d = { .seconds = summary.span, .is_flat = flat };
    psk_moment a[MOMENTS];
    psk_moment b[MOMENTS];
    double alive = 0;
    double weights = 0;
    double size = 0;

    measure_all(arena, source, d.seconds, a);
    measure_all(arena, result, d.seconds, b);
    for (size_t i = 0; i < MOMENTS; i++) {
        double weight = b[i].alive > 0 ? a[i].alive : 0;

        alive += a[i].alive;
        weights += weight;
        size += weight * (a[i].width + a[i].height);
        d.alive += fabs(a[i].alive - b[i].alive);
        d.centre += weight * distance_seen(a[i].centre, b[i].centre, flat);
        d.spread += weight * distance_seen(a[i].deviation, b[i].deviation, flat);
        d.size += weight * (fabs(a[i].width - b[i].width) + fabs(a[i].height - b[i].height));
        for (size_t c = 0; c < 4; c++)
            d.color += weight * fabs(a[i].color[c] - b[i].color[c]) / 4;
    }

    d.alive = share(d.alive, alive);
    d.centre = share(d.centre, weights * summary.reach);
    d.spread = share(d.spread, weights * summary.reach);
    d.size = share(d.size, size);
    d.color = share(d.color, weights);
    return d;
}
