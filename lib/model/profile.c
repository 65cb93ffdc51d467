/* A profile's emission and life, and its record of what went into it. */
#include "model/profile_parts.h"

#include "core/number.h"

void psk_feed(psk_profile *p, const psk_param *params, psk_traits traits, const char *loss)
{
    for (; *params; params++) {
        p->ingredients[*params].traits |= traits;
        if (loss)
            p->ingredients[*params].loss = loss;
    }
}

void psk_note_loss(psk_profile *p, const psk_param *params, const char *how)
{
    psk_feed(p, params, 0, how);
}

void psk_leave_out(psk_profile *p, const psk_param *params, const char *why)
{
    for (; *params; params++)
        p->ingredients[*params] = (psk_ingredient){ .loss = why };
}

void psk_note_change(psk_profile *profile, psk_traits traits, const char *how)
{
    PSK_EACH_PARAM (param)
        if (profile->ingredients[param].traits & traits)
            profile->ingredients[param].loss = how;
}

const double *psk_trait_numbers(const psk_profile *profile, psk_trait trait)
{
    switch (trait) {
    case PSK_TRAIT_RATE:
        return &profile->rate;
    case PSK_TRAIT_DURATION:
        return &profile->duration;
    case PSK_TRAIT_DELAY:
        return &profile->delay;
    case PSK_TRAIT_LIFE:
        return &profile->life;
    case PSK_TRAIT_LIFE_SPREAD:
        return &profile->life_spread;
    case PSK_TRAIT_POSITION:
        return profile->position.middle;
    case PSK_TRAIT_POSITION_SPREAD:
        return profile->position.spread;
    case PSK_TRAIT_VELOCITY:
        return profile->velocity.middle;
    case PSK_TRAIT_VELOCITY_SPREAD:
        return profile->velocity.spread;
    case PSK_TRAIT_ACCELERATION:
        return profile->acceleration.middle;
    case PSK_TRAIT_ACCELERATION_SPREAD:
        return profile->acceleration.spread;
    case PSK_TRAIT_SIZE:
        return &profile->size[0];
    case PSK_TRAIT_SIZE_END:
        return &profile->size[1];
    case PSK_TRAIT_SIZE_SPREAD:
        return &profile->size_spread;
    case PSK_TRAIT_COLOR:
        return profile->color[0];
    case PSK_TRAIT_COLOR_END:
        return profile->color[1];
    case PSK_TRAIT_COLOR_SPREAD:
        return profile->color_spread;
    case PSK_TRAIT_OPACITY_SPREAD:
        return &profile->color_spread[3];
    }
    return NULL;
}

bool psk_differs(double a, double b)
{
    return a != b && !(fabs(a - b) <= 1e-5 * fmin(fabs(a), fabs(b)) + 1e-13);
}

/* A number that no engine takes below 0. */
static double at_least_zero(const psk_effect *played, psk_param param, psk_profile *p)
{
    if (psk_number(played, param) < 0)
        psk_note_loss(p, PSK_PARAMS(param), "raised to 0");
    return fmax(psk_number(played, param), 0);
}

static void work_out_emission(const psk_effect *played, psk_profile *p)
{
    double fade = psk_number(played, PSK_RATE_FADE);
    double burst = psk_number(played, PSK_BURST);
    bool loops = psk_flag(played, PSK_LOOPING);

    psk_feed(p, PSK_PARAMS(PSK_RATE, PSK_GAP), PSK_TRAIT_RATE, NULL);
    psk_feed(p, PSK_PARAMS(PSK_DELAY), PSK_TRAIT_DELAY, NULL);
    psk_feed(p, PSK_PARAMS(PSK_DURATION, PSK_LOOPING), PSK_TRAIT_DURATION, NULL);
    p->delay = at_least_zero(played, PSK_DELAY, p);
    p->duration = psk_number(played, PSK_DURATION);
    p->rate = at_least_zero(played, PSK_RATE, p);
    if (psk_number(played, PSK_GAP) > 0) {
        p->rate = 1 / psk_number(played, PSK_GAP);
        psk_leave_out(p, PSK_PARAMS(PSK_RATE), "the time between births stands in its place");
        psk_feed(p, PSK_PARAMS(PSK_GAP_SPREAD), PSK_TRAIT_RATE, "births come at an even pace");
    }
    if (fade > 0) {
        p->duration = fmin(p->duration, p->rate / fade);
        p->rate -= fade * p->duration / 2;
        psk_feed(p, PSK_PARAMS(PSK_RATE_FADE), PSK_TRAIT_RATE,
                 "the falling rate becomes a steady one, for the same time and number");
    } else {
        psk_leave_out(p, PSK_PARAMS(PSK_RATE_FADE), "a rate that keeps rising cannot be written");
    }
    if (burst > 0 && (p->rate == 0 || isfinite(p->duration))) {
        double total = burst + (p->rate > 0 ? p->rate * p->duration : 0);

        p->duration = p->rate > 0 ? fmax(p->duration, PSK_SHORTEST_TIME) : PSK_SHORTEST_TIME;
        p->rate = total / p->duration;
        psk_feed(p, PSK_PARAMS(PSK_BURST), PSK_TRAIT_RATE,
                 "the burst becomes a short run of births");
    }
    if (loops) {
        p->duration = INFINITY;
        psk_note_loss(p, PSK_PARAMS(PSK_DURATION), "a run that loops becomes one that never stops");
    } else if (psk_differs(p->duration, psk_number(played, PSK_DURATION))) {
        psk_note_loss(p, PSK_PARAMS(PSK_DURATION), "becomes the time for which particles are born");
    }
}

enum { FALLOFF_STEPS = 16, SPREAD_STEPS = 4, LIVES = FALLOFF_STEPS * SPREAD_STEPS };

typedef struct {
    double mean, mean_square;
} moments;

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
static double find_cut(const psk_effect *played, double mean_life, moments *m)
{
    double life = psk_number(played, PSK_LIFE);
    double spread = fabs(psk_number(played, PSK_LIFE_SPREAD));
    double lives[LIVES];
    double low = 0;
    double high = life + spread;

    for (size_t i = 0; i < FALLOFF_STEPS; i++) {
        double base = life * pow((1 + psk_grid_point(i, FALLOFF_STEPS)) / 2,
                                 psk_number(played, PSK_LIFE_FALLOFF));

        for (size_t j = 0; j < SPREAD_STEPS; j++)
            lives[i * SPREAD_STEPS + j] = base + spread * psk_grid_point(j, SPREAD_STEPS);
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

/* Returns the time that a full pool takes off each life. */
static double work_out_life(const psk_effect *played, psk_profile *p)
{
    double life = psk_number(played, PSK_LIFE);
    double spread = psk_number(played, PSK_LIFE_SPREAD);
    double falloff = psk_number(played, PSK_LIFE_FALLOFF);
    double pool = fmax(psk_number(played, PSK_POOL), 0);
    moments m = { .mean = life / (1 + falloff),
                  .mean_square = life * life / (1 + 2 * falloff) + spread * spread / 3 };
    double cut = 0;

    if (fabs(spread) > m.mean)
        find_cut(played, INFINITY, &m);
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
            cut = find_cut(played, pool / p->rate, &m);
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
    return cut;
}

static void work_out_pulse(const psk_effect *played, psk_profile *p)
{
    const char *how =
        "the particle that never dies becomes a run of particles, one alive at a time";

    p->period = p->life = fmax(2 * psk_number(played, PSK_LIFE), PSK_SHORTEST_TIME);
    p->life_spread = 0;
    p->rate = psk_number(played, PSK_BURST) / p->life;
    p->duration = psk_number(played, PSK_DURATION);
    psk_note_loss(p, PSK_PARAMS(PSK_FADE, PSK_LIFE), how);
    psk_feed(p, PSK_PARAMS(PSK_BURST), PSK_TRAIT_RATE, how);
    psk_leave_out(p, PSK_PARAMS(PSK_RATE, PSK_RATE_FADE, PSK_GAP, PSK_GAP_SPREAD, PSK_LOOPING),
                  "of particles that never die, only the burst is written");
    psk_leave_out(p, PSK_PARAMS(PSK_LIFE_SPREAD), "a static particle never dies");
}

psk_profile psk_profile_of(const psk_effect *played)
{
    psk_profile p = { 0 };

    work_out_emission(played, &p);

    double cut = work_out_life(played, &p);

    if (psk_choice(played, PSK_FADE) == PSK_PULSE)
        work_out_pulse(played, &p);
    p.alive = p.rate * fmin(p.life, p.duration);
    psk_profile_motion(played, &p);
    psk_profile_look(played, cut, &p);
    return p;
}

double psk_births(const psk_profile *profile)
{
    return profile->rate * (isfinite(profile->duration) ? profile->duration : profile->life);
}

static double middle_at(const psk_profile *p, size_t axis, double age)
{
    return p->velocity.middle[axis] * age + p->acceleration.middle[axis] * age * age / 2;
}

static double spread_at(const psk_profile *p, size_t axis, double age)
{
    return hypot(p->position.spread[axis], hypot(p->velocity.spread[axis] * age,
                                                 p->acceleration.spread[axis] * age * age / 2));
}

double psk_reach(const psk_profile *profile)
{
    enum { STEPS = 16 };
    double reach = 0;

    for (int step = 0; step <= STEPS; step++) {
        double age = (profile->life + profile->life_spread) * step / STEPS;
        double far[3];

        for (size_t i = 0; i < 3; i++)
            far[i] = fabs(middle_at(profile, i, age)) + spread_at(profile, i, age);
        reach = fmax(reach, hypot(far[0], hypot(far[1], far[2])));
    }
    return reach;
}

/* Births of the child for each birth of the parent. */
static double births_for_each(const psk_profile *child, const psk_profile *parent,
                              psk_trigger trigger)
{
    if (trigger == PSK_AT_DEATH)
        return psk_births(child);
    if (trigger == PSK_WITH_PARTICLE)
        return child->rate * fmin(child->duration, parent->life);
    if (isfinite(parent->duration))
        return child->rate * fmin(child->duration, parent->duration) / fmax(psk_births(parent), 1);
    return parent->rate > 0 ? child->rate / parent->rate : 0;
}

psk_profile psk_profile_as_child(const psk_effect *played, const psk_profile *parent,
                                 psk_trigger from, psk_trigger to)
{
    psk_profile p = psk_profile_of(played);

    if (from == to)
        return p;

    double each = births_for_each(&p, parent, from);
    double age = from == PSK_AT_DEATH ? parent->life : parent->life / 2;

    if (to == PSK_WITH_EMITTER) {
        for (size_t i = 0; i < 3; i++)
            psk_add_range(&p.position, i, parent->position.middle[i] + middle_at(parent, i, age),
                          spread_at(parent, i, age));
        p.delay += parent->delay + (from == PSK_AT_DEATH ? parent->life : 0);
    }
    if (from == PSK_WITH_EMITTER)
        for (size_t i = 0; i < 3; i++)
            p.position.middle[i] -= parent->position.middle[i];
    if (to == PSK_WITH_EMITTER)
        p.duration = parent->duration;
    else
        p.duration = to == PSK_AT_DEATH ? PSK_SHORTEST_TIME : INFINITY;
    p.rate = to == PSK_WITH_EMITTER
                 ? each * parent->rate
                 : each / fmax(fmin(p.duration, parent->life), PSK_SHORTEST_TIME);
    p.alive = p.rate * fmin(p.life, p.duration);
    p.recycles = false;
    psk_note_change(&p, PSK_TRAIT_RATE | PSK_TRAIT_DURATION | PSK_TRAIT_DELAY,
                    "the child starts in another way, and makes as many particles in all");
    return p;
}
