/* Where a particle is at an age. */
#include "model/particle.h"

#include "model/look.h"

/* No step leaves a particle faster, so that no number overflows. */
#define GREATEST_SPEED 1e100
#define MOST_EXPONENT 30

enum {
    COMPOUNDINGS = 40,
    MOST_STEPS = 3600, /* to reach an age; past a minute they grow longer than a frame */
};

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
        once = expm1(fmin(growth * age, MOST_EXPONENT)) / growth;
        *of_acceleration = (once - age) / growth;
    }
    *of_velocity = once + psk_number(effect, PSK_BOOST) * *of_acceleration;
}

bool psk_is_steered(const psk_effect *effect)
{
    return psk_choice(effect, PSK_SHAPE) == PSK_ORBIT ||
           psk_any_acts(effect,
                        PSK_PARAMS(PSK_SPEED_CURVE, PSK_MAX_SPEED, PSK_RADIAL, PSK_RADIAL_SPREAD,
                                   PSK_TANGENTIAL, PSK_TANGENTIAL_SPREAD)) ||
           (psk_acts(effect, PSK_STEPPING) && psk_tick_of(effect) == 0);
}

/* A quarter turn, in the plane of the screen. */
static psk_vector turned_clockwise(psk_vector a)
{
    return psk_vector_of(a.y, -a.x, 0);
}

static psk_motion in_orbit(const psk_birth *birth, double age)
{
    double widening = birth->life > 0 ? (birth->orbit.radius_end - birth->orbit.radius) /
                                            fmax(birth->life, 1 / GREATEST_SPEED)
                                      : 0;
    double radius = birth->orbit.radius + widening * fmin(age, birth->life);
    psk_vector out = psk_direction_of(birth->heading + birth->orbit.speed * age);
    psk_vector around =
        psk_times(turned_clockwise(out), radius * birth->orbit.speed / PSK_DEGREES_PER_RADIAN);

    return (psk_motion){ .position = psk_plus(birth->centre, psk_times(out, radius)),
                         .velocity = psk_plus(around, psk_times(out, widening)),
                         .age = age };
}

static double speed_factor_at(const psk_effect *effect, const psk_birth *birth, double age)
{
    if (!effect->values[PSK_SPEED_CURVE])
        return 1;

    psk_age now = { .seconds = age,
                    .lived = birth->life > 0 ? psk_clamp(age / birth->life, 0, 1) : 0 };

    return psk_curve_number(psk_curve_in(effect, PSK_SPEED_CURVE), PSK_SPEED_CURVE,
                            birth->look_seed, now, 1);
}

psk_motion psk_set_off(const psk_effect *effect, const psk_birth *birth)
{
    if (psk_choice(effect, PSK_SHAPE) == PSK_ORBIT)
        return in_orbit(birth, 0);

    double factor = speed_factor_at(effect, birth, 0);

    return (psk_motion){ .position = birth->position,
                         .velocity = psk_times(birth->velocity, factor),
                         .speed_factor = factor };
}

static psk_vector pull_at(const psk_effect *effect, const psk_birth *birth, psk_vector position)
{
    psk_vector pull =
        psk_plus(birth->acceleration, psk_times(birth->velocity, psk_number(effect, PSK_BOOST)));

    if (birth->radial == 0 && birth->tangential == 0)
        return pull;

    psk_vector out = psk_unit_vector(
        psk_vector_of(position.x - birth->centre.x, position.y - birth->centre.y, 0));

    return psk_plus(pull, psk_plus(psk_times(out, birth->radial),
                                   psk_times(turned_clockwise(out), birth->tangential)));
}

static psk_vector limited(psk_vector velocity, double most)
{
    return psk_dot(velocity, velocity) > most * most ? psk_times(psk_unit_vector(velocity), most)
                                                     : velocity;
}

void psk_steer(const psk_effect *effect, const psk_birth *birth, psk_motion *motion, double seconds)
{
    if (psk_choice(effect, PSK_SHAPE) == PSK_ORBIT) {
        *motion = in_orbit(birth, motion->age + seconds);
        return;
    }

    psk_stepping stepping = (psk_stepping)psk_choice(effect, PSK_STEPPING);
    double factor = speed_factor_at(effect, birth, motion->age + seconds);
    psk_vector before =
        psk_plus(motion->velocity, psk_times(birth->velocity, factor - motion->speed_factor));
    psk_vector after =
        psk_plus(before, psk_times(pull_at(effect, birth, motion->position), seconds));

    if (effect->values[PSK_SPEED_GROWTH])
        after = psk_times(after, exp(fmin(psk_growth_exponent(effect) * seconds, MOST_EXPONENT)));
    after = limited(after, psk_clamp(psk_number(effect, PSK_MAX_SPEED), 0, GREATEST_SPEED));

    /* These two go the whole step at the new velocity, and the others at the mean. */
    if (stepping == PSK_BIRTHS_FIRST || stepping == PSK_DEATHS_LATE)
        before = after;
    motion->position = psk_plus(motion->position, psk_times(psk_plus(before, after), seconds / 2));
    motion->velocity = after;
    motion->age += seconds;
    motion->speed_factor = factor;
}

static psk_motion steered_to(const psk_effect *effect, const psk_birth *birth, double age)
{
    psk_motion motion = psk_set_off(effect, birth);
    double step = fmax(PSK_FRAME, age / MOST_STEPS);

    for (size_t i = 0; i <= MOST_STEPS && motion.age < age; i++)
        psk_steer(effect, birth, &motion, fmin(step, age - motion.age));
    return motion;
}

static psk_motion coasted_to(const psk_effect *effect, const psk_birth *birth, double age)
{
    double of_velocity;
    double of_acceleration;

    psk_travel(effect, age, &of_velocity, &of_acceleration);

    psk_vector way = psk_plus(psk_times(birth->velocity, of_velocity),
                              psk_times(birth->acceleration, of_acceleration));
    psk_vector gained = psk_plus(psk_times(pull_at(effect, birth, birth->position), age),
                                 psk_times(way, psk_growth_exponent(effect)));

    return (psk_motion){ .position = psk_plus(birth->position, way),
                         .velocity = psk_plus(birth->velocity, gained),
                         .age = age,
                         .speed_factor = 1 };
}

psk_vector psk_sway_of(const psk_effect *effect, uint64_t look_seed, psk_age age)
{
    return psk_vector_of(
        psk_curve_number(psk_curve_in(effect, PSK_SWAY_X), PSK_SWAY_X, look_seed, age, 0),
        psk_curve_number(psk_curve_in(effect, PSK_SWAY_Y), PSK_SWAY_Y, look_seed, age, 0), 0);
}

psk_motion psk_motion_at(const psk_effect *effect, const psk_birth *birth, double age)
{
    psk_motion motion =
        psk_is_steered(effect) ? steered_to(effect, birth, age) : coasted_to(effect, birth, age);
    psk_vector sway = psk_sway_of(effect, birth->look_seed, psk_age_of(effect, birth->life, age));

    motion.position = psk_plus(motion.position, sway);
    return motion;
}
