/* Passes that put a plain flight in the place of forces about a centre, and of orbits. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/cloud.h"
#include "model/particle.h"

/* Another start, or a speed curve, must be this much nearer than the plainer flight to win. */
#define ADVANTAGE 0.8

#define FORCES PSK_RADIAL, PSK_RADIAL_SPREAD, PSK_TANGENTIAL, PSK_TANGENTIAL_SPREAD
#define ORBIT                                                                                      \
    PSK_ORBIT_RADIUS, PSK_ORBIT_RADIUS_SPREAD, PSK_ORBIT_RADIUS_END, PSK_ORBIT_RADIUS_END_SPREAD,  \
        PSK_ORBIT_SPEED, PSK_ORBIT_SPEED_SPREAD

/* What a fitted flight stands for, where the source has it, besides what it sets. */
static const psk_param other_motion[] = {
    PSK_DIRECTION,           PSK_VELOCITY, PSK_VELOCITY_SPREAD, PSK_GRAVITY,
    PSK_ACCELERATION_SPREAD, PSK_BOOST,    PSK_SPEED_GROWTH,    PSK_SPEED_CURVE,
    PSK_MAX_SPEED,           PSK_RADIUS,   PSK_MIN_RADIUS,      PSK_BEARING,
    PSK_BEARING_STEP,        PSK_OUTWARD,  PSK_LINES,           PSK_NO_PARAM
};

/* The source's own flight, as far as it is a fan. */
static psk_flight own_flight(const psk_effect *e, const psk_cloud *cloud)
{
    double speed = psk_number(e, PSK_SPEED);
    psk_flight f = { .place = psk_box_at(e, PSK_OFFSET),
                     .heading = psk_number(e, PSK_HEADING) + (speed < 0 ? 180 : 0),
                     .arc = fmin(fabs(psk_number(e, PSK_ARC)), 360),
                     .speed = fabs(speed),
                     .speed_spread = psk_number(e, PSK_SPEED_SPREAD),
                     .acceleration = psk_vector_at(e, PSK_ACCELERATION),
                     .gain = { 1, 1, 1 } };

    f.acceleration.y -= psk_number(e, PSK_GRAVITY);
    if (psk_choice(e, PSK_SHAPE) != PSK_FAN || psk_acts(e, PSK_RADIUS))
        f.place = psk_births_of_cloud(cloud);
    return f;
}

static psk_flight nearer_of(const psk_cloud *cloud, psk_flight plain, psk_flight other)
{
    return psk_error_of_flight(cloud, &other) < ADVANTAGE * psk_error_of_flight(cloud, &plain)
               ? other
               : plain;
}

/* A speed curve is tried in place of an acceleration, and never beside one. */
static psk_flight fit_from(const psk_lowering *l, const psk_cloud *cloud, psk_flight start)
{
    bool pulls_sideways = l->holds[PSK_ACCELERATION];
    psk_flight unpulled = start;

    if (!pulls_sideways)
        start.acceleration.x = 0;

    psk_flight pulled =
        psk_fit_flight(cloud, start, pulls_sideways ? PSK_FIT_ACCELERATION : PSK_FIT_GRAVITY);

    if (!l->holds[PSK_SPEED_CURVE])
        return pulled;
    unpulled.acceleration = psk_vector_of(0, 0, 0);
    return nearer_of(cloud, pulled, psk_fit_flight(cloud, unpulled, PSK_FIT_GAIN));
}

static psk_flight nearest_fan(const psk_lowering *l, const psk_cloud *cloud)
{
    psk_flight start = own_flight(l->effect, cloud);
    psk_flight best = fit_from(l, cloud, start);

    start.arc = 180;
    start.speed = start.speed_spread = 0;
    for (int heading = 0; heading < 360; heading += 90) {
        start.heading = heading;
        best = nearer_of(cloud, best, fit_from(l, cloud, start));
    }
    return best;
}

static void change_if_other(psk_lowering *l, psk_param param, psk_vector numbers, const char *how)
{
    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        if (psk_differs(numbers.n[i], psk_part(l->effect, param, i)))
            psk_note_loss(l, PSK_PARAMS(param), how);
    psk_change_numbers(l, param, numbers.n);
}

static void change_gain(psk_lowering *l, const psk_flight *f)
{
    psk_curve *curve = PSK_NEW(l->effect->arena, psk_curve);

    if (f->gain[1] == 1 && f->gain[2] == 1)
        return;
    curve->is_over_life = true;
    for (size_t i = 0; i < PSK_GAIN_KEYS; i++)
        psk_add_point(l->effect->arena, curve, &f->gain[i], 1,
                      i > 0 ? 1.0 / (PSK_GAIN_KEYS - 1) : 0);
    psk_change_curve(l, PSK_SPEED_CURVE, curve);
}

static void change_flight(psk_lowering *l, const psk_flight *f, const char *how)
{
    const struct {
        psk_param param;
        psk_vector numbers;
    } changes[] = {
        { PSK_SHAPE, { .x = f->far > 0 ? PSK_RING : PSK_FAN } },
        { PSK_OFFSET, f->place.middle },
        { PSK_OFFSET_SPREAD, f->place.spread },
        { PSK_HEADING, { .x = f->heading } },
        { PSK_ARC, { .x = f->arc } },
        { PSK_SPEED, { .x = f->speed } },
        { PSK_SPEED_SPREAD, { .x = f->speed_spread } },
        { PSK_ACCELERATION, f->acceleration },
    };

    psk_give_up(l, other_motion, how);
    for (size_t i = 0; i < PSK_COUNT(changes); i++)
        change_if_other(l, changes[i].param, changes[i].numbers, how);
    change_gain(l, f);
    if (f->far > 0) {
        psk_change(l, PSK_MIN_RADIUS, f->near);
        psk_change(l, PSK_RADIUS, f->far);
        psk_change(l, PSK_OUTWARD, true);
    }
}

void psk_forces_to_flight(psk_lowering *l)
{
    const char *how = "radial and tangential forces become a velocity and gravity that spread the "
                      "particles about as far";

    if ((l->holds[PSK_RADIAL] && l->holds[PSK_TANGENTIAL]) ||
        !psk_any_acts(l->effect, PSK_PARAMS(FORCES)) ||
        psk_choice(l->effect, PSK_SHAPE) == PSK_ORBIT)
        return;

    psk_flight best = nearest_fan(l, psk_measure_cloud(l->effect));

    change_flight(l, &best, how);
    psk_give_up(l, PSK_PARAMS(FORCES), how);
}

/* Straight in or out, from where the orbits start to where they end. */
static psk_flight radial_flight(const psk_effect *e)
{
    double radius = fabs(psk_number(e, PSK_ORBIT_RADIUS));
    double spread = psk_number(e, PSK_ORBIT_RADIUS_SPREAD);
    double way = fabs(psk_number(e, psk_end_of(e, PSK_ORBIT_RADIUS))) - radius;
    double life = fmax(psk_number(e, PSK_LIFE), PSK_SHORTEST_TIME);

    return (psk_flight){ .place = psk_box_at(e, PSK_OFFSET),
                         .near = fmax(radius - spread, 0),
                         .far = radius + spread,
                         .heading = way < 0 ? 180 : 0,
                         .arc = radius + spread > 0 ? 0 : 360,
                         .speed = fabs(way) / life,
                         .gain = { 1, 1, 1 } };
}

void psk_orbit_to_flight(psk_lowering *l)
{
    const char *how = "particles no longer orbit, but get a velocity and gravity that spread them "
                      "over about the same area";
    const char *unused = "it has no effect on particles that orbit";
    const psk_effect *e = l->effect;

    if (psk_choice(e, PSK_SHAPE) != PSK_ORBIT)
        return;
    psk_leave_out(l, other_motion, unused);
    psk_leave_out(
        l, PSK_PARAMS(FORCES, PSK_SPEED, PSK_SPEED_SPREAD, PSK_ACCELERATION, PSK_OFFSET_SPREAD),
        unused);
    if (!psk_lacks_shape(l, PSK_ORBIT))
        return;

    const psk_cloud *cloud = psk_measure_cloud(e);
    psk_flight radial = fit_from(l, cloud, radial_flight(e));
    bool is_round = fabs(psk_number(e, PSK_ARC)) >= 360;
    psk_flight best = is_round ? radial : nearer_of(cloud, radial, nearest_fan(l, cloud));

    change_flight(l, &best, how);
    psk_give_up(l, PSK_PARAMS(ORBIT), how);
    /* The flight may start on a ring, and the turn of that pass is over. */
    psk_ring_to_fan(l);
}
