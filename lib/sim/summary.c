/* What playing an effect comes to: its particles, overdraw, duration and reach. */
#include "sim/measure.h"

#include "sim/rules.h"

enum { ENOUGH_TO_COUNT = 200 };

/* The longest that an effect is played to see whether it ends, in seconds. */
#define LONGEST_WATCH 120.0

/* One moment of a summary, added up over the runs. */
typedef struct {
    double alive, area;
} load;

static void look_at(const psk_emitter *emitter, psk_vector centre, load *now, psk_summary *summary)
{
    bool has_quads = psk_choice(emitter->effect, PSK_PRIMITIVE) == PSK_QUAD;
    double farthest = summary->reach * summary->reach;
    double area = 0;

    for (size_t n = 0; n < emitter->count; n++) {
        const psk_particle *p = &emitter->particles[n];
        psk_vector out =
            psk_minus(psk_vector_of(p->position[0], p->position[1], p->position[2]), centre);
        double square = psk_dot(out, out);

        farthest = square > farthest ? square : farthest;
        area += fabs((double)p->width * p->height);
    }
    now->alive += emitter->weight * (double)emitter->count;
    now->area += has_quads ? emitter->weight * area : 0;
    summary->reach = sqrt(farthest);
}

/* Returns when the effect was done, or infinity. */
static double watch(psk_player *player, load *loads, size_t steps, psk_summary *summary)
{
    const psk_effect *top = sim_emitter(player, 0)->effect;
    psk_vector centre = psk_vector_at(top, PSK_OFFSET);

    for (size_t step = 0; step < steps; step++) {
        sim_step(player, step > 0 ? SIM_SLICE : 0);
        for (size_t i = 0; sim_emitter(player, i); i++)
            look_at(sim_emitter(player, i), centre, &loads[step], summary);
        if (sim_shows_no_more(player))
            return (double)step * SIM_SLICE;
    }
    return INFINITY;
}

static void find_peaks(const load *loads, size_t steps, size_t runs, psk_summary *summary)
{
    summary->alive = summary->overdraw = 0;
    for (size_t step = 0; step < steps; step++) {
        summary->alive = fmax(summary->alive, loads[step].alive / (double)runs);
        summary->overdraw = fmax(summary->overdraw, loads[step].area / (double)runs);
    }
}

static double seconds_to_watch(sim_timing timing)
{
    return 1.5 * timing.settled + 1;
}

static size_t steps_to_watch(sim_timing timing)
{
    return (size_t)(fmin(seconds_to_watch(timing), LONGEST_WATCH) / SIM_SLICE);
}

static psk_summary summary_at(psk_arena *arena, const psk_effect *played, bool is_night)
{
    sim_timing timing = sim_timing_of(played);
    size_t steps = steps_to_watch(timing);
    psk_arena *scratch = psk_subarena(arena);
    psk_arena *of_run = psk_subarena(scratch);
    load *loads = PSK_ARRAY(scratch, load, steps);
    psk_summary summary = { 0 };

    /* Several runs take the chance out of a sparse effect. A dense one needs no more. */
    for (size_t runs = 0; runs < SIM_MOST_RUNS && summary.alive * (double)runs < ENOUGH_TO_COUNT;) {
        psk_player *player = sim_player_new(of_run, played, ++runs, SIM_MOST_WATCHED / steps);

        sim_set_night(player, is_night);
        summary.duration = fmax(summary.duration, watch(player, loads, steps, &summary));
        summary.reach = fmax(summary.reach, sim_farthest_death(player));
        summary.is_capped = summary.is_capped || sim_is_capped(player);
        find_peaks(loads, steps, runs, &summary);
        psk_arena_reset(of_run);
    }
    psk_arena_free(scratch);
    if (isinf(summary.duration) && seconds_to_watch(timing) > LONGEST_WATCH) {
        summary.is_capped = true;
        summary.duration = timing.endless ? INFINITY : timing.settled;
    }
    summary.span =
        isinf(summary.duration) ? fmax(2 * timing.settled, 1) : fmax(summary.duration, 0.1);
    summary.span = fmin(summary.span, SIM_HORIZON);
    return summary;
}

static bool has_part_shown(const psk_effect *played, psk_shown when)
{
    PSK_EACH (child, played->children)
        if (child->merged && has_part_shown(child->merged, when))
            return true;
    return (psk_shown)psk_choice(played, PSK_SHOWN) == when ||
           (played->on_arrival && has_part_shown(played->on_arrival, when));
}

psk_summary psk_summary_of(psk_arena *arena, const psk_effect *played)
{
    bool is_night = psk_choice(played, PSK_SHOWN) == PSK_BY_NIGHT;
    psk_summary summary = summary_at(arena, played, is_night);

    /* A child that shows only at the other time of day may make that the dearer one. */
    if (has_part_shown(played, is_night ? PSK_BY_DAY : PSK_BY_NIGHT)) {
        psk_summary other = summary_at(arena, played, !is_night);

        summary.alive = fmax(summary.alive, other.alive);
        summary.overdraw = fmax(summary.overdraw, other.overdraw);
        summary.is_capped = summary.is_capped || other.is_capped;
    }
    return summary;
}

typedef struct {
    const psk_effect *effect;
    double most;
} leader;

static void find_leader(psk_player *player, size_t steps, bool by_area, leader *best)
{
    psk_vector origin = { 0 };
    psk_summary unused = { 0 };

    for (size_t step = 0; step < steps && (step == 0 || !sim_shows_no_more(player)); step++) {
        sim_step(player, step > 0 ? SIM_SLICE : 0);
        for (size_t i = 0; sim_emitter(player, i); i++) {
            load now = { 0 };

            look_at(sim_emitter(player, i), origin, &now, &unused);

            double amount = by_area ? now.area : now.alive;

            if (amount > best->most)
                *best = (leader){ .effect = sim_emitter(player, i)->effect, .most = amount };
        }
    }
}

const psk_effect *psk_dearest_emitter(psk_arena *arena, const psk_effect *played, bool by_area)
{
    size_t steps = steps_to_watch(sim_timing_of(played));
    size_t times_of_day = has_part_shown(played, PSK_BY_NIGHT) ? 2 : 1;
    leader best = { .effect = played };

    for (size_t time = 0; time < times_of_day && played->children.count > 0; time++) {
        psk_arena *scratch = psk_subarena(arena);
        psk_player *player = sim_player_new(scratch, played, 1, SIM_MOST_WATCHED / steps);

        sim_set_night(player, time > 0);
        find_leader(player, steps, by_area, &best);
        psk_arena_free(scratch);
    }
    return best.effect;
}
