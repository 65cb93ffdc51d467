/* A profile's life: the mean and spread of how long particles are drawn. */
#include "model/profile_parts.h"

#include "model/particle.h"

/* Seconds: the life that stands for one with no end. */
#define LONGEST_LIFE 60.0

enum { FALLOFF_STEPS = 16, SPREAD_STEPS = 4, LIVES = FALLOFF_STEPS * SPREAD_STEPS };

typedef struct {
    double mean, mean_square;
} moments;

/* A life is `full` times the falloff's share, plus `shift` and the spread, and `least` or more. */
typedef struct {
    double full, falloff, spread, shift, least;
} lifespan;

static moments lives_after_cut(const double lives[LIVES], double cut)
{
    /* Several sums at once, which the compiler makes vectors of. */
    double sums[SPREAD_STEPS] = { 0 };
    double squares[SPREAD_STEPS] = { 0 };
    moments m = { 0 };

    for (size_t i = 0; i < LIVES; i += SPREAD_STEPS) {
        for (size_t j = 0; j < SPREAD_STEPS; j++) {
            double left = lives[i + j] - cut;
            double life = (left + fabs(left)) / 2;

            sums[j] += life;
            squares[j] += life * life;
        }
    }
    for (size_t j = 0; j < SPREAD_STEPS; j++) {
        m.mean += sums[j] / LIVES;
        m.mean_square += squares[j] / LIVES;
    }
    return m;
}

/* A full pool ends each particle when it has the same time left. Returns that time. */
static double find_cut(const lifespan *l, double mean_life, moments *m)
{
    double lives[LIVES];
    double low = 0;
    double high = fmax(l->full + l->shift + l->spread, l->least);

    for (size_t i = 0; i < FALLOFF_STEPS; i++) {
        double base =
            l->full * pow((1 + psk_grid_point(i, FALLOFF_STEPS)) / 2, l->falloff) + l->shift;

        for (size_t j = 0; j < SPREAD_STEPS; j++)
            lives[i * SPREAD_STEPS + j] =
                fmax(base + l->spread * psk_grid_point(j, SPREAD_STEPS), l->least);
    }
    *m = lives_after_cut(lives, 0);
    if (m->mean <= mean_life)
        return 0;
    for (int i = 0; i < 16; i++) {
        *m = lives_after_cut(lives, (low + high) / 2);
        if (m->mean > mean_life)
            low = (low + high) / 2;
        else
            high = (low + high) / 2;
    }
    m->mean = mean_life;
    return low;
}

static lifespan lifespan_of(const psk_effect *played)
{
    double tick = psk_tick_of(played);
    lifespan l = { .full = psk_number(played, PSK_LIFE),
                   .falloff = psk_number(played, PSK_LIFE_FALLOFF),
                   .spread = fabs(psk_number(played, PSK_LIFE_SPREAD)),
                   .least = tick };

    if (tick > 0) {
        l.full = round(l.full / tick) * tick;
        l.spread = round(l.spread / tick) * tick;
        /* What the falloff leaves is cut down to whole ticks. */
        l.shift = l.falloff > 0 && l.full > 0 ? -tick / 2 : 0;
    }
    return l;
}

static moments moments_of(const lifespan *l)
{
    double mean = l->full / (1 + l->falloff);
    moments m = { .mean = mean + l->shift,
                  .mean_square = l->full * l->full / (1 + 2 * l->falloff) +
                                 l->shift * (2 * mean + l->shift) + l->spread * l->spread / 3 };

    if (m.mean - l->spread < l->least)
        find_cut(l, INFINITY, &m);
    return m;
}

/* Those that life_spread adds nothing to stay, with their first look, until the pool is full. */
static psk_ageing work_out_endless_life(const psk_effect *played, const lifespan *l, psk_profile *p)
{
    const char *how = "particles that never die get a life that keeps as many alive";
    double spread = l->spread / psk_tick_of(played);
    double pool = fmax(psk_number(played, PSK_POOL), 0);

    p->rate *= (spread + 1) / (2 * spread + 1);
    p->life = p->rate * p->duration > pool ? fmin(pool / p->rate, LONGEST_LIFE) : LONGEST_LIFE;
    if (spread > 0)
        psk_note_change(p, PSK_TRAIT_RATE, "lowered, since the other particles die at once");
    psk_feed(p, PSK_PARAMS(PSK_LIFE, PSK_LIFE_SPREAD, PSK_LIFE_WRAPS, PSK_POOL, PSK_WHEN_FULL),
             PSK_TRAIT_LIFE, how);
    return (psk_ageing){ .pace = { .of_velocity = 1, .of_acceleration = 1, .of_fade = 0 } };
}

psk_ageing psk_profile_life(const psk_effect *played, psk_profile *p)
{
    lifespan l = lifespan_of(played);

    if (psk_tick_of(played) > 0 && psk_flag(played, PSK_LIFE_WRAPS))
        return work_out_endless_life(played, &l, p);

    double life = l.full;
    double spread = psk_number(played, PSK_LIFE_SPREAD);
    double falloff = l.falloff;
    double pool = fmax(psk_number(played, PSK_POOL), 0);
    moments m = moments_of(&l);
    double skipped = psk_skipped_time(played, p->rate * fmin(m.mean, p->duration));
    double cut = 0;

    m.mean_square += skipped * (2 * m.mean + skipped);
    m.mean += skipped;
    l.shift += skipped;
    l.least += skipped;
    psk_feed(p, PSK_PARAMS(PSK_LIFE, PSK_LIFE_FALLOFF), PSK_TRAIT_LIFE, NULL);
    psk_feed(p, PSK_PARAMS(PSK_LIFE_SPREAD), PSK_TRAIT_LIFE_SPREAD, NULL);
    psk_feed(p, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL), PSK_TRAIT_RATE, NULL);
    if (life < 0 || fabs(spread) > life)
        psk_note_loss(p, PSK_PARAMS(PSK_LIFE, PSK_LIFE_SPREAD),
                      "no life is below 0, so the range of lives becomes one with the same mean");
    if (p->rate * fmin(m.mean, p->duration) > pool) {
        p->recycles =
            psk_choice(played, PSK_WHEN_FULL) == PSK_RECYCLE && p->duration > m.mean && pool > 0;
        if (p->recycles)
            cut = find_cut(&l, pool / p->rate, &m);
        else
            p->rate = pool / fmin(m.mean, p->duration);
        psk_note_change(p, p->recycles ? PSK_TRAIT_LIFE : PSK_TRAIT_RATE,
                        psk_sprintf(played->arena,
                                    "lowered, since the source's pool holds only %g particles",
                                    pool));
        psk_feed(p, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL), PSK_TRAIT_LIFE,
                 "becomes a rate and a life that keep as many alive");
    }
    p->life = fmax(m.mean, 0);
    p->life_spread = fmin(psk_spread_of(m.mean_square, m.mean), p->life);
    if (!p->ingredients[PSK_LIFE_SPREAD].loss && falloff == 0 &&
        psk_differs(p->life_spread, spread))
        psk_note_loss(p, PSK_PARAMS(PSK_LIFE_SPREAD),
                      "becomes the spread of the lives that particles really have");
    if (falloff > 0) {
        psk_note_loss(p, PSK_PARAMS(PSK_LIFE),
                      "particles born near the centre die sooner, so all get the mean life");
        psk_note_loss(p, PSK_PARAMS(PSK_LIFE_FALLOFF), "all particles get the mean life");
    }
    return (psk_ageing){ .cut = cut,
                         .pace = psk_pace_of(played, p->life, p->recycles ? 0 : skipped) };
}
