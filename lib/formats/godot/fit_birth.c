/* Where particles start and how they move, in the terms that Godot has for that. */
#include "base/number.h"
#include "formats/godot/fit.h"
#include "model/particle.h"

#include <math.h>

enum {
    DRAWS = 4096,
    DRAWN_DIGITS = 3, /* all that so many draws can vouch for */
    SPREADS = 180,
    FLATNESSES = 20,
    AGES = 16,
};

static double sum_of(psk_vector parts)
{
    return parts.x + parts.y + parts.z;
}

static double square_of(psk_vector v)
{
    return psk_dot(v, v);
}

static psk_vector variance_of(psk_vector mean_square, psk_vector mean)
{
    psk_vector v = psk_minus(mean_square, godot_squares(mean));

    return psk_vector_of(fmax(v.x, 0), fmax(v.y, 0), fmax(v.z, 0));
}

/* A drawn mean that is within chance of `likely`, or of 0, is taken to be that. */
static double settled(double mean, double variance, double likely)
{
    double chance = 4 * sqrt(variance / DRAWS) + 1e-9 * fabs(mean);

    if (fabs(mean - likely) <= chance)
        return likely;
    return fabs(mean) <= chance ? 0 : psk_round(mean, DRAWN_DIGITS);
}

static psk_vector all_settled(psk_vector mean, psk_vector variance, psk_vector likely)
{
    return psk_vector_of(settled(mean.x, variance.x, likely.x),
                         settled(mean.y, variance.y, likely.y),
                         settled(mean.z, variance.z, likely.z));
}

static void add_draw(psk_vector *mean, psk_vector drawn)
{
    *mean = psk_plus(*mean, psk_divided(drawn, DRAWS));
}

/* A uniform range from 0 has a quarter, and none has more. */
static double scatter_of(double mean, double mean_square)
{
    double share = mean_square > 0 ? 1 - mean * mean / mean_square : 0;

    return share > 1e-6 ? fmin(share, 0.25) : 0;
}

fit_cloud fit_births_of(const psk_effect *played)
{
    psk_birth middle = psk_draw_birth(played, 0);
    psk_random random = { 1 };
    fit_cloud c = { 0 };
    double speed = 0;
    double speed_square = 0;

    /* Sums are taken about the middle, so that what does not vary has a variance of exactly 0. */
    for (size_t n = 0; n < DRAWS; n++) {
        psk_birth birth = psk_draw_birth(played, psk_next_seed(&random) | 1);
        psk_vector place = psk_minus(birth.position, middle.position);
        psk_vector velocity = psk_minus(birth.velocity, middle.velocity);

        add_draw(&c.place, place);
        add_draw(&c.velocity, velocity);
        add_draw(&c.place_variance, godot_squares(place));
        add_draw(&c.velocity_variance, godot_squares(velocity));
        add_draw(&c.covariance, psk_times_each(place, velocity));
        speed += psk_length(birth.velocity) / DRAWS;
        speed_square += square_of(birth.velocity) / DRAWS;
    }
    c.speed_scatter = scatter_of(speed, speed_square);
    c.place_variance = variance_of(c.place_variance, c.place);
    c.velocity_variance = variance_of(c.velocity_variance, c.velocity);
    c.covariance = psk_minus(c.covariance, psk_times_each(c.place, c.velocity));
    c.place = all_settled(psk_plus(middle.position, c.place), c.place_variance,
                          psk_vector_at(played, PSK_OFFSET));
    c.velocity =
        all_settled(psk_plus(middle.velocity, c.velocity), c.velocity_variance, middle.velocity);
    return c;
}

/* Of the cosine of an angle that is uniform from -degrees to degrees. */
typedef struct {
    double mean, square;
} cosine;

static cosine cosine_within(double degrees)
{
    double a = degrees / PSK_DEGREES_PER_RADIAN;

    return (cosine){ .mean = psk_sinc(a), .square = (1 + psk_sinc(2 * a)) / 2 };
}

/* Godot turns the direction `ahead` by one angle towards `side`, and by another towards `up`. */
typedef struct {
    psk_vector ahead, side, up;
} frame;

static frame frame_of(psk_vector direction)
{
    psk_vector along_z = psk_vector_of(0, 0, 1);
    psk_vector ahead = psk_length(direction) > 0 ? psk_unit_vector(direction) : along_z;
    double level = hypot(ahead.x, ahead.z);
    psk_vector side =
        level > GODOT_UPRIGHT ? psk_vector_of(ahead.z / level, 0, -ahead.x / level) : along_z;

    return (frame){ ahead, side, psk_cross(side, ahead) };
}

/* Works out the velocities that the aim gives, and returns how far they are from those wanted. */
static double try_aim(fit_aim *aim, const frame *f, const fit_cloud *wanted)
{
    cosine across = cosine_within(aim->spread);
    cosine upward = cosine_within(aim->spread * (1 - aim->flatness));
    double speed = (aim->speed[0] + aim->speed[1]) / 2;
    double square = speed * speed + pow(aim->speed[1] - aim->speed[0], 2) / 12;
    psk_vector level = psk_plus(psk_times(godot_squares(f->ahead), across.square),
                                psk_times(godot_squares(f->side), 1 - across.square));
    psk_vector shares = psk_plus(psk_times(level, upward.square),
                                 psk_times(godot_squares(f->up), 1 - upward.square));

    aim->velocity = psk_times(f->ahead, speed * across.mean * upward.mean);
    aim->velocity_variance = variance_of(psk_times(shares, square), aim->velocity);
    return square_of(psk_minus(aim->velocity, wanted->velocity)) +
           square_of(psk_minus(godot_roots(aim->velocity_variance),
                               godot_roots(wanted->velocity_variance)));
}

/* The speeds have the mean square of the births', and this share of it is their own variance. */
static void set_speeds(fit_aim *aim, double square, double share)
{
    double middle = sqrt(square * (1 - share));
    double half = sqrt(3 * square * share);

    aim->speed[0] = psk_round(fmax(middle - half, 0), DRAWN_DIGITS);
    aim->speed[1] = psk_round(middle + half, DRAWN_DIGITS);
}

fit_aim fit_aim_at(const fit_cloud *births)
{
    frame f = frame_of(births->velocity);
    double square = square_of(births->velocity) + sum_of(births->velocity_variance);
    fit_aim best = { .direction = f.ahead };

    set_speeds(&best, square, births->speed_scatter);

    double least = try_aim(&best, &f, births);
    fit_aim aim = best;

    for (int spread = 1; spread <= SPREADS; spread += spread < SPREADS / 6 ? 1 : 3) {
        for (int flatness = 0; flatness <= FLATNESSES; flatness++) {
            aim.spread = spread;
            aim.flatness = (double)flatness / FLATNESSES;

            double miss = try_aim(&aim, &f, births);

            if (miss < least - 1e-5 * square) {
                least = miss;
                best = aim;
            }
        }
    }
    return best;
}

/* Godot's ring is filled evenly, so a column that is densest at its axis gets a narrower one. */
static fit_shape ring_for(psk_vector variance, double widest)
{
    double square = variance.x + variance.z;
    double radius = fmin(sqrt(2 * square), widest);
    double inner = sqrt(fmax(2 * square - radius * radius, 0));

    return (fit_shape){ .kind = GODOT_RING,
                        .radius = psk_round(radius, DRAWN_DIGITS),
                        .inner_radius = inner > radius / 8 ? psk_round(inner, DRAWN_DIGITS) : 0,
                        .extents.y = psk_round(sqrt(3 * variance.y), DRAWN_DIGITS),
                        .variance = psk_vector_of(square / 2, variance.y, square / 2) };
}

static fit_shape ball_for(const psk_effect *played, psk_vector variance)
{
    double each = sum_of(variance) / 3;
    bool is_hollow =
        fabs(psk_number(played, PSK_MIN_RADIUS)) > fabs(psk_number(played, PSK_RADIUS)) / 3;

    return (fit_shape){ .kind = is_hollow ? GODOT_SPHERE_SURFACE : GODOT_SPHERE,
                        .radius = psk_round(sqrt((is_hollow ? 3 : 9) * each), DRAWN_DIGITS),
                        .variance = psk_vector_of(each, each, each) };
}

static fit_shape box_for(const psk_effect *played, psk_vector variance, bool is_exact)
{
    psk_vector stated = godot_roots(godot_squares(psk_vector_at(played, PSK_OFFSET_SPREAD)));
    psk_vector drawn = fit_rounded(godot_roots(psk_times(variance, 3)), DRAWN_DIGITS);

    return (
        fit_shape){ .kind = GODOT_BOX, .extents = is_exact ? stated : drawn, .variance = variance };
}

static fit_shape shape_for(const psk_effect *played, psk_vector variance)
{
    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);
    double radius =
        fmax(fabs(psk_number(played, PSK_RADIUS)), fabs(psk_number(played, PSK_MIN_RADIUS)));

    if (sum_of(variance) == 0)
        return (fit_shape){ .kind = GODOT_POINT };
    if (shape == PSK_BOX || radius == 0)
        return box_for(played, variance, true);
    if (shape == PSK_FAN || psk_acts(played, PSK_OFFSET_SPREAD))
        return box_for(played, variance, false);
    return shape == PSK_SPHERE ? ball_for(played, variance) : ring_for(variance, radius);
}

/* The steady motions that come nearest to the source's over a life, by least squares. Index 0 is
 * for a velocity of 1 at birth, and index 1 for a pull of 1. */
typedef struct {
    double by_speed[2], by_pull[2];
    double speed_alone, pull_alone; /* for the first and the second, if only that may stand in */
} stand_in;

static stand_in stand_in_for(const psk_effect *played, double life)
{
    double tt = 0;
    double tq = 0;
    double qq = 0;
    double by_t[2] = { 0 };
    double by_q[2] = { 0 };
    stand_in s;

    for (size_t n = 0; n < AGES; n++) {
        double t = life * ((double)n + 0.5) / AGES;
        double q = t * t / 2;
        double way[2];

        psk_travel(played, t, &way[0], &way[1]);
        tt += t * t;
        tq += t * q;
        qq += q * q;
        for (size_t k = 0; k < 2; k++) {
            by_t[k] += way[k] * t;
            by_q[k] += way[k] * q;
        }
    }
    for (size_t k = 0; k < 2; k++) {
        s.by_speed[k] = (by_t[k] * qq - by_q[k] * tq) / (tt * qq - tq * tq);
        s.by_pull[k] = (by_q[k] * tt - by_t[k] * tq) / (tt * qq - tq * tq);
    }
    s.speed_alone = by_t[0] / tt;
    s.pull_alone = by_q[1] / qq;
    return s;
}

/* Particles that scatter gain speed along their own ways. For those that fly together, gravity
 * does that better, since it is not turned aside as they fall. */
static void choose_forces(const fit_subject *subject, fit_layer *layer)
{
    const psk_effect *played = subject->played;
    const fit_cloud *births = &subject->births;
    psk_vector pull = psk_draw_birth(played, 0).acceleration;

    layer->launch = 1;
    layer->gravity = pull;
    if (!psk_acts(played, PSK_BOOST) && !psk_acts(played, PSK_SPEED_GROWTH))
        return;

    stand_in s = stand_in_for(played, layer->life);

    layer->accelerates = sum_of(births->velocity_variance) > square_of(births->velocity) / 2;
    if (layer->accelerates) {
        layer->gravity = psk_times(pull, s.pull_alone);
        return;
    }
    layer->launch = s.speed_alone;
    layer->drift = psk_plus(psk_times(births->velocity, s.by_speed[0] - s.speed_alone),
                            psk_times(pull, s.by_speed[1]));
    layer->gravity =
        psk_plus(psk_times(births->velocity, s.by_pull[0]), psk_times(pull, s.by_pull[1]));
}

/* Godot's aim cannot drift, so it gets the speed that the drift would leave along its direction. */
static void fold_drift(const fit_aim *aim, fit_layer *layer)
{
    double square = square_of(aim->velocity);

    if (square > 0)
        layer->launch += psk_dot(layer->drift, aim->velocity) / square;
    layer->drift = (psk_vector){ 0 };
    layer->launch = fmax(layer->launch, 0);
}

void fit_launch(const fit_subject *subject, fit_layer *layer)
{
    fit_cloud *cloud = &layer->cloud;

    *cloud = subject->births;
    cloud->place_variance.x *= layer->reach * layer->reach;
    cloud->place_variance.z *= layer->reach * layer->reach;
    choose_forces(subject, layer);
    if (layer->is_baked) {
        layer->shape = (fit_shape){ .kind = GODOT_DIRECTED_POINTS };
    } else {
        layer->shape = shape_for(subject->played, cloud->place_variance);
        fold_drift(&subject->aim, layer);
        cloud->place_variance = layer->shape.variance;
        cloud->velocity = subject->aim.velocity;
        cloud->velocity_variance = subject->aim.velocity_variance;
        cloud->covariance = (psk_vector){ 0 };
    }
    cloud->velocity = psk_plus(psk_times(cloud->velocity, layer->launch), layer->drift);
    cloud->velocity_variance = psk_times(cloud->velocity_variance, layer->launch * layer->launch);
    cloud->covariance = psk_times(cloud->covariance, layer->launch);
}

double fit_way(const fit_subject *subject, const fit_layer *layer, double age)
{
    double way = age * layer->pace;
    double of_pull;

    if (layer->accelerates)
        psk_travel(subject->played, way, &way, &of_pull);
    return way;
}
