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
/* The shares by which a layer's numbers are changed, at first and at least. */
#define FIRST_STRIDE 0.2
#define LAST_STRIDE 0.02
/* The share of the cost that one change, and a round of them at one stride, must get below. */
#define WORTH_KEEPING 0.995
#define WORTH_REPEATING 0.9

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

static double gap_of(const fit_layer *layer)
{
    return turn_of(layer) / fit_amount(layer);
}

/* Godot bears particle n, from 0, at n gaps after the start. */
static void add_layer(sim_moment *m, const fit_subject *subject, const fit_layer *layer, double gap)
{
    double time = m->time - layer->start;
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

    if (isnan(difference))
        v->worst = INFINITY;
    else if (difference > v->worst)
        v->worst = difference;
    v->cost += square * square;
}

/* Judges one layer of a plan at a time, so that a change to it does not replay the others. */
typedef struct {
    const fit_subject *subject;
    scales scales;
    sim_moment *others; /* the sums of the other layers, at each of the subject's moments */
} judge;

static void single_out(const judge *j, const fit_plan *plan, size_t index)
{
    const sim_counts *c = &j->subject->counts;

    for (size_t n = 0; n < c->moments.count; n++)
        j->others[n] = (sim_moment){ .time = c->moments.items[n].time };
    for (size_t i = 0; i < plan->count; i++) {
        if (i == index)
            continue;

        double gap = gap_of(&plan->layers[i]);

        for (size_t n = 0; n < c->moments.count; n++)
            add_layer(&j->others[n], j->subject, &plan->layers[i], gap);
    }
}

static void weigh_moment(verdict *v, const sim_moment *got, const sim_moment *wanted,
                         const scales *s)
{
    /* Half a particle is lost to any whole number. */
    weigh(v, fmax(fabs(got->alive - wanted->alive) - 0.5 / s->alive, 0) / s->alive);
    if (got->alive < FEW * s->alive || wanted->alive < FEW * s->alive)
        return;
    weigh(v, psk_length(psk_minus(got->centre, wanted->centre)) / s->centre);
    weigh(v, psk_length(psk_minus(got->spread, wanted->spread)) / s->spread);
    weigh(v, fabs(got->age_spread - wanted->age_spread) * s->age);
    weigh(v, fabs(got->age - wanted->age) * s->age / TRAIL_IN_SPREADS);
    weigh(v, fabs(got->faded - wanted->faded) * s->look);
}

/* On the plan, with `layer` for the one that is singled out. It gives up at a cost above `most`. */
static verdict verdict_on(const judge *j, const fit_layer *layer, double most)
{
    const sim_counts *c = &j->subject->counts;
    double gap = gap_of(layer);
    verdict v = { 0 };

    for (size_t n = 0; n < c->moments.count && !(v.cost > most); n++) {
        sim_moment got = j->others[n];

        add_layer(&got, j->subject, layer, gap);
        sim_finish_moment(&got, 1);
        weigh_moment(&v, &got, &c->moments.items[n], &j->scales);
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

/* Makes the change to the layer that is singled out if it helps, and says whether it did. */
static bool try_knob(const judge *j, fit_layer *layer, const fit_layer *first, knob which,
                     double factor, verdict *best)
{
    fit_layer turned = *layer;
    double most = best->cost * WORTH_KEEPING;

    if (!turn_knob(&turned, first, which, factor) ||
        turned.life < FIT_FEWEST_TICKS * j->subject->counts.step)
        return false;

    verdict v = verdict_on(j, &turned, most);

    if (!(v.cost < most))
        return false;
    *layer = turned;
    *best = v;
    return true;
}

/* Tries each number of each layer a little higher, or else lower, and keeps what helps. */
static verdict improve(const judge *j, fit_plan *plan, const fit_plan *first, verdict best,
                       double stride)
{
    for (size_t i = 0; i < plan->count; i++) {
        fit_layer *layer = &plan->layers[i];

        single_out(j, plan, i);
        for (knob which = 0; which < KNOBS; which++)
            if (!try_knob(j, layer, &first->layers[i], which, 1 + stride, &best))
                try_knob(j, layer, &first->layers[i], which, 1 / (1 + stride), &best);
    }
    return best;
}

static verdict tune(const judge *j, fit_plan *plan, verdict best)
{
    const fit_plan first = *plan;
    double stride = FIRST_STRIDE;

    for (size_t round = 0; round < MOST_ROUNDS && stride > LAST_STRIDE; round++) {
        double before = best.cost;

        best = improve(j, plan, &first, best, stride);
        if (!(best.cost < before * WORTH_REPEATING))
            stride /= 2;
    }
    return best;
}

void fit_judge(const fit_subject *subject, fit_plan *plan)
{
    psk_arena *scratch = psk_subarena(subject->arena);
    judge j = { .subject = subject,
                .scales = scales_of(subject),
                .others = PSK_ARRAY(scratch, sim_moment, subject->counts.moments.count) };

    single_out(&j, plan, 0);

    verdict v = verdict_on(&j, &plan->layers[0], INFINITY);

    if (v.worst > FIT_CLOSE && !plan->layers[0].is_lasting)
        v = tune(&j, plan, v);
    plan->error = v.worst;
    psk_arena_free(scratch);
}
