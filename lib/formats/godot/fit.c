/* The emitters in 3D: see fit.h. */
#include "formats/godot/fit.h"

#include "sim/flight.h"

#include <math.h>

/* In seconds. Less shows too little of a trail to go by. */
#define SHORTEST_FLIGHT 0.1

/* When an emitter stops, in seconds from the start of its scene. */
typedef struct {
    double time;
    bool is_arrival; /* of a projectile, after a flight of the usual length */
} ending;

static double start_of(const psk_effect *played)
{
    sim_rules r = sim_rules_of(played, 1);

    return (r.wait + r.delay) * r.beat;
}

static ending ending_of(const godot_part *part);

/* What stops it from outside. A child with an end of its own goes on until its parent is gone. */
static ending stop_of(const godot_part *part)
{
    sim_rules r = sim_rules_of(part->played, 1);
    ending never = { .time = INFINITY };

    if (r.flies)
        return (ending){ .time = sim_flight_time(part->played), .is_arrival = true };
    if (!part->parent || part->trigger != PSK_WITH_EMITTER)
        return never;

    ending parent = ending_of(part->parent);

    if (isinf(sim_own_end(&r)) && !(r.is_ticked && r.rate_fade != 0))
        return parent;
    if (!r.ends_with_parent || parent.is_arrival)
        return never;
    return (ending){ .time = parent.time + psk_number(part->parent->played, PSK_LIFE) };
}

static ending ending_of(const godot_part *part)
{
    sim_rules r = sim_rules_of(part->played, 1);
    ending stop = stop_of(part);
    double own = (r.wait + sim_own_end(&r)) * r.beat;

    return own < stop.time ? (ending){ .time = own } : stop;
}

/* One emitter that stands for all the copies of a child that particles start. */
static const psk_effect *all_copies(psk_arena *arena, const godot_part *part)
{
    const psk_profile *p = &part->profile;
    const psk_param *replaced =
        PSK_PARAMS(PSK_GAP, PSK_BURST, PSK_RATE_FADE, PSK_LOOPING, PSK_POOL, PSK_WAIT, PSK_SHAPE);
    psk_effect *effect = psk_shallow_copy(arena, part->played);

    for (const psk_param *param = replaced; *param; param++)
        effect->values[*param] = NULL;
    psk_set_number(effect, PSK_RATE, p->rate);
    psk_set_number(effect, PSK_DELAY, p->delay);
    psk_set_number(effect, PSK_DURATION, p->duration);
    psk_set_numbers(effect, PSK_OFFSET, p->position.middle);
    psk_set_numbers(effect, PSK_OFFSET_SPREAD, p->position.spread);
    psk_set_numbers(effect, PSK_VELOCITY, p->velocity.middle);
    psk_set_numbers(effect, PSK_VELOCITY_SPREAD, p->velocity.spread);
    PSK_EACH_PARAM (param)
        if (effect->values[param] != part->played->values[param])
            psk_approximate(part->played, param, "one emitter stands for all the child's copies");
    return effect;
}

static int by_length(const void *a, const void *b)
{
    const sim_life *first = a;
    const sim_life *second = b;

    return (first->lived > second->lived) - (first->lived < second->lived);
}

void godot_fit(godot_part *part)
{
    psk_arena *arena = part->scene->arena;
    psk_arena *scratch = psk_subarena(arena);
    bool is_hosted = part->parent && part->trigger != PSK_WITH_EMITTER;
    ending stop = stop_of(part);
    fit_subject subject = { .arena = arena,
                            .played = is_hosted ? all_copies(arena, part) : part->played,
                            .lasts_until = ending_of(part).time,
                            .ends_on_arrival = ending_of(part).is_arrival };

    /* One that would be too late for the usual flight is in time for a longer one. */
    if (stop.is_arrival)
        stop.time = fmax(stop.time, start_of(part->played) + fmax(stop.time / 2, SHORTEST_FLIGHT));
    subject.census = sim_take_census(scratch, subject.played, stop.time);
    PSK_SORT(subject.census.lives, by_length);
    subject.births = fit_births_of(subject.played);
    subject.aim = fit_aim_at(subject.played, &subject.births);

    fit_plan plan = fit_choose_plan(&subject);

    for (size_t i = 0; i < plan.count; i++)
        fit_add_emitter(part, &subject, &plan.layers[i]);
    fit_mark_fates(part->played, &subject, &plan);
    psk_arena_free(scratch);
}
