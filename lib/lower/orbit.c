/* Passes that say a straight flight as an orbit: a radius and an angle that change over life.
 *
 * That is the only way in which some engines can bear particles on a ring, or away from the
 * emitter. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"

/* Errors are shares of the effect's extent. Below this, an offset is not worth an orbit. */
#define NEGLIGIBLE 0.1
/* Above this, an orbit looks too unlike the source. */
#define TOO_UNLIKE 0.3
/* Radians to each side: a wider arc of births no longer looks like a cloud. */
#define WIDEST_ARC 1.3
/* A ring shows if its radius is more than this share of the flight. */
#define VISIBLE_RING 0.1

enum { LIVES = 4, AGES = 16, WORST_AGES = 2, HALVINGS = 7, MOST_SWEEPS = 20 };

/* The numbers of an orbit. Angles are radians, and those of turning are for the mean life. */
enum { START, START_SPREAD, END, HEADING, HEADING_SPREAD, TURN, TURN_SPREAD, UNKNOWNS };

typedef struct {
    double n[UNKNOWNS];
} orbit;

/* Sums over particles, on both axes of the screen. */
typedef struct {
    double count;
    psk_vector places, squares;
} tally;

typedef struct {
    double life, lives[LIVES], ages[AGES];
    psk_box place, velocity, pull;
    psk_box wanted[AGES]; /* all that are alive when the oldest has each age */
    double width, extent; /* of the largest of those: about its own centre, and the emitter */
} goal;

static void add_to(tally *t, psk_vector place, psk_vector square)
{
    t->count++;
    t->places = psk_plus(t->places, place);
    t->squares = psk_plus(t->squares, square);
}

static psk_box cloud_of(const tally *t)
{
    return psk_box_of_moments(psk_divided(t->places, t->count), psk_divided(t->squares, t->count));
}

static void add_flown(tally *t, const goal *g, double age)
{
    psk_box at = psk_add_boxes(g->place, psk_add_boxes(psk_scaled_box(g->velocity, age),
                                                       psk_scaled_box(g->pull, age * age / 2)));
    psk_vector square = psk_plus(psk_times_each(at.middle, at.middle),
                                 psk_divided(psk_times_each(at.spread, at.spread), 3));

    for (size_t i = 0; i < LIVES; i++)
        if (age < g->lives[i])
            add_to(t, at.middle, square);
}

/* The mean of cos(k x), for x uniform from -a to a, is sinc(k a). */
static void add_circling(tally *t, const goal *g, const orbit *o, double age)
{
    double angle = o->n[HEADING] + o->n[TURN] * age / g->life;
    double spread_at_birth = fabs(o->n[HEADING_SPREAD]);
    double turn_spread = fabs(o->n[TURN_SPREAD]) * age / g->life;
    double once = psk_sinc(spread_at_birth) * psk_sinc(turn_spread);
    double twice = psk_sinc(2 * spread_at_birth) * psk_sinc(2 * turn_spread) * cos(2 * angle);
    psk_vector direction = psk_vector_of(sin(angle) * once, cos(angle) * once, 0);
    psk_vector squares = psk_vector_of((1 - twice) / 2, (1 + twice) / 2, 0);

    for (size_t i = 0; i < LIVES; i++) {
        double share = age / g->lives[i];
        double radius = psk_mix(o->n[START], o->n[END], share);
        double spread = o->n[START_SPREAD] * (1 - share);

        if (age < g->lives[i])
            add_to(t, psk_times(direction, radius),
                   psk_times(squares, radius * radius + spread * spread / 3));
    }
}

static goal goal_of(const psk_effect *e)
{
    psk_launch launch = psk_launch_of(e);
    goal g = { .life = psk_number(e, PSK_LIFE),
               .place = psk_add_boxes(psk_box_at(e, PSK_OFFSET), launch.place),
               .velocity = psk_add_boxes(psk_box_at(e, PSK_VELOCITY), launch.velocity),
               .pull = psk_box_at(e, PSK_ACCELERATION),
               .width = psk_number(e, PSK_SIZE) + psk_change_of(e, PSK_SIZE, 0) / 2 };
    tally t = { 0 };

    for (size_t i = 0; i < LIVES; i++)
        g.lives[i] = g.life + psk_number(e, PSK_LIFE_SPREAD) * psk_grid_point(i, LIVES);
    for (size_t i = 0; i < AGES; i++) {
        g.ages[i] = g.lives[LIVES - 1] * (1 + psk_grid_point(i, AGES)) / 2;
        add_flown(&t, &g, g.ages[i]);
        g.wanted[i] = cloud_of(&t);
        g.width = fmax(g.width, psk_length(g.wanted[i].spread) / sqrt(3));
        g.extent = fmax(g.extent, psk_length(g.wanted[i].middle));
    }
    g.extent += g.width;
    return g;
}

static double sum_of_eighth_powers(psk_vector v)
{
    psk_vector squares = psk_times_each(v, v);
    psk_vector fourths = psk_times_each(squares, squares);

    return psk_dot(fourths, fourths);
}

/* Of centres and deviations over time: close to the largest, but smooth enough to descend. */
static double error_of(const orbit *o, const goal *g)
{
    tally t = { 0 };
    double sum = 0;

    if (fabs(o->n[HEADING_SPREAD]) > WIDEST_ARC)
        return INFINITY;
    for (size_t i = 0; i < AGES; i++) {
        add_circling(&t, g, o, g->ages[i]);

        psk_box got = cloud_of(&t);
        psk_vector off_centre = psk_minus(got.middle, g->wanted[i].middle);
        psk_vector off_width = psk_minus(got.spread, g->wanted[i].spread);

        /* At the first age, there are too few particles to show an error. */
        if (i > 0)
            sum += sum_of_eighth_powers(psk_divided(off_centre, g->extent)) +
                   sum_of_eighth_powers(psk_divided(off_width, sqrt(3) * g->width));
    }
    return pow(sum / WORST_AGES, 1.0 / 8);
}

/* From the middle birth to the middle death. With a `sign` of -1, the radius passes through 0. */
static orbit first_guess(const goal *g, double sign)
{
    psk_vector first = g->place.middle;
    psk_vector last = psk_plus(first, psk_plus(psk_times(g->velocity.middle, g->life),
                                               psk_times(g->pull.middle, g->life * g->life / 2)));
    double heading = atan2(sign * first.x, sign * first.y);
    double spread = psk_length(g->place.spread) / sqrt(2);

    return (orbit){ { [START] = sign * psk_length(first),
                      [START_SPREAD] = spread,
                      [END] = psk_length(last),
                      [HEADING] = heading,
                      [HEADING_SPREAD] = atan2(spread, psk_length(first)) * WIDEST_ARC / 2,
                      [TURN_SPREAD] = psk_length(g->velocity.spread) * g->life / 4 / g->extent,
                      [TURN] = remainder(atan2(last.x, last.y) - heading, 2 * PSK_PI) } };
}

/* Moves each number by `step`, where that lowers the error. Returns the new error. */
static double sweep(orbit *o, const goal *g, double step, double error)
{
    for (size_t i = 0; i < UNKNOWNS; i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            orbit trial = *o;

            trial.n[i] += sign * step * (i <= END ? g->width : g->width / g->extent);

            double tried = error_of(&trial, g);

            if (tried < error) {
                *o = trial;
                error = tried;
                break;
            }
        }
    }
    return error;
}

/* Goes on the way that the last sweep went, for as long as that lowers the error. */
static double follow(orbit *o, const orbit *before, const goal *g, double error)
{
    orbit trial = *o;

    for (int n = 0; n < MOST_SWEEPS; n++) {
        for (size_t i = 0; i < UNKNOWNS; i++)
            trial.n[i] += trial.n[i] - before->n[i];

        double tried = error_of(&trial, g);

        if (!(tried < error))
            break;
        *o = trial;
        error = tried;
    }
    return error;
}

/* Hooke and Jeeves's pattern search. Returns the error that is left. */
static double improve(orbit *o, const goal *g)
{
    double error = error_of(o, g);

    for (int halvings = 0; halvings < HALVINGS; halvings++) {
        orbit earlier = *o;
        double last = INFINITY;

        for (int i = 0; i < MOST_SWEEPS && error < last; i++) {
            orbit before = *o;

            last = error;
            error = follow(o, &earlier, g, sweep(o, g, ldexp(1, -halvings), error));
            earlier = before;
        }
    }
    return error;
}

static bool may_orbit(const psk_lowering *l)
{
    const psk_param *bending = PSK_PARAMS(PSK_RADIAL, PSK_RADIAL_SPREAD, PSK_TANGENTIAL,
                                          PSK_TANGENTIAL_SPREAD, PSK_SPEED_GROWTH);

    return (l->target->shapes & PSK_BIT(PSK_ORBIT)) && psk_number(l->effect, PSK_LIFE) > 0 &&
           psk_choice(l->effect, PSK_SHAPE) != PSK_ORBIT && !psk_any_acts(l->effect, bending);
}

static void change_to_orbit(psk_lowering *l, const orbit *o)
{
    double per_second = PSK_DEGREES_PER_RADIAN / psk_number(l->effect, PSK_LIFE);

    psk_change(l, PSK_SHAPE, PSK_ORBIT);
    psk_change(l, PSK_ORBIT_RADIUS, o->n[START]);
    psk_change(l, PSK_ORBIT_RADIUS_SPREAD, fabs(o->n[START_SPREAD]));
    psk_change(l, PSK_ORBIT_RADIUS_END, o->n[END]);
    psk_change(l, PSK_HEADING, o->n[HEADING] * PSK_DEGREES_PER_RADIAN);
    psk_change(l, PSK_ARC, 2 * fabs(o->n[HEADING_SPREAD]) * PSK_DEGREES_PER_RADIAN);
    psk_change(l, PSK_ORBIT_SPEED, o->n[TURN] * per_second);
    psk_change(l, PSK_ORBIT_SPEED_SPREAD, fabs(o->n[TURN_SPREAD]) * per_second);
    psk_give_up(l, PSK_PARAMS(PSK_FACING),
                "a sprite in an orbit does not face the way that it moves");
}

void psk_offset_to_orbit(psk_lowering *l)
{
    const psk_param *flight =
        PSK_PARAMS(PSK_OFFSET, PSK_OFFSET_SPREAD, PSK_SPEED, PSK_SPEED_SPREAD, PSK_VELOCITY,
                   PSK_VELOCITY_SPREAD, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD);

    if (!l->target->loses_offset || !psk_acts(l->effect, PSK_OFFSET) || !may_orbit(l))
        return;

    goal g = goal_of(l->effect);

    if (g.width <= 0 || psk_length(g.place.middle) <= NEGLIGIBLE * g.extent)
        return;

    orbit outside = first_guess(&g, 1);
    orbit through = first_guess(&g, -1);
    double outside_error = improve(&outside, &g);
    double through_error = improve(&through, &g);
    double error = fmin(outside_error, through_error);

    if (!(error < fmin(TOO_UNLIKE, psk_length(g.place.middle) / g.extent)))
        return;
    psk_give_up(l, flight,
                "becomes the nearest motion in radius mode, since only that can start away from "
                "the emitter");
    psk_note_loss(l, PSK_PARAMS(PSK_HEADING, PSK_ARC), "set for the nearest motion in radius mode");
    change_to_orbit(l, through_error < outside_error ? &through : &outside);
}

/* For a fan that bears its particles out along their directions. */
void psk_ring_to_orbit(psk_lowering *l)
{
    const psk_param *others = PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD,
                                         PSK_GRAVITY, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD);
    const psk_effect *e = l->effect;
    double life = psk_number(e, PSK_LIFE);
    double near = psk_number(e, PSK_MIN_RADIUS);
    double far = psk_number(e, PSK_RADIUS);
    double age = PSK_MATCHED_AGE * life;
    double flight = psk_number(e, PSK_SPEED) * life * (1 + psk_number(e, PSK_BOOST) * age / 2);

    /* A child that starts in another way needs a box of births. */
    if (psk_choice(e, PSK_SHAPE) != PSK_FAN || !may_orbit(l) || psk_any_acts(e, others) ||
        l->start.from != l->start.to)
        return;
    if (fabs(far) <= VISIBLE_RING * fabs(flight) ||
        psk_number(e, PSK_SPEED_SPREAD) * life + fabs(far - near) > fabs(far + flight) / 2)
        return;

    orbit ring = { { [START] = (near + far) / 2,
                     [START_SPREAD] = (far - near) / 2,
                     [END] = (near + far) / 2 + flight,
                     [HEADING] = psk_number(e, PSK_HEADING) / PSK_DEGREES_PER_RADIAN,
                     [HEADING_SPREAD] = psk_number(e, PSK_ARC) / PSK_DEGREES_PER_RADIAN / 2 } };

    if (near != far)
        psk_note_loss(l, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS), "the ring narrows over life");
    if (psk_acts(e, PSK_LIFE_SPREAD))
        psk_note_loss(l, PSK_PARAMS(PSK_SPEED), "every particle flies as far, whatever its life");
    psk_give_up(l, PSK_PARAMS(PSK_SPEED_SPREAD, PSK_BOOST), "the ring grows at one steady speed");
    change_to_orbit(l, &ring);
    psk_fold(l, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS, PSK_SPEED), PSK_ORBIT_RADIUS);
}
