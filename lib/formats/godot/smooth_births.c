/* Births and lives as Godot can have them: steady streams, with no pool. */
#include "formats/godot/smooth.h"

#include "base/number.h"

#include <math.h>

/* Of the pool: how far the number born so far may be off, so as to need fewer emitters. */
#define POOL_TOLERANCE 0.08
/* The least that a stream's shortest life may be: in seconds, and as a share of its longest. These
 * keep the pause that Godot needs to about a tenth of a lifetime, and a tenth of a second. */
#define SHORTEST_LIFE 0.15
#define SHORTEST_SHARE (1.0 / 6)
/* Of the longest life: a smaller change of the shortest is not worth making. */
#define SLIGHT 0.04

enum { MOST_STEPS = 512, BURST_FRAMES = 3 };

/* The mean number born before each step. */
typedef struct {
    double step;
    size_t count;
    double born[MOST_STEPS + 1];
} history;

static double share_alive(const smooth_emission *m, double age)
{
    if (m->life_spread == 0)
        return age < m->life;
    return psk_clamp((m->life + m->life_spread - age) / (2 * m->life_spread), 0, 1);
}

/* Until births are over, or have had two lives to settle after the pool is full. */
static history history_of(const smooth_emission *m)
{
    double span = fmin(m->stop - m->start, m->pool / m->rate + 2 * (m->life + m->life_spread));
    history h = { .step = fmax(span / MOST_STEPS, PSK_FRAME) };

    h.count = (size_t)psk_clamp(ceil(span / h.step), 1, MOST_STEPS);

    /* A birth with no life leaves its room to the next frame's. A few frames count as one burst. */
    double refilled = 1 - pow(1 - m->seen, fmin((double)h.count, BURST_FRAMES));

    for (size_t now = 0; now < h.count; now++) {
        double room = m->pool;

        for (size_t then = 0; then < now; then++)
            room -=
                (h.born[then + 1] - h.born[then]) * share_alive(m, (double)(now - then) * h.step);
        h.born[now + 1] = h.born[now] + fmin(m->rate * h.step, room * refilled);
    }
    return h;
}

static bool is_steady(const history *h, size_t from, size_t to, double rate, double tolerance)
{
    for (size_t i = from; i <= to; i++)
        if (fabs(h->born[i] - h->born[from] - rate * h->step * (double)(i - from)) > tolerance)
            return false;
    return true;
}

static double rate_between(const history *h, size_t from, size_t to)
{
    return (h->born[to] - h->born[from]) / (h->step * (double)(to - from));
}

/* False if that takes too many. */
static bool cut_into_streams(const smooth_emission *m, const history *h, double tolerance,
                             smooth_streams *streams)
{
    double settled = m->pool / m->life;
    bool goes_on = m->stop - m->start > h->step * (double)h->count;
    size_t from = 0;

    for (streams->count = 0; streams->count < SMOOTH_MOST_STREAMS;) {
        smooth_emission *stream = &streams->items[streams->count++];
        size_t to = h->count;

        *stream = *m;
        stream->pool = INFINITY;
        stream->start += h->step * (double)from;
        stream->rate = settled;
        if (goes_on && is_steady(h, from, to, settled, tolerance))
            return true;
        while (to > from + 1 && !is_steady(h, from, to, rate_between(h, from, to), tolerance))
            to--;
        stream->rate = rate_between(h, from, to);
        stream->stop = m->start + h->step * (double)to;
        from = to;
        if (from == h->count && !goes_on)
            return true;
    }
    return false;
}

smooth_streams smooth_streams_of_pool(const smooth_emission *m)
{
    history h = history_of(m);
    smooth_streams streams;
    double tolerance = POOL_TOLERANCE * m->pool;

    while (!cut_into_streams(m, &h, tolerance, &streams))
        tolerance *= 1.5;
    return streams;
}

bool smooth_raise_shortest_life(smooth_emission *m)
{
    double longest = m->life + m->life_spread;
    double window = m->stop - m->start;
    double shortest = fmax(SHORTEST_LIFE, SHORTEST_SHARE * longest);

    /* A one-shot's pause is the rest of its lifetime. */
    if (window < longest)
        shortest = fmin(shortest, PSK_FRAME * window / (longest - window));
    if (m->life_spread == 0 || shortest < m->life - m->life_spread + SLIGHT * longest)
        return false;

    /* The mean life of the particles in view, which is to stay as it is. */
    double in_view = m->life + m->life_spread * m->life_spread / (3 * m->life);
    double alive = m->rate * m->life;

    shortest = fmin(shortest, in_view);
    /* Solves in_view = life + (life - shortest)^2 / (3 life). */
    double sum = 2 * shortest + 3 * in_view;

    m->life = (sum + sqrt(sum * sum - 16 * shortest * shortest)) / 8;
    m->life_spread = shortest < in_view ? m->life - shortest : 0;
    m->rate = alive / m->life;
    return true;
}
