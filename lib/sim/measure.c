#include "sim/measure.h"

#include "model/profile.h"

#include <math.h>

enum { MOST_SAMPLED = 20000, RUNS = 8, MOMENTS = 20 };

typedef struct {
    psk_moment sums;
    double squares[3];
} tally;

static void add_sprite(void *context, const psk_sprite *sprite)
{
    tally *t = context;

    t->sums.alive += sprite->weight;
    t->sums.size += sprite->weight * sqrt(fabs(sprite->look.width * sprite->look.height));
    for (size_t i = 0; i < 3; i++) {
        t->sums.centre[i] += sprite->weight * sprite->position[i];
        t->squares[i] += sprite->weight * sprite->position[i] * sprite->position[i];
    }
    for (size_t i = 0; i < 4; i++)
        t->sums.color[i] += sprite->weight * sprite->look.color[i];
}

psk_moment psk_measure(const psk_simulation *simulations, size_t count, double time)
{
    tally t = { 0 };
    psk_moment *m = &t.sums;

    for (size_t i = 0; i < count; i++)
        psk_each_sprite(&simulations[i], time,
                        1 + psk_count_sprites(&simulations[i], time) / MOST_SAMPLED, add_sprite,
                        &t);
    if (m->alive == 0)
        return *m;
    for (size_t i = 0; i < 3; i++) {
        m->centre[i] /= m->alive;

        double variance = t.squares[i] / m->alive - m->centre[i] * m->centre[i];

        m->deviation[i] = variance > 1e-12 * t.squares[i] / m->alive ? sqrt(variance) : 0;
        m->spread = hypot(m->spread, m->deviation[i]);
    }
    for (size_t i = 0; i < 4; i++)
        m->color[i] /= m->alive;
    m->size /= m->alive;
    m->alive /= (double)count;
    return *m;
}

double psk_effect_reach(psk_arena *arena, const psk_effect *played)
{
    psk_profile profile = psk_profile_of(psk_shallow_copy(arena, played));
    double own = psk_reach(&profile);
    double reach = own;

    PSK_EACH (child, played->children)
        if (child->merged)
            reach = fmax(reach, psk_effect_reach(arena, child->merged) +
                                    (child->trigger == PSK_WITH_EMITTER ? 0 : own));
    return reach + (psk_acts(played, PSK_TRAJECTORY) ? PSK_FLIGHT_DISTANCE : 0);
}

static void measure_all(psk_arena *arena, const psk_effect *effect, double seconds,
                        psk_moment moments[MOMENTS])
{
    psk_arena *scratch = psk_subarena(arena);
    psk_simulation runs[RUNS];
    size_t count = 0;

    /* Several runs take the chance out of a sparse effect. A dense one needs no more. */
    for (size_t births = 0; count < RUNS && births < MOST_SAMPLED; births += runs[count++].births)
        runs[count] = psk_simulate(scratch, effect, seconds, count);
    for (size_t i = 0; i < MOMENTS; i++)
        moments[i] = psk_measure(runs, count, seconds * ((double)i + 0.5) / MOMENTS);
    psk_arena_free(scratch);
}

static double length(const double vector[3], bool flat)
{
    return hypot(hypot(vector[0], vector[1]), flat ? 0 : vector[2]);
}

/* Nothing differs from nothing, and anything differs wholly from it. */
static double share(double part, double whole)
{
    return whole > 0 ? part / whole : part > 1e-9;
}

psk_difference psk_compare(psk_arena *arena, const psk_effect *source, const psk_effect *result,
                           bool flat)
{
    psk_difference d = { .seconds = psk_natural_span(source), .flat = flat };
    psk_moment a[MOMENTS];
    psk_moment b[MOMENTS];
    double alive = 0;
    double weights = 0;
    double size = 0;

    measure_all(arena, source, d.seconds, a);
    measure_all(arena, result, d.seconds, b);
    for (size_t i = 0; i < MOMENTS; i++) {
        double weight = b[i].alive > 0 ? a[i].alive : 0;
        double apart[3] = { a[i].centre[0] - b[i].centre[0], a[i].centre[1] - b[i].centre[1],
                            a[i].centre[2] - b[i].centre[2] };

        alive += a[i].alive;
        weights += weight;
        size += weight * a[i].size;
        d.alive += fabs(a[i].alive - b[i].alive);
        d.centre += weight * length(apart, flat);
        d.spread += weight * fabs(length(a[i].deviation, flat) - length(b[i].deviation, flat));
        d.size += weight * fabs(a[i].size - b[i].size);
        for (size_t c = 0; c < 4; c++)
            d.color += weight * fabs(a[i].color[c] - b[i].color[c]) / 4;
    }

    double reach = psk_effect_reach(arena, source);

    d.alive = share(d.alive, alive);
    d.centre = share(d.centre, weights * reach);
    d.spread = share(d.spread, weights * reach);
    d.size = share(d.size, size);
    d.color = share(d.color, weights);
    return d;
}
