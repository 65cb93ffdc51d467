#include "model/particle.h"

#include "base/number.h"

#include <math.h>

#define SHORTEST_TICK 0.001

enum { COMPOUNDINGS = 40 };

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

/* Draws from a parameter and its spread. */
static double draw(const psk_effect *effect, psk_param param, size_t part, psk_random *random)
{
    double spread = psk_part(effect, psk_params[param].spread, part);

    return psk_part(effect, param, part) + (spread != 0 ? spread * psk_jitter(random) : 0);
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
        double turn =
            (psk_number(effect, PSK_HEADING) + psk_number(effect, PSK_ARC) * draws[0] / 2) /
            PSK_DEGREES_PER_RADIAN;

        direction[0] = sin(turn);
        direction[1] = cos(turn);
        direction[2] = 0;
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
    psk_vector aimed =
        psk_times(psk_vector_at(effect, PSK_DIRECTION), psk_number(effect, PSK_SPEED));
    psk_vector shares = psk_plus(psk_vector_of(1, 1, 1), psk_divided(jitter_each(random), 2));

    birth->position = psk_plus(
        birth->position, psk_vector_of(sin(turn) * out * radius, up, cos(turn) * out * radius));
    birth->velocity = psk_plus(birth->velocity, psk_times_each(aimed, shares));
}

static void launch_outward(const psk_effect *effect, psk_random *random, psk_birth *birth)
{
    psk_vector direction;
    double distance = psk_mix(psk_number(effect, PSK_MIN_RADIUS), psk_number(effect, PSK_RADIUS),
                              (1 + psk_jitter(random)) / 2);
    psk_vector draws = jitter_each(random);

    psk_launch_direction(effect, draws.n, direction.n);
    birth->position = psk_plus(birth->position, psk_times(direction, distance));
    birth->velocity =
        psk_plus(birth->velocity, psk_times(direction, psk_number(effect, PSK_SPEED)));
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

psk_birth psk_draw_birth(const psk_effect *effect, uint64_t seed)
{
    psk_random random = { seed };
    psk_birth birth = { .look_seed = psk_next_seed(&random) };
    psk_shape shape = (psk_shape)psk_choice(effect, PSK_SHAPE);
    double out = (1 + psk_jitter(&random)) / 2;

    birth.life = draw_life(effect, out, &random);
    for (size_t i = 0; i < 3; i++) {
        birth.position.n[i] = draw(effect, PSK_OFFSET, i, &random);
        birth.velocity.n[i] = draw(effect, PSK_VELOCITY, i, &random);
        birth.acceleration.n[i] = draw(effect, PSK_ACCELERATION, i, &random);
    }
    birth.acceleration.y -= psk_number(effect, PSK_GRAVITY);
    if (shape == PSK_COLUMN)
        launch_from_column(effect, out, &random, &birth);
    else if (shape != PSK_BOX)
        launch_outward(effect, &random, &birth);
    return birth;
}

double psk_growth_exponent(const psk_effect *effect)
{
    return COMPOUNDINGS * log1p(fmax(psk_number(effect, PSK_SPEED_GROWTH) / COMPOUNDINGS, -0.99));
}

/* Solves v' = a + boost * v0 + growth * v. */
void psk_travel(const psk_effect *effect, double age, double *of_velocity, double *of_acceleration)
{
    double growth = psk_growth_exponent(effect);
    double once = age;

    *of_acceleration = age * age / 2;
    if (fabs(growth * age) > 1e-6) {
        once = expm1(fmin(growth * age, 30)) / growth;
        *of_acceleration = (once - age) / growth;
    }
    *of_velocity = once + psk_number(effect, PSK_BOOST) * *of_acceleration;
}

bool psk_follow_curve(const psk_effect *effect, psk_param param, uint64_t look_seed, double age,
                      double value[4])
{
    const psk_curve *curve = effect->values[param] ? effect->values[param]->curve : NULL;

    if (!curve)
        return false;

    psk_random random = { look_seed * (psk_hash(psk_params[param].name) | 1) };

    psk_curve_at(curve, age / fmax(1 + curve->time_jitter * psk_jitter(&random), 1e-3), value);

    double gain = 1 + curve->value_jitter * psk_jitter(&random);

    for (size_t i = 0; i < 4; i++)
        value[i] *= gain;
    return true;
}

static double triangle(double phase)
{
    return 1 - fabs(2 * (phase - floor(phase)) - 1);
}

double psk_faded(const psk_effect *effect, double life, double age)
{
    psk_fade fade = (psk_fade)psk_choice(effect, PSK_FADE);
    double span = fade == PSK_OWN_LIFE ? life : psk_number(effect, PSK_LIFE);
    double swings = psk_number(effect, PSK_SWINGS);

    if (span <= 0)
        return 0;

    double share = fade == PSK_PULSE ? triangle(age / span / 2) : 1 - (life - age) / span;

    return swings > 0 ? triangle(share * swings) / 2 : psk_clamp(share, 0, 1);
}

/* A value that changes at a steady rate. */
static double drift(const psk_effect *effect, psk_param param, double age, psk_random *random)
{
    double start = draw(effect, param, 0, random);

    return start + draw(effect, psk_params[param].rate, 0, random) * age;
}

static double scale_at(const psk_effect *effect, psk_param param, uint64_t look_seed, double age,
                       psk_random *random)
{
    double curve[4];
    double scale = drift(effect, param, age, random);

    return psk_follow_curve(effect, psk_params[param].curve, look_seed, age, curve)
               ? scale * curve[0]
               : scale;
}

static double fading(const psk_effect *effect, psk_param start, size_t part, double share,
                     psk_random *random)
{
    return draw(effect, start, part, random) + psk_change_of(effect, start, part) * share;
}

psk_look psk_look_of(const psk_effect *effect, uint64_t look_seed, double share, double age)
{
    return psk_look_from(effect, NULL, look_seed, share, age);
}

psk_look psk_look_from(const psk_effect *effect, const float *inherited, uint64_t look_seed,
                       double share, double age)
{
    psk_random random = { look_seed };
    psk_look look;
    double curve[4];
    bool has_curve = psk_follow_curve(effect, PSK_COLOR_CURVE, look_seed, age, curve);

    for (size_t i = 0; i < 4; i++) {
        double color = fading(effect, PSK_COLOR, i, share, &random);

        if (inherited)
            color = inherited[i] + psk_change_of(effect, PSK_COLOR, i) * share;
        look.color[i] = psk_clamp(color * (has_curve ? curve[i] : 1), 0, 1);
    }
    look.color[3] = psk_clamp(look.color[3] * draw(effect, PSK_OPACITY, 0, &random), 0, 1);

    double size = fading(effect, PSK_SIZE, 0, share, &random);

    size *= scale_at(effect, PSK_SCALE, look_seed, age, &random);
    look.width = size * scale_at(effect, PSK_SCALE_X, look_seed, age, &random);
    look.height = size * scale_at(effect, PSK_SCALE_Y, look_seed, age, &random) *
                  psk_number(effect, PSK_ASPECT);
    look.angle = drift(effect, PSK_ANGLE, age, &random);
    if (psk_follow_curve(effect, PSK_ANGLE_CURVE, look_seed, age, curve))
        look.angle += curve[0];
    return look;
}

psk_look psk_look_at(const psk_effect *effect, const psk_birth *birth, double age)
{
    return psk_look_of(effect, birth->look_seed, psk_faded(effect, birth->life, age), age);
}

psk_effect *psk_born_with(psk_arena *arena, const psk_effect *effect, const double color[4],
                          const double spread[4])
{
    psk_effect *born = psk_shallow_copy(arena, effect);
    psk_value start = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR] } };
    psk_value end = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR_END] } };
    psk_value range = { .origin = PSK_FROM_ENGINE, .from = { effect->values[PSK_COLOR_SPREAD] } };

    for (size_t i = 0; i < 4; i++) {
        start.n[i] = color[i];
        end.n[i] = psk_clamp(color[i] + psk_change_of(effect, PSK_COLOR, i), 0, 1);
        range.n[i] = spread[i];
    }
    psk_set(born, PSK_COLOR, start);
    psk_set(born, PSK_COLOR_SPREAD, range);
    if (effect->values[PSK_COLOR_END])
        psk_set(born, PSK_COLOR_END, end);
    return born;
}

const psk_effect *psk_with_inherited_color(psk_arena *arena, const psk_effect *child,
                                           const psk_effect *parent, psk_trigger trigger)
{
    if (trigger == PSK_WITH_EMITTER || !psk_flag(child, PSK_INHERIT_COLOR))
        return child;

    psk_birth middle = psk_draw_birth(parent, 0);
    psk_look look =
        psk_look_at(parent, &middle, trigger == PSK_AT_DEATH ? middle.life : middle.life / 2);
    double spread[4];

    for (size_t i = 0; i < 4; i++)
        spread[i] = psk_part(parent, PSK_COLOR_SPREAD, i);
    return psk_born_with(arena, child, look.color, spread);
}
