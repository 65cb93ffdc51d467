/* The emitters of a smooth effect, and when they run.
 *
 * Godot has no rate: `amount` particles take turns over `lifetime`. Where a turn has to be longer
 * than a life, the particles are hidden for the rest of it. */
#include "formats/godot/smooth.h"

#include "base/number.h"

#include <math.h>

#define SHORTEST_TURN 0.001
#define LONGEST_TURN 1e6
#define FASTEST_RATE 1e12
/* How far a rate may be rounded to fit whole particles into a life. */
#define RATE_TOLERANCE 0.02
/* Godot bears a particle again at once if its life was shortened, unless each turn ends with a
 * pause in births that is longer than a frame. */
#define FRAME 0.025
#define LONGEST_PAUSE 0.1 /* as a share of the turn */

/* Of a life: with less spread, the births of a full pool come in pulses for a long time. */
#define NARROW_LIVES 0.2
/* A pool that fills in less than this share of a life is seen to pause. */
#define QUICK_FILL 0.85
/* Godot shows a particle whose life it has shortened for about this much longer. */
#define LINGERING (1.5 * PSK_FRAME)

enum { FEWEST_ROCKETS = 8, MOST_ROCKETS = 24, MOST_WAVES = 8, MOST_BEARINGS = 16 };

typedef struct {
    double amount;
    double length; /* Godot's lifetime */
    double births; /* the time in it over which particles are born */
    bool repeats;
    double start, stop;
    uint64_t own_seed, parent_seed;
} turn;

static const psk_param paces[] = { PSK_RATE, PSK_GAP, PSK_NO_PARAM };

static double prerun_of(const godot_part *part)
{
    return part->parent ? prerun_of(part->parent) : psk_number(part->played, PSK_PRERUN);
}

static double wave_of(const psk_effect *played)
{
    return psk_number(played, PSK_GAP) > 0 ? psk_number(played, PSK_WAVE) : 1;
}

static double rate_of(const psk_effect *played)
{
    return psk_clamp(psk_rate_of(played), 0, FASTEST_RATE);
}

/* Every `shares`th particle, from number `share` on. */
static smooth_emission share_of(smooth_emission m, size_t share, size_t shares)
{
    if (m.rate > 0)
        m.start = fmin(m.start + (double)share / m.rate, m.stop);
    m.rate /= (double)shares;
    m.burst = floor((m.burst + (double)(shares - 1 - share)) / (double)shares);
    m.pool /= (double)shares;
    return m;
}

/* The steady form of a child that its parent's particles start stands for all its copies. */
static smooth_emission emission_of_copies(const godot_part *part)
{
    const psk_effect *steady = part->steady.effect;

    return (smooth_emission){ .rate = psk_number(steady, PSK_RATE),
                              .start = psk_number(steady, PSK_DELAY),
                              .stop =
                                  psk_number(steady, PSK_DELAY) + psk_number(steady, PSK_DURATION),
                              .life = psk_number(steady, PSK_LIFE),
                              .life_spread = psk_number(steady, PSK_LIFE_SPREAD),
                              .seen = 1,
                              .pool = INFINITY };
}

static void work_out_life(const godot_part *part, smooth_emission *m)
{
    const psk_effect *played = part->played;
    double spread = fabs(psk_number(played, PSK_LIFE_SPREAD));
    double life = psk_number(played, PSK_LIFE);

    m->life = life;
    m->life_spread = spread;
    if (psk_acts(played, PSK_LIFE_FALLOFF) || part->steady.recycles) {
        m->life = psk_number(part->steady.effect, PSK_LIFE);
        m->life_spread = psk_number(part->steady.effect, PSK_LIFE_SPREAD);
    } else if (life < spread) {
        /* Those with no life are never seen, so they need not be born. */
        double seen = life + spread > 0 ? (life + spread) / (2 * spread) : 0;

        m->life = m->life_spread = fmax(life + spread, 0) / 2;
        m->seen = seen;
        m->rate = seen > 0 ? m->rate * seen : 0;
        m->burst *= seen;
    }
}

static smooth_emission emission_of(const godot_part *part);

static smooth_emission emission_of_one(const godot_part *part)
{
    const psk_effect *played = part->played;
    double fade = psk_number(played, PSK_RATE_FADE);
    double duration = psk_flag(played, PSK_LOOPING) ? INFINITY : psk_number(played, PSK_DURATION);
    smooth_emission m = { .rate = rate_of(played),
                          .burst = round(psk_number(played, PSK_BURST)),
                          .start =
                              fmax(psk_number(played, PSK_DELAY), 0) + psk_number(played, PSK_WAIT),
                          .seen = 1,
                          .pool = fmax(psk_number(played, PSK_POOL), 0) };

    if (fade > 0 && m.rate > 0) {
        duration = fmin(duration, m.rate / fade);
        m.rate -= fade * duration / 2;
    }
    /* Cocos sees that its time is over only after a frame's births. */
    if (psk_choice(played, PSK_STEPPING) == PSK_BIRTHS_FIRST)
        duration = (floor(duration / PSK_FRAME + 1e-9) + 1) * PSK_FRAME;
    m.stop = m.start + duration;
    if (part->parent && !godot_is_hosted(part) && isinf(duration) &&
        !psk_flag(part->parent->played, PSK_LINGERS))
        m.stop = emission_of(part->parent).stop;
    if (psk_flag(played, PSK_STARTS_LATE) && m.rate > 0 && m.rate * PSK_FRAME < 1 && m.burst == 0)
        m.start = fmin(m.start + 1 / m.rate, m.stop);
    work_out_life(part, &m);
    return m;
}

static smooth_emission emission_of(const godot_part *part)
{
    smooth_emission m = godot_is_hosted(part) ? emission_of_copies(part) : emission_of_one(part);
    double on_ground = smooth_life_above_ground(part);

    if (on_ground < m.life) {
        m.life_spread *= on_ground / m.life;
        m.life = on_ground;
    }
    return part->shares > 1 ? share_of(m, part->share, part->shares) : m;
}

/* Godot plays a prerun frame by frame, so whole turns are taken off a long one. */
static void set_timing(godot_part *part, godot_object *node, const turn *t)
{
    double start = t->start - prerun_of(part);
    double stop = t->stop - prerun_of(part);
    double played = -start;
    bool cuts_off =
        psk_flag(part->played, PSK_CUT_OFF) && !godot_is_hosted(part) && !part->is_hidden;

    if (played > 2 * t->length)
        played = t->length + fmod(played, t->length);
    if (played > 0)
        godot_set_number(node, "preprocess", played);
    if (cuts_off)
        godot_set_bool(node, "metadata/cuts_off", true);
    else if (!t->repeats)
        stop = INFINITY;
    else if (stop <= 0)
        godot_approximate(part, PSK_PARAMS(PSK_PRERUN),
                          "births are over by then, so nothing is shown");
    else
        stop -= fmin(FRAME, stop) / 2; /* a birth that is due at the very end is not made */
    godot_schedule(part, node, start > PSK_FRAME / 2 ? start : 0, fmax(stop, 0));
}

static void approximate_pace(const godot_part *part, const char *how)
{
    godot_approximate(part, paces, how);
    godot_approximate(part, PSK_PARAMS(PSK_BURST), how);
}

/* NULL if it would show nothing. */
static godot_object *add_emitter(godot_part *part, const smooth_emission *m, turn t)
{
    const psk_effect *played = part->played;
    double longest = m->life + m->life_spread;
    double length = psk_clamp(t.length, SHORTEST_TURN, LONGEST_TURN);
    double randomness = 2 * m->life_spread / longest;
    double pause = 1 - t.births / t.length;
    double last_death = t.repeats ? t.stop + longest : t.start + t.births + longest;

    if (t.amount < 1 || t.stop < t.start || last_death < prerun_of(part))
        return NULL;
    if (length != t.length)
        godot_approximate(part, PSK_PARAMS(PSK_LIFE),
                          "too long or too short for Godot, so the nearest stands in");
    if (t.amount > GODOT_MOST_PARTICLES)
        approximate_pace(part, "lowered, to keep an emitter to 100,000 particles");
    if (randomness > 0)
        pause = fmax(pause, fmin(FRAME / (length * (1 - randomness) + FRAME), LONGEST_PAUSE));
    t.length = length;

    smooth_emitter e = { .part = part,
                         .node = godot_add_emitter(part),
                         .life = fmin(m->life, length),
                         .span = length * (1 - randomness / 2),
                         .own_seed = t.own_seed,
                         .parent_seed = t.parent_seed };

    godot_set_integer(e.node, "amount", (long)fmin(t.amount, GODOT_MOST_PARTICLES));
    godot_set_number(e.node, "lifetime", length);
    if (!t.repeats)
        godot_set_bool(e.node, "one_shot", true);
    if (pause > 1e-6)
        godot_set_number(e.node, "explosiveness", pause);
    if (randomness > 0)
        godot_set_number(e.node, "lifetime_randomness", randomness);
    if (psk_number(played, PSK_GAP) > 0 && psk_acts(played, PSK_GAP_SPREAD) && !t.own_seed)
        godot_set_number(e.node, "randomness",
                         fmin(sqrt(2) * psk_number(played, PSK_GAP_SPREAD) * m->rate, 1));
    if (psk_number(played, PSK_GAP) > 0 && psk_number(played, PSK_CHANCE) < 1)
        godot_set_number(e.node, "randomness", 1);
    set_timing(part, e.node, &t);
    smooth_set_motion(&e);
    smooth_set_look(&e);
    return e.node;
}

static void add_steady_stream(godot_part *part, const smooth_emission *m)
{
    double longest = m->life + m->life_spread;
    double all = m->rate > 0 ? ceil(m->rate * (m->stop - m->start) - 1e-9) : 0;
    double in_a_life = m->rate * longest;
    turn t = { .length = longest, .repeats = true, .start = m->start, .stop = m->stop };

    if (all <= fmin(in_a_life + 1e-9, m->pool) || all <= fmin(1, m->pool)) {
        t.amount = all;
        t.births = fmin(all / m->rate, longest);
        t.repeats = false;
    } else if (m->rate * m->life > m->pool && !part->steady.recycles) {
        /* Births pause at a full pool, and start again with the first death. */
        t.amount = round(m->pool * longest / m->life);
        t.births = m->life_spread > 0 ? longest : m->pool / m->rate;
    } else {
        t.amount = round(in_a_life);
        if (fabs(t.amount - in_a_life) > RATE_TOLERANCE * in_a_life) {
            t.amount = ceil(in_a_life);
            t.length = t.amount / m->rate;
        } else if (psk_differs(t.amount, in_a_life)) {
            approximate_pace(part, "rounded to a whole number of particles in a life");
        }
        t.births = t.length;
    }
    if (t.length > LONGEST_TURN && longest <= LONGEST_TURN) {
        approximate_pace(part, "too slow for Godot, so only the first particle is born");
        t = (turn){ .amount = 1, .length = longest, .start = m->start, .stop = m->stop };
    }
    add_emitter(part, m, t);
}

static void add_stream(godot_part *part, smooth_emission m)
{
    if (m.rate > 0 && smooth_raise_shortest_life(&m))
        godot_approximate(
            part, PSK_PARAMS(PSK_LIFE_SPREAD),
            "Godot cannot keep very short lives in a stream, so the range is narrowed");
    if (m.life_spread > 0 && m.stop - m.start > m.life && LINGERING > RATE_TOLERANCE * 2 * m.life) {
        m.rate *= m.life / (m.life + LINGERING);
        approximate_pace(part,
                         "lowered, since Godot shows lives that vary for a frame or two longer");
    }
    add_steady_stream(part, &m);
}

static bool fills_pool(const godot_part *part, const smooth_emission *m)
{
    return !part->steady.recycles && m->burst == 0 && m->pool > 0 &&
           m->rate * fmin(m->life, m->stop - m->start) > m->pool * (1 + 1e-9);
}

static smooth_streams streams_of(const godot_part *part, smooth_emission m)
{
    if (fills_pool(part, &m) && m.life_spread > 0) {
        if (m.life_spread >= NARROW_LIVES * m.life || m.pool > QUICK_FILL * m.rate * m.life ||
            m.stop - m.start < m.life)
            return smooth_streams_of_pool(&m);
        m.life_spread = 0;
        godot_approximate(part, PSK_PARAMS(PSK_LIFE_SPREAD),
                          "all particles get the mean life, so that the pool fills and empties at "
                          "the source's pace");
    }
    return (smooth_streams){ .items = { m }, .count = 1 };
}

/* A stand-in for the part whose effect may be changed. */
static psk_effect *start_variant(const godot_part *part, godot_part *variant)
{
    psk_effect *effect = psk_shallow_copy(part->scene->arena, part->played);

    *variant = *part;
    variant->played = effect;
    return effect;
}

/* One of `count` emitters, each with a part of the range of lives and of speeds of turning. */
static void add_band(godot_part *part, smooth_emission m, size_t band, size_t count)
{
    godot_part variant;
    psk_effect *effect = start_variant(part, &variant);
    double turning = psk_number(effect, PSK_ORBIT_SPEED_SPREAD);

    psk_set_number(effect, PSK_ORBIT_SPEED,
                   psk_number(effect, PSK_ORBIT_SPEED) + turning * psk_grid_point(band, count));
    psk_set_number(effect, PSK_ORBIT_SPEED_SPREAD, turning / (double)count);
    m = share_of(m, band, count);
    /* In another order, so that long lives do not go with fast turns. */
    m.life += m.life_spread * psk_grid_point((band + count / 2) % count, count);
    m.life_spread = 0;
    m.pool = INFINITY;
    add_stream(&variant, m);
    part->emitters = variant.emitters;
}

static void add_streams(godot_part *part, const smooth_emission *m)
{
    smooth_streams streams = streams_of(part, *m);
    size_t bands = smooth_count_bands(part, m);

    for (size_t i = 0; i < streams.count; i++) {
        if (bands == 1) {
            add_stream(part, streams.items[i]);
            continue;
        }
        for (size_t band = 0; band < bands; band++)
            add_band(part, streams.items[i], band, bands);
    }
}

/* Godot picks emission points by chance, so an even pattern needs an emitter for each bearing. */
static void add_bearings(godot_part *part, smooth_emission m)
{
    const psk_effect *played = part->played;
    double wave = wave_of(played);
    double distance = psk_number(played, PSK_RADIUS);

    m.rate /= wave;
    m.pool /= wave;
    for (int n = 0; n < wave; n++) {
        godot_part variant;
        psk_effect *effect = start_variant(part, &variant);
        double bearing = psk_number(played, PSK_BEARING) + n * psk_number(played, PSK_BEARING_STEP);
        psk_vector place = psk_plus(psk_vector_at(played, PSK_OFFSET),
                                    psk_times(smooth_heading(bearing), distance));

        psk_set_number(effect, PSK_SHAPE, PSK_FAN);
        psk_set_numbers(effect, PSK_OFFSET, place.n);
        effect->values[PSK_RADIUS] = effect->values[PSK_MIN_RADIUS] = NULL;
        if (psk_flag(played, PSK_OUTWARD))
            psk_set_number(effect, PSK_HEADING, psk_number(played, PSK_HEADING) + bearing);
        add_streams(&variant, &m);
        part->emitters = variant.emitters;
    }
}

static bool has_few_bearings(const godot_part *part)
{
    const psk_effect *played = part->played;

    return part->is_flat && psk_choice(played, PSK_SHAPE) == PSK_RING &&
           psk_acts(played, PSK_BEARING_STEP) && wave_of(played) <= MOST_BEARINGS &&
           psk_number(played, PSK_MIN_RADIUS) == psk_number(played, PSK_RADIUS);
}

/* Each wave that is alive at one time gets an explosive emitter. False if they are too many. */
static bool add_waves(godot_part *part, const smooth_emission *m)
{
    double gap = psk_number(part->played, PSK_GAP);
    double longest = m->life + m->life_spread;
    double all = ceil((m->stop - m->start) / gap - 1e-9);
    double at_once = ceil(longest / gap - 1e-9);
    double amount = round(m->rate * gap);

    if (fmin(all, at_once) > MOST_WAVES || amount < 2)
        return false;
    for (int n = 0; n < fmin(all, at_once); n++) {
        bool repeats = n + at_once < all;

        add_emitter(part, m,
                    (turn){ .amount = fmin(amount, round(m->pool - n * amount)),
                            .length = repeats ? at_once * gap : longest,
                            .repeats = repeats,
                            .start = m->start + n * gap,
                            .stop = m->stop });
    }
    return true;
}

static void add_births(godot_part *part, const smooth_emission *m)
{
    bool is_own = !godot_is_hosted(part);

    if (is_own && has_few_bearings(part)) {
        add_bearings(part, *m);
    } else if (!is_own || wave_of(part->played) <= 1 || !add_waves(part, m)) {
        godot_approximate(part, PSK_PARAMS(PSK_WAVE), "the waves become a steady stream");
        add_streams(part, m);
    }
}

static void add_burst(godot_part *part, const smooth_emission *m, bool repeats)
{
    add_emitter(part, m,
                (turn){ .amount = fmin(m->burst, m->pool),
                        .length = m->life + m->life_spread,
                        .repeats = repeats,
                        .start = m->start,
                        .stop = fmax(m->stop, m->start) });
}

static double longest_life(const psk_effect *played)
{
    return psk_number(played, PSK_LIFE) + fabs(psk_number(played, PSK_LIFE_SPREAD));
}

/* Godot cannot start an emitter from a particle. But if there are only a few at a time, as in
 * fireworks, each can be a rocket: an emitter that repeats one birth. Its burst then waits where it
 * dies, and its trail is led along its path. Returns how many take turns, or 0 if that will not do.
 */
static size_t count_rockets(const godot_part *part)
{
    const psk_effect *played = part->played;
    double rate = rate_of(played);
    double alive = ceil(rate * longest_life(played) - 1e-9);
    const psk_param *obstacles =
        PSK_PARAMS(PSK_TICK, PSK_BURST, PSK_RATE_FADE, PSK_COLLIDES, PSK_TRAJECTORY,
                   PSK_LIFE_FALLOFF, PSK_WAVE, PSK_RADIAL, PSK_RADIAL_SPREAD, PSK_TANGENTIAL,
                   PSK_TANGENTIAL_SPREAD, PSK_SPEED_CURVE, PSK_ORBIT_RADIUS);

    if (psk_any_acts(played, obstacles))
        return 0;
    if (godot_is_hosted(part) || psk_choice(played, PSK_FADE) == PSK_PULSE || alive < 1 ||
        alive > fmin(MOST_ROCKETS, psk_number(played, PSK_POOL)) ||
        FEWEST_ROCKETS / rate > LONGEST_TURN)
        return 0;
    return (size_t)fmax(alive, FEWEST_ROCKETS);
}

static bool rides_rockets(const godot_part *parent, const psk_effect *child, psk_trigger trigger)
{
    size_t rockets = count_rockets(parent);
    bool bursts = psk_number(child, PSK_BURST) >= 1;
    bool streams = rate_of(child) > 0;

    if (rockets == 0 || psk_acts(child, PSK_TICK) || psk_acts(child, PSK_RATE_FADE) ||
        psk_number(child, PSK_LIFE) <= fabs(psk_number(child, PSK_LIFE_SPREAD)) ||
        longest_life(child) > (double)rockets / rate_of(parent->played))
        return false;
    if (trigger == PSK_AT_DEATH)
        return bursts && !streams;
    return trigger == PSK_WITH_PARTICLE && streams && !bursts && !psk_flag(child, PSK_LOCAL) &&
           prerun_of(parent) == 0;
}

static bool launches_rockets(const godot_part *part)
{
    PSK_EACH (child, part->played->children)
        if (child->merged && rides_rockets(part, child->merged, child->trigger))
            return true;
    return false;
}

/* The turn of the rocket with this number, whose amount is 0 if it is never launched. */
static turn turn_of_rocket(const godot_part *part, size_t number)
{
    smooth_emission m = emission_of(part);
    double rate = rate_of(part->played);
    double start = m.start + (double)number / rate;
    bool lives = psk_draw_birth(part->played, smooth_seed(number)).life > 0;

    return (turn){ .amount = lives && start < m.stop,
                   .length = (double)count_rockets(part) / rate,
                   .repeats = true,
                   .start = start,
                   .stop = m.stop };
}

static void add_rockets(godot_part *part, smooth_emission m)
{
    const char *how =
        "a few random births are picked once and repeated, so that children can be placed on them";

    m.life_spread = 0;
    for (size_t n = 0; n < count_rockets(part); n++) {
        turn t = turn_of_rocket(part, n);

        t.own_seed = smooth_seed(n);
        t.births = t.length;
        m.life = psk_draw_birth(part->played, t.own_seed).life;
        add_emitter(part, &m, t);
    }
    PSK_EACH_PARAM (param)
        if (psk_params[param].spread)
            godot_approximate(part, PSK_PARAMS(psk_params[param].spread), how);
    godot_approximate(part, psk_aiming_params, how);
    godot_approximate(
        part, PSK_PARAMS(PSK_SHAPE, PSK_RADIUS, PSK_MIN_RADIUS, PSK_DIRECTION, PSK_GAP_SPREAD),
        how);
}

/* `t` is the rocket's turn, and `life` its life. */
static void add_trail(godot_part *part, const smooth_emission *m, turn t, double life)
{
    double rate = fmin(m->rate, m->pool / m->life);
    double last_launch = t.start + t.length * (ceil((t.stop - t.start) / t.length - 1e-9) - 1);

    t.births = fmin(m->stop, life) - m->start;
    t.amount = ceil(rate * t.births - 1e-9);
    t.start += m->start;
    if (!psk_flag(part->parent->played, PSK_CUT_OFF))
        t.stop = last_launch + m->start + t.births;

    godot_object *node = add_emitter(part, m, t);

    if (node)
        smooth_set_path(part, node, t.parent_seed, m->start, t.births);
    if (rate < m->rate)
        approximate_pace(part, "the rate is set by how fast the full pool frees its places");
}

static void add_riders(godot_part *part)
{
    smooth_emission m = emission_of_one(part);

    for (size_t n = 0; n < count_rockets(part->parent); n++) {
        turn t = turn_of_rocket(part->parent, n);
        double life = psk_draw_birth(part->parent->played, smooth_seed(n)).life;

        t.parent_seed = smooth_seed(n);
        if (t.amount > 0 && part->trigger == PSK_WITH_PARTICLE) {
            add_trail(part, &m, t, life);
        } else if (t.amount > 0) {
            t.amount = fmin(m.burst, m.pool);
            t.start += life + m.start;
            t.stop += psk_flag(part->parent->played, PSK_CUT_OFF) ? 0 : life + m.start;
            add_emitter(part, &m, t);
        }
    }
    if (part->trigger != PSK_AT_DEATH)
        godot_approximate(part, PSK_PARAMS(PSK_INHERIT_COLOR),
                          "the child gets the colour that its parent's particles end with");
}

/* A particle that pulses never dies, so it is born again as each pulse ends. */
static void add_pulse(godot_part *part, smooth_emission m)
{
    m.life = fmax(2 * psk_number(part->played, PSK_LIFE), SHORTEST_TURN);
    m.life_spread = 0;
    add_burst(part, &m, true);
    godot_approximate(part, PSK_PARAMS(PSK_FADE),
                      "a particle that never dies is born again each time that its fade repeats");
    godot_drop(part, PSK_PARAMS(PSK_RATE, PSK_GAP, PSK_RATE_FADE, PSK_LIFE_SPREAD),
               "of particles that never die, only the burst is written");
}

static void mark_pool(const godot_part *part, const smooth_emission *m)
{
    const psk_effect *played = part->played;
    const psk_param *pool = PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL);
    bool fills =
        m->burst + fmax(rate_of(played) * fmin(psk_number(played, PSK_LIFE), m->stop - m->start),
                        m->rate * fmin(m->life, m->stop - m->start)) >
        psk_number(played, PSK_POOL) * (1 + 1e-9);
    bool is_exact = m->life_spread == 0 && m->burst == 0 &&
                    psk_choice(played, PSK_WHEN_FULL) != PSK_RECYCLE && wave_of(played) == 1;

    if (godot_is_hosted(part) || (fills && !is_exact)) {
        godot_approximate(part, pool, "becomes a rate and a life that keep about as many alive");
        approximate_pace(part, "the rate is set by how fast the full pool frees its places");
    }
}

static void mark_emission(const godot_part *part, const smooth_emission *m)
{
    const psk_effect *played = part->played;

    if (psk_number(played, PSK_GAP) > 0) {
        godot_drop(part, PSK_PARAMS(PSK_RATE), "the time between births is used in its place");
        godot_approximate(part, PSK_PARAMS(PSK_GAP_SPREAD),
                          "each birth is delayed at random, by up to the time between births");
        godot_approximate(part, PSK_PARAMS(PSK_CHANCE),
                          "the chance becomes a steady rate with the same mean");
    }
    for (const psk_param *param = PSK_PARAMS(PSK_RATE, PSK_DELAY, PSK_LIFE); *param; param++)
        if (psk_number(played, *param) < 0)
            godot_approximate(part, PSK_PARAMS(*param), "raised to 0");
    if (psk_number(played, PSK_BURST) != round(psk_number(played, PSK_BURST)))
        godot_approximate(part, PSK_PARAMS(PSK_BURST), "rounded to whole particles");
    if (played->values[PSK_STEPPING] && psk_is_written(played->values[PSK_STEPPING]))
        godot_approximate(part, PSK_PARAMS(PSK_STEPPING),
                          "Godot emits, moves and ages particles in its own order within a frame");
    if (psk_flag(played, PSK_LOOPING))
        godot_approximate(part, PSK_PARAMS(PSK_DURATION),
                          "emission that repeats becomes emission that never stops");
    if (psk_number(played, PSK_RATE_FADE) > 0)
        godot_approximate(part, PSK_PARAMS(PSK_RATE_FADE),
                          "the falling rate becomes a steady one, for the same time and number");
    else
        godot_drop(part, PSK_PARAMS(PSK_RATE_FADE), "a rate that keeps rising cannot be written");
    if (m->rate > 0)
        godot_approximate(part, PSK_PARAMS(PSK_LIFE_SPREAD),
                          "to vary the life, Godot must pause emission briefly in each cycle");
    godot_approximate(
        part, PSK_PARAMS(PSK_LIFE_FALLOFF),
        "lives keep their mean and spread, but no longer depend on the place of birth");
    if (psk_flag(played, PSK_DIES_ON_COLLISION))
        godot_approximate(part, PSK_PARAMS(PSK_COLLIDES),
                          "lives are cut to the mean time to reach the ground");
    else
        godot_drop(part, PSK_PARAMS(PSK_COLLIDES, PSK_DIES_ON_COLLISION, PSK_BOUNCE),
                   "Godot's CPU particles do not collide");
    if (godot_is_hosted(part))
        godot_drop(part, PSK_PARAMS(PSK_CUT_OFF),
                   "the particles of a copy play on when its births end");

    mark_pool(part, m);
}

void godot_fit_smooth(godot_part *part)
{
    const psk_effect *played = part->played;
    smooth_emission m = emission_of(part);

    mark_emission(part, &m);
    smooth_mark_motion(part);
    smooth_mark_look(part);
    if (part->parent && rides_rockets(part->parent, played, part->trigger)) {
        add_riders(part);
        return;
    }
    if (godot_is_hosted(part)) {
        approximate_pace(part, "one emitter emits as many particles as all its copies would");
        godot_approximate(part, PSK_PARAMS(PSK_DELAY, PSK_WAIT, PSK_DURATION),
                          "one emitter runs for as long as its copies would");
        godot_approximate(part, PSK_PARAMS(PSK_INHERIT_COLOR),
                          "each particle picks one of its parent's colours at random");
    }
    if (psk_choice(played, PSK_FADE) == PSK_PULSE && !godot_is_hosted(part)) {
        add_pulse(part, m);
    } else if (launches_rockets(part)) {
        add_rockets(part, m);
    } else if (m.life > 0) {
        add_burst(part, &m, false);
        add_births(part, &m);
    }
}
