#include "sim/counting.h"

#include "sim/state.h"

enum {
    MOST_ALIVE = 2500,
    MOST_STEPS = 3000,
    MOST_RUNS = 64,
    MOST_LIVES = 200000,
    ENOUGH_SEEN = 1500, /* particles at the fullest moment, over all runs */
    ENOUGH_WORK = 1000000,
    FEWEST_BIRTHS = 8, /* in the typical third of an endless effect */
    FEWEST_MOMENTS = 32,
};

/* How long an effect whose particles never die takes to show what it is. */
#define LASTING_SECONDS 4.0
/* How long a rate that keeps changing is followed. */
#define CHANGING_SECONDS 15.0
/* What a life is given, since a particle may miss steps. */
#define STRETCH_OF_A_LIFE 1.2
#define SPARE_STEPS 4

/* What decides when a particle is born and dies, how it moves, and how far it has faded. */
/* clang-format off */
static const psk_param heeded[] = {
    PSK_RATE, PSK_RATE_FADE, PSK_GAP, PSK_GAP_SPREAD, PSK_BURST, PSK_DELAY, PSK_DURATION,
    PSK_LOOPING, PSK_POOL, PSK_WHEN_FULL, PSK_LIFE, PSK_LIFE_SPREAD, PSK_LIFE_FALLOFF, PSK_SHAPE,
    PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_RADIUS, PSK_MIN_RADIUS, PSK_CONE_ANGLE, PSK_ARC, PSK_HEADING,
    PSK_VERTICAL_SPREAD, PSK_VERTICAL_BIAS, PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS, PSK_SPEED,
    PSK_DIRECTION, PSK_VELOCITY, PSK_VELOCITY_SPREAD, PSK_GRAVITY, PSK_ACCELERATION, PSK_BOOST,
    PSK_SPEED_GROWTH, PSK_TRAJECTORY, PSK_FADE, PSK_SWINGS, PSK_TICK, PSK_DECIMALS, PSK_SKIPS,
    PSK_FADE_LATE, PSK_LINGERS, PSK_LIFE_WRAPS, PSK_GRAVITY_LATE, PSK_WAVE, PSK_CHANCE,
    PSK_STARTS_LATE, PSK_STEPPING,
};
/* clang-format on */

typedef struct {
    psk_arena *arena;
    const psk_effect *effect;
    sim_counts counts;
    double delay, stopped;
    size_t work;
} counter;

/* It flies at no speed, if at all. */
static const psk_effect *stripped(psk_arena *arena, const psk_effect *played)
{
    psk_effect *effect = psk_effect_new(arena, NULL);

    for (size_t i = 0; i < PSK_COUNT(heeded); i++)
        effect->values[heeded[i]] = played->values[heeded[i]];
    return effect;
}

static void plan_span(counter *t, const sim_rules *r)
{
    sim_counts *c = &t->counts;
    double own_end = fmax(sim_births_end(r) - r->delay, 0) * r->beat;
    double life = psk_longest_life(t->effect);

    if (r->life_wraps || r->fade == PSK_PULSE)
        life = fmax(life, LASTING_SECONDS);
    c->step = r->beat;
    life = STRETCH_OF_A_LIFE * life + SPARE_STEPS * c->step;
    c->is_cut_short = t->stopped <= own_end;
    c->births_end = fmin(own_end, floor(t->stopped / c->step + SIM_INSTANT) * c->step);
    c->is_whole = c->births_end < MOST_STEPS * c->step / 2;
    if (c->is_whole)
        c->span = c->births_end + life;
    else
        c->span = 3 * fmax(life, r->rate > 0 ? FEWEST_BIRTHS * r->beat / r->rate : 0);
    if (!c->is_whole && r->rate_fade != 0)
        c->span = fmax(c->span, CHANGING_SECONDS);
    c->span = fmin(c->span, MOST_STEPS * c->step);
}

/* They are closest at the start, where the most changes. */
static void plan_moments(counter *t)
{
    sim_counts *c = &t->counts;
    double steps = round(c->span / c->step);
    size_t widest = (size_t)fmax(steps / FEWEST_MOMENTS, 1);

    for (size_t step = 2; step <= (size_t)steps;) {
        size_t gap = 1 + step / 5;

        PSK_PUSH(t->arena, c->moments, (sim_moment){ .time = (double)step * c->step });
        step += gap < widest ? gap : widest;
    }
}

static sim_life new_life(const counter *t, const sim_node *node, const sim_particle *p, double now)
{
    psk_vectorf start = psk_minusf(p->position, psk_timesf(p->velocity, p->age));
    psk_vector out = psk_minus(psk_in_double(start), psk_vector_at(t->effect, PSK_OFFSET));

    return (sim_life){ .born = (float)(now - t->counts.step),
                       .left = { sim_float(p->life * node->rules.beat) },
                       .out = sim_float(out.x * out.x) + sim_float(out.z * out.z) };
}

/* A plain look has no use for its seed, so that holds the number of the particle's life. */
static void note_lives(counter *t, sim_node *node, double now)
{
    sim_counts *c = &t->counts;
    const sim_rules *r = &node->rules;
    double unseen = r->flies ? 0 : 1; /* ticks in which it is drawn before it first moves */

    for (size_t i = 0; i < node->count; i++) {
        sim_particle *p = &node->particles[i];

        if (p->look_seed >= c->lives.count) {
            p->look_seed = c->lives.count;
            PSK_PUSH(t->arena, c->lives, new_life(t, node, p, now));
        }

        sim_life *life = &c->lives.items[p->look_seed];

        life->lived = (float)(now - life->born);
        life->moved += (float)(p->age * r->beat * r->beat);
        life->faded += (float)(sim_faded(node, p) * r->beat);
        life->left[1] = sim_float((p->left - unseen) * r->beat);
        /* A life that wraps round does so at once, and then seems to stand still. */
        if (r->life_wraps)
            life->left[0] = life->left[1] = sim_float(p->left * r->beat);
    }
    t->work += node->count + 1;
}

/* Until it is finished, a moment holds sums. */
static void add_to_moment(sim_moment *m, const sim_counts *c, const sim_node *node)
{
    /* The births of one tick count as spread evenly over it, which has this variance. */
    double within_tick = (1 - pow(fmax(node->rules.rate, 1), -2)) * c->step * c->step / 12;

    for (const sim_particle *p = node->particles; p < node->particles + node->count; p++) {
        psk_vector place = psk_in_double(sim_caught_up(node, p).position);
        double age = c->lives.items[p->look_seed].lived - c->step / 2;

        if (!sim_is_in_the_world(p->position.n))
            continue;
        m->centre = psk_plus(m->centre, place);
        m->spread = psk_plus(m->spread, psk_times_each(place, place));
        m->faded += sim_faded(node, p);
        m->age += age;
        m->age_spread += age * age + within_tick;
        m->alive++;
    }
}

static double deviation(double mean_square, double mean)
{
    return sqrt(fmax(mean_square - mean * mean, 0));
}

void sim_finish_moment(sim_moment *m, double weight)
{
    double seen = fmax(m->alive, 1);
    psk_vector squares = psk_divided(m->spread, seen);

    m->centre = psk_divided(m->centre, seen);
    m->spread = psk_vector_of(deviation(squares.x, m->centre.x), deviation(squares.y, m->centre.y),
                              deviation(squares.z, m->centre.z));
    m->age /= seen;
    m->age_spread = deviation(m->age_spread / seen, m->age);
    m->faded /= seen;
    m->alive *= weight;
}

/* Those that outlive the span are taken to live out what they have left. */
static void note_survivors(counter *t, const sim_node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        const sim_particle *p = &node->particles[i];

        if (p->look_seed >= t->counts.lives.count || node->rules.life_wraps ||
            node->rules.fade == PSK_PULSE)
            continue;

        sim_life *life = &t->counts.lives.items[p->look_seed];
        float rest = fmaxf(life->left[1], 0);

        life->moved += rest * (life->lived + rest / 2);
        life->faded += rest * (1 + sim_faded(node, p)) / 2;
        life->lived += rest;
        life->left[1] = 0;
    }
}

/* Returns how many particles each one stood for. Too many lives end the first run, and the span. */
static double run(counter *t, psk_arena *scratch, uint64_t seed)
{
    sim_counts *c = &t->counts;
    psk_player *player = sim_player_new(scratch, t->effect, seed, MOST_ALIVE);
    sim_node *node = player->nodes.items[0];
    size_t next = 0;

    sim_advance(player, t->delay);
    for (size_t step = 1; next < c->moments.count; step++) {
        double now = (double)step * c->step;

        if (now > t->stopped + SIM_INSTANT)
            sim_stop(player);
        sim_advance(player, c->step);
        note_lives(t, node, now);
        if (now > c->moments.items[next].time - c->step / 2)
            add_to_moment(&c->moments.items[next++], c, node);
        if (seed == 1 && c->lives.count > MOST_LIVES) {
            c->moments.count = next;
            c->span = now;
            c->is_whole = now > c->births_end;
        }
    }
    note_survivors(t, node);
    return node->view.weight;
}

static bool has_enough(const counter *t)
{
    PSK_EACH (m, t->counts.moments)
        if (m->alive >= ENOUGH_SEEN)
            return true;
    return t->work > ENOUGH_WORK || t->counts.lives.count > MOST_LIVES / 2;
}

sim_counts sim_count_particles(psk_arena *arena, const psk_effect *played, double stopped)
{
    counter t = { .arena = arena, .effect = stripped(arena, played) };
    sim_rules r = sim_rules_of(played, 1);
    psk_arena *scratch = psk_subarena(arena);
    size_t runs = 0;

    t.counts.begins = (r.wait + r.delay) * r.beat;
    t.delay = r.delay * r.beat;
    t.stopped = fmax(stopped - t.counts.begins, 0);
    plan_span(&t, &r);
    plan_moments(&t);
    while (runs < MOST_RUNS && !has_enough(&t)) {
        runs++;
        t.counts.weight = run(&t, scratch, runs) / (double)runs;
        psk_arena_reset(scratch);
    }
    psk_arena_free(scratch);
    PSK_EACH (m, t.counts.moments)
        sim_finish_moment(m, t.counts.weight);
    return t.counts;
}
