/* One running emitter: where it is, and when it starts and stops. */
#include "sim/state.h"

#include "base/number.h"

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
    if (rules->stepping != PSK_SMOOTH)
        return source->has_ended;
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
    psk_vector target = psk_times(psk_vector_of(sin(source->turn), 0, cos(source->turn)),
                                  sim_flight_distance(node->effect));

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
    if (source->node->index == 0)
        source->node->player->has_arrived = true;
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

    source->heading_before = source->heading;
    if (source->is_flying && covered > 0) {
        source->heading = psk_divided(way, covered);
        source->bearing = atan2(source->heading.x, source->heading.z);
    }
    if (!source->has_begun)
        source->heading_before = source->heading;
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
    if (rules->stepping != PSK_SMOOTH)
        return;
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

static void emit(sim_source *source, double beats)
{
    const sim_rules *rules = &source->node->rules;

    if (rules->stepping != PSK_SMOOTH) {
        sim_emit_for_frame(source);
        return;
    }
    if (!rules->is_ticked) {
        sim_emit_smoothly(source, beats);
        return;
    }
    if (source->clock > rules->delay && !source->is_stopped)
        sim_emit_for_tick(source);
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
    bool births_first = node->rules.stepping == PSK_BIRTHS_FIRST;

    if (sim_interpolates(node))
        sim_note_positions(node);
    for (sim_source *source = node->running; source; source = source->next) {
        if (source->parent)
            follow_parent(source);
        move(source, beats);
        keep_time(source, beats);
        node->player->work += WORK_OF_A_SOURCE;
    }
    if (!births_first)
        sim_update_pool(node, beats);
    for (sim_source *source = node->running; source; source = source->next)
        emit(source, beats);
    if (births_first)
        sim_update_pool(node, beats);
    retire_sources(node);
}
