/* The emitters of a 3D effect that has a tick: see fit.h. */
#include "formats/godot/fit.h"

#include "sim/flight.h"

#include <math.h>

/* In seconds. Less shows too little of a trail to go by. */
#define SHORTEST_FLIGHT 0.1

/* The projectile that carries it, or NULL. */
static const psk_effect *carrier_of(const godot_part *part)
{
    while (part->parent)
        part = part->parent;
    return godot_flies(part) ? part->played : NULL;
}

/* When the projectile that carries it stops it, after a flight of the usual length. One that would
 * start too late for that flight is in time for a longer one. */
static double stop_on_arrival(const godot_part *part)
{
    const psk_effect *carrier = carrier_of(part);
    sim_rules r = sim_rules_of(part->played, 1);

    if (!carrier)
        return INFINITY;

    double flight = sim_flight_time(carrier);

    return fmax(flight + part->outlasts,
                (r.wait + r.delay) * r.beat + fmax(flight / 2, SHORTEST_FLIGHT));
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
            godot_approximate(part, param, "one emitter stands for all the child's copies");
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
    const psk_effect *carrier = carrier_of(part);
    double arrival = stop_on_arrival(part);
    fit_subject subject = { .arena = arena,
                            .played =
                                godot_is_hosted(part) ? all_copies(arena, part) : part->played,
                            .stops_at = part->stops_at,
                            .ends_on_arrival = arrival < part->stops_at };

    if (carrier && !psk_flag(part->played, PSK_LOCAL))
        subject.trail_speed = fabs(psk_number(carrier, PSK_FLIGHT_SPEED));
    subject.counts =
        sim_count_particles(scratch, subject.played, fmin(arrival, part->cut_short_at));
    PSK_SORT(subject.counts.lives, by_length);
    subject.births = fit_births_of(subject.played);
    subject.aim = fit_aim_at(subject.played, &subject.births);

    fit_plan plan = fit_choose_plan(&subject);

    for (size_t i = 0; i < plan.count; i++)
        fit_add_emitter(part, &subject, &plan.layers[i]);
    fit_mark_fates(part, &subject, &plan);
    psk_arena_free(scratch);
}
