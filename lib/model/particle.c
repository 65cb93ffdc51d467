#include "model/particle.h"

#include "base/number.h"

#include <math.h>

#define SHORTEST_TICK 0.001
/* Any large odd number: times a seed, it starts draws that are unrelated to those of the seed. */
#define WAVE_STREAM 0xD1342543DE82EF95U

/* SplitMix64 */
uint64_t psk_next_seed(psk_random *random)
{
    if (random->state == 0)
        return 0;
    random->state += 0x9E3779B97F4A7C15U;

    uint64_t mixed = random->state;

    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

double psk_jitter(psk_random *random)
{
    return random->state ? (double)(psk_next_seed(random) >> 11) * 0x1p-52 - 1 : 0;
}

/* From 0 to 1. */
static double draw_share(psk_random *random)
{
    return (1 + psk_jitter(random)) / 2;
}

double psk_draw_part(const psk_effect *effect, psk_param param, size_t part, psk_random *random)
{
    double spread = psk_part(effect, psk_params[param].spread, part);

    return psk_part(effect, param, part) + (spread != 0 ? spread * psk_jitter(random) : 0);
}

/* `draw` is from -1 to 1. */
static double heading_for(const psk_effect *effect, double draw)
{
    return psk_number(effect, PSK_HEADING) + psk_number(effect, PSK_ARC) * draw / 2;
}

psk_vector psk_direction_of(double heading)
{
    double turn = heading / PSK_DEGREES_PER_RADIAN;

    return psk_vector_of(sin(turn), cos(turn), 0);
}

void psk_launch_direction(const psk_effect *effect, const double draws[3], double direction[3])
{
    psk_shape shape = (psk_shape)psk_choice(effect, PSK_SHAPE);

    if (shape == PSK_SPRAY) {
        for (size_t i = 0; i < 3; i++) {
            psk_param spread = i == 1 ? PSK_VERTICAL_SPREAD : PSK_HORIZONTAL_SPREAD;
            psk_param bias = i == 1 ? PSK_VERTICAL_BIAS : PSK_HORIZONTAL_BIAS;

            direction[i] = psk_number(effect, spread) * draws[i] + psk_number(effect, bias);
        }
    } else if (shape == PSK_FAN) {
        psk_vector along = psk_direction_of(heading_for(effect, draws[0]));

        memcpy(direction, along.n, sizeof along.n);
    } else {
        /* Not a true cone: MegaGlest leaves the depth at its full width whatever the angle. */
        double tilt = shape == PSK_SPHERE
                          ? PSK_PI * draws[1]
                          : psk_number(effect, PSK_CONE_ANGLE) / PSK_DEGREES_PER_RADIAN;

        direction[0] = cos(PSK_PI * draws[0]) * sin(tilt);
        direction[1] = cos(tilt);
        direction[2] = sin(PSK_PI * draws[0]);
    }

    double length = sqrt(direction[0] * direction[0] + direction[1] * direction[1] +
                         direction[2] * direction[2]);

    for (size_t i = 0; i < 3; i++)
        direction[i] = length > 0 ? direction[i] / length : 0;
}

static psk_vector jitter_each(psk_random *random)
{
    double x = psk_jitter(random);
    double y = psk_jitter(random);

    return psk_vector_of(x, y, psk_jitter(random));
}

static void launch_from_column(const psk_effect *effect, double out, psk_random *random,
                               psk_birth *birth)
{
    double radius = psk_number(effect, PSK_RADIUS);
    double turn = PSK_PI * psk_jitter(random);
    double up = psk_jitter(random) * radius / 2;
    psk_vector aimed = psk_times(psk_vector_at(effect, PSK_DIRECTION),
                                 psk_draw_part(effect, PSK_SPEED, 0, random));
    psk_vector shares = psk_plus(psk_vector_of(1, 1, 1), psk_divided(jitter_each(random), 2));

    birth->position = psk_plus(
        birth->position, psk_vector_of(sin(turn) * out * radius, up, cos(turn) * out * radius));
    birth->velocity = psk_plus(birth->velocity, psk_times_each(aimed, shares));
}

static void launch_outward(const psk_effect *effect, psk_random *random, psk_birth *birth)
{
    psk_vector direction;
    double distance = psk_mix(psk_number(effect, PSK_MIN_RADIUS), psk_number(effect, PSK_RADIUS),
                              draw_share(random));
    psk_vector draws = jitter_each(random);

    psk_launch_direction(effect, draws.n, direction.n);
    birth->position = psk_plus(birth->position, psk_times(direction, distance));
    birth->velocity = psk_plus(birth->velocity,
                               psk_times(direction, psk_draw_part(effect, PSK_SPEED, 0, random)));
    birth->heading = heading_for(effect, draws.x);
}

static void launch_along(const psk_effect *effect, double heading, psk_random *random,
                         psk_birth *birth)
{
    double speed = psk_draw_part(effect, PSK_SPEED, 0, random);

    birth->heading = heading;
    birth->velocity = psk_plus(birth->velocity, psk_times(psk_direction_of(heading), speed));
}

static void launch_from_ring(const psk_effect *effect, double index, psk_random *random,
                             psk_birth *birth)
{
    double step = psk_number(effect, PSK_BEARING_STEP);
    double bearing =
        step != 0 ? psk_number(effect, PSK_BEARING) + step * index : 90 + 360 * draw_share(random);
    double distance = psk_mix(psk_number(effect, PSK_MIN_RADIUS), psk_number(effect, PSK_RADIUS),
                              draw_share(random));
    double heading = heading_for(effect, psk_jitter(random));

    birth->position = psk_plus(birth->position, psk_times(psk_direction_of(bearing), distance));
    launch_along(effect, psk_flag(effect, PSK_OUTWARD) ? heading + bearing : heading, random,
                 birth);
}

static double length_of(const psk_polylines *lines)
{
    double length = 0;

    PSK_EACH (line, *lines)
        for (size_t i = 1; i < line->count; i++)
            length += psk_length(psk_minus(line->items[i], line->items[i - 1]));
    return length;
}

static psk_vector point_along(const psk_polylines *lines, double distance)
{
    psk_vector last = { 0 };

    PSK_EACH (line, *lines) {
        for (size_t i = 0; i < line->count; i++) {
            psk_vector way = psk_minus(line->items[i], last);
            double length = i > 0 ? psk_length(way) : 0;

            if (distance < length)
                return psk_plus(last, psk_times(way, distance / length));
            distance -= length;
            last = line->items[i];
        }
    }
    return last;
}

static void launch_from_chain(const psk_effect *effect, psk_random *random, psk_birth *birth)
{
    const psk_polylines *lines =
        effect->values[PSK_LINES] ? effect->values[PSK_LINES]->lines : NULL;

    if (lines)
        birth->position =
            psk_plus(birth->position, point_along(lines, length_of(lines) * draw_share(random)));
    launch_along(effect, heading_for(effect, psk_jitter(random)), random, birth);
}

static void put_in_orbit(const psk_effect *effect, psk_random *random, psk_birth *birth)
{
    birth->heading = heading_for(effect, psk_jitter(random));
    birth->orbit.radius = birth->orbit.radius_end =
        psk_draw_part(effect, PSK_ORBIT_RADIUS, 0, random);
    if (effect->values[PSK_ORBIT_RADIUS_END])
        birth->orbit.radius_end = psk_draw_part(effect, PSK_ORBIT_RADIUS_END, 0, random);
    birth->orbit.speed = psk_draw_part(effect, PSK_ORBIT_SPEED, 0, random);
    birth->centre = birth->position;
    birth->acceleration = psk_vector_of(0, 0, 0);

    psk_motion start = psk_set_off(effect, birth);

    birth->position = start.position;
    birth->velocity = start.velocity;
}

double psk_tick_of(const psk_effect *effect)
{
    double tick = psk_number(effect, PSK_TICK);

    return tick > 0 ? fmax(tick, SHORTEST_TICK) : 0;
}

/* `out` is how far out in the radius it is born, from 0 to 1. */
static double draw_life(const psk_effect *effect, double out, psk_random *random)
{
    double tick = psk_tick_of(effect);
    double falloff = psk_number(effect, PSK_LIFE_FALLOFF);
    double share = falloff > 0 ? pow(out, falloff) : 1;
    double life = psk_number(effect, PSK_LIFE);
    double spread = psk_number(effect, PSK_LIFE_SPREAD);

    if (tick == 0)
        return fmax(life * share + spread * psk_jitter(random), 0);

    double ticks = psk_flag(effect, PSK_LIFE_WRAPS) ? 0 : trunc(round(life / tick) * share);

    return tick * (ticks + round((round(fabs(spread) / tick) + 0.5) * psk_jitter(random)));
}

static bool has_heading(psk_shape shape)
{
    return shape == PSK_FAN || shape == PSK_RING || shape == PSK_CHAIN || shape == PSK_ORBIT;
}

psk_birth psk_draw_birth_in_wave(const psk_effect *effect, uint64_t seed, size_t index)
{
    psk_random random = { seed };
    psk_birth birth = { .look_seed = psk_next_seed(&random) };
    psk_shape shape = (psk_shape)psk_choice(effect, PSK_SHAPE);
    double out = draw_share(&random);

    birth.life = draw_life(effect, out, &random);
    for (size_t i = 0; i < 3; i++) {
        birth.position.n[i] = psk_draw_part(effect, PSK_OFFSET, i, &random);
        birth.velocity.n[i] = psk_draw_part(effect, PSK_VELOCITY, i, &random);
        birth.acceleration.n[i] = psk_draw_part(effect, PSK_ACCELERATION, i, &random);
    }
    birth.acceleration.y -= psk_number(effect, PSK_GRAVITY);
    birth.centre = psk_vector_at(effect, PSK_OFFSET);
    if (shape == PSK_COLUMN)
        launch_from_column(effect, out, &random, &birth);
    else if (shape == PSK_RING)
        launch_from_ring(effect, (double)index, &random, &birth);
    else if (shape == PSK_CHAIN)
        launch_from_chain(effect, &random, &birth);
    else if (shape == PSK_ORBIT)
        put_in_orbit(effect, &random, &birth);
    else if (shape != PSK_BOX)
        launch_outward(effect, &random, &birth);
    if (psk_acts(effect, PSK_FACING) && !has_heading(shape))
        birth.heading = atan2(birth.velocity.x, birth.velocity.y) * PSK_DEGREES_PER_RADIAN;
    birth.radial = psk_draw_part(effect, PSK_RADIAL, 0, &random);
    birth.tangential = psk_draw_part(effect, PSK_TANGENTIAL, 0, &random);
    return birth;
}

psk_birth psk_draw_birth(const psk_effect *effect, uint64_t seed)
{
    psk_random random = { seed * WAVE_STREAM };
    double wave = psk_number(effect, PSK_GAP) > 0
                      ? psk_clamp(psk_number(effect, PSK_WAVE), 1, UINT32_MAX)
                      : 1;

    return psk_draw_birth_in_wave(effect, seed, (size_t)(wave * draw_share(&random)));
}
