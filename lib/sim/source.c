/* One running emitter: where it is, when it bears particles, and when it stops. */
#include "sim/state.h"

#include "base/number.h"

/* The share of a sum of births that may be only an error of rounding. */
#define ROUNDING 1e-12

static void start_children(sim_source *source, double after)
{
    for (sim_node *node = source->node->first_child; node; node = node->next_sibling) {
        sim_source *child = node->trigger == PSK_WITH_EMITTER
                                ? sim_start_source(node, source->anchor, after, source->founded)
                                : NULL;

        if (child) {
            child->parent = source;
            source->holders++;
        }
    }
}

sim_source *sim_start_source(sim_node *node, psk_vector at, double after, double founded)
{
    const sim_rules *rules = &node->rules;
    sim_source *source = node->spare;

    if (!source) {
        node->player->is_capped = true;
        return NULL;
    }
    node->spare = source->next;
    *source = (sim_source){ .node = node,
                            .next = node->running,
                            .anchor = at,
                            .clock = -rules->wait - (rules->is_ticked ? 0 : after),
                            .ends = INFINITY,
                            .founded = founded,
                            .rate = rules->rate,
                            .carry = rules->burst };
    node->running = source;
    start_children(source, after);
    return source;
}

void sim_stop_source(sim_source *source, double after)
{
    source->is_halted = true;
    if (source->node->rules.is_ticked)
        source->is_stopped = true;
    else
        source->ends = fmin(source->ends, source->clock + after);
}

bool sim_is_spent(const sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (source->is_flying || !source->has_begun)
        return false;
    if (source->is_stopped)
        return true;
    if (rules->is_ticked)
        return source->rate <= 0 && rules->rate_fade >= 0 && source->carry < 1;
    return source->clock >= sim_births_end(rules);
}

/* A child that has a time of its own to run pays no heed when its parent stops. */
static bool has_own_end(const sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (!rules->is_ticked)
        return isfinite(sim_own_end(rules));
    return isfinite(rules->duration) || (rules->rate_fade != 0 && source->rate > 0);
}

static void follow_parent(sim_source *source)
{
    const sim_source *parent = source->parent;

    source->anchor =
        psk_plus(parent->position, psk_vector_at(parent->node->effect, PSK_CHILD_OFFSET));
    source->turn = parent->bearing;
    if (parent->is_stopped && !source->was_told && !has_own_end(source))
        sim_stop_source(source, parent->stopped_after);
    source->was_told = parent->is_stopped;
    if (source->is_orphan && source->node->rules.ends_with_parent)
        sim_stop_source(source, 0);
    /* A parent is taken away only when the step in which it ended is over. */
    source->is_orphan = parent->is_gone;
}

static void launch(sim_source *source)
{
    const sim_node *node = source->node;
    const psk_player *player = node->player;
    psk_vector target =
        psk_times(psk_vector_of(sin(source->turn), 0, cos(source->turn)), PSK_FLIGHT_DISTANCE);

    if (player->is_aimed && node == player->nodes.items[0])
        target = psk_minus(player->target, source->anchor);
    source->flight = sim_launch(node->effect, target);
    source->is_flying = !source->is_halted;
    source->heading = source->flight.forward;
    source->turn = source->bearing = atan2(source->heading.x, source->heading.z);
    source->before = psk_plus(source->anchor, source->flight.start);
    if (!node->rules.is_ticked)
        source->ends = fmin(source->ends,
                            source->clock + sim_time_to_fly(node->effect, source->flight.length));
}

static void arrive(sim_source *source)
{
    sim_node *splash = source->node->on_arrival;
    psk_vector target = psk_plus(source->anchor, source->flight.target);

    source->is_flying = false;
    if (source->node->rules.is_ticked)
        sim_stop_source(source, 0);
    if (splash)
        sim_start_source(splash, target, 0, source->founded);
}

static void fly(sim_source *source, double beats)
{
    const sim_node *node = source->node;

    if (source->is_flying)
        sim_fly(&source->flight, node->effect, &node->rules, beats);
    source->position =
        psk_plus(source->position, sim_flight_position(&source->flight, node->effect));

    psk_vector way = psk_minus(source->position, source->before);
    double covered = psk_length(way);

    if (source->is_flying && covered > 0) {
        source->heading = psk_divided(way, covered);
        source->bearing = atan2(source->heading.x, source->heading.z);
    }
    if (source->is_flying && source->flight.has_arrived)
        arrive(source);
}

static void move(sim_source *source, double beats)
{
    bool flies = source->node->rules.flies;

    source->before = source->has_begun ? source->position : source->anchor;
    source->position = source->anchor;
    if (flies && !source->has_begun)
        launch(source);
    if (flies)
        fly(source, beats);
    else
        source->bearing = source->turn;
    source->moved = sim_floats(psk_minus(source->position, source->before));
    source->has_begun = true;
}

static void fade_rate(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;

    if (rules->rate_fade != 0)
        source->rate = sim_cut(rules, source->rate - rules->rate_fade);
    if (source->rate < 0 && !rules->lingers)
        sim_stop_source(source, 0);
}

static void keep_time(sim_source *source, double beats)
{
    const sim_rules *rules = &source->node->rules;

    source->clock += beats;
    source->stopped_after = 0;
    if (!rules->is_ticked) {
        double stops = fmin(source->ends, sim_own_end(rules));

        if (!source->is_stopped && source->clock >= stops - SIM_INSTANT) {
            source->is_stopped = true;
            source->stopped_after = fmax(beats - (source->clock - stops), 0);
        }
    } else if (source->clock > 0) {
        if (source->clock >= rules->duration)
            sim_stop_source(source, 0);
        if (!rules->fades_late)
            fade_rate(source);
    }
}

/* The point that the emitter passed `share` of this step ago. */
static psk_vector trace_back(const sim_source *source, double share)
{
    return psk_plus(source->position,
                    psk_times(psk_minus(source->before, source->position), share));
}

/* A flying emitter spreads its births back along its way, and gives each a first step at once. */
static void emit_for_tick(sim_source *source)
{
    const sim_rules *rules = &source->node->rules;
    double due = sim_single(rules, source->carry + source->rate);
    double whole = trunc(rules->decimals > 0 ? due : due + SIM_INSTANT);
    size_t count = (size_t)psk_clamp(whole, 0, (double)source->node->most_births);

    source->carry = sim_cut(rules, due - whole);
    for (size_t i = 0; i < count; i++) {
        double share = rules->flies && source->rate > 0 ? (double)i / source->rate : 0;

        if (!sim_give_birth(source, trace_back(source, share), rules->flies ? 1 : 0, 1))
            return;
    }
}

/* `time` is by the source's clock, within the step of `seconds` that has just ended. */
static bool bear_at(sim_source *source, double time, double seconds)
{
    double age = psk_clamp(source->clock - time, 0, seconds);
    double share = seconds > 0 && !source->node->rules.is_local ? age / seconds : 0;

    return sim_give_birth(source, trace_back(source, share), age, seconds);
}

static void emit_by_gaps(sim_source *source, double end, double seconds)
{
    sim_node *node = source->node;
    double most = (double)node->most_births;

    /* In a very long step, only the last births can still be alive. */
    source->next_birth =
        fmax(source->next_birth, fmin(source->clock, end) - most * node->rules.gap);
    for (size_t i = 0; i < 2 * node->most_births && source->next_birth < end &&
                       source->next_birth <= source->clock + SIM_INSTANT;
         i++) {
        bear_at(source, source->next_birth, seconds);
        source->next_birth +=
            fmax(node->rules.gap + node->rules.gap_spread * psk_jitter(&node->random), 0);
    }
}

/* Particle n, from 0, is born when the sum of the rate over time comes to n. */
static void emit_by_rate(sim_source *source, double end, double seconds)
{
    double rate = source->node->rules.rate;
    double fade = source->node->rules.rate_fade;
    double until = fmin(source->clock + SIM_INSTANT, end);
    double sum = rate * until - fade * until * until / 2;
    double due = until < end ? floor(sum) + 1 : ceil(sum * (1 - ROUNDING));
    size_t count = (size_t)psk_clamp(due - source->births, 0, (double)source->node->most_births);

    source->births = fmax(source->births, due);
    for (size_t i = count; i > 0; i--) {
        double n = due - (double)i;
        double time = n > 0 ? 2 * n / (rate + sqrt(fmax(rate * rate - 2 * fade * n, 0))) : 0;

        if (!bear_at(source, time, seconds))
            return;
    }
}

static void emit_smoothly(sim_source *source, double seconds)
{
    const sim_rules *rules = &source->node->rules;
    double end = fmin(source->ends, sim_births_end(rules));
    size_t burst =
        source->has_burst ? 0 : (size_t)fmin(rules->burst, (double)source->node->most_births);

    if (source->clock < -SIM_INSTANT || end < 0 || (rules->cuts_off && source->is_stopped))
        return;
    source->has_burst = true;
    while (burst > 0 && bear_at(source, 0, seconds))
        burst--;
    if (rules->gap > 0)
        emit_by_gaps(source, end, seconds);
    else
        emit_by_rate(source, end, seconds);
}

static void emit(sim_source *source, double beats)
{
    const sim_rules *rules = &source->node->rules;

    if (!rules->is_ticked) {
        emit_smoothly(source, beats);
        return;
    }
    if (source->clock > rules->delay && !source->is_stopped)
        emit_for_tick(source);
    if (source->clock > 0 && rules->fades_late)
        fade_rate(source);
}

/* A source that is gone is kept for as long as anything points to it. */
static void retire_sources(sim_node *node)
{
    for (sim_source **link = &node->running; *link;) {
        sim_source *source = *link;

        source->is_gone = source->is_stopped && source->alive == 0 && !source->is_flying;
        if (!source->is_gone || source->holders > 0) {
            link = &source->next;
            continue;
        }
        if (source->parent)
            source->parent->holders--;
        *link = source->next;
        source->next = node->spare;
        node->spare = source;
    }
}

void sim_step_node(sim_node *node, double beats)
{
    enum { WORK_OF_A_SOURCE = 8 };

    for (sim_source *source = node->running; source; source = source->next) {
        if (source->parent)
            follow_parent(source);
        move(source, beats);
        keep_time(source, beats);
        node->player->work += WORK_OF_A_SOURCE;
    }
    sim_update_pool(node, beats);
    for (sim_source *source = node->running; source; source = source->next)
        emit(source, beats);
    retire_sources(node);
}
