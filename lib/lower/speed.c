/* Passes over speeds that vary, follow a curve or have a limit. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"

/* Of the mean speed: the least starting speed, since a boost is a share of that. */
#define SLOWEST_START 0.05
/* Births count as one point if they span less than this share of the flight. */
#define NEARLY_A_POINT 0.1

enum { STEPS = 64 };

/* The motion `start` * x + `gain` * x^2 / 2, where x is the share of life that has passed. */
typedef struct {
    double start, gain;
} parabola;

/* By least squares, from the distance at the end of each step. */
static parabola fit_parabola(const double distances[STEPS])
{
    double xx = 0;
    double xq = 0;
    double qq = 0;
    double xd = 0;
    double qd = 0;

    for (size_t i = 0; i < STEPS; i++) {
        double x = (double)(i + 1) / STEPS;
        double q = x * x / 2;

        xx += x * x;
        xq += x * q;
        qq += q * q;
        xd += x * distances[i];
        qd += q * distances[i];
    }

    double determinant = xx * qq - xq * xq;

    return (parabola){ (xd * qq - qd * xq) / determinant, (qd * xx - xd * xq) / determinant };
}

static void scale_velocities(psk_lowering *l, double factor)
{
    psk_multiply(l, PSK_PARAMS(PSK_SPEED, PSK_VELOCITY), factor);
    psk_multiply(l, PSK_PARAMS(PSK_SPEED_SPREAD, PSK_VELOCITY_SPREAD), fabs(factor));
}

/* The steady speed that is as far on at PSK_MATCHED_AGE. */
static double steady_speed(parabola p)
{
    return p.start + p.gain * PSK_MATCHED_AGE / 2;
}

static bool is_one_line(const psk_effect *e, const psk_curve *curve)
{
    return curve->points.count == 2 && !curve->is_stepped && curve->value_jitter == 0 &&
           curve->is_over_life && psk_curve_length(curve) >= 1 && !psk_acts(e, PSK_LIFE_SPREAD);
}

/* A boost changes speed in a straight line. Later passes take it from a target that lacks it. */
void psk_speed_curve_to_boost(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double distances[STEPS];
    double distance = 0;

    if (l->holds[PSK_SPEED_CURVE] || !psk_acts(e, PSK_SPEED_CURVE))
        return;

    const psk_curve *curve = e->values[PSK_SPEED_CURVE]->curve;

    for (size_t i = 0; i < STEPS; i++) {
        double factor[4];

        psk_curve_in_life(e, curve, ((double)i + 0.5) / STEPS, factor);
        distances[i] = distance += factor[0] / STEPS;
    }

    parabola p = fit_parabola(distances);
    double steady = steady_speed(p);
    bool starts_still = fabs(p.start) < SLOWEST_START * fabs(steady);

    if (starts_still)
        p = (parabola){ SLOWEST_START * steady,
                        (1 - SLOWEST_START) * steady * 2 / PSK_MATCHED_AGE };
    if (starts_still || !is_one_line(e, curve) || psk_acts(e, PSK_BOOST))
        psk_note_loss(l, PSK_PARAMS(PSK_SPEED_CURVE),
                      "becomes a speed that changes at one rate, and covers the same distance");
    scale_velocities(l, p.start);
    if (p.start != 0 && psk_differs(steady, p.start))
        psk_change(l, PSK_BOOST,
                   psk_number(e, PSK_BOOST) +
                       p.gain / p.start / fmax(psk_number(e, PSK_LIFE), PSK_SHORTEST_TIME));
    psk_fold(l, PSK_PARAMS(PSK_SPEED_CURVE), psk_acts(e, PSK_BOOST) ? PSK_BOOST : PSK_SPEED);
}

static psk_vector limited(psk_vector velocity, double most)
{
    double speed = psk_length(velocity);

    return speed > most ? psk_times(velocity, most / speed) : velocity;
}

/* The share of the pull's work that is left to a particle whose speed has a limit. */
static double share_of_pull(psk_vector start, psk_vector pull, double most, double life)
{
    double step = PSK_MATCHED_AGE * life / STEPS;
    psk_vector velocity = start;
    double gained = 0;
    double unlimited = 0;

    for (int i = 1; i <= STEPS; i++) {
        velocity = limited(psk_plus(velocity, psk_times(pull, step)), most);
        gained += psk_dot(psk_minus(velocity, start), pull);
        unlimited += psk_dot(pull, pull) * step * i;
    }
    return unlimited > 0 ? psk_clamp(gained / unlimited, 0, 1) : 1;
}

void psk_max_speed_to_pull(psk_lowering *l)
{
    const char *how = "speed and gravity are lowered, to go as far as the limit on speed allows";
    const psk_param *pulls = PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_ACCELERATION_SPREAD);
    const psk_effect *e = l->effect;
    double most = psk_number(e, PSK_MAX_SPEED);

    if (l->holds[PSK_MAX_SPEED] || isinf(most))
        return;

    psk_box velocity = psk_add_boxes(psk_box_at(e, PSK_VELOCITY), psk_launch_of(e).velocity);
    psk_vector pull = psk_minus(psk_vector_at(e, PSK_ACCELERATION),
                                psk_vector_of(0, psk_number(e, PSK_GRAVITY), 0));
    double speed = sqrt(psk_mean_square(velocity));
    double fastest = psk_length(velocity.middle) + psk_length(velocity.spread) +
                     psk_length(pull) * psk_longest_life(e);

    if (fastest <= most) {
        psk_fold(l, PSK_PARAMS(PSK_MAX_SPEED), PSK_SPEED);
        return;
    }

    double slowing = speed > most ? most / speed : 1;

    scale_velocities(l, slowing);
    psk_note_loss(l, pulls, how);
    psk_multiply(
        l, pulls,
        share_of_pull(psk_times(velocity.middle, slowing), pull, most, psk_number(e, PSK_LIFE)));
    psk_give_up(l, PSK_PARAMS(PSK_MAX_SPEED), how);
}

/* Of a fan that starts from one point, away from the centre is along each particle's flight. */
static bool flies_straight_out(const psk_effect *e)
{
    double flight = fabs(psk_number(e, PSK_SPEED)) * psk_number(e, PSK_LIFE);

    return psk_choice(e, PSK_SHAPE) == PSK_FAN &&
           psk_length(psk_vector_at(e, PSK_OFFSET_SPREAD)) < NEARLY_A_POINT * flight &&
           !psk_any_acts(e, PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_RADIAL));
}

/* One force acts on all particles alike, so the spread of their speeds is made a steady one. */
void psk_boost_to_force(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double boost = psk_number(e, PSK_BOOST);
    double steady = fabs(steady_speed((parabola){ 1, boost * psk_number(e, PSK_LIFE) }));

    if (l->holds[PSK_BOOST] || !l->holds[PSK_RADIAL] || boost == 0 || psk_acts(e, PSK_SPEED_GROWTH))
        return;
    if (flies_straight_out(e)) {
        psk_change(l, PSK_RADIAL, boost * fabs(psk_number(e, PSK_SPEED)));
        psk_multiply(l, PSK_PARAMS(PSK_SPEED_SPREAD), steady);
        if (psk_any_acts(e, PSK_PARAMS(PSK_SPEED_SPREAD, PSK_OFFSET_SPREAD)))
            psk_note_loss(l, PSK_PARAMS(PSK_BOOST), "becomes one push away from the centre");
        psk_fold(l, PSK_PARAMS(PSK_BOOST), PSK_RADIAL);
        return;
    }
    psk_launch_to_box(l);
    psk_change_numbers(l, PSK_ACCELERATION,
                       psk_plus(psk_vector_at(e, PSK_ACCELERATION),
                                psk_times(psk_vector_at(e, PSK_VELOCITY), boost))
                           .n);
    psk_multiply(l, PSK_PARAMS(PSK_VELOCITY_SPREAD), steady);
    psk_give_up(l, PSK_PARAMS(PSK_BOOST), "the change of speed becomes gravity");
}

/* A target that has boxes of velocity keeps the spread in one. */
void psk_speed_range_to_middle(psk_lowering *l)
{
    unsigned shape = PSK_BIT(psk_choice(l->effect, PSK_SHAPE));

    if (!l->holds[PSK_SPEED_SPREAD] && !l->holds[PSK_VELOCITY_SPREAD] &&
        (l->target->shapes & shape))
        psk_give_up(l, PSK_PARAMS(PSK_SPEED_SPREAD), "every particle gets the middle speed");
}
