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
    const char *how = "one emitter replaces all the child's copies";
    const psk_param *steadied = PSK_PARAMS(PSK_RATE, PSK_DELAY, PSK_DURATION, PSK_OFFSET,
                                           PSK_OFFSET_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD);
    const psk_param *replaced =
        PSK_PARAMS(PSK_GAP, PSK_BURST, PSK_RATE_FADE, PSK_LOOPING, PSK_POOL, PSK_WAIT, PSK_SHAPE);
    psk_effect *effect = psk_shallow_copy(arena, part->played);

    for (const psk_param *param = replaced; *param; param++)
        effect->values[*param] = NULL;
    for (const psk_param *param = steadied; *param; param++)
        effect->values[*param] = part->steady.effect->values[*param];
    godot_approximate(part, replaced, how);
    godot_approximate(part, steadied, how);
    godot_approximate(part, PSK_PARAMS(PSK_INHERIT_COLOR), how);
    return effect;
}

static int by_length(const void *a, const void *b)
{
    const sim_life *first = a;
    const sim_life *second = b;

    return (first->lived > second->lived) - (first->lived < second->lived);
}

fit_emitters fit_effect(psk_arena *arena, psk_ledger *ledger, const psk_effect *played,
                        fit_setting setting)
{
    psk_arena *scratch = psk_subarena(arena);
    fit_subject subject = { .arena = arena,
                            .ledger = ledger,
                            .played = played,
                            .counts = sim_count_particles(
                                scratch, played, fmin(setting.arrives_at, setting.cut_short_at)),
                            .births = fit_births_of(played),
                            .stops_at = setting.stops_at,
                            .trail_speed = setting.trail_speed,
                            .ends_on_arrival = setting.arrives_at < setting.stops_at };

    PSK_SORT(subject.counts.lives, by_length);
    subject.aim = fit_aim_at(&subject.births);

    fit_plan plan = fit_choose_plan(&subject);

    fit_mark_losses(&subject, &plan);
    psk_arena_free(scratch);
    subject.counts.lives.count = subject.counts.moments.count = 0;
    return (fit_emitters){ subject, plan };
}

void godot_fit(godot_part *part)
{
    psk_arena *arena = part->scene->arena;
    const psk_effect *carrier = carrier_of(part);
    const psk_effect *played = godot_is_hosted(part) ? all_copies(arena, part) : part->played;
    fit_setting setting = { part->stops_at, part->cut_short_at, stop_on_arrival(part) };

    if (carrier && !psk_flag(played, PSK_LOCAL))
        setting.trail_speed = fabs(psk_number(carrier, PSK_FLIGHT_SPEED));

    fit_emitters fitted = fit_effect(arena, part->conversion->ledger, played, setting);

    for (size_t i = 0; i < fitted.plan.count; i++)
        fit_add_emitter(part, &fitted.subject, &fitted.plan.layers[i]);
}
