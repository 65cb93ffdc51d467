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

static double sum_of(const double parts[3])
{
    return parts[0] + parts[1] + parts[2];
}

static double square_of(const double v[3])
{
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

/* A drawn mean that is within chance of `likely`, or of 0, is taken to be that. */
static double settled(double mean, double variance, double likely)
{
    double chance = 4 * sqrt(variance / DRAWS) + 1e-9 * fabs(mean);

    if (fabs(mean - likely) <= chance)
        return likely;
    return fabs(mean) <= chance ? 0 : psk_round(mean, DRAWN_DIGITS);
}

fit_cloud fit_births_of(const psk_effect *played)
{
    psk_birth middle = psk_draw_birth(played, 0);
    psk_random random = { 1 };
    fit_cloud c = { 0 };

    /* Sums are taken about the middle, so that what does not vary has a variance of exactly 0. */
    for (size_t n = 0; n < DRAWS; n++) {
        psk_birth birth = psk_draw_birth(played, psk_next_seed(&random) | 1);

        for (size_t i = 0; i < 3; i++) {
            double place = birth.position[i] - middle.position[i];
            double velocity = birth.velocity[i] - middle.velocity[i];

            c.place[i] += place / DRAWS;
            c.velocity[i] += velocity / DRAWS;
            c.place_variance[i] += place * place / DRAWS;
            c.velocity_variance[i] += velocity * velocity / DRAWS;
            c.covariance[i] += place * velocity / DRAWS;
        }
    }
    for (size_t i = 0; i < 3; i++) {
        c.place_variance[i] = fmax(c.place_variance[i] - c.place[i] * c.place[i], 0);
        c.velocity_variance[i] = fmax(c.velocity_variance[i] - c.velocity[i] * c.velocity[i], 0);
        c.covariance[i] -= c.place[i] * c.velocity[i];
        c.place[i] = settled(middle.position[i] + c.place[i], c.place_variance[i],
                             psk_part(played, PSK_OFFSET, i));
        c.velocity[i] =
            settled(middle.velocity[i] + c.velocity[i], c.velocity_variance[i], middle.velocity[i]);
    }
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
    double ahead[3], side[3], up[3];
} frame;

static frame frame_of(const double direction[3])
{
    double length = sqrt(square_of(direction));
    frame f = { .ahead = { 0, 0, 1 }, .side = { 0, 0, 1 } };

    for (size_t i = 0; i < 3 && length > 0; i++)
        f.ahead[i] = direction[i] / length;

    double level = hypot(f.ahead[0], f.ahead[2]);

    if (level > 1e-4) {
        f.side[0] = f.ahead[2] / level;
        f.side[2] = -f.ahead[0] / level;
    }
    for (size_t i = 0; i < 3; i++)
        f.up[i] =
            f.side[(i + 1) % 3] * f.ahead[(i + 2) % 3] - f.side[(i + 2) % 3] * f.ahead[(i + 1) % 3];
    return f;
}

/* Works out the velocities that the aim gives, and returns how far they are from those wanted. */
static double try_aim(fit_aim *aim, const frame *f, const fit_cloud *wanted)
{
    cosine across = cosine_within(aim->spread);
    cosine upward = cosine_within(aim->spread * (1 - aim->flatness));
    double speed = (aim->speed[0] + aim->speed[1]) / 2;
    double square = speed * speed + pow(aim->speed[1] - aim->speed[0], 2) / 12;
    double miss = 0;

    for (size_t i = 0; i < 3; i++) {
        double share = f->ahead[i] * f->ahead[i] * across.square * upward.square +
                       f->side[i] * f->side[i] * (1 - across.square) * upward.square +
                       f->up[i] * f->up[i] * (1 - upward.square);

        aim->velocity[i] = f->ahead[i] * speed * across.mean * upward.mean;
        aim->velocity_variance[i] = fmax(square * share - pow(aim->velocity[i], 2), 0);
        miss += pow(aim->velocity[i] - wanted->velocity[i], 2) +
                pow(sqrt(aim->velocity_variance[i]) - sqrt(wanted->velocity_variance[i]), 2);
    }
    return miss;
}

/* The speeds have the mean square of the births', and this share of it is their own variance. */
static void set_speeds(fit_aim *aim, double square, double share)
{
    double middle = sqrt(square * (1 - share));
    double half = sqrt(3 * square * share);

    aim->speed[0] = psk_round(fmax(middle - half, 0), DRAWN_DIGITS);
    aim->speed[1] = psk_round(middle + half, DRAWN_DIGITS);
}

/* The share of the mean square of the speeds that is their variance. A uniform range from 0 has a
 * quarter, and none has more. */
static double speed_scatter(const psk_effect *played)
{
    psk_random random = { 1 };
    double sum = 0;
    double squares = 0;

    for (size_t n = 0; n < DRAWS; n++) {
        double square = square_of(psk_draw_birth(played, psk_next_seed(&random) | 1).velocity);

        sum += sqrt(square) / DRAWS;
        squares += square / DRAWS;
    }

    double share = squares > 0 ? 1 - sum * sum / squares : 0;

    return share > 1e-6 ? fmin(share, 0.25) : 0;
}

fit_aim fit_aim_at(const psk_effect *played, const fit_cloud *births)
{
    frame f = frame_of(births->velocity);
    double square = square_of(births->velocity) + sum_of(births->velocity_variance);
    fit_aim best = { 0 };

    memcpy(best.direction, f.ahead, sizeof f.ahead);
    set_speeds(&best, square, speed_scatter(played));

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
static fit_shape ring_for(const double variance[3], double widest)
{
    double square = variance[0] + variance[2];
    double radius = fmin(sqrt(2 * square), widest);
    double inner = sqrt(fmax(2 * square - radius * radius, 0));

    return (fit_shape){ .kind = GODOT_RING,
                        .radius = psk_round(radius, DRAWN_DIGITS),
                        .inner_radius = inner > radius / 8 ? psk_round(inner, DRAWN_DIGITS) : 0,
                        .extents = { 0, psk_round(sqrt(3 * variance[1]), DRAWN_DIGITS), 0 },
                        .variance = { square / 2, variance[1], square / 2 } };
}

static fit_shape ball_for(const psk_effect *played, const double variance[3])
{
    double each = sum_of(variance) / 3;
    bool is_hollow =
        fabs(psk_number(played, PSK_MIN_RADIUS)) > fabs(psk_number(played, PSK_RADIUS)) / 3;

    return (fit_shape){ .kind = is_hollow ? GODOT_SPHERE_SURFACE : GODOT_SPHERE,
                        .radius = psk_round(sqrt((is_hollow ? 3 : 9) * each), DRAWN_DIGITS),
                        .variance = { each, each, each } };
}

static fit_shape box_for(const psk_effect *played, const double variance[3], bool is_exact)
{
    fit_shape box = { .kind = GODOT_BOX };

    for (size_t i = 0; i < 3; i++) {
        box.extents[i] = is_exact ? fabs(psk_part(played, PSK_OFFSET_SPREAD, i))
                                  : psk_round(sqrt(3 * variance[i]), DRAWN_DIGITS);
        box.variance[i] = variance[i];
    }
    return box;
}

static fit_shape shape_for(const psk_effect *played, const double variance[3])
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
    psk_birth middle = psk_draw_birth(played, 0);

    layer->launch = 1;
    memcpy(layer->gravity, middle.acceleration, sizeof layer->gravity);
    if (!psk_acts(played, PSK_BOOST) && !psk_acts(played, PSK_SPEED_GROWTH))
        return;

    stand_in s = stand_in_for(played, layer->life);

    layer->accelerates = sum_of(births->velocity_variance) > square_of(births->velocity) / 2;
    for (size_t i = 0; i < 3; i++) {
        double velocity = births->velocity[i];
        double pull = middle.acceleration[i];

        if (layer->accelerates) {
            layer->gravity[i] = pull * s.pull_alone;
            continue;
        }
        layer->launch = s.speed_alone;
        layer->drift[i] = velocity * (s.by_speed[0] - s.speed_alone) + pull * s.by_speed[1];
        layer->gravity[i] = velocity * s.by_pull[0] + pull * s.by_pull[1];
    }
}

/* Godot's aim cannot drift, so it gets the speed that the drift would leave along its direction. */
static void fold_drift(const fit_aim *aim, fit_layer *layer)
{
    double square = square_of(aim->velocity);

    for (size_t i = 0; i < 3; i++) {
        if (square > 0)
            layer->launch += layer->drift[i] * aim->velocity[i] / square;
        layer->drift[i] = 0;
    }
    layer->launch = fmax(layer->launch, 0);
}

void fit_launch(const fit_subject *subject, fit_layer *layer)
{
    fit_cloud *cloud = &layer->cloud;

    *cloud = subject->births;
    cloud->place_variance[0] *= layer->reach * layer->reach;
    cloud->place_variance[2] *= layer->reach * layer->reach;
    choose_forces(subject, layer);
    if (layer->is_baked) {
        layer->shape = (fit_shape){ .kind = GODOT_DIRECTED_POINTS };
    } else {
        layer->shape = shape_for(subject->played, cloud->place_variance);
        fold_drift(&subject->aim, layer);
        for (size_t i = 0; i < 3; i++) {
            cloud->place_variance[i] = layer->shape.variance[i];
            cloud->velocity[i] = subject->aim.velocity[i];
            cloud->velocity_variance[i] = subject->aim.velocity_variance[i];
            cloud->covariance[i] = 0;
        }
    }
    for (size_t i = 0; i < 3; i++) {
        cloud->velocity[i] = cloud->velocity[i] * layer->launch + layer->drift[i];
        cloud->velocity_variance[i] *= layer->launch * layer->launch;
        cloud->covariance[i] *= layer->launch;
    }
}

double fit_way(const fit_subject *subject, const fit_layer *layer, double age)
{
    double way = age * layer->pace;
    double of_pull;

    if (layer->accelerates)
        psk_travel(subject->played, way, &way, &of_pull);
    return way;
}
