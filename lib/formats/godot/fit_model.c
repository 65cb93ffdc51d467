/* How Godot plays a plan, and how far that is from the source. */
#include "base/number.h"
#include "formats/godot/fit.h"
#include "model/particle.h"
#include "sim/flight.h"

#include <math.h>

enum { AGES = 5, FADE_SAMPLES = 211, MOST_ROUNDS = 24 };

/* An emitter that has fewer particles than this at a time shows them for only part of its cycle. */
#define SPARSE 0.7
/* Where fewer than this share of the most particles are left, nobody sees where they are. */
#define FEW 0.08
/* The length of an even trail, over its standard deviation. */
#define TRAIL_IN_SPREADS 3.46
#define INSTANT 1e-6

bool fit_is_one_shot(const fit_layer *layer)
{
    return !layer->is_open && !layer->is_lasting && layer->window <= layer->life;
}

/* The time in which each of its particles is born once. */
static double turn_of(const fit_layer *layer)
{
    if (fit_is_one_shot(layer) || layer->is_lasting)
        return fmin(layer->window, layer->life);
    return fit_cycle(layer);
}

double fit_cycle(const fit_layer *layer)
{
    bool waits =
        !fit_is_one_shot(layer) && !layer->is_lasting && layer->rate * layer->life < SPARSE;

    return waits ? 1 / layer->rate : layer->life;
}

double fit_amount(const fit_layer *layer)
{
    double seconds = layer->is_lasting ? layer->window : turn_of(layer);

    return psk_clamp(round(layer->rate * seconds), 1, GODOT_MOST_PARTICLES);
}

static double plainly_faded(const fit_subject *subject, const fit_layer *layer, double share)
{
    const psk_effect *played = subject->played;
    double tick = psk_tick_of(played);
    double first = layer->left[0];
    double age = (first - layer->left[1]) * share;

    if (layer->is_lasting && layer->left[0] == layer->left[1])
        return psk_clamp(1 - first / fmax(psk_number(played, PSK_LIFE), INSTANT), 0, 1);
    if (layer->is_lasting)
        return psk_faded(played, first, psk_number(played, PSK_LIFE) - first + age);
    /* A look is a tick behind, which shows in a short life. */
    if (layer->life < 2 * PSK_FEW_TICKS * tick && !psk_acts(played, PSK_TRAJECTORY))
        age = fmax(age - tick, 0);
    return psk_faded(played, first, age);
}

double fit_faded(const fit_subject *subject, const fit_layer *layer, double share)
{
    return psk_mix(plainly_faded(subject, layer, share), layer->fade_bias > 0 ? 1 : 0,
                   fabs(layer->fade_bias));
}

void fit_match_fade(const fit_subject *subject, fit_layer *layer, double mean)
{
    double step = subject->counts.step;
    double own = 0;

    for (size_t i = 0; i < FADE_SAMPLES; i++) {
        double age = floor(layer->life * ((double)i + 0.5) / FADE_SAMPLES / step) * step;

        own += plainly_faded(subject, layer, age / layer->life) / FADE_SAMPLES;
    }
    if (fabs(mean - own) > FIT_CLOSE / 2)
        layer->fade_bias = psk_clamp((mean - own) / (mean > own ? 1 - own : own), -1, 1);
}

/* Until it is finished, a moment holds sums, with squares for its spread. */
static void add_particles(sim_moment *m, const fit_subject *subject, const fit_layer *layer,
                          double age, double count)
{
    const fit_cloud *c = &layer->cloud;
    double way = fit_way(subject, layer, age);
    double fall = age * age * layer->pace * layer->pace / 2;
    /* Godot's newborn have moved for part of a frame, but have not aged. */
    double aged = fmax(age - subject->counts.step / 2, 0);
    psk_vector place =
        psk_plus(psk_plus(c->place, psk_times(c->velocity, way)), psk_times(layer->gravity, fall));
    psk_vector widening =
        psk_plus(psk_times(c->covariance, 2), psk_times(c->velocity_variance, way));
    psk_vector squares =
        psk_plus(psk_plus(godot_squares(place), c->place_variance), psk_times(widening, way));

    m->centre = psk_plus(m->centre, psk_times(place, count));
    m->spread = psk_plus(m->spread, psk_times(squares, count));
    m->faded += count * fit_faded(subject, layer, aged / layer->life);
    m->age += count * age;
    m->age_spread += count * age * age;
    m->alive += count;
}

/* Godot bears particle n, from 0, at n gaps after the start. */
static void add_layer(sim_moment *m, const fit_subject *subject, const fit_layer *layer)
{
    double time = m->time - layer->start;
    double gap = turn_of(layer) / fit_amount(layer);
    double born = ceil(fmin(time, layer->window) / gap - INSTANT);
    double dead = fmax(ceil((time - layer->life) / gap - INSTANT), 0);

    if (layer->is_lasting) {
        born = fmin(born, fit_amount(layer));
        dead = 0;
    }

    double alive = born - dead;
    size_t samples = (size_t)psk_clamp(alive, 0, AGES);

    for (size_t i = 0; i < samples; i++) {
        double each = alive / (double)samples;
        double age = time - (dead + each * ((double)i + 0.5) - 0.5) * gap;

        add_particles(m, subject, layer, layer->is_lasting ? fmod(age, layer->life) : age, each);
    }
}

static sim_moment played_at(const fit_subject *subject, const fit_plan *plan, double time)
{
    sim_moment m = { .time = time };

    for (size_t i = 0; i < plan->count; i++)
        add_layer(&m, subject, &plan->layers[i]);
    sim_finish_moment(&m, 1);
    return m;
}

/* What each kind of difference is a share of. */
typedef struct {
    double alive, centre, spread;
    double age;  /* the share of a trail that a second lays */
    double look; /* the share of the size or of a colour that a whole fade changes */
} scales;

static scales scales_of(const fit_subject *subject)
{
    const psk_effect *played = subject->played;
    double growth = psk_change_of(played, PSK_SIZE, 0);
    double size = INSTANT;
    double trail = INSTANT;
    scales s = { .alive = 1, .centre = INSTANT, .spread = INSTANT };

    PSK_EACH (m, subject->counts.moments) {
        double spread = psk_length(m->spread);

        if (m->alive == 0)
            continue;
        size = fmax(size, fabs(psk_number(played, PSK_SIZE) + growth * m->faded));
        s.alive = fmax(s.alive, m->alive);
        trail = fmax(trail, m->age_spread * subject->trail_speed);
        s.spread = fmax(s.spread, spread);
        s.centre = fmax(s.centre, psk_length(psk_minus(m->centre, subject->births.place)) + spread);
    }
    /* A line's size is in pixels. */
    if (psk_choice(played, PSK_PRIMITIVE) != PSK_LINE) {
        s.centre = fmax(s.centre, size);
        s.spread = fmax(s.spread, size);
        s.look = fabs(growth) / size;
    }
    s.age = subject->trail_speed / fmax(trail, s.spread);
    for (size_t i = 0; i < 4; i++)
        s.look = fmax(s.look, fabs(psk_change_of(played, PSK_COLOR, i)));
    return s;
}

typedef struct {
    double worst;
    double cost; /* led by the worst differences, but it falls with any */
} verdict;

static void weigh(verdict *v, double difference)
{
    double square = difference * difference;

    v->worst = isnan(difference) ? INFINITY : fmax(v->worst, difference);
    v->cost += square * square;
}

static verdict verdict_on(const fit_subject *subject, const fit_plan *plan, const scales *s)
{
    verdict v = { 0 };

    PSK_EACH (wanted, subject->counts.moments) {
        sim_moment got = played_at(subject, plan, wanted->time);

        /* Half a particle is lost to any whole number. */
        weigh(&v, fmax(fabs(got.alive - wanted->alive) - 0.5 / s->alive, 0) / s->alive);
        if (fmin(got.alive, wanted->alive) < FEW * s->alive)
            continue;
        weigh(&v, psk_length(psk_minus(got.centre, wanted->centre)) / s->centre);
        weigh(&v, psk_length(psk_minus(got.spread, wanted->spread)) / s->spread);
        weigh(&v, fabs(got.age_spread - wanted->age_spread) * s->age);
        weigh(&v, fabs(got.age - wanted->age) * s->age / TRAIL_IN_SPREADS);
        weigh(&v, fabs(got.faded - wanted->faded) * s->look);
    }
    return v;
}

typedef enum { RATE, LIFE, LIFE_FOR_RATE, WINDOW, WINDOW_FOR_RATE, START, PACE, KNOBS } knob;

/* False if that may not change, or not so far. */
static bool turn_knob(fit_layer *layer, const fit_layer *first, knob which, double factor)
{
    if (which == RATE)
        layer->rate *= factor;
    if (which == LIFE || which == LIFE_FOR_RATE)
        layer->life *= factor;
    if (which == WINDOW || which == WINDOW_FOR_RATE)
        layer->window *= factor;
    if (which == LIFE_FOR_RATE || which == WINDOW_FOR_RATE)
        layer->rate /= factor;
    if (which == START)
        layer->start *= factor;
    if (which == PACE)
        layer->pace *= factor;
    /* A one-shot needs no script to stop it. */
    if (fit_is_one_shot(first) && first->start == 0 && !fit_is_one_shot(layer))
        return false;
    if (layer->is_open && (layer->window != first->window || layer->start != first->start))
        return false;
    return (which != START || layer->start > 0) && fabs(log(layer->pace / first->pace)) < 0.3 &&
           fabs(log(layer->life / first->life)) < 0.7;
}

/* Tries each number of each layer a little higher and lower, and keeps what helps. */
static bool improve(const fit_subject *subject, fit_plan *plan, const fit_plan *first,
                    const scales *s, double stride)
{
    verdict best = verdict_on(subject, plan, s);
    double before = best.cost;

    for (size_t i = 0; i < plan->count; i++) {
        for (int move = 0; move < 2 * KNOBS; move++) {
            fit_layer *layer = &plan->layers[i];
            fit_layer kept = *layer;
            double factor = move % 2 == 0 ? 1 + stride : 1 / (1 + stride);
            verdict v = best;

            if (turn_knob(layer, &first->layers[i], (knob)(move / 2), factor) &&
                layer->life >= FIT_FEWEST_TICKS * subject->counts.step)
                v = verdict_on(subject, plan, s);
            if (v.cost < best.cost * 0.995)
                best = v;
            else
                *layer = kept;
        }
    }
    plan->error = best.worst;
    return best.cost < before * 0.9;
}

void fit_judge(const fit_subject *subject, fit_plan *plan)
{
    const fit_plan first = *plan;
    scales s = scales_of(subject);
    double stride = 0.2;

    plan->error = verdict_on(subject, plan, &s).worst;
    if (plan->error <= FIT_CLOSE || plan->layers[0].is_lasting)
        return;
    for (size_t round = 0; round < MOST_ROUNDS && stride > 0.02; round++)
        if (!improve(subject, plan, &first, &s, stride))
            stride /= 2;
}
