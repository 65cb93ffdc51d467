/* Sorts the particle count's lives into layers, in ever more ways, until a plan is close enough. */
#include "base/number.h"
#include "formats/godot/fit.h"
#include "model/particle.h"

#include <math.h>

enum { FEW_BIRTHS = 12, MANY_PULSES = 20 };

/* The `lifetime` of particles that never die and do not pulse. */
#define FOR_EVER 600.0
/* A pace that is this near to 1 leaves the source's speeds as they are. */
#define SAME_PACE 0.06
/* The cosine of the widest angle between two colours that pass for one hue. */
#define SAME_HUE 0.8
#define SLOWEST 0.01
/* A plan with more to it must be so much better, where none is close enough. */
#define WORTH_MORE 0.85
/* One emitter with a shape is so much easier to edit that it may be further off. */
#define CLOSE_FOR_ONE 0.125

typedef struct {
    size_t slices; /* of the time of births, where that ends by itself or the rate changes */
    size_t bands;  /* of each slice, by the length of life */
    bool opens;    /* a one-shot adds the particles that fill a pool at the start */
} layout;

/* From the plainest on. */
static const layout layouts[] = {
    { .slices = 1, .bands = 1 },
    { .slices = 2, .bands = 1 },
    { .slices = 1, .bands = 2 },
    { .slices = 1, .bands = 1, .opens = true },
    { .slices = 3, .bands = 1 },
    { .slices = 1, .bands = 3 },
    { .slices = 1, .bands = 2, .opens = true },
    { .slices = 2, .bands = 2 },
    { .slices = 1, .bands = 3, .opens = true },
    { .slices = 1, .bands = 4 },
    { .slices = 5, .bands = 1 },
    { .slices = 3, .bands = 2 },
    { .slices = 2, .bands = 3 },
};

/* The lives that began in a stretch of time. */
typedef struct {
    double from, to;
    bool is_open;    /* births go on like these */
    bool is_typical; /* and have been like these from the start */
} slice;

/* Sums over some lives. Those of the second row count each life by how long it is seen. */
typedef struct {
    double count, born, seen, moved, faded;
    double lived, left[2], out;
} lot;

static bool is_in(const sim_life *life, slice s, double step)
{
    return life->born + step / 2 >= s.from && life->born + step / 2 < s.to;
}

static void add_life(lot *l, const fit_subject *subject, const sim_life *life)
{
    const psk_effect *played = subject->played;
    double full = psk_number(played, PSK_LIFE);
    double most = psk_longest_life(played);
    /* One that is drawn only as a newborn has not faded at all. */
    bool is_fresh = life->lived < 1.5 * psk_tick_of(played) && !psk_acts(played, PSK_TRAJECTORY);

    l->count++;
    l->born += life->born + subject->counts.step / 2;
    l->seen += life->lived;
    l->lived += life->lived * life->lived;
    l->moved += life->moved;
    l->faded += life->faded;
    l->out += life->lived * life->out;
    for (size_t i = 0; i < 2; i++)
        l->left[i] += life->lived * (is_fresh ? full : psk_clamp(life->left[i], 0, most));
}

/* Bands have equal shares of what is seen. */
static void sort_into_bands(const fit_subject *subject, slice s, lot *bands, size_t count)
{
    const sim_counts *c = &subject->counts;
    double whole = 0;
    double passed = 0;

    PSK_EACH (life, c->lives)
        whole += is_in(life, s, c->step) ? life->lived : 0;
    PSK_EACH (life, c->lives) {
        if (!is_in(life, s, c->step))
            continue;

        size_t band = (size_t)psk_clamp(passed / whole * (double)count, 0, (double)count - 1);

        add_life(&bands[band], subject, life);
        passed += life->lived;
    }
}

/* What is within chance of the source's own number is that number. */
static double snapped(double measured, double stated)
{
    return fabs(measured - stated) <= 0.025 * fabs(stated) ? stated : measured;
}

/* Its one life gives the particles the mean age that they have in the source. */
static fit_layer layer_of(const fit_subject *subject, const lot *l)
{
    const psk_effect *played = subject->played;
    const fit_cloud *births = &subject->births;
    double level = births->place_variance.x + births->place_variance.z;
    fit_layer layer = { .life = snapped(l->lived / l->seen, psk_number(played, PSK_LIFE)),
                        .left = { l->left[0] / l->seen, l->left[1] / l->seen },
                        .pace = fmax(2 * l->moved / l->lived, SLOWEST),
                        .reach = 1 };

    if (fabs(layer.pace - 1) < SAME_PACE)
        layer.pace = 1;
    layer.life = fmax(layer.life, FIT_FEWEST_TICKS * subject->counts.step);
    layer.left[0] = snapped(layer.left[0], psk_number(played, PSK_LIFE));
    if (psk_choice(played, PSK_SHAPE) == PSK_COLUMN && psk_acts(played, PSK_LIFE_FALLOFF) &&
        level > 0)
        layer.reach = sqrt(l->out / l->seen / level);
    fit_match_fade(subject, &layer, l->faded / l->seen);
    return layer;
}

static void add_slice(fit_plan *plan, const fit_subject *subject, slice s, size_t band_count)
{
    const sim_counts *c = &subject->counts;
    lot bands[FIT_MOST_LAYERS] = { 0 };

    sort_into_bands(subject, s, bands, band_count);
    for (const lot *l = bands; l < bands + band_count; l++) {
        if (l->count == 0)
            continue;

        fit_layer layer = layer_of(subject, l);
        double births = l->seen * c->weight / layer.life;

        layer.is_open = s.is_open;
        if (layer.is_open) {
            layer.start = s.is_typical ? 0 : s.from;
            layer.window = c->births_end - layer.start;
            /* Godot too bears one at the very start. */
            layer.rate = fmax(births - (s.from == 0), births / 2) / (s.to - s.from);
        } else {
            /* Even births with the same mean time. */
            layer.start = s.from;
            layer.window = fmin(2 * (l->born / l->count - s.from), s.to - s.from);
            layer.window = fmax(snapped(layer.window, s.to - s.from), c->step);
            layer.rate = births / layer.window;
            /* Godot ends the first one as the last tick does, which shows if there are few. */
            if (births < FEW_BIRTHS)
                layer.life += c->step / 4;
        }
        layer.rate = snapped(layer.rate, psk_number(subject->played, PSK_RATE));
        plan->layers[plan->count++] = layer;
    }
}

/* When the number of particles first comes near to its most. */
static sim_moment when_full(const sim_counts *c)
{
    double most = 0;

    PSK_EACH (m, c->moments)
        most = fmax(most, m->alive);
    PSK_EACH (m, c->moments)
        if (m->alive >= 0.97 * most)
            return *m;
    return (sim_moment){ .time = c->step };
}

/* A pool fills at the whole rate, but once it is full only some births last. The steady layers have
 * those, and this has the rest: the shorter lives of the start. */
static void add_opening(fit_plan *plan, const fit_subject *subject)
{
    sim_moment full = when_full(&subject->counts);
    lot bands[2] = { 0 };
    double lacking = full.alive;

    for (size_t i = 0; i < plan->count; i++)
        lacking -= plan->layers[i].rate * fmin(plan->layers[i].life, full.time);
    sort_into_bands(subject, (slice){ .to = full.time }, bands, PSK_COUNT(bands));
    if (bands[0].count == 0 || lacking < 1)
        return;

    fit_layer layer = layer_of(subject, &bands[0]);

    layer.window = fmin(full.time, layer.life);
    layer.rate = lacking / layer.window;
    plan->layers[plan->count++] = layer;
}

static double last_birth(const sim_counts *c)
{
    double last = 0;

    PSK_EACH (life, c->lives)
        last = fmax(last, life->born);
    return (round(last / c->step) + 1) * c->step;
}

static psk_vector hue_of(const psk_effect *played, psk_param color)
{
    return psk_unit_vector(psk_vector_of(psk_part(played, color, 0), psk_part(played, color, 1),
                                         psk_part(played, color, 2)));
}

/* Whether its longest lives begin in another hue than its shortest, as the red base of a yellow
 * fire does. One band would give them all the hue between. */
static bool hue_goes_by_life(const psk_effect *played)
{
    psk_vector first = hue_of(played, PSK_COLOR);
    psk_vector last = hue_of(played, psk_end_of(played, PSK_COLOR));
    double alike = psk_dot(first, last);

    return psk_acts(played, PSK_LIFE_FALLOFF) && psk_choice(played, PSK_FADE) != PSK_OWN_LIFE &&
           alike > 0 && alike < SAME_HUE;
}

/* False if the layout is not for such an effect. */
static bool lay_out(fit_plan *plan, const fit_subject *subject, layout l)
{
    const sim_counts *c = &subject->counts;
    bool is_steady = c->is_cut_short || !c->is_whole;
    double third = floor(c->span / 3 / c->step);
    double steps = 2 * third;

    if (c->is_whole)
        steps = fmax(round((is_steady ? c->births_end : last_birth(c)) / c->step), 1);
    if (steps < (double)l.slices || (l.opens && !is_steady))
        return false;
    if (!c->is_whole && l.bands == 1 && hue_goes_by_life(subject->played))
        return false;
    if (is_steady && l.slices > 1 && !psk_acts(subject->played, PSK_RATE_FADE))
        return false;
    for (size_t i = 0; i < l.slices; i++) {
        slice s = { .from = floor(steps * (double)i / (double)l.slices) * c->step,
                    .to = floor(steps * (double)(i + 1) / (double)l.slices) * c->step,
                    .is_open = is_steady && i + 1 == l.slices,
                    .is_typical = l.slices == 1 };

        if (s.is_typical && !c->is_whole)
            s.from = third * c->step;
        add_slice(plan, subject, s, l.bands);
    }

    size_t steady = plan->count;

    if (l.opens)
        add_opening(plan, subject);
    return plan->count > (l.opens ? steady : 0);
}

/* Whether its particles stay so near to one point that their size hides it. */
static bool seems_still(const fit_subject *subject)
{
    const psk_effect *played = subject->played;
    double size = fmax(fabs(psk_number(played, PSK_SIZE)), fabs(psk_number(played, PSK_SIZE_END)));

    PSK_EACH (m, subject->counts.moments) {
        psk_vector moved = psk_minus(m->centre, subject->births.place);
        double reach = hypot(psk_length(moved), psk_length(m->spread));

        if (m->alive > 0 && reach > FIT_CLOSE * size)
            return false;
    }
    return true;
}

/* All the particles there will ever be take their turns again and again. Each turn starts in a new
 * place, so where that would show, a turn holds many pulses. */
static fit_plan lasting_plan(const fit_subject *subject)
{
    const psk_effect *played = subject->played;
    double tick = psk_tick_of(played);
    double life = psk_number(played, PSK_LIFE);
    sim_moment full = when_full(&subject->counts);
    bool stands_still = seems_still(subject);
    lot all = { 0 };
    fit_plan plan = { .count = 1 };
    fit_layer *layer = &plan.layers[0];

    *layer = (fit_layer){ .is_lasting = true, .life = FOR_EVER, .pace = 1, .reach = 1 };
    layer->window = fmax(full.time - subject->counts.step, subject->counts.step);
    layer->rate = full.alive / layer->window;
    layer->left[0] = layer->left[1] = life * (1 - full.faded);
    if (psk_choice(played, PSK_FADE) == PSK_PULSE && life > 2 * tick) {
        double pulses = stands_still ? 1 : MANY_PULSES;

        layer->life = 2 * (life - tick) * pulses;
        layer->left[1] -= 2 * life * pulses;
    }
    sort_into_bands(subject, (slice){ .to = INFINITY }, &all, 1);
    fit_match_fade(subject, layer, all.faded / all.seen);
    fit_launch(subject, layer);
    if (stands_still)
        layer->shape = (fit_shape){ .kind = GODOT_POINT };
    fit_judge(subject, &plan);
    return plan;
}

static bool is_enough(const fit_plan *plan)
{
    bool is_plainest = plan->count == 1 && !plan->layers[0].is_baked;

    return plan->error <= (is_plainest ? CLOSE_FOR_ONE : FIT_CLOSE);
}

static void try_layout(fit_plan *best, const fit_subject *subject, layout l, bool is_baked)
{
    fit_plan plan = { 0 };

    if (is_enough(best) || !lay_out(&plan, subject, l))
        return;
    for (size_t i = 0; i < plan.count; i++) {
        plan.layers[i].is_baked = is_baked;
        fit_launch(subject, &plan.layers[i]);
    }
    fit_judge(subject, &plan);
    if (best->count == 0 || is_enough(&plan) || plan.error < WORTH_MORE * best->error)
        *best = plan;
}

/* An artist would rather have three emitters than baked points, and those rather than more. */
fit_plan fit_choose_plan(const fit_subject *subject)
{
    enum { FEW_LAYERS = 3 };
    const psk_effect *played = subject->played;
    bool pulses = psk_choice(played, PSK_FADE) == PSK_PULSE;
    fit_plan best = { .error = INFINITY };

    if (subject->counts.lives.count == 0)
        return (fit_plan){ 0 };
    if (pulses || psk_flag(played, PSK_LIFE_WRAPS))
        best = lasting_plan(subject);
    for (int pass = 0; pass < 4 && !pulses; pass++) {
        for (size_t i = 0; i < PSK_COUNT(layouts); i++) {
            bool is_few = layouts[i].slices * layouts[i].bands + layouts[i].opens <= FEW_LAYERS;

            if (is_few == (pass < 2))
                try_layout(&best, subject, layouts[i], pass % 2 == 1);
        }
    }
    /* Its only births are at the very start. */
    if (best.count == 0) {
        fit_subject brief = *subject;

        brief.counts.is_whole = true;
        brief.counts.is_cut_short = false;
        try_layout(&best, &brief, layouts[0], false);
    }
    return best;
}
