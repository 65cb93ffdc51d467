/* Makes a player, with room for all that it will need, so that a step allocates nothing. */
#include "sim/state.h"

#include "diag/limits.h"

enum {
    FEWEST_FOR_A_SOURCE = 8, /* particles, for it to look like anything */
    MOST_TURNOVERS = 8,      /* a pool that is refilled more often in one step looks no different */
    WORK_OF_A_BIRTH = 10,    /* in updates of one particle, besides one for each point of a chain */
};

/* With a tick, a particle may miss steps, and is drawn once even if it has no life. */
#define STRETCH_OF_A_LIFE 1.5
#define SPARE_TICKS 3
/* With a stepping, births may come a frame early, and deaths two late. */
#define SPARE_FRAMES 3
/* Standard deviations of a count of random births, each of which is the root of that count. */
#define SPARE_DEVIATIONS 6

/* The most particles that are born in a beat, if every chance comes off. */
static double peak_rate(const sim_rules *r)
{
    double rate = r->chance > 0 ? r->rate / r->chance : 0;

    return fmax(rate, 0) + fmax(-r->rate_fade, 0) * SIM_HORIZON / r->beat;
}

/* The most particles that one source has at once. */
static double peak_alive(const psk_effect *played, const sim_rules *r)
{
    double life = fmax(r->life, 0) + fabs(psk_number(played, PSK_LIFE_SPREAD)) / r->beat;

    if (r->is_ticked)
        life = STRETCH_OF_A_LIFE * life + SPARE_TICKS;
    if (r->fade == PSK_PULSE || r->life_wraps)
        life = fmax(life, SIM_HORIZON / r->beat);

    double spare = r->stepping != PSK_SMOOTH ? SPARE_FRAMES * PSK_FRAME : 0;
    double span = fmin(life, sim_births_end(r) + r->is_ticked) + spare;
    double alive = r->burst + peak_rate(r) * span + fmax(r->wave - 1, 0);

    if (r->gap_spread > 0)
        alive += SPARE_DEVIATIONS * sqrt(alive) + FEWEST_FOR_A_SOURCE;
    /* Where particles never die, the pool is all that bounds them. */
    if (r->life_wraps && isfinite(r->pool))
        return r->pool;
    return fmin(ceil(alive) + 2, r->pool);
}

/* How many sources of `child` are running for each particle that `host` has room for. */
static double sources_for_each(const psk_effect *host, const psk_effect *child)
{
    sim_rules r = sim_rules_of(host, 1);
    sim_timing timing = sim_timing_of(child);
    double life = r.life / (1 + psk_number(host, PSK_LIFE_FALLOFF));

    if (peak_rate(&r) > 0)
        life = fmin(life, r.pool / peak_rate(&r));
    return 2 + fmin(timing.endless ? INFINITY : timing.settled, SIM_HORIZON) /
                   fmax(life * r.beat, SIM_SLICE);
}

typedef struct {
    double particles;
    size_t nodes;
} need;

static void add_need(need *total, const psk_effect *played, double sources)
{
    sim_rules r = sim_rules_of(played, 1);
    double particles = fmin(sources * fmax(peak_alive(played, &r), 1), PSK_MAX_NUMBER);

    total->particles += particles;
    total->nodes++;
    PSK_EACH (child, played->children)
        if (child->merged)
            add_need(total, child->merged,
                     child->trigger == PSK_WITH_EMITTER
                         ? sources
                         : particles * sources_for_each(played, child->merged));
    if (played->on_arrival)
        add_need(total, played->on_arrival, sources);
}

typedef struct {
    psk_arena *arena;
    psk_player *player;
    psk_random random;
    double share; /* the most particles of one node */
} builder;

/* How many sources a node has, and how many of the effect's each stands for. */
typedef struct {
    double count, weight;
} sources;

static size_t points_of_chain(const psk_effect *played)
{
    const psk_value *lines = played->values[PSK_LINES];
    size_t points = 0;

    if (!lines || !lines->lines || psk_choice(played, PSK_SHAPE) != PSK_CHAIN)
        return 0;
    PSK_EACH (line, *lines->lines)
        points += line->count;
    return points;
}

static void give_room(const builder *b, sim_node *node, sources s)
{
    sim_rules whole = sim_rules_of(node->effect, 1);
    double wanted = peak_alive(node->effect, &whole);
    double affordable = (double)PSK_MAX_UPDATES / (double)node->work_of_a_birth;
    double allowed = fmax(floor(fmin(b->share, affordable) / s.count), 1);
    double weight = fmax(wanted / allowed, 1);
    sim_source *all = psk_alloc_unset(b->arena, (size_t)s.count * sizeof *all);

    node->rules = sim_rules_of(node->effect, weight);
    if (weight > 1) {
        wanted = fmin(peak_alive(node->effect, &node->rules), 2 * allowed + FEWEST_FOR_A_SOURCE);
        b->player->is_thinned = true;
    }
    node->capacity = (size_t)(wanted * s.count);
    node->most_births =
        (size_t)wanted * (whole.is_ticked && isfinite(whole.pool) ? MOST_TURNOVERS : 1);
    node->particles = psk_alloc_unset(b->arena, node->capacity * sizeof *node->particles);
    node->shown = psk_alloc_unset(b->arena, node->capacity * sizeof *node->shown);
    /* The first is never used, and a newborn needs one before it has a place. */
    if (whole.has_course)
        node->courses = psk_alloc_unset(b->arena, (node->capacity + 2) * sizeof *node->courses);
    if (whole.when_full == PSK_RECYCLE && isfinite(whole.pool) && s.count == 1)
        node->heap = psk_alloc_unset(b->arena, node->capacity * sizeof *node->heap);
    for (size_t i = (size_t)s.count; i-- > 0;) {
        all[i].next = node->spare;
        node->spare = &all[i];
    }
    node->view.weight = s.weight * weight;
}

static void note_needs(psk_player *player, const sim_node *node)
{
    const sim_rules *r = &node->rules;

    player->capacity += node->capacity;
    if (r->step > 0 && (player->shortest_tick == 0 || r->step < player->shortest_tick))
        player->shortest_tick = r->step;
    if (node->is_host || r->is_steered || r->flies || r->collides ||
        (isfinite(r->pool) && r->when_full != PSK_RECYCLE))
        player->needs_slices = true;
}

static sim_node *add_node(builder *b, const psk_effect *played, sources s);

/* Where there would be too many sources, only some of the host's particles get one. */
static sim_node *add_hosted(builder *b, const sim_node *host, const psk_effect *played)
{
    sim_rules r = sim_rules_of(played, 1);
    double wanted = ceil(fmax((double)host->capacity, 1) * sources_for_each(host->effect, played));
    double each = fmin(fmax(peak_alive(played, &r), 1), FEWEST_FOR_A_SOURCE);
    double stride = ceil(wanted / fmax(b->share / each, 1));

    stride = fmax(stride, 1);

    sim_node *node =
        add_node(b, played,
                 (sources){ .count = ceil(wanted / stride), .weight = host->view.weight * stride });

    node->stride = (size_t)stride;
    b->player->is_thinned = b->player->is_thinned || stride > 1;
    return node;
}

static sim_node *add_node(builder *b, const psk_effect *played, sources s)
{
    sim_node *node = PSK_NEW(b->arena, sim_node);
    sim_node **link = &node->first_child;

    *node = (sim_node){ .player = b->player,
                        .index = b->player->nodes.count,
                        .effect = played,
                        .trigger = PSK_WITH_EMITTER,
                        .work_of_a_birth = WORK_OF_A_BIRTH + points_of_chain(played),
                        .first_random = { psk_next_seed(&b->random) | 1 } };
    PSK_PUSH(b->arena, b->player->nodes, node);
    give_room(b, node, s);
    sim_index_flipbooks(b->arena, node);
    PSK_EACH (child, played->children) {
        if (!child->merged)
            continue;
        *link = child->trigger == PSK_WITH_EMITTER ? add_node(b, child->merged, s)
                                                   : add_hosted(b, node, child->merged);
        (*link)->trigger = child->trigger;
        (*link)->previous_sibling = node->last_child;
        node->last_child = *link;
        node->is_host = node->is_host || child->trigger != PSK_WITH_EMITTER;
        link = &(*link)->next_sibling;
    }
    if (played->on_arrival)
        node->on_arrival = add_node(b, played->on_arrival, s);
    note_needs(b->player, node);
    return node;
}

static void add_to_draw_order(psk_player *player, const sim_node *node)
{
    PSK_PUSH(player->arena, player->draw_order, node->index);
    for (const sim_node *child = node->last_child; child; child = child->previous_sibling)
        add_to_draw_order(player, child);
    if (node->on_arrival)
        add_to_draw_order(player, node->on_arrival);
}

size_t sim_particle_cost(const psk_effect *played)
{
    enum { COST_OF_STEERING = 5 };

    return psk_is_steered(played) ? COST_OF_STEERING : 1;
}

psk_player *sim_player_new(psk_arena *arena, const psk_effect *played, uint64_t seed, size_t most)
{
    psk_player *player = PSK_NEW(arena, psk_player);
    builder b = { .arena = arena, .player = player, .random = { 2 * seed + 1 } };
    need total = { 0 };

    player->arena = arena;
    add_need(&total, played, 1);
    b.random.state = psk_next_seed(&b.random) | 1;
    b.share = fmin((double)most, PSK_MAX_PARTICLES);
    if (total.particles > b.share)
        b.share /= (double)total.nodes;
    else
        b.share = INFINITY;
    add_to_draw_order(player, add_node(&b, played, (sources){ .count = 1, .weight = 1 }));
    player->centre = sim_floats(psk_vector_at(played, PSK_OFFSET));
    player->is_night = psk_choice(played, PSK_SHOWN) == PSK_BY_NIGHT;
    sim_set_team_color(player, (const double[]){ 1, 0, 0 });
    sim_restart(player);
    return player;
}
