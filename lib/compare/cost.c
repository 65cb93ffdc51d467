/* A cost is a product of values, so no one of them causes it. The one to blame is in the dearest
 * emitter, is the farthest above what is ordinary, and lowers the cost when it is brought down. */
#include "compare/cost.h"

#include "base/number.h"
#include "shared/format.h"
#include "sim/measure.h"

#include <math.h>

/* The share of the cost that a value must save, for that to be more than chance. */
#define LEAST_SAVING 0.05

/* Each try is a simulation, and a deep chain of children has hundreds of suspects. */
enum { MOST_TRIED = 8 };

typedef struct {
    psk_param param;
    double ordinary; /* below 0 if only values below 0 are dear */
    double power;    /* the cost goes with the value to this power */
} driver;

/* clang-format off */
static const driver drivers[] = {
    { PSK_RATE, 100, 1 }, { PSK_GAP, 0.01, -1 }, { PSK_RATE_FADE, -10, 1 }, { PSK_BURST, 100, 1 },
    { PSK_WAVE, 1, 1 },
    { PSK_LIFE, 1, 1 }, { PSK_LIFE_SPREAD, 2, 1 }, { PSK_POOL, 1000, 1 },
    { PSK_SIZE, 1, 2 }, { PSK_SIZE_END, 1, 2 }, { PSK_SIZE_SPREAD, 1, 2 },
    { PSK_SIZE_END_SPREAD, 1, 2 }, { PSK_ASPECT, 1, 1 },
    { PSK_SCALE, 1, 2 }, { PSK_SCALE_SPREAD, 1, 2 }, { PSK_SCALE_CURVE, 1, 2 },
    { PSK_SCALE_RATE, 1, 2 }, { PSK_SCALE_RATE_SPREAD, 1, 2 },
    { PSK_SCALE_X, 1, 1 }, { PSK_SCALE_X_SPREAD, 1, 1 }, { PSK_SCALE_X_CURVE, 1, 1 },
    { PSK_SCALE_X_RATE, 1, 1 }, { PSK_SCALE_X_RATE_SPREAD, 1, 1 },
    { PSK_SCALE_Y, 1, 1 }, { PSK_SCALE_Y_SPREAD, 1, 1 }, { PSK_SCALE_Y_CURVE, 1, 1 },
    { PSK_SCALE_Y_RATE, 1, 1 }, { PSK_SCALE_Y_RATE_SPREAD, 1, 1 },
};
/* clang-format on */

typedef struct {
    psk_effect *emitter;
    const driver *driver;
    const psk_value *written;
    double excess; /* how many times dearer than the ordinary value */
    bool saves;    /* lowering it lowers the cost; with a full pool, no one value may */
    bool goes_first;
    size_t order;
} suspect;

typedef struct {
    psk_arena *arena;
    psk_effect *played;
    const psk_effect *dearest;
    psk_measure measure;
    bool overrides_first;
    PSK_LIST(suspect) suspects;
} inquiry;

const psk_effect *psk_play_alone(psk_arena *arena, const psk_effect *stated, psk_scale scale)
{
    psk_effect *played = psk_play(arena, stated, scale);

    if (!psk_holds_splash(played))
        played->on_arrival = NULL;
    return played;
}

psk_summary psk_figures_of(psk_arena *arena, const psk_effect *played)
{
    psk_summary summary = { .alive = NAN, .overdraw = NAN, .duration = NAN, .reach = NAN };
    psk_arena *scratch = psk_subarena(arena);

    if (played)
        summary = psk_summary_of(scratch, played);
    psk_arena_free(scratch);
    return summary;
}

psk_cost psk_cost_of(psk_arena *arena, const psk_effect *played)
{
    psk_summary summary = psk_summary_of(arena, played);

    return (psk_cost){ .of = { [PSK_PARTICLES] = psk_round(summary.alive, PSK_DIGITS_DERIVED),
                               [PSK_OVERDRAW] = psk_round(summary.overdraw, PSK_DIGITS_DERIVED) },
                       .is_capped = summary.is_capped };
}

static double magnitude_of(const psk_value *value)
{
    if (value->type == PSK_TYPE_JSON && value->node)
        return fabs(value->node->number);

    double most = value->curve ? 0 : fabs(value->n[0]);

    if (value->curve)
        PSK_EACH (point, value->curve->points)
            most = fmax(most, fabs(point->value[0]));
    return most;
}

/* Of two values that it is derived from, the greater. */
static const psk_value *written_source(const psk_value *value)
{
    if (!value || (value->node && psk_is_written(value)))
        return value;

    const psk_value *first = written_source(value->from[0]);
    const psk_value *second = written_source(value->from[1]);

    return !first || (second && magnitude_of(second) > magnitude_of(first)) ? second : first;
}

static void add_suspects(inquiry *q, psk_effect *emitter, bool with_sizes)
{
    for (const driver *d = drivers; d < drivers + PSK_COUNT(drivers); d++) {
        const psk_value *value = emitter->values[d->param];
        const psk_value *written = written_source(value);

        if (!written || (psk_params[d->param].group == PSK_SIZING && !with_sizes) ||
            (d->ordinary < 0 && value->n[0] >= 0) || isinf(value->n[0]))
            continue;

        suspect s = { .emitter = emitter,
                      .driver = d,
                      .written = written,
                      .excess = pow(magnitude_of(value) / fabs(d->ordinary), d->power),
                      .goes_first = q->overrides_first && written->origin == PSK_FROM_OVERRIDE,
                      .order = q->suspects.count };

        if (s.excess > 0)
            PSK_PUSH(q->arena, q->suspects, s);
    }
}

/* An emitter whose particles each start the dearest one shares its blame. False if the dearest is
 * not here. */
static bool find_suspects(inquiry *q, psk_effect *emitter)
{
    if (emitter == q->dearest) {
        add_suspects(q, emitter, q->measure == PSK_OVERDRAW);
        return true;
    }
    PSK_EACH (child, emitter->children) {
        if (!child->merged || !find_suspects(q, child->merged))
            continue;
        if (child->trigger != PSK_WITH_EMITTER)
            add_suspects(q, emitter, false);
        return true;
    }
    return false;
}

static int compare_suspects(const void *first, const void *second)
{
    const suspect *a = first;
    const suspect *b = second;

    if (a->saves != b->saves)
        return a->saves ? -1 : 1;
    if (a->goes_first != b->goes_first)
        return a->goes_first ? -1 : 1;
    if (a->excess != b->excess)
        return a->excess > b->excess ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* With the value made ordinary, or half as dear if that is less. */
static double cost_without(const inquiry *q, const suspect *s)
{
    const psk_value **slot = &s->emitter->values[s->driver->param];
    const psk_value *original = *slot;
    psk_value lowered = *original;
    double factor = pow(fmax(s->excess, 2), -1 / s->driver->power);

    lowered.n[0] = isinf(s->excess) ? s->driver->ordinary : original->n[0] * factor;
    if (original->curve)
        lowered.curve = psk_scaled_curve(q->arena, original->curve, factor);
    *slot = &lowered;

    psk_cost cost = psk_cost_of(q->arena, q->played);

    *slot = original;
    return cost.of[q->measure];
}

static void try_lowering(const inquiry *q, suspect *s, double cost)
{
    double lowered = cost_without(q, s);

    s->saves = lowered < cost * (1 - LEAST_SAVING);
    /* A full pool takes no more, so a rate or a life counts only for what it adds. */
    if (s->saves && psk_params[s->driver->param].group != PSK_SIZING)
        s->excess = fmin(s->excess, cost / lowered);
}

static psk_blame blame_pool(psk_arena *arena, const psk_effect *emitter, psk_measure measure)
{
    psk_blame blame = { .emitter = emitter };
    double pool = psk_number(emitter, PSK_POOL);

    if (isinf(pool) || pool <= 0)
        return blame;

    psk_effect *alone = psk_copy_without_children(arena, emitter);
    psk_cost pooled = psk_cost_of(arena, alone);

    alone->values[PSK_POOL] = NULL;

    psk_cost unpooled = psk_cost_of(arena, alone);

    if (pool < unpooled.of[PSK_PARTICLES] * (1 - LEAST_SAVING)) {
        blame.pool = pool;
        blame.pooled_cost = pooled.of[measure];
        blame.unpooled_cost = unpooled.of[measure];
    }
    return blame;
}

psk_blame psk_blame_for(psk_arena *arena, psk_effect *played, psk_measure measure, double cost,
                        bool overrides_first)
{
    inquiry q = { .arena = arena,
                  .played = played,
                  .dearest = psk_dearest_emitter(arena, played, measure == PSK_OVERDRAW),
                  .measure = measure,
                  .overrides_first = overrides_first };

    find_suspects(&q, played);
    PSK_SORT(q.suspects, compare_suspects);
    for (size_t i = 0; i < q.suspects.count && i < MOST_TRIED; i++)
        try_lowering(&q, &q.suspects.items[i], cost);
    PSK_SORT(q.suspects, compare_suspects);

    psk_blame blame = blame_pool(arena, q.dearest, measure);

    if (q.suspects.count > 0) {
        blame.value = q.suspects.items->written;
        blame.emitter = q.suspects.items->emitter;
    }
    return blame;
}
