#include "lower/cloud.h"

#include "base/number.h"
#include "model/particle.h"

/* The work has a bound that no value of the effect can raise: each of DRAWS particles takes at most
 * STEPS_PER_AGE steps to each of AGES ages. */
enum { DRAWS = 512, AGES = 16, STEPS_PER_AGE = 2, MOMENTS = 8 };
/* Of the search: how often its steps are halved, and the most that it takes of each length. */
enum { HALVINGS = 7, MOST_STEPS = 64 };

/* A step that lowers the error by less only follows the noise of the draws. */
#define LEAST_IMPROVEMENT 2e-5
/* An engine that keeps only a velocity loses the direction of a particle that stops. */
#define SLOWEST_GAIN 0.01
/* Of the longest life: the time over which a burst is taken to be born. */
#define SHORTEST_RUN 0.004
/* Degrees: the first step of a heading or an arc. */
#define FIRST_TURN 45
/* A moment counts in full once it has this share of the most particles. */
#define WELL_FILLED 0.2

/* Means over the particles that are alive. Until finish_moment(), they are sums. */
typedef struct {
    double alive;
    psk_vector centre, square;
    psk_box box; /* of those two, once they are means */
    /* A particle with a speed of 1 has flown the sum of each gain times its way, and an
     * acceleration of 1 has moved it by the last way. */
    double way[PSK_GAIN_KEYS + 1], ways[PSK_GAIN_KEYS + 1][PSK_GAIN_KEYS + 1];
} moment;

enum { FALL = PSK_GAIN_KEYS };

struct psk_cloud {
    moment births, moments[MOMENTS];
    double most_alive, extent, life;
};

static void find_ways(double age, double life, double way[FALL + 1])
{
    double half = life / 2;
    double early = fmin(age, half);
    double late = age - early;

    way[0] = early - early * early / life;
    way[2] = late * late / life;
    way[1] = age - way[0] - way[2];
    way[FALL] = age * age / 2;
}

static void add_moment(moment *sum, const moment *more, double weight)
{
    sum->alive += more->alive * weight;
    sum->centre = psk_plus(sum->centre, psk_times(more->centre, weight));
    sum->square = psk_plus(sum->square, psk_times(more->square, weight));
    for (size_t i = 0; i <= FALL; i++) {
        sum->way[i] += more->way[i] * weight;
        for (size_t j = 0; j <= FALL; j++)
            sum->ways[i][j] += more->ways[i][j] * weight;
    }
}

static psk_box box_of(psk_vector centre, psk_vector square)
{
    centre.z = square.z = 0;
    return psk_box_of_moments(centre, square);
}

static moment finish_moment(const moment *sums)
{
    moment means = { 0 };

    add_moment(&means, sums, sums->alive > 0 ? 1 / sums->alive : 0);
    means.alive = sums->alive;
    means.box = box_of(means.centre, means.square);
    return means;
}

/* Steps are shortest at the start, where the most changes. */
static double step_end(double span, size_t step, size_t steps)
{
    return span * (double)(step * step) / (double)(steps * steps);
}

static void add_particle(moment *sums, psk_vector position, double age, double life)
{
    double way[FALL + 1];

    find_ways(age, life, way);
    sums->alive++;
    sums->centre = psk_plus(sums->centre, position);
    sums->square = psk_plus(sums->square, psk_times_each(position, position));
    for (size_t i = 0; i <= FALL; i++) {
        sums->way[i] += way[i];
        for (size_t j = 0; j <= FALL; j++)
            sums->ways[i][j] += way[i] * way[j];
    }
}

/* Stands for many frames. The forces are taken at the middle one, which keeps a long step true to a
 * flight that bends (the leapfrog method). */
static void leap(const psk_effect *effect, const psk_birth *birth, psk_motion *motion,
                 double seconds)
{
    double lead = fmax(seconds - PSK_FRAME, 0) / 2;
    psk_vector middle = psk_plus(motion->position, psk_times(motion->velocity, lead));

    motion->position = middle;
    psk_steer(effect, birth, motion, seconds);
    motion->position = psk_plus(middle, psk_times(motion->velocity, seconds - lead));
}

/* Frame by frame, unless that takes too many steps. An orbit needs only one. */
static void steer_to(const psk_effect *effect, const psk_birth *birth, psk_motion *motion,
                     double age)
{
    double time = age - motion->age;
    int steps = (int)fmin(ceil(time / PSK_FRAME), STEPS_PER_AGE);

    if (psk_choice(effect, PSK_SHAPE) == PSK_ORBIT) {
        psk_steer(effect, birth, motion, time);
        return;
    }
    for (int step = 0; step < steps; step++)
        leap(effect, birth, motion, time / steps);
}

/* Adds a particle to `births`, and to each of `ages` that it lives to. */
static void follow_particle(const psk_effect *effect, uint64_t seed, moment *births,
                            moment ages[AGES])
{
    psk_birth birth = psk_draw_birth(effect, seed);
    psk_motion motion = psk_set_off(effect, &birth);
    double longest = psk_longest_life(effect);

    if (birth.life <= 0)
        return;
    add_particle(births, motion.position, 0, birth.life);
    for (size_t step = 0; step < AGES; step++) {
        double age = (step_end(longest, step, AGES) + step_end(longest, step + 1, AGES)) / 2;

        if (birth.life <= age)
            break;
        steer_to(effect, &birth, &motion, age);
        add_particle(&ages[step], motion.position, age, birth.life);
    }
}

/* At each moment, an age counts for as long as particles of that age have been born. */
static void gather_moments(psk_cloud *cloud, const moment ages[AGES], double duration)
{
    double span = cloud->life + (duration < cloud->life ? duration / 2 : 0);

    for (size_t i = 0; i < MOMENTS; i++) {
        double now = step_end(span, i + 1, MOMENTS);
        moment sums = { 0 };

        for (size_t step = 0; step < AGES; step++) {
            double youngest = fmax(step_end(cloud->life, step, AGES), now - duration);
            double oldest = fmin(step_end(cloud->life, step + 1, AGES), now);

            add_moment(&sums, &ages[step], fmax(oldest - youngest, 0));
        }
        cloud->moments[i] = finish_moment(&sums);
        cloud->most_alive = fmax(cloud->most_alive, sums.alive);
    }
}

const psk_cloud *psk_measure_cloud(const psk_effect *effect)
{
    psk_cloud *cloud = PSK_NEW(effect->arena, psk_cloud);
    psk_random random = { 1 };
    moment births = { 0 };
    moment ages[AGES] = { 0 };

    for (size_t n = 0; n < DRAWS; n++)
        follow_particle(effect, psk_next_seed(&random) | 1, &births, ages);
    cloud->births = finish_moment(&births);
    cloud->life = psk_longest_life(effect);
    gather_moments(cloud, ages, fmax(psk_number(effect, PSK_DURATION), SHORTEST_RUN * cloud->life));
    for (const moment *m = cloud->moments; m < cloud->moments + MOMENTS; m++)
        if (m->alive >= WELL_FILLED * cloud->most_alive)
            cloud->extent = fmax(cloud->extent, sqrt(psk_mean_square(m->box)));
    return cloud;
}

psk_box psk_births_of_cloud(const psk_cloud *cloud)
{
    return cloud->births.box;
}

/* The means of the distance flown, of its square, and of its product with the way of a fall. */
typedef struct {
    double mean, square, by_fall;
} distance;

static distance flown(const moment *m, const psk_flight *f)
{
    distance d = { 0 };

    for (size_t i = 0; i < PSK_GAIN_KEYS; i++) {
        d.mean += f->speed * f->gain[i] * m->way[i];
        d.by_fall += f->speed * f->gain[i] * m->ways[i][FALL];
        for (size_t j = 0; j < PSK_GAIN_KEYS; j++)
            d.square += f->gain[i] * f->gain[j] * m->ways[i][j];
    }
    d.square *= f->speed * f->speed + f->speed_spread * f->speed_spread / 3;
    return d;
}

/* The mean of a flight's directions, and of their squares. */
typedef struct {
    psk_vector mean, square;
} directions;

static directions directions_of(const psk_flight *f)
{
    double heading = f->heading / PSK_DEGREES_PER_RADIAN;
    double arc = f->arc / PSK_DEGREES_PER_RADIAN;
    double upright = cos(2 * heading) * psk_sinc(arc);

    return (directions){ psk_times(psk_vector_of(sin(heading), cos(heading), 0), psk_sinc(arc / 2)),
                         psk_vector_of((1 - upright) / 2, (1 + upright) / 2, 0) };
}

static psk_box cloud_of_flight(const moment *m, const psk_flight *f, const directions *aims)
{
    distance d = flown(m, f);
    psk_vector aim = aims->mean;
    psk_vector square = psk_times(aims->square, d.square);
    psk_vector pull = f->acceleration;

    if (f->far > 0) {
        double born = (f->near * f->near + f->near * f->far + f->far * f->far) / 3;

        square = psk_times(psk_vector_of(1, 1, 0),
                           (born + (f->near + f->far) * d.mean * aim.y + d.square) / 2);
        aim = psk_vector_of(0, 0, 0);
    }
    square = psk_plus(square, psk_times(psk_times_each(aim, pull), 2 * d.by_fall));
    square = psk_plus(square, psk_times(psk_times_each(pull, pull), m->ways[FALL][FALL]));
    return psk_add_boxes(
        f->place, box_of(psk_plus(psk_times(aim, d.mean), psk_times(pull, m->way[FALL])), square));
}

double psk_error_of_flight(const psk_cloud *cloud, const psk_flight *flight)
{
    directions aims = directions_of(flight);
    double error = 0;

    if (!(cloud->extent > 0))
        return 0;
    for (const moment *m = cloud->moments; m < cloud->moments + MOMENTS; m++) {
        psk_box wanted = m->box;
        psk_box got = cloud_of_flight(m, flight, &aims);
        psk_box apart = { psk_minus(got.middle, wanted.middle),
                          psk_minus(got.spread, wanted.spread) };

        error += psk_mean_square(apart) * fmin(m->alive / (WELL_FILLED * cloud->most_alive), 1);
    }
    return error / (MOMENTS * cloud->extent * cloud->extent);
}

/* A number of a flight that the search changes, by `step` at first. */
typedef struct {
    double *number;
    double step, least, most;
} variable;

typedef struct {
    const psk_cloud *cloud;
    psk_flight flight;
    double error;
} search;

static bool try_step(search *s, const variable *v, double step)
{
    double before = *v->number;

    *v->number = psk_clamp(before + step, v->least, v->most);

    double error = psk_error_of_flight(s->cloud, &s->flight);
    /* Under a gain, no speed may be below 0. */
    bool is_legal = s->flight.speed_spread <= s->flight.speed ||
                    (s->flight.gain[1] == 1 && s->flight.gain[2] == 1);

    if (is_legal && error < s->error - LEAST_IMPROVEMENT) {
        s->error = error;
        return true;
    }
    *v->number = before;
    return false;
}

static bool try_each(search *s, const variable *variables, size_t count, double share)
{
    bool has_moved = false;

    for (const variable *v = variables; v < variables + count; v++)
        if (v->step > 0 && (try_step(s, v, share * v->step) || try_step(s, v, -share * v->step)))
            has_moved = true;
    return has_moved;
}

psk_flight psk_fit_flight(const psk_cloud *cloud, psk_flight start, psk_freedom freedom)
{
    search s = { .cloud = cloud, .flight = start, .error = psk_error_of_flight(cloud, &start) };
    psk_flight *f = &s.flight;
    double speed = cloud->life > 0 ? 2 * cloud->extent / cloud->life : 0;
    double pull = freedom != PSK_FIT_GAIN && speed > 0 ? 2 * speed / cloud->life : 0;
    double turn = f->far > 0 ? 0 : FIRST_TURN;
    double gain = freedom == PSK_FIT_GAIN ? 1 : 0;
    const variable variables[] = {
        { &f->gain[2], gain, SLOWEST_GAIN, INFINITY },
        { &f->gain[1], gain, SLOWEST_GAIN, INFINITY },
        { &f->speed, speed, 0, INFINITY },
        { &f->acceleration.y, pull, -INFINITY, INFINITY },
        { &f->acceleration.x, freedom == PSK_FIT_ACCELERATION ? pull : 0, -INFINITY, INFINITY },
        { &f->heading, turn, -INFINITY, INFINITY },
        { &f->arc, turn, 0, 360 },
        { &f->speed_spread, f->far > 0 ? 0 : speed, 0, INFINITY },
    };

    for (int halving = 0; halving < HALVINGS; halving++)
        for (int step = 0; step < MOST_STEPS; step++)
            if (!try_each(&s, variables, PSK_COUNT(variables), ldexp(1, -halving)))
                break;
    return s.flight;
}
