#include "sim/simulation.h"

#include "core/limits.h"
#include "core/number.h"

#include <math.h>

#define LINE_TIME 0.025
/* A pool that turns over faster than this, a second, looks no different. */
#define FASTEST_TURNOVER 200

typedef struct {
    double born, dies;
    uint64_t seed;
} particle;

struct old_emitter {
    const psk_effect *effect;
    const old_emitter *parent;
    const particle *host; /* the parent's particle that it follows, or that died to start it */
    psk_trigger trigger;
    double created, stops;
    double weight;
    PSK_LIST(particle) particles;
};

/* The live particles of an emitter, as a heap with the nearest death on top. */
typedef struct {
    old_emitter *emitter;
    psk_arena *arena;
    PSK_LIST(size_t) heap;
    double size;
} pool;

static double zigzag(double distance, uint64_t axis)
{
    psk_random before = { (uint64_t)distance * 2 + axis + 1 };
    psk_random after = { before.state + 2 };

    return psk_mix(psk_wobble(&before), psk_wobble(&after), distance - floor(distance));
}

double psk_flight_time(const psk_effect *played)
{
    double speed = psk_number(played, PSK_FLIGHT_SPEED);

    return psk_acts(played, PSK_TRAJECTORY) && speed > 0 ? PSK_FLIGHT_DISTANCE / speed : INFINITY;
}

void psk_flight_position(const psk_effect *played, double time, double position[3])
{
    double share = psk_clamp(time / psk_flight_time(played), 0, 1);
    double distance = share * PSK_FLIGHT_DISTANCE;
    double scale = psk_number(played, PSK_FLIGHT_SCALE);
    double arch = 4 * share * (1 - share) * scale;
    double turn = distance * psk_number(played, PSK_FLIGHT_FREQUENCY) / PSK_DEGREES_PER_RADIAN;
    psk_trajectory trajectory = (psk_trajectory)psk_choice(played, PSK_TRAJECTORY);

    position[0] = trajectory == PSK_SPIRAL   ? -cos(turn) * scale
                  : trajectory == PSK_RANDOM ? zigzag(distance, 0) * arch
                                             : 0;
    position[1] = trajectory == PSK_SPIRAL      ? sin(turn) * scale
                  : trajectory == PSK_RANDOM    ? zigzag(distance, 1) * arch
                  : trajectory == PSK_PARABOLIC ? arch
                                                : 0;
    position[2] = distance;
}

static void particle_position(const old_emitter *emitter, const particle *p, const psk_birth *birth,
                              double time, double position[3]);

static void emitter_position(const old_emitter *emitter, double time, double position[3])
{
    double origin[3] = { 0 };

    if (emitter->host) {
        psk_birth birth = psk_draw_birth(emitter->parent->effect, emitter->host->seed);

        particle_position(emitter->parent, emitter->host, &birth,
                          psk_clamp(time, emitter->host->born, emitter->host->dies), origin);
    } else if (emitter->parent) {
        emitter_position(emitter->parent, time, origin);
    }
    psk_flight_position(emitter->effect, time - emitter->created, position);
    for (size_t i = 0; i < 3; i++)
        position[i] += origin[i];
}

static void particle_position(const old_emitter *emitter, const particle *p, const psk_birth *birth,
                              double time, double position[3])
{
    double origin[3];

    emitter_position(emitter, psk_flag(emitter->effect, PSK_LOCAL) ? time : p->born, origin);
    psk_position_at(emitter->effect, birth, time - p->born, position);
    for (size_t i = 0; i < 3; i++)
        position[i] += origin[i];
}

static particle *in_pool(const pool *p, size_t place)
{
    return &p->emitter->particles.items[p->heap.items[place]];
}

static void swap_places(const pool *p, size_t a, size_t b)
{
    size_t held = p->heap.items[a];

    p->heap.items[a] = p->heap.items[b];
    p->heap.items[b] = held;
}

static void remove_top(pool *p)
{
    swap_places(p, 0, --p->heap.count);
    for (size_t place = 0, child; (child = 2 * place + 1) < p->heap.count; place = child) {
        child += child + 1 < p->heap.count && in_pool(p, child + 1)->dies < in_pool(p, child)->dies;
        if (in_pool(p, place)->dies <= in_pool(p, child)->dies)
            return;
        swap_places(p, place, child);
    }
}

static bool make_room(pool *p, double time)
{
    while (p->heap.count > 0 && in_pool(p, 0)->dies <= time + 1e-9)
        remove_top(p);
    if ((double)p->heap.count < p->size)
        return true;
    if (p->heap.count == 0 || psk_choice(p->emitter->effect, PSK_WHEN_FULL) == PSK_PAUSE)
        return false;
    in_pool(p, 0)->dies = time;
    remove_top(p);
    return true;
}

static void give_birth(pool *p, double time, uint64_t seed)
{
    old_emitter *emitter = p->emitter;
    const psk_effect *effect = emitter->effect;

    if (!make_room(p, time))
        return;

    psk_birth birth = psk_draw_birth(effect, seed);
    bool lands = psk_flag(effect, PSK_COLLIDES) && psk_flag(effect, PSK_DIES_ON_COLLISION);
    double dies = time + fmin(birth.life, lands ? psk_landing_time(&birth) : INFINITY);

    PSK_PUSH(p->arena, emitter->particles,
             (particle){ time, psk_flag(effect, PSK_CUT_OFF) ? fmin(dies, emitter->stops) : dies,
                         seed });
    if (isinf(p->size))
        return;
    PSK_PUSH(p->arena, p->heap, emitter->particles.count - 1);
    for (size_t place = p->heap.count - 1;
         place > 0 && in_pool(p, place)->dies < in_pool(p, (place - 1) / 2)->dies;
         place = (place - 1) / 2)
        swap_places(p, place, (place - 1) / 2);
}

static double mean_rate(const psk_effect *effect)
{
    return psk_number(effect, PSK_GAP) > 0 ? 1 / psk_number(effect, PSK_GAP)
                                           : fmax(psk_number(effect, PSK_RATE), 0);
}

/* How long it emits if nothing stops it from outside. */
static double own_duration(const psk_effect *effect)
{
    double fade = psk_number(effect, PSK_RATE_FADE);
    double duration = psk_flag(effect, PSK_LOOPING) ? INFINITY : psk_number(effect, PSK_DURATION);

    if (mean_rate(effect) == 0 && fade >= 0 && psk_choice(effect, PSK_FADE) != PSK_PULSE)
        return 0;
    return fmin(fmin(duration, psk_flight_time(effect)),
                fade > 0 ? mean_rate(effect) / fade : INFINITY);
}

/* Schedules the births, with no more than `budget` of them. */
static void emit(psk_simulation *s, old_emitter *emitter, double start, double budget,
                 psk_random *random)
{
    const psk_effect *effect = emitter->effect;
    double span = fmin(emitter->stops, s->seconds + 1e-9) - start;
    double size = psk_number(effect, PSK_POOL);
    double fade = psk_number(effect, PSK_RATE_FADE);
    double rate =
        fade == 0 ? fmin(mean_rate(effect), fmax(size, 1) * FASTEST_TURNOVER) : mean_rate(effect);
    double burst = span >= 0 ? fmin(round(psk_number(effect, PSK_BURST)), size) : 0;
    double total = span > 0 ? rate * span - fade * span * span / 2 : 0;
    double step = fmax((total + burst) / budget, 1);
    pool p = { emitter, s->arena, .size = step > 1 ? fmax(round(size / step), 1) : size };
    double gap = psk_number(effect, PSK_GAP);
    double time = 0;

    s->thinned = s->thinned || step > 1;
    emitter->weight *= fmin(step, fmax(size, 1));
    for (size_t i = 0; (double)i * step < burst; i++)
        give_birth(&p, start, psk_next_seed(random));
    for (size_t i = 0; gap > 0 ? time < span && (double)i < 2 * budget + 8
                               : (double)i * step < total * (1 - 1e-12);
         i++) {
        double count = (double)i * step;

        /* The time at which rate * t - fade * t * t / 2 reaches `count`. */
        if (gap <= 0 && i > 0)
            time = 2 * count / (rate + sqrt(fmax(rate * rate - 2 * fade * count, 0)));
        give_birth(&p, start + time, psk_next_seed(random));
        time += fmax(gap + psk_number(effect, PSK_GAP_SPREAD) * psk_wobble(random), 0) * step;
    }
    s->births += emitter->particles.count + 1;
}

static void run(psk_simulation *s, old_emitter settings, double budget, psk_random *random);

static void run_child(psk_simulation *s, const old_emitter *parent, const psk_child *child,
                      double budget, psk_random *random)
{
    old_emitter settings = { child->merged,   parent,   NULL,          child->trigger,
                             parent->created, INFINITY, parent->weight };
    size_t count = parent->particles.count;

    if (child->trigger == PSK_WITH_EMITTER) {
        settings.stops = isfinite(own_duration(child->merged)) ? INFINITY : parent->stops;
        settings.weight = parent->parent ? parent->parent->weight : 1;
        run(s, settings, budget, random);
        return;
    }

    /* Each emitter needs a few particles to look like anything. */
    size_t stride = 1 + (size_t)((double)count * 8 / fmax(budget, 8));

    s->thinned = s->thinned || stride > 1;
    settings.weight *= (double)stride;
    for (size_t i = 0; i < count; i += stride) {
        settings.host = &parent->particles.items[i];
        settings.created =
            child->trigger == PSK_AT_DEATH ? settings.host->dies : settings.host->born;
        settings.stops = child->trigger == PSK_AT_DEATH ? INFINITY : settings.host->dies;
        if (settings.created <= s->seconds)
            run(s, settings, budget * (double)stride / (double)count, random);
    }
}

static void run(psk_simulation *s, old_emitter settings, double budget, psk_random *random)
{
    const psk_effect *effect = settings.effect;
    double start = settings.created + fmax(psk_number(effect, PSK_DELAY), 0) -
                   (settings.parent ? 0 : psk_number(effect, PSK_PRERUN));
    double own = effect->children.count > 0 ? fmax(budget / 4, 1) : fmax(budget, 1);

    if (s->births > 2 * s->budget) {
        s->thinned = true;
        return;
    }

    old_emitter *emitter = psk_copy(s->arena, &settings, sizeof settings);

    emitter->stops = fmin(settings.stops, start + own_duration(effect));
    PSK_PUSH(s->arena, s->emitters, emitter);
    emit(s, emitter, start, own, random);
    PSK_EACH (child, effect->children)
        if (child->merged)
            run_child(s, emitter, child, (budget - own) / (double)effect->children.count, random);
}

psk_simulation psk_simulate(psk_arena *arena, const psk_effect *played, double seconds,
                            uint64_t seed)
{
    return psk_simulate_within(arena, played, seconds, seed, PSK_MAX_PARTICLES);
}

psk_simulation psk_simulate_within(psk_arena *arena, const psk_effect *played, double seconds,
                                   uint64_t seed, size_t budget)
{
    psk_simulation s = { arena, seconds,
                         .budget = budget < PSK_MAX_PARTICLES ? budget : PSK_MAX_PARTICLES };
    psk_random random = { 2 * seed + 1 };

    random.state = psk_next_seed(&random) | 1;
    run(&s, (old_emitter){ played, .stops = INFINITY, .weight = 1 }, (double)s.budget, &random);
    return s;
}

static bool is_alive(const particle *p, double time)
{
    return p->born <= time + 1e-9 && time + 1e-9 < p->dies;
}

static psk_look look_of(const old_emitter *emitter, const psk_birth *birth, double age)
{
    psk_look look = psk_look_at(emitter->effect, birth, age);

    if (emitter->host && psk_flag(emitter->effect, PSK_INHERIT_COLOR)) {
        psk_birth parents = psk_draw_birth(emitter->parent->effect, emitter->host->seed);
        psk_look inherited = look_of(emitter->parent, &parents, parents.life);

        /* The channels that are random are those that came from the parent. */
        for (size_t i = 0; i < 4; i++)
            look.color[i] = psk_part(emitter->effect, PSK_COLOR_SPREAD, i) != 0 ? inherited.color[i]
                                                                                : look.color[i];
    }
    return look;
}

static psk_sprite sprite_of(const old_emitter *emitter, const particle *p, double time)
{
    const psk_effect *effect = emitter->effect;
    psk_birth birth = psk_draw_birth(effect, p->seed);
    psk_sprite sprite = { effect, .look = look_of(emitter, &birth, time - p->born),
                          .weight = emitter->weight };

    particle_position(emitter, p, &birth, time, sprite.position);
    if (psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE) {
        /* A flying emitter's lines lie along its path, and any other's along their own. */
        particle earlier = { p->born - (psk_acts(effect, PSK_TRAJECTORY) ? LINE_TIME : 0), p->dies,
                             p->seed };

        particle_position(emitter, &earlier, &birth, fmax(time - LINE_TIME, earlier.born),
                          sprite.tail);
    }
    return sprite;
}

void psk_each_sprite(const psk_simulation *simulation, double time, size_t stride,
                     psk_sprite_taker *take, void *context)
{
    size_t seen = 0;

    PSK_EACH (emitter, simulation->emitters) {
        PSK_EACH (p, (*emitter)->particles) {
            if (p->born > time + 1e-9)
                break;
            if (!is_alive(p, time) || seen++ % stride != 0)
                continue;

            psk_sprite sprite = sprite_of(*emitter, p, time);

            sprite.weight *= (double)stride;
            take(context, &sprite);
        }
    }
}

size_t psk_count_sprites(const psk_simulation *simulation, double time)
{
    size_t count = 0;

    PSK_EACH (emitter, simulation->emitters)
        PSK_EACH (p, (*emitter)->particles)
            count += is_alive(p, time);
    return count;
}

/* `stops` is when something outside ends its emission. */
static psk_timing timing_from(const psk_effect *effect, double created, double stops)
{
    double start = created + fmax(psk_number(effect, PSK_DELAY), 0);
    double end = fmin(stops, start + own_duration(effect));
    double life = fmax(psk_number(effect, PSK_LIFE), 0) + fabs(psk_number(effect, PSK_LIFE_SPREAD));
    psk_timing timing = { isinf(end)                      ? start + life
                          : psk_flag(effect, PSK_CUT_OFF) ? end
                                                          : end + life,
                          isinf(end) };
    psk_timing own = timing;

    PSK_EACH (child, effect->children) {
        if (!child->merged)
            continue;

        bool has_own_end = isfinite(own_duration(child->merged));
        psk_timing childs =
            child->trigger == PSK_WITH_EMITTER
                ? timing_from(child->merged, created, has_own_end ? INFINITY : end)
                : timing_from(child->merged, own.settled,
                              child->trigger == PSK_AT_DEATH ? INFINITY : own.settled);

        timing =
            (psk_timing){ fmax(timing.settled, childs.settled), timing.endless || childs.endless };
    }
    return timing;
}

psk_timing psk_timing_of(const psk_effect *played)
{
    return timing_from(played, 0, INFINITY);
}

double psk_natural_span(const psk_effect *played)
{
    psk_timing timing = psk_timing_of(played);

    return psk_clamp(timing.endless ? 2 * timing.settled : timing.settled, timing.endless ? 1 : 0.1,
                     60);
}
