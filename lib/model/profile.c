#include "model/profile.h"

#include "core/number.h"
#include "model/particle.h"

#include <math.h>

#define SHORTEST_TIME 0.025

/* A uniform range has a variance of a third of its spread squared. */
static double spread_of(double mean_square, double mean)
{
    double variance = mean_square - mean * mean;

    return variance > 1e-12 * mean_square && variance > 1e-20 ? sqrt(3 * variance) : 0;
}

static double grid_point(size_t index, size_t count)
{
    return (2 * (double)index + 1) / (double)count - 1;
}

/* Adds to the sums of the directions and of their squares. */
static void add_launch(const psk_effect *played, const double draws[3], psk_box *sums)
{
    double direction[3];

    psk_launch_direction(played, draws, direction);
    for (size_t i = 0; i < 3; i++) {
        sums->middle[i] += direction[i];
        sums->spread[i] += direction[i] * direction[i];
    }
}

psk_box psk_launch_box(const psk_effect *played)
{
    enum { FINEST_GRID = 96 };
    static const size_t grids[][3] = {
        [PSK_CONE] = { 24, 1, 1 },
        [PSK_SPHERE] = { 12, 12, 1 },
        [PSK_SPRAY] = { 6, 6, 6 },
        [PSK_FAN] = { FINEST_GRID, 1, 1 },
    };
    const size_t *grid = grids[psk_choice(played, PSK_SHAPE)];
    size_t count = grid[0] * grid[1] * grid[2];
    psk_box box = { 0 };
    double points[3][FINEST_GRID];

    for (size_t i = 0; i < 3; i++)
        for (size_t n = 0; n < grid[i]; n++)
            points[i][n] = grid_point(n, grid[i]);
    for (size_t z = 0; z < grid[2]; z++)
        for (size_t y = 0; y < grid[1]; y++)
            for (size_t x = 0; x < grid[0]; x++)
                add_launch(played, (const double[]){ points[0][x], points[1][y], points[2][z] },
                           &box);
    for (size_t i = 0; i < 3 && count > 0; i++) {
        box.middle[i] /= (double)count;
        box.spread[i] = spread_of(box.spread[i] / (double)count, box.middle[i]);
        box.middle[i] = fabs(box.middle[i]) < 1e-3 ? 0 : box.middle[i];
    }
    return box;
}

static void add_range(psk_box *box, size_t axis, double middle, double spread)
{
    box->middle[axis] += middle;
    box->spread[axis] = hypot(box->spread[axis], spread);
}

static void take_box(const psk_effect *played, psk_param middle, psk_box *box)
{
    for (size_t i = 0; i < 3; i++)
        add_range(box, i, psk_part(played, middle, i), psk_part(played, middle + 1, i));
    psk_mark_params(played, middle, middle + 1, PSK_KEPT, NULL);
}

static void take_column(const psk_effect *played, psk_profile *p)
{
    double radius = fabs(psk_number(played, PSK_RADIUS));

    for (size_t i = 0; i < 3; i++) {
        double velocity = psk_part(played, PSK_DIRECTION, i) * psk_number(played, PSK_SPEED);

        add_range(&p->position, i, 0, i == 1 ? radius / 2 : radius / sqrt(2));
        add_range(&p->velocity, i, velocity, velocity / 2);
    }
    psk_keep(played, PSK_SHAPE);
    psk_keep(played, PSK_DIRECTION);
    psk_approximate(played, PSK_RADIUS,
                    "the round column of births becomes a box with the same spread");
}

static void take_outward(const psk_effect *played, psk_profile *p)
{
    const char *how = "the directions become a box of velocities with the same centre and spread";
    psk_box box = psk_launch_box(played);
    double speed = psk_number(played, PSK_SPEED);
    double near = psk_number(played, PSK_MIN_RADIUS);
    double far = psk_number(played, PSK_RADIUS);

    for (size_t i = 0; i < 3; i++) {
        double middle = box.middle[i] * (near + far) / 2;
        double square = (box.middle[i] * box.middle[i] + box.spread[i] * box.spread[i] / 3) *
                        (near * near + near * far + far * far) / 3;

        add_range(&p->position, i, middle, spread_of(square, middle));
        add_range(&p->velocity, i, box.middle[i] * speed, box.spread[i] * speed);
    }
    psk_approximate(played, PSK_SHAPE, how);
    psk_mark_params(played, PSK_RADIUS, PSK_HORIZONTAL_BIAS, PSK_APPROXIMATED, how);
}

static void even_out_speed(const psk_effect *played, psk_profile *p)
{
    double age = fmax(2 * p->life / 3, SHORTEST_TIME);
    double of_velocity;
    double of_acceleration;

    psk_travel(played, age, &of_velocity, &of_acceleration);
    for (size_t i = 0; i < 3; i++) {
        p->velocity.middle[i] *= of_velocity / age;
        p->velocity.spread[i] *= fabs(of_velocity / age);
        p->acceleration.middle[i] *= of_acceleration / (age * age / 2);
    }
    psk_mark_params(played, PSK_BOOST, PSK_SPEED_GROWTH, PSK_APPROXIMATED,
                    "becomes a steady speed that covers the same distance");
}

static void take_motion(const psk_effect *played, psk_profile *p)
{
    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);

    take_box(played, PSK_OFFSET, &p->position);
    take_box(played, PSK_VELOCITY, &p->velocity);
    take_box(played, PSK_ACCELERATION, &p->acceleration);
    p->acceleration.middle[1] -= psk_number(played, PSK_GRAVITY);
    psk_keep(played, PSK_GRAVITY);
    if (shape == PSK_COLUMN)
        take_column(played, p);
    else if (shape != PSK_BOX)
        take_outward(played, p);
    if (shape != PSK_BOX)
        psk_keep(played, PSK_SPEED);
    if (psk_acts(played, PSK_BOOST) || psk_acts(played, PSK_SPEED_GROWTH))
        even_out_speed(played, p);
    p->flat =
        p->position.spread[2] == 0 && p->velocity.spread[2] == 0 && p->velocity.middle[2] == 0;
}

static void take_emission(const psk_effect *played, psk_profile *p)
{
    double fade = psk_number(played, PSK_RATE_FADE);
    double burst = psk_number(played, PSK_BURST);
    bool loops = psk_flag(played, PSK_LOOPING);

    p->delay = fmax(psk_number(played, PSK_DELAY), 0);
    p->duration = psk_number(played, PSK_DURATION);
    p->rate = fmax(psk_number(played, PSK_RATE), 0);
    if (psk_number(played, PSK_GAP) > 0) {
        p->rate = 1 / psk_number(played, PSK_GAP);
        psk_drop(played, PSK_RATE, "the time between births stands in its place");
        psk_approximate(played, PSK_GAP_SPREAD, "births come at an even pace");
    }
    if (fade > 0) {
        p->duration = fmin(p->duration, p->rate / fade);
        p->rate -= fade * p->duration / 2;
        psk_approximate(played, PSK_RATE_FADE,
                        "the falling rate becomes a steady one, for the same time and number");
    } else {
        psk_drop(played, PSK_RATE_FADE, "a rate that keeps rising cannot be written");
    }
    if (burst > 0 && (p->rate == 0 || isfinite(p->duration))) {
        double total = burst + (p->rate > 0 ? p->rate * p->duration : 0);

        p->duration = p->rate > 0 ? fmax(p->duration, SHORTEST_TIME) : SHORTEST_TIME;
        p->rate = total / p->duration;
        psk_approximate(played, PSK_BURST, "the burst becomes a short run of births");
    }
    if (loops) {
        p->duration = INFINITY;
        psk_approximate(played, PSK_DURATION, "a run that loops becomes one that never stops");
    }
    psk_mark_params(played, PSK_RATE, PSK_GAP, PSK_KEPT, NULL);
    psk_mark_params(played, PSK_DELAY, PSK_LOOPING, PSK_KEPT, NULL);
}

enum { FALLOFF_STEPS = 16, SPREAD_STEPS = 4, LIVES = FALLOFF_STEPS * SPREAD_STEPS };

typedef struct {
    double mean, mean_square;
} moments;

static moments lives_after_cut(const double lives[LIVES], double cut)
{
    /* Several sums at once, which the compiler makes vectors of. */
    double sums[SPREAD_STEPS] = { 0 };
    double squares[SPREAD_STEPS] = { 0 };
    moments m = { 0 };

    for (size_t i = 0; i < LIVES; i += SPREAD_STEPS) {
        for (size_t j = 0; j < SPREAD_STEPS; j++) {
            double left = lives[i + j] - cut;
            double life = (left + fabs(left)) / 2;

            sums[j] += life;
            squares[j] += life * life;
        }
    }
    for (size_t j = 0; j < SPREAD_STEPS; j++) {
        m.mean += sums[j] / LIVES;
        m.mean_square += squares[j] / LIVES;
    }
    return m;
}

/* A full pool ends each particle when it has the same time left. Returns that time. */
static double find_cut(const psk_effect *played, double mean_life, moments *m)
{
    double life = psk_number(played, PSK_LIFE);
    double spread = fabs(psk_number(played, PSK_LIFE_SPREAD));
    double lives[LIVES];
    double low = 0;
    double high = life + spread;

    for (size_t i = 0; i < FALLOFF_STEPS; i++) {
        double base = life * pow((1 + grid_point(i, FALLOFF_STEPS)) / 2,
                                 psk_number(played, PSK_LIFE_FALLOFF));

        for (size_t j = 0; j < SPREAD_STEPS; j++)
            lives[i * SPREAD_STEPS + j] = base + spread * grid_point(j, SPREAD_STEPS);
    }
    *m = lives_after_cut(lives, 0);
    if (m->mean <= mean_life)
        return 0;
    for (int i = 0; i < 16; i++) {
        *m = lives_after_cut(lives, (low + high) / 2);
        *(m->mean > mean_life ? &low : &high) = (low + high) / 2;
    }
    m->mean = mean_life;
    return low;
}

/* Returns the time that a full pool takes off each life. */
static double take_life(const psk_effect *played, psk_profile *p)
{
    double life = psk_number(played, PSK_LIFE);
    double spread = psk_number(played, PSK_LIFE_SPREAD);
    double falloff = psk_number(played, PSK_LIFE_FALLOFF);
    double pool = fmax(psk_number(played, PSK_POOL), 0);
    moments m = { life / (1 + falloff), life * life / (1 + 2 * falloff) + spread * spread / 3 };
    double cut = 0;

    if (fabs(spread) > m.mean)
        find_cut(played, INFINITY, &m);
    psk_mark_params(played, PSK_LIFE, PSK_LIFE_SPREAD, PSK_KEPT, NULL);
    psk_mark_params(played, PSK_POOL, PSK_WHEN_FULL, PSK_KEPT, NULL);
    if (p->rate * fmin(m.mean, p->duration) > pool) {
        p->recycles =
            psk_choice(played, PSK_WHEN_FULL) == PSK_RECYCLE && p->duration > m.mean && pool > 0;
        if (p->recycles)
            cut = find_cut(played, pool / p->rate, &m);
        else
            p->rate = pool / fmin(m.mean, p->duration);
        psk_approximate(played, p->recycles ? PSK_LIFE : PSK_RATE,
                        psk_sprintf(played->arena,
                                    "lowered, since the source's pool holds only %g particles",
                                    pool));
        psk_approximate(played, PSK_POOL, "becomes a rate and a life that keep as many alive");
    }
    p->life = fmax(m.mean, 0);
    p->life_spread = fmin(spread_of(m.mean_square, m.mean), p->life);

    if (falloff > 0) {
        psk_approximate(played, PSK_LIFE,
                        "particles born near the centre die sooner, so all get the mean life");
        psk_approximate(played, PSK_LIFE_FALLOFF, "all particles get the mean life");
    }
    return cut;
}

static void take_pulse(const psk_effect *played, psk_profile *p)
{
    const char *how =
        "the particle that never dies becomes a run of particles, one alive at a time";

    p->period = p->life = fmax(2 * psk_number(played, PSK_LIFE), SHORTEST_TIME);
    p->life_spread = 0;
    p->rate = psk_number(played, PSK_BURST) / p->life;
    p->duration = psk_number(played, PSK_DURATION);
    psk_approximate(played, PSK_FADE, how);
    psk_approximate(played, PSK_LIFE, how);
    psk_drop(played, PSK_LIFE_SPREAD, "a static particle never dies");
}

enum { LOOK_PARTS = 5 };

static void look_parts(const psk_effect *played, const psk_birth *birth, double age,
                       double parts[LOOK_PARTS])
{
    psk_look look = psk_look_at(played, birth, age);

    memcpy(parts, look.color, sizeof look.color);
    parts[4] = sqrt(fabs(look.width * look.height));
}

/* The straight line nearest to the colour and size over `span` seconds. */
static void fit_fade(const psk_effect *played, double span, size_t samples, psk_profile *p)
{
    psk_birth birth = { .life = psk_choice(played, PSK_FADE) == PSK_OWN_LIFE
                                    ? span
                                    : psk_number(played, PSK_LIFE) };
    double mean[LOOK_PARTS] = { 0 };
    double slope[LOOK_PARTS] = { 0 };
    double squares = 0;

    for (size_t n = 0; n < samples; n++) {
        double x = grid_point(n, samples);
        double parts[LOOK_PARTS];

        look_parts(played, &birth, span * (1 + x) / 2, parts);
        squares += x * x;
        for (size_t i = 0; i < LOOK_PARTS; i++) {
            mean[i] += parts[i] / (double)samples;
            slope[i] += parts[i] * x;
        }
    }
    for (size_t i = 0; i < LOOK_PARTS; i++) {
        double room = i < 4 ? fmin(mean[i], 1 - mean[i]) : mean[i];
        double half = psk_clamp(slope[i] / squares, -room, room);

        *(i < 4 ? &p->color[0][i] : &p->size[0]) =
            fmax(psk_round_against(mean[i] - half, 100 * mean[i]), 0);
        *(i < 4 ? &p->color[1][i] : &p->size[1]) =
            fmax(psk_round_against(mean[i] + half, 100 * mean[i]), 0);
    }
}

static void mark_look(const psk_effect *played, bool cut)
{
    const char *straightened = "becomes one straight fade from birth to death";

    psk_mark_params(played, PSK_SIZE, PSK_SCALE_RATE, PSK_KEPT, NULL);
    psk_mark_params(played, PSK_COLOR, PSK_OPACITY_SPREAD, PSK_KEPT, NULL);
    psk_mark_params(played, PSK_SCALE_X, PSK_SCALE_Y_CURVE, PSK_APPROXIMATED,
                    "the sprite becomes an unflipped square of the same mean area");
    psk_mark_params(played, PSK_SCALE_RATE_SPREAD, PSK_SCALE_RATE_SPREAD, PSK_DROPPED,
                    "all particles grow alike");
    psk_keep(played, PSK_FADE);
    psk_approximate(played, PSK_SCALE_CURVE, straightened);
    psk_approximate(played, PSK_COLOR_CURVE, straightened);
    psk_approximate(played, PSK_SWINGS, "the swings become their mean");
    if (psk_number(played, PSK_SCALE) < 0)
        psk_approximate(played, PSK_SCALE, "the sprite is no longer flipped");
    if (cut) {
        psk_approximate(played, PSK_COLOR_END,
                        "the fade stops where the source's full pool ends it");
        psk_approximate(played, PSK_SIZE_END,
                        "the fade stops where the source's full pool ends it");
    }
}

static void take_look(const psk_effect *played, double cut, psk_profile *p)
{
    bool straight =
        p->period == 0 && !psk_acts(played, PSK_SWINGS) && !psk_acts(played, PSK_COLOR_CURVE);
    double span = p->period > 0 ? p->period : fmax(psk_number(played, PSK_LIFE) - cut, 1e-3);

    for (psk_param param = PSK_SCALE_RATE; param <= PSK_SCALE_Y_CURVE; param++)
        straight = straight && !psk_acts(played, param);
    fit_fade(played, span, straight ? 2 : 32, p);
    p->size_spread = hypot(psk_number(played, PSK_SIZE_SPREAD) * psk_number(played, PSK_SCALE),
                           psk_number(played, PSK_SIZE) * psk_number(played, PSK_SCALE_SPREAD));
    for (size_t i = 0; i < 4; i++)
        p->color_spread[i] = psk_part(played, PSK_COLOR_SPREAD, i);
    p->color_spread[3] = hypot(p->color_spread[3], psk_number(played, PSK_OPACITY_SPREAD) *
                                                       psk_part(played, PSK_COLOR, 3));
    if (p->period == 0 && psk_number(played, PSK_SWINGS) > 0)
        p->period = psk_number(played, PSK_LIFE) / psk_number(played, PSK_SWINGS);
    mark_look(played, cut > 0);
}

psk_profile psk_profile_of(const psk_effect *played)
{
    psk_profile p = { 0 };

    take_emission(played, &p);

    double cut = take_life(played, &p);

    if (psk_choice(played, PSK_FADE) == PSK_PULSE)
        take_pulse(played, &p);
    p.alive = p.rate * fmin(p.life, p.duration);
    take_motion(played, &p);
    take_look(played, cut, &p);
    return p;
}

double psk_births(const psk_profile *profile)
{
    return profile->rate * (isfinite(profile->duration) ? profile->duration : profile->life);
}

static double middle_at(const psk_profile *p, size_t axis, double age)
{
    return p->velocity.middle[axis] * age + p->acceleration.middle[axis] * age * age / 2;
}

static double spread_at(const psk_profile *p, size_t axis, double age)
{
    return hypot(p->position.spread[axis], hypot(p->velocity.spread[axis] * age,
                                                 p->acceleration.spread[axis] * age * age / 2));
}

double psk_reach(const psk_profile *profile)
{
    enum { STEPS = 16 };
    double reach = 0;

    for (int step = 0; step <= STEPS; step++) {
        double age = (profile->life + profile->life_spread) * step / STEPS;
        double far[3];

        for (size_t i = 0; i < 3; i++)
            far[i] = fabs(middle_at(profile, i, age)) + spread_at(profile, i, age);
        reach = fmax(reach, hypot(far[0], hypot(far[1], far[2])));
    }
    return reach;
}

/* Births of the child for each birth of the parent. */
static double births_for_each(const psk_profile *child, const psk_profile *parent,
                              psk_trigger trigger)
{
    if (trigger == PSK_AT_DEATH)
        return psk_births(child);
    if (trigger == PSK_WITH_PARTICLE)
        return child->rate * fmin(child->duration, parent->life);
    if (isfinite(parent->duration))
        return child->rate * fmin(child->duration, parent->duration) / fmax(psk_births(parent), 1);
    return parent->rate > 0 ? child->rate / parent->rate : 0;
}

psk_profile psk_profile_as_child(const psk_effect *played, const psk_profile *parent,
                                 psk_trigger from, psk_trigger to)
{
    psk_profile p = psk_profile_of(played);

    if (from == to)
        return p;

    double each = births_for_each(&p, parent, from);
    double age = from == PSK_AT_DEATH ? parent->life : parent->life / 2;

    if (to == PSK_WITH_EMITTER) {
        for (size_t i = 0; i < 3; i++)
            add_range(&p.position, i, parent->position.middle[i] + middle_at(parent, i, age),
                      spread_at(parent, i, age));
        p.delay += parent->delay + (from == PSK_AT_DEATH ? parent->life : 0);
    }
    if (from == PSK_WITH_EMITTER)
        for (size_t i = 0; i < 3; i++)
            p.position.middle[i] -= parent->position.middle[i];
    p.duration = to == PSK_AT_DEATH       ? SHORTEST_TIME
                 : to == PSK_WITH_EMITTER ? parent->duration
                                          : INFINITY;
    p.rate = to == PSK_WITH_EMITTER ? each * parent->rate
                                    : each / fmax(fmin(p.duration, parent->life), SHORTEST_TIME);
    p.alive = p.rate * fmin(p.life, p.duration);
    p.recycles = false;
    psk_mark_params(played, PSK_RATE, PSK_LOOPING, PSK_APPROXIMATED,
                    "the child starts in another way, and makes as many particles in all");
    return p;
}
