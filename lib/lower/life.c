/* Passes over how long particles live. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"
#include "model/particle.h"

/* Seconds: the life that stands for one with no end. */
#define LONGEST_LIFE 60.0
#define MOST_TICKS 1e6
/* More than any rounding of a double. */
#define HAIR 1e-7

enum { FALLOFF_STEPS = 16, SPREAD_STEPS = 4, LIVES = FALLOFF_STEPS * SPREAD_STEPS, HALVINGS = 16 };

typedef struct {
    double mean, mean_square;
} moments;

/* A life is `full` times the falloff's share, plus `shift` and the spread, and `least` or more. */
typedef struct {
    double full, falloff, spread, shift, least;
    double skipped; /* the part of `shift` in which it misses steps */
    moments moments;
} lifespan;

static moments lives_after_cut(const double lives[LIVES], double cut)
{
    moments m = { 0 };

    for (size_t i = 0; i < LIVES; i++) {
        double life = lives[i] > cut ? lives[i] - cut : 0;

        m.mean += life / LIVES;
        m.mean_square += life * life / LIVES;
    }
    return m;
}

/* A full pool ends each particle when it has the same time left. Returns that time. */
static double cut_to(lifespan *s, double mean_life)
{
    double lives[LIVES];
    double low = 0;
    double high = fmax(s->full + s->shift + s->spread, s->least);

    for (size_t i = 0; i < FALLOFF_STEPS; i++) {
        double base =
            s->full * pow((1 + psk_grid_point(i, FALLOFF_STEPS)) / 2, s->falloff) + s->shift;

        for (size_t j = 0; j < SPREAD_STEPS; j++)
            lives[i * SPREAD_STEPS + j] =
                fmax(base + s->spread * psk_grid_point(j, SPREAD_STEPS), s->least);
    }
    s->moments = lives_after_cut(lives, 0);
    if (s->moments.mean <= mean_life)
        return 0;
    for (int i = 0; i < HALVINGS; i++) {
        s->moments = lives_after_cut(lives, (low + high) / 2);
        if (s->moments.mean > mean_life)
            low = (low + high) / 2;
        else
            high = (low + high) / 2;
    }
    s->moments.mean = mean_life;
    return low;
}

/* Each death makes one other particle miss a step, unless the dead one is the last in the pool.
 * Where one is always alive, the second of the first tick is never made up for. */
static void add_skipped_time(const psk_effect *e, lifespan *s)
{
    double alive = psk_rate_of(e) * fmin(s->moments.mean, psk_number(e, PSK_DURATION));

    if (!psk_flag(e, PSK_SKIPS) || alive < 1 - HAIR)
        return;
    s->skipped = psk_tick_of(e) * fmax(1 - 1 / alive, 1 / alive);
    s->moments.mean_square += s->skipped * (2 * s->moments.mean + s->skipped);
    s->moments.mean += s->skipped;
    s->shift += s->skipped;
    s->least += s->skipped;
}

static lifespan lifespan_of(const psk_effect *e)
{
    double tick = psk_tick_of(e);
    lifespan s = { .full = psk_number(e, PSK_LIFE),
                   .falloff = psk_number(e, PSK_LIFE_FALLOFF),
                   .spread = psk_number(e, PSK_LIFE_SPREAD),
                   .least = tick };

    if (tick > 0) {
        s.full = round(s.full / tick) * tick;
        s.spread = round(s.spread / tick) * tick;
        /* What the falloff leaves is cut down to whole ticks. */
        s.shift = s.falloff > 0 && s.full > 0 ? -tick / 2 : 0;
    }

    double mean = s.full / (1 + s.falloff);

    s.moments.mean = mean + s.shift;
    s.moments.mean_square = s.full * s.full / (1 + 2 * s.falloff) + s.shift * (2 * mean + s.shift) +
                            s.spread * s.spread / 3;
    if (s.moments.mean - s.spread < s.least)
        cut_to(&s, INFINITY);
    add_skipped_time(e, &s);
    return s;
}

static void stop_fade_at(psk_lowering *l, double share, const char *how)
{
    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start && share < 1; start++) {
        psk_param end = psk_params[*start].end;
        double numbers[4];

        if (!psk_fades(l->effect, *start))
            continue;
        for (size_t i = 0; i < PSK_COUNT(numbers); i++)
            numbers[i] =
                psk_mix(psk_part(l->effect, *start, i), psk_part(l->effect, end, i), share);
        psk_note_loss(l, PSK_PARAMS(end), how);
        psk_change_numbers(l, end, numbers);
    }
}

/* Where the fade spans the full life, a short-lived particle starts part of the way along. The long
 * lives are seen for longer, so they count for more once the effect is under way. */
static void start_fade_midway(psk_lowering *l)
{
    const psk_effect *source = l->played;
    lifespan s = lifespan_of(source);

    if (!l->holds[PSK_COLOR_END] || l->target->fade != PSK_OWN_LIFE || l->holds[PSK_FADE] ||
        psk_choice(source, PSK_FADE) != PSK_FULL_LIFE || psk_acts(source, PSK_SWINGS) ||
        s.falloff <= 0 || s.full <= 0)
        return;

    double typical = (s.moments.mean + s.moments.mean_square / s.moments.mean) / 2;
    double share = psk_clamp(1 - typical / s.full, 0, 1);

    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start; start++) {
        double numbers[4];

        if (!psk_fades(source, *start))
            continue;
        for (size_t i = 0; i < PSK_COUNT(numbers); i++)
            numbers[i] = psk_part(l->effect, *start, i) + share * psk_change_of(source, *start, i);
        psk_note_loss(
            l, PSK_PARAMS(*start),
            "the source's particles are born partly faded, so the fade starts at their mean");
        psk_change_numbers(l, *start, numbers);
    }
}

/* Over a life of n ticks, a particle is drawn after 0 to n - 1 moves. It gains speed after it
 * moves, and its look is that of the tick before. The factors are the ratios of the means. */
static void slow_to_few_ticks(psk_lowering *l, double seen, double n)
{
    const psk_param *velocities = PSK_PARAMS(PSK_SPEED, PSK_VELOCITY, PSK_VELOCITY_SPREAD);
    const psk_param *pulls = PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD);
    const char *how =
        "lowered, so that a particle goes as far as it does in the source's few ticks";
    double lagging = (n - 1) * fmax(n - 2, 0);

    psk_note_loss(l, velocities, how);
    psk_note_loss(l, pulls, how);
    psk_multiply(l, velocities, n * (n - 1) / (seen * seen));
    psk_multiply(l, pulls, n * lagging / (seen * seen * seen));
    stop_fade_at(
        l, lagging / (n * seen),
        "the source's particles vanish before their fade ends, so the fade is cut short to match");
}

/* The life is that for which particles are drawn, of which they stand still for `skipped`. */
static void ticks_to_smooth_time(psk_lowering *l, double skipped)
{
    double tick = psk_tick_of(l->effect);
    double life = psk_number(l->effect, PSK_LIFE);

    if (tick == 0)
        return;
    if (life > 0 && life <= PSK_FEW_TICKS * tick)
        slow_to_few_ticks(l, fmax(life / tick, 1), fmax((life - skipped) / tick, 1));
    psk_give_up(
        l, PSK_PARAMS(PSK_TICK, PSK_DECIMALS, PSK_SKIPS, PSK_FADE_LATE),
        "the target does not step in ticks, so it is set for as many particles, alive as long");
}

/* Gives particles the range of lives that has these moments, in smooth time. */
static void change_lives(psk_lowering *l, const lifespan *s)
{
    double stated = psk_number(l->effect, PSK_LIFE);
    double stated_spread = psk_number(l->effect, PSK_LIFE_SPREAD);
    double life = fmax(s->moments.mean, 0);
    double spread = fmin(psk_spread_of(s->moments.mean_square, s->moments.mean), life);

    if (s->falloff > 0)
        psk_note_loss(l, PSK_PARAMS(PSK_LIFE),
                      "particles born near the centre die sooner, so all get the mean life");
    else if (psk_differs(spread, stated_spread))
        psk_note_loss(l, PSK_PARAMS(PSK_LIFE_SPREAD),
                      "becomes the spread of the lives that particles really have");
    if (stated_spread > s->full)
        psk_note_loss(l, PSK_PARAMS(PSK_LIFE, PSK_LIFE_SPREAD),
                      "no life is below 0, so the range of lives becomes one with the same mean");
    if (stated <= 0 && psk_choice(l->effect, PSK_FADE) != PSK_OWN_LIFE)
        stop_fade_at(l, 0, "the life is 0 or less, so there is no fade");
    psk_note_loss(l, PSK_PARAMS(PSK_LIFE_FALLOFF), "all particles get the mean life");
    psk_fold(l, PSK_PARAMS(PSK_LIFE_FALLOFF), PSK_LIFE);
    psk_change(l, PSK_LIFE, life);
    psk_change(l, PSK_LIFE_SPREAD, spread);
    ticks_to_smooth_time(l, s->skipped);
    start_fade_midway(l);
}

static double pool_of(const psk_effect *effect)
{
    return fmax(psk_number(effect, PSK_POOL), 0);
}

static bool holds_pool(const psk_lowering *l)
{
    bool recycles = psk_choice(l->effect, PSK_WHEN_FULL) == PSK_RECYCLE;

    return l->holds[PSK_POOL] && pool_of(l->effect) >= 1 &&
           recycles == (l->target->when_full == PSK_RECYCLE);
}

static void give_up_pool(psk_lowering *l, psk_param lowered)
{
    psk_note_loss(l, PSK_PARAMS(lowered),
                  psk_sprintf(l->effect->arena,
                              "lowered, since the source's pool holds only %g particles",
                              pool_of(l->effect)));
    psk_give_up(l, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL),
                "becomes a rate and a life that keep as many alive");
}

/* Those that life_spread adds nothing to stay, with their first look, until the pool is full. */
void psk_endless_life_to_long(psk_lowering *l)
{
    double tick = psk_tick_of(l->effect);

    if (l->holds[PSK_LIFE_WRAPS] || tick == 0 || !psk_flag(l->effect, PSK_LIFE_WRAPS))
        return;

    double spread = round(psk_number(l->effect, PSK_LIFE_SPREAD) / tick);
    double rate = psk_number(l->effect, PSK_RATE) * (spread + 1) / (2 * spread + 1);
    double pool = pool_of(l->effect);
    bool fills = rate * psk_number(l->effect, PSK_DURATION) > pool;

    if (spread > 0)
        psk_note_loss(l, PSK_PARAMS(PSK_RATE), "lowered, since the other particles die at once");
    psk_give_up(l,
                PSK_PARAMS(PSK_LIFE, PSK_LIFE_SPREAD, PSK_LIFE_FALLOFF, PSK_LIFE_WRAPS, PSK_POOL,
                           PSK_WHEN_FULL, PSK_TICK, PSK_DECIMALS, PSK_SKIPS, PSK_FADE_LATE),
                "particles that never die get a life that keeps as many alive");
    psk_change(l, PSK_RATE, rate);
    psk_change(l, PSK_LIFE, fills ? fmin(pool / rate, LONGEST_LIFE) : LONGEST_LIFE);
    stop_fade_at(l, 0, "particles that never die do not fade");
}

/* For a pool that recycles. */
void psk_full_pool_to_life(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double pool = pool_of(e);

    if (holds_pool(l) || pool == 0 || isinf(pool) || psk_choice(e, PSK_WHEN_FULL) != PSK_RECYCLE)
        return;

    lifespan s = lifespan_of(e);
    double rate = psk_number(e, PSK_RATE);
    double full = psk_number(e, PSK_LIFE);

    if (rate * s.moments.mean <= pool || psk_number(e, PSK_DURATION) <= s.moments.mean)
        return;

    double cut = cut_to(&s, pool / rate);

    if (full > 0)
        stop_fade_at(
            l, fmax(1 - cut / full, 0),
            "the source's full pool ends particles early, so the fade is cut short to match");
    s.skipped = 0;
    change_lives(l, &s);
    give_up_pool(l, PSK_LIFE);
    l->recycles = true;
}

/* Ticks, a falloff, and lives that would be below 0 all become one uniform range. */
void psk_lives_to_range(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if ((psk_tick_of(e) > 0 && !l->holds[PSK_TICK]) ||
        (psk_acts(e, PSK_LIFE_FALLOFF) && !l->holds[PSK_LIFE_FALLOFF]) ||
        psk_number(e, PSK_LIFE_SPREAD) > psk_number(e, PSK_LIFE)) {
        lifespan s = lifespan_of(e);

        change_lives(l, &s);
    }
}

/* For a pool that fills, and has no room again before emission ends. */
void psk_full_pool_to_duration(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double pool = pool_of(e);

    if (holds_pool(l) || psk_choice(e, PSK_WHEN_FULL) != PSK_DROP || psk_most_alive(e) <= pool ||
        psk_number(e, PSK_DURATION) > psk_number(e, PSK_LIFE))
        return;
    psk_note_loss(l, PSK_PARAMS(PSK_DURATION),
                  "emission ends when the source's pool would be full");
    psk_change(l, PSK_DURATION, pool / psk_rate_of(e));
    psk_fold(l, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL), PSK_DURATION);
}

/* For a pool that holds up emission, or that never fills. */
void psk_full_pool_to_rate(psk_lowering *l)
{
    double alive = psk_most_alive(l->effect);
    double pool = pool_of(l->effect);

    if (holds_pool(l)) {
        if (alive > pool &&
            (psk_when_full)psk_choice(l->effect, PSK_WHEN_FULL) != l->target->when_full)
            psk_note_loss(l, PSK_PARAMS(PSK_POOL),
                          "when the pool is full, the target times the next birth differently");
        psk_fold(l, PSK_PARAMS(PSK_WHEN_FULL), PSK_POOL);
    } else if (alive > pool) {
        give_up_pool(l, PSK_RATE);
        psk_change(l, PSK_RATE, psk_number(l->effect, PSK_RATE) * pool / alive);
    } else {
        psk_fold(l, PSK_PARAMS(PSK_POOL, PSK_WHEN_FULL),
                 l->effect->values[PSK_GAP] ? PSK_GAP : PSK_RATE);
    }
}

void psk_life_range_to_mean(psk_lowering *l)
{
    if (!l->holds[PSK_LIFE_SPREAD])
        psk_give_up(l, PSK_PARAMS(PSK_LIFE_SPREAD), "every particle gets the mean life");
}

/* Returns the number of ticks. */
static double round_to_ticks(psk_lowering *l, psk_param param, double least)
{
    double tick = l->target->tick;
    double seconds = psk_number(l->effect, param);
    double whole = psk_clamp(round(seconds * (1 / tick)), least, MOST_TICKS);

    if (psk_differs(whole * tick, seconds))
        psk_note_loss(l, PSK_PARAMS(param),
                      psk_sprintf(l->effect->arena, "%s ticks of 1/%g s",
                                  whole < MOST_TICKS ? "rounded to" : "limited to a million",
                                  1 / tick));
    psk_change(l, param, whole * tick);
    return whole;
}

/* The tick that an engine adds to a life matters to a short one, and to a source whose life has had
 * that tick added already. */
void psk_time_to_ticks(psk_lowering *l)
{
    const psk_target *target = l->target;
    bool skips = target->skips && psk_most_alive(l->effect) > 2;

    if (target->tick == 0)
        return;
    if (target->life_falloff > 0) {
        psk_change(l, PSK_LIFE, psk_number(l->effect, PSK_LIFE) * (1 + target->life_falloff));
        psk_note_loss(
            l, PSK_PARAMS(PSK_LIFE),
            "the engine varies life with the place of birth, so it is set for the same mean");
    }
    round_to_ticks(l, PSK_DELAY, 0);
    round_to_ticks(l, PSK_LIFE_SPREAD, 0);

    double whole = round_to_ticks(l, PSK_LIFE, 1);

    if (skips && whole > 1 && (whole <= PSK_FEW_TICKS || psk_flag(l->played, PSK_SKIPS))) {
        psk_note_loss(l, PSK_PARAMS(PSK_LIFE),
                      "shortened by one tick, since the engine keeps a particle one tick longer");
        psk_change(l, PSK_LIFE, (whole - 1) * target->tick);
    }
}
