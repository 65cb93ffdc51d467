/* A profile's emission, and its record of what went into it. */
#include "model/profile_parts.h"

#include "model/particle.h"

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
    psk_feed(p, PSK_PARAMS(PSK_DELAY, PSK_WAIT), PSK_TRAIT_DELAY, NULL);
    psk_feed(p, PSK_PARAMS(PSK_DURATION, PSK_LOOPING), PSK_TRAIT_DURATION, NULL);
    p->delay = at_least_zero(played, PSK_DELAY, p) + psk_number(played, PSK_WAIT);
    p->duration = psk_number(played, PSK_DURATION);
    p->rate = at_least_zero(played, PSK_RATE, p);
    if (psk_number(played, PSK_GAP) > 0) {
        p->rate = 1 / psk_number(played, PSK_GAP);
        psk_leave_out(p, PSK_PARAMS(PSK_RATE), "the time between births stands in its place");
        psk_feed(p, PSK_PARAMS(PSK_GAP_SPREAD), PSK_TRAIT_RATE, "births come at an even pace");
    }
    if (fade > 0) {
        psk_feed(p, PSK_PARAMS(PSK_RATE_FADE), PSK_TRAIT_RATE,
                 "the falling rate becomes a steady one, for the same time and number");
    } else {
        psk_leave_out(p, PSK_PARAMS(PSK_RATE_FADE), "a rate that keeps rising cannot be written");
    }
    if (psk_tick_of(played) > 0) {
        burst = psk_profile_ticked_births(played, p) ? burst : 0;
        psk_feed(p, PSK_PARAMS(PSK_TICK, PSK_DECIMALS, PSK_SKIPS, PSK_FADE_LATE),
                 PSK_TRAIT_RATE | PSK_TRAIT_LIFE,
                 "whole ticks become smooth time, with as many particles for as long");
        if (psk_number(played, PSK_BURST) == 1)
            psk_feed(p, PSK_PARAMS(PSK_BURST), PSK_TRAIT_RATE, NULL);
    } else if (fade > 0) {
        p->duration = fmin(p->duration, p->rate / fade);
        p->rate -= fade * p->duration / 2;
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

static psk_ageing work_out_pulse(const psk_effect *played, psk_profile *p)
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
    return (psk_ageing){ .pace = psk_pace_of(played, INFINITY, 0) };
}

psk_profile psk_profile_of(const psk_effect *played)
{
    psk_profile p = { .copies = 1 };

    work_out_emission(played, &p);

    psk_ageing ageing = psk_profile_life(played, &p);

    /* With a tick, a static particle that has no life dies like any other. */
    if (psk_choice(played, PSK_FADE) == PSK_PULSE &&
        (psk_tick_of(played) == 0 || psk_number(played, PSK_LIFE) > 0))
        ageing = work_out_pulse(played, &p);
    if (psk_choice(played, PSK_SHOWN) == PSK_NEVER) {
        p.rate = 0;
        psk_feed(&p, PSK_PARAMS(PSK_SHOWN), PSK_TRAIT_RATE, NULL);
        psk_note_change(&p, PSK_TRAIT_RATE, "its particles are never drawn, so none are born");
    }
    p.alive = p.rate * fmin(p.life, p.duration);
    psk_profile_motion(played, &ageing.pace, &p);
    psk_profile_look(played, &ageing, &p);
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

static double all_births(const psk_profile *profile)
{
    return fmax(ceil(psk_births(profile) - 1e-9), 1) * profile->copies;
}

/* Births of the child for each birth of the parent. */
static double births_for_each(const psk_profile *child, const psk_profile *parent,
                              psk_trigger trigger)
{
    if (trigger == PSK_AT_DEATH)
        return psk_births(child);
    if (trigger == PSK_WITH_PARTICLE)
        return child->rate * fmin(child->duration, parent->life);
    /* A child with an end of its own runs to it, whenever its parent stops. */
    if (isfinite(child->duration))
        return psk_births(child) / all_births(parent);
    if (isfinite(parent->duration))
        return child->rate * parent->duration / all_births(parent);
    return parent->rate > 0 ? child->rate / (parent->rate * parent->copies) : 0;
}

psk_profile psk_profile_as_child(const psk_effect *played, const psk_profile *parent,
                                 psk_trigger from, psk_trigger to)
{
    psk_profile p = psk_profile_of(played);

    if (from == PSK_WITH_EMITTER)
        for (size_t i = 0; i < 3; i++)
            p.position.middle[i] += parent->children_at[i];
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
    if (from == PSK_WITH_EMITTER) {
        for (size_t i = 0; i < 3; i++)
            p.position.middle[i] -= parent->position.middle[i];
        p.copies = all_births(parent);
    }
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
