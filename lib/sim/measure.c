#include "sim/measure.h"

#include "sim/rules.h"

enum {
    MOST_RUNS = 8,
    MOMENTS = 20,
    MOST_WATCHED =
        4000000, /* particles times steps in one run; past that, each stands for several */
    ENOUGH_TO_COMPARE = 2000,
    ENOUGH_TO_COUNT = 200,
};

/* The longest that an effect is played to see whether it ends, in seconds. */
#define LONGEST_WATCH 120.0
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
    for (size_t runs = 0; runs < MOST_RUNS && summary.alive * (double)runs < ENOUGH_TO_COUNT;) {
        psk_player *player = sim_player_new(of_run, played, ++runs, MOST_WATCHED / steps);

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
        psk_player *player = sim_player_new(scratch, played, 1, MOST_WATCHED / steps);

        sim_set_night(player, time > 0);
        find_leader(player, steps, by_area, &best);
        psk_arena_free(scratch);
    }
    return best.effect;
}

static void measure_all(psk_arena *arena, const psk_effect *played, double seconds,
                        psk_moment moments[MOMENTS])
{
    psk_arena *scratch = psk_subarena(arena);
    psk_tally tallies[MOMENTS] = { 0 };
    size_t runs = 0;

    for (double most = 0; runs < MOST_RUNS && most < ENOUGH_TO_COMPARE;) {
        psk_player *player =
            sim_player_new(scratch, played, ++runs, (size_t)(MOST_WATCHED * SIM_SLICE / seconds));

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
