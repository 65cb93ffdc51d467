/* Passes between the shapes that launch particles and plain ranges of position and velocity. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"

/* A cone or sphere must be this much nearer than a column, whose direction is free, to win. */
#define COLUMN_ADVANTAGE 0.8
/* Radians: a full turn, as far as every engine takes one. */
#define WIDEST_FAN 6.283
/* In a fan's least-squares fit, against the mean: a cloud's outline shows more than its centre. */
#define DEVIATION_WEIGHT 2.0

/* Radians: the arc whose directions lie farthest to the side. */
#define MOST_SIDEWAYS_ARC 4.493
/* A cloud this nearly round becomes a full circle, whose speeds have this share as their spread. */
#define ROUND_ENOUGH 0.85
#define ROUND_SPREAD 0.5

enum { HALVINGS = 40, FAN_STEPS = 72, CONE_STEP = 10 /* degrees */ };

static void leave_out_unused(psk_lowering *l)
{
    enum {
        CONE = PSK_BIT(PSK_CONE),
        SPRAY = PSK_BIT(PSK_SPRAY),
        FAN = PSK_BIT(PSK_FAN),
        COLUMN = PSK_BIT(PSK_COLUMN),
        RING = PSK_BIT(PSK_RING),
        ORBIT = PSK_BIT(PSK_ORBIT),
        OUTLINE = RING | PSK_BIT(PSK_CHAIN),
        OUTWARD = CONE | SPRAY | FAN | PSK_BIT(PSK_SPHERE)
    };
    static const unsigned shapes_using[PSK_PARAM_COUNT] = {
        [PSK_SPEED] = COLUMN | OUTWARD | OUTLINE,
        [PSK_SPEED_SPREAD] = COLUMN | OUTWARD | OUTLINE,
        [PSK_RADIUS] = COLUMN | OUTWARD | RING,
        [PSK_MIN_RADIUS] = OUTWARD | RING,
        [PSK_DIRECTION] = COLUMN,
        [PSK_CONE_ANGLE] = CONE,
        [PSK_ARC] = FAN | OUTLINE | ORBIT,
        [PSK_HEADING] = FAN | OUTLINE | ORBIT,
        [PSK_VERTICAL_SPREAD] = SPRAY,
        [PSK_VERTICAL_BIAS] = SPRAY,
        [PSK_HORIZONTAL_SPREAD] = SPRAY,
        [PSK_HORIZONTAL_BIAS] = SPRAY,
    };
    unsigned shape = PSK_BIT(psk_choice(l->effect, PSK_SHAPE));

    PSK_EACH_PARAM (param)
        if (shapes_using[param] && !(shapes_using[param] & shape))
            psk_leave_out(l, PSK_PARAMS(param), "it has no effect with this emitter shape");
}

/* Whether the target has the shape, and all that is added to it. */
static bool holds_shape(const psk_lowering *l)
{
    const psk_effect *e = l->effect;
    const psk_param *added = PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_VELOCITY, PSK_VELOCITY_SPREAD,
                                        PSK_RADIUS, PSK_MIN_RADIUS, PSK_SPEED_SPREAD);
    int shape = psk_choice(e, PSK_SHAPE);
    double near = psk_number(e, PSK_MIN_RADIUS);

    for (; *added; added++)
        if (psk_acts(e, *added) && !l->holds[*added])
            return false;
    /* A target that has rings holds a radius only for those. */
    if (shape == PSK_FAN && psk_acts(e, PSK_RADIUS) && (l->target->shapes & PSK_BIT(PSK_RING)))
        return false;
    return (l->target->shapes & PSK_BIT(shape)) && l->start.from == l->start.to && near >= 0 &&
           near <= psk_number(e, PSK_RADIUS) &&
           (shape != PSK_SPRAY || psk_any_acts(e, psk_aiming_params));
}

static void add_box(psk_lowering *l, psk_param middle, psk_box box)
{
    psk_param spread = psk_params[middle].spread;

    if (l->target->is_flat)
        box.middle.z = box.spread.z = 0;
    if (psk_length(box.spread) > 0)
        psk_note_loss(l, PSK_PARAMS(spread),
                      "it is merged with the range that the emitter's shape gives");
    box = psk_add_boxes(psk_box_at(l->effect, middle), box);
    psk_change_numbers(l, middle, box.middle.n);
    psk_change_numbers(l, spread, box.spread.n);
}

void psk_launch_to_box(psk_lowering *l)
{
    const char *how = "the directions become a box of velocities with the same centre and spread";
    const psk_param *launching = PSK_PARAMS(PSK_SHAPE, PSK_DIRECTION, PSK_SPEED, PSK_SPEED_SPREAD);

    if (psk_choice(l->effect, PSK_SHAPE) == PSK_BOX)
        return;

    psk_launch boxes = psk_launch_of(l->effect);

    add_box(l, PSK_OFFSET, boxes.place);
    add_box(l, PSK_VELOCITY, boxes.velocity);
    if (psk_choice(l->effect, PSK_SHAPE) != PSK_COLUMN) {
        psk_note_loss(l, PSK_PARAMS(PSK_SHAPE), how);
        psk_give_up(l, psk_aiming_params, how);
    }
    psk_note_loss(l, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS),
                  "the round area of births becomes a box with the same spread");
    psk_fold(l, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS), PSK_OFFSET_SPREAD);
    psk_note_loss(l, PSK_PARAMS(PSK_SPEED_SPREAD), how);
    psk_link(l, launching, PSK_VELOCITY_SPREAD);
    psk_fold(l, launching, PSK_VELOCITY);
}

void psk_shape_to_box(psk_lowering *l)
{
    leave_out_unused(l);
    if (!holds_shape(l))
        psk_launch_to_box(l);
}

/* `how` is NULL if the shape gives just the velocities that the box did. */
static void change_shape(psk_lowering *l, psk_shape shape, double speed, const char *how)
{
    const psk_param *velocities = PSK_PARAMS(PSK_VELOCITY, PSK_VELOCITY_SPREAD);

    if (how)
        psk_note_loss(l, velocities, how);
    psk_change(l, PSK_SHAPE, shape);
    psk_change(l, PSK_SPEED, speed);
    psk_fold(l, velocities, PSK_SPEED);
}

static double deviation_toward(psk_box box, double angle)
{
    return hypot(box.spread.x * sin(angle), box.spread.y * cos(angle)) / sqrt(3);
}

typedef struct {
    double speed, speed_spread;
    double arc; /* radians */
} fan;

/* The fan whose mean velocity, and deviations along and across that, are nearest to these. */
static fan fit_fan(double mean, double along, double across)
{
    fan best = { 0 };
    double best_fit = 0;

    for (int step = 0; step <= FAN_STEPS; step++) {
        double arc = 2 * PSK_PI * step / FAN_STEPS;
        double forward = psk_sinc(arc / 2);
        double sideways = (1 - psk_sinc(arc)) / 2;
        double lengthways = fmax(1 - sideways - forward * forward, 0);
        double overlap = mean * forward +
                         DEVIATION_WEIGHT * (across * sqrt(sideways) + along * sqrt(lengthways));
        double speed = overlap / (forward * forward + DEVIATION_WEIGHT * (sideways + lengthways));

        if (speed * overlap > best_fit) {
            best_fit = speed * overlap;
            best = (fan){ .speed = speed, .arc = arc };
        }
    }
    return best;
}

/* All particles start at one point, so the fan must also make up for the width of the births. */
static void box_to_fan(psk_lowering *l, psk_launch wanted)
{
    psk_box v = wanted.velocity;
    double life = psk_number(l->effect, PSK_LIFE);
    double mean = hypot(v.middle.x, v.middle.y);
    double heading = mean > 0 ? atan2(v.middle.x, v.middle.y) : 0;
    double across = deviation_toward(v, heading + PSK_PI / 2);
    double widening =
        life > 0 ? deviation_toward(wanted.place, heading + PSK_PI / 2) * sqrt(3) / life : 0;
    fan f = { .speed = mean };

    if (mean > 0 && across <= 1e-9)
        f.arc = fmin(widening * sqrt(12) / mean, PSK_PI / 2);
    else if (mean > 0)
        f = fit_fan(mean, deviation_toward(v, heading), hypot(across, widening));
    else if (across > 1e-9 || !psk_pulses(l->played))
        f = fit_fan(0, hypot(deviation_toward(v, 0), widening), hypot(across, widening));
    change_shape(l, PSK_FAN, f.speed,
                 psk_length(v.spread) > 0 ? "the range of velocities becomes one speed in a fan"
                                          : NULL);
    psk_change(l, PSK_ARC, fmin(f.arc, WIDEST_FAN) * PSK_DEGREES_PER_RADIAN);
    psk_change(l, PSK_HEADING, fabs(heading) > 1e-6 ? heading * PSK_DEGREES_PER_RADIAN : 0);
    psk_give_up(l, PSK_PARAMS(PSK_OFFSET_SPREAD),
                "all particles start at one point, and fan out to about this width");
}

/* The arc whose directions have this mean square across their middle one. */
static double arc_with(double sideways)
{
    double low = 0;
    double high = MOST_SIDEWAYS_ARC;

    for (int i = 0; i < HALVINGS && sideways > 0; i++) {
        if ((1 - psk_sinc((low + high) / 2)) / 2 < sideways)
            low = (low + high) / 2;
        else
            high = (low + high) / 2;
    }
    return low;
}

/* As fit_fan(), where speeds may vary. A speed below 0 flies backwards, so that a cloud with no
 * mean velocity can still be longer than it is wide. */
static fan fit_varied_fan(double mean, double along, double across)
{
    double square = mean * mean + along * along + across * across;

    if (square == 0)
        return (fan){ 0 };
    if (mean == 0 && across > ROUND_ENOUGH * along) {
        double speed = sqrt(square / (1 + ROUND_SPREAD * ROUND_SPREAD / 3));

        return (fan){ .speed = speed, .speed_spread = ROUND_SPREAD * speed, .arc = 2 * PSK_PI };
    }

    double arc = arc_with(across * across / square);
    double speed = mean / psk_sinc(arc / 2);

    /* A wide box with little spread along the flight asks for more than a fan can give. */
    return (fan){ .speed = fmin(speed, sqrt(square)),
                  .speed_spread = psk_spread_of(square, speed),
                  .arc = arc };
}

/* For a target whose fan has a range of speeds, and starts from a rectangle. */
static void box_to_varied_fan(psk_lowering *l, psk_box v)
{
    double mean = hypot(v.middle.x, v.middle.y);
    double widest = v.spread.x > v.spread.y ? PSK_PI / 2 : 0;
    double heading = mean > 0 ? atan2(v.middle.x, v.middle.y) : widest;
    fan f = fit_varied_fan(mean, deviation_toward(v, heading),
                           deviation_toward(v, heading + PSK_PI / 2));
    bool is_exact = f.arc < 1e-6;

    change_shape(
        l, PSK_FAN, f.speed,
        is_exact ? NULL : "the range of velocities becomes a fan with the same centre and spread");
    psk_change(l, PSK_SPEED_SPREAD, f.speed_spread);
    psk_change(l, PSK_ARC, is_exact ? 0 : f.arc * PSK_DEGREES_PER_RADIAN);
    psk_change(l, PSK_HEADING, fabs(heading) > 1e-6 ? heading * PSK_DEGREES_PER_RADIAN : 0);
}

/* Whether it says anything of depth. */
static bool has_depth(psk_launch wanted)
{
    return wanted.place.spread.z != 0 || wanted.velocity.spread.z != 0 ||
           wanted.velocity.middle.z != 0;
}

static void box_to_spray(psk_lowering *l, psk_launch wanted)
{
    psk_box v = wanted.velocity;
    double depth = has_depth(wanted) ? 0.5 : 0;
    double level = psk_mix(v.middle.x, v.middle.z, depth);
    double level_spread = psk_mix(v.spread.x, v.spread.z, depth);
    double largest = fmax(fmax(v.spread.y, fabs(v.middle.y)), fmax(level_spread, fabs(level)));
    psk_box spray = { psk_vector_of(level, v.middle.y, level),
                      psk_vector_of(level_spread, v.spread.y, level_spread) };

    change_shape(l, PSK_SPRAY, sqrt(psk_mean_square(spray)),
                 "becomes one speed, with a range of directions");
    /* A spray needs directions even if it has no speed. */
    spray = largest > 0 ? psk_scaled_box(spray, 1 / largest)
                        : (psk_box){ .spread = psk_vector_of(1, 1, 1) };
    psk_change(l, PSK_VERTICAL_SPREAD, spray.spread.y);
    psk_change(l, PSK_VERTICAL_BIAS, spray.middle.y);
    psk_change(l, PSK_HORIZONTAL_SPREAD, spray.spread.x);
    psk_change(l, PSK_HORIZONTAL_BIAS, spray.middle.x);
}

/* The launch that is wanted, and how much an error on each axis counts. */
typedef struct {
    psk_launch wanted;
    psk_vector of_place, of_velocity;
} goal;

/* A column, cone or sphere. Its errors are mean squares of how far particles are out of place. */
typedef struct {
    psk_shape shape;
    double angle, speed, radius;
    psk_vector centre; /* of its births */
    double velocity_error, error;
} round_shape;

/* An error in the place of birth is hidden along an axis on which flight scatters particles more.
 */
static goal goal_of(psk_launch wanted, double life)
{
    goal g = { .wanted = wanted };
    double width = psk_dot(wanted.place.spread, wanted.place.spread);

    for (size_t i = 0; i < (has_depth(wanted) ? 3 : 2); i++) {
        double flown = pow(wanted.velocity.middle.n[i] * life / 2, 2) +
                       pow(wanted.velocity.spread.n[i] * life, 2) / 3;

        g.of_place.n[i] = width > 0 ? width / (width + flown) : 0;
        g.of_velocity.n[i] = pow(fmax(life, PSK_SHORTEST_TIME), 2) / 3;
    }
    return g;
}

/* The inner product of which psk_mean_square() is the square, with a weight for each axis. */
static double product(psk_box a, psk_box b, psk_vector weights)
{
    double sum = 0;

    for (size_t i = 0; i < PSK_COUNT(weights.n); i++)
        sum += weights.n[i] * (a.middle.n[i] * b.middle.n[i] + a.spread.n[i] * b.spread.n[i] / 3);
    return sum;
}

/* The least-squares factor that takes `unit` to `wanted`. */
static double best_factor(psk_box unit, psk_box wanted, psk_vector weights)
{
    double square = product(unit, unit, weights);

    return square > 0 ? fmax(product(unit, wanted, weights) / square, 0) : 0;
}

static double error_of(psk_box got, psk_box wanted, psk_vector weights)
{
    psk_box apart = { psk_minus(got.middle, wanted.middle), psk_minus(got.spread, wanted.spread) };

    return product(apart, apart, weights);
}

/* `got` has the shape's velocities, and its births for a radius of 1. The offset can put the centre
 * of those anywhere, so only their spread counts. */
static round_shape fit_radius(round_shape s, psk_launch got, const goal *g)
{
    psk_box unit = { .spread = got.place.spread };
    psk_box wanted = { .spread = g->wanted.place.spread };

    s.radius = best_factor(unit, wanted, g->of_place);
    s.centre = psk_times(got.place.middle, s.radius);
    s.velocity_error = error_of(got.velocity, g->wanted.velocity, g->of_velocity);
    s.error = s.velocity_error + error_of(psk_scaled_box(unit, s.radius), wanted, g->of_place);
    return s;
}

static round_shape fit_outward(psk_effect *trial, psk_shape shape, double angle, const goal *g)
{
    psk_set_number(trial, PSK_SHAPE, shape);
    psk_set_number(trial, PSK_CONE_ANGLE, angle);

    psk_box directions = psk_launch_box(trial);
    round_shape s = { .shape = shape,
                      .angle = angle,
                      .speed = best_factor(directions, g->wanted.velocity, g->of_velocity) };

    return fit_radius(
        s, (psk_launch){ psk_birth_box(directions, 0, 1), psk_scaled_box(directions, s.speed) }, g);
}

static round_shape better_of(round_shape best, round_shape other)
{
    return other.error < best.error * (best.shape == PSK_COLUMN ? COLUMN_ADVANTAGE : 1) ? other
                                                                                        : best;
}

static void box_to_round_shape(psk_lowering *l, psk_launch wanted)
{
    psk_effect *trial = psk_effect_new(l->effect->arena, NULL);
    goal g = goal_of(wanted, psk_number(l->effect, PSK_LIFE));
    psk_vector mean = wanted.velocity.middle;
    round_shape best = fit_radius((round_shape){ .shape = PSK_COLUMN, .speed = psk_length(mean) },
                                  psk_column_launch(mean), &g);

    if (l->target->shapes & PSK_BIT(PSK_SPHERE))
        best = better_of(best, fit_outward(trial, PSK_SPHERE, 0, &g));
    for (int angle = CONE_STEP / 2; angle < 180 && (l->target->shapes & PSK_BIT(PSK_CONE));
         angle += CONE_STEP)
        best = better_of(best, fit_outward(trial, PSK_CONE, angle, &g));

    bool is_exact =
        best.velocity_error <= 1e-12 * g.of_velocity.x * fmin(best.speed * best.speed, 1);

    change_shape(l, best.shape, best.speed,
                 is_exact ? NULL : "becomes the nearest of the target's shapes");
    if (best.shape == PSK_COLUMN && best.speed > 0)
        psk_change_numbers(l, PSK_DIRECTION, psk_unit_vector(mean).n);
    if (best.shape == PSK_CONE)
        psk_change(l, PSK_CONE_ANGLE, best.angle);
    psk_change(l, PSK_RADIUS, best.radius);
    psk_change_numbers(l, PSK_OFFSET, psk_minus(wanted.place.middle, best.centre).n);
    psk_give_up(l, PSK_PARAMS(PSK_OFFSET_SPREAD), "the box of births becomes one radius");
}

void psk_box_to_shape(psk_lowering *l)
{
    unsigned shapes = l->target->shapes;
    psk_launch wanted = { psk_box_at(l->effect, PSK_OFFSET), psk_box_at(l->effect, PSK_VELOCITY) };

    if (psk_choice(l->effect, PSK_SHAPE) != PSK_BOX || (shapes & PSK_BIT(PSK_BOX)))
        return;
    if (shapes & PSK_BIT(PSK_COLUMN))
        box_to_round_shape(l, wanted);
    else if (shapes & PSK_BIT(PSK_SPRAY))
        box_to_spray(l, wanted);
    else if (l->holds[PSK_SPEED_SPREAD] && l->holds[PSK_OFFSET_SPREAD])
        box_to_varied_fan(l, wanted.velocity);
    else
        box_to_fan(l, wanted);
}
