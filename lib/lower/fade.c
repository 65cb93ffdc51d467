/* Passes between the ways in which colour and size change: swings, curves, two ends, and not at
 * all. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"
#include "model/particle.h"

#define STRAIGHTENED "becomes one straight fade from birth to death"
/* Seconds: the least that a fade is fitted over. */
#define SHORTEST_FADE 1e-3
/* The end of a fade stands for all of it only if it shows this many times more than the start. */
#define MUCH_BRIGHTER 4

enum { SAMPLES = 32 };

static const psk_param scaling[] = { PSK_SCALE,   PSK_SCALE_RATE,   PSK_SCALE_CURVE,
                                     PSK_SCALE_X, PSK_SCALE_X_RATE, PSK_SCALE_X_CURVE,
                                     PSK_SCALE_Y, PSK_SCALE_Y_RATE, PSK_SCALE_Y_CURVE,
                                     PSK_NO_PARAM };

/* The colour or the size of a particle in the middle of every range, under some of what shapes it.
 */
typedef struct {
    const psk_effect *effect;
    psk_param start;
    double span;
} course;

static course course_of(const psk_lowering *l, psk_param start, const psk_param *shaping,
                        double span)
{
    psk_effect *alone = psk_effect_new(l->effect->arena, NULL);

    for (const psk_param *p = PSK_PARAMS(start, psk_params[start].end, PSK_LIFE, PSK_FADE); *p; p++)
        alone->values[*p] = l->effect->values[*p];
    for (; *shaping; shaping++)
        alone->values[*shaping] = l->effect->values[*shaping];
    return (course){ .effect = alone, .start = start, .span = fmax(span, SHORTEST_FADE) };
}

/* A size is that of a square of the same area. False if the sprite is flipped or stretched. */
static bool sample(const course *c, double age, double numbers[4])
{
    psk_look look =
        psk_look_at(c->effect, &(psk_birth){ .life = psk_number(c->effect, PSK_LIFE) }, age);

    for (size_t i = 0; i < PSK_COUNT(look.color); i++)
        numbers[i] = c->start == PSK_COLOR ? look.color[i] : sqrt(fabs(look.width * look.height));
    return look.width > -1e-9 && look.width == look.height;
}

typedef struct {
    double start[4], end[4];
} line;

/* By least squares, but within the range of a colour or size. */
static line fit_line(const course *c)
{
    double mean[4] = { 0 };
    double slope[4] = { 0 };
    double squares = 0;
    line fitted;

    for (size_t n = 0; n < SAMPLES; n++) {
        double x = psk_grid_point(n, SAMPLES);
        double numbers[4];

        sample(c, c->span * (1 + x) / 2, numbers);
        squares += x * x;
        for (size_t i = 0; i < PSK_COUNT(mean); i++) {
            mean[i] += numbers[i] / SAMPLES;
            slope[i] += numbers[i] * x;
        }
    }
    for (size_t i = 0; i < PSK_COUNT(mean); i++) {
        double room = c->start == PSK_COLOR ? fmin(mean[i], 1 - mean[i]) : mean[i];
        double half = psk_clamp(slope[i] / squares, -room, room);

        fitted.start[i] = fmax(psk_round_against(mean[i] - half, 100 * mean[i]), 0);
        fitted.end[i] = fmax(psk_round_against(mean[i] + half, 100 * mean[i]), 0);
    }
    return fitted;
}

static bool meets_at(const course *c, const line *fitted, double age)
{
    double numbers[4];
    bool meets = sample(c, age, numbers);

    for (size_t i = 0; i < PSK_COUNT(numbers); i++)
        meets =
            meets && fabs(numbers[i] - psk_mix(fitted->start[i], fitted->end[i], age / c->span)) <=
                         1e-6 * (fitted->start[i] + fitted->end[i]) + 1e-12;
    return meets;
}

/* A timed curve goes by a particle's age, and two ends by the share of its life that has passed. */
static bool is_exact(const psk_lowering *l, const course *c, const line *fitted,
                     const psk_param *shaping)
{
    for (; *shaping; shaping++) {
        const psk_value *value = c->effect->values[*shaping];
        const psk_curve *curve = value ? value->curve : NULL;
        bool goes_by_age = !(curve && curve->is_over_life && l->target->fade == PSK_OWN_LIFE);
        double stretch = curve && curve->is_over_life ? c->span : 1;

        if (*shaping != PSK_SCALE && psk_acts(c->effect, *shaping) && goes_by_age &&
            psk_acts(l->effect, PSK_LIFE_SPREAD))
            return false;
        if (curve && (curve->value_jitter != 0 || curve->time_jitter != 0))
            return false;
        for (size_t i = 0; curve && i < curve->points.count; i++)
            if (!meets_at(c, fitted, fmin(curve->points.items[i].reached * stretch, c->span)))
                return false;
    }
    for (int n = 0; n <= SAMPLES; n++)
        if (!meets_at(c, fitted, c->span * n / SAMPLES))
            return false;
    return true;
}

static void change_ends(psk_lowering *l, psk_param start, const line *fitted)
{
    psk_change_numbers(l, start, fitted->start);
    psk_change_numbers(l, psk_params[start].end, fitted->end);
}

/* Puts two ends in the place of `start`, its end and `shaping`. */
static void straighten(psk_lowering *l, psk_param start, const psk_param *shaping, const char *how)
{
    course c = course_of(l, start, shaping, psk_number(l->effect, PSK_LIFE));
    line fitted = fit_line(&c);

    if (!is_exact(l, &c, &fitted, shaping)) {
        psk_note_loss(l, shaping, how);
        if (psk_fades(l->effect, start) || psk_number(l->effect, start) < 0)
            psk_note_loss(l, PSK_PARAMS(start, psk_params[start].end), how);
    }
    change_ends(l, start, &fitted);
    psk_fold(l, shaping, psk_params[start].end);
}

/* Of a fade that goes there and back, or 0. */
static double period_of(const psk_effect *e)
{
    double life = psk_number(e, PSK_LIFE);

    if (psk_pulses(e))
        return fmax(2 * life, PSK_SHORTEST_TIME);
    return psk_number(e, PSK_SWINGS) > 0 ? fmax(life, 0) / psk_number(e, PSK_SWINGS) : 0;
}

/* A curve starts again when it ends, so one swing is enough. */
void psk_swings_to_curves(psk_lowering *l)
{
    const char *how = "the fade that goes there and back becomes a graph";
    const psk_effect *e = l->effect;
    double period = period_of(e);

    if (l->holds[PSK_SWINGS] || period == 0 || !l->holds[PSK_COLOR_CURVE] ||
        !l->holds[PSK_SCALE_CURVE] || psk_any_acts(e, PSK_PARAMS(PSK_COLOR_CURVE, PSK_SCALE_CURVE)))
        return;
    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start; start++) {
        course c = course_of(l, *start, PSK_PARAMS(PSK_SWINGS), period);
        psk_param graph = *start == PSK_COLOR ? PSK_COLOR_CURVE : PSK_SCALE_CURVE;
        psk_curve *curve = PSK_NEW(e->arena, psk_curve);

        for (int half = 0; half <= 2; half++) {
            double numbers[4];

            sample(&c, period * half / 2, numbers);
            psk_add_point(e->arena, curve, numbers, psk_width_of(psk_params[graph].type),
                          half > 0 ? period / 2 : 0);
        }
        psk_change_curve(l, graph, curve);
        psk_give_up(l, PSK_PARAMS(psk_params[*start].end), how);
        psk_fold(l, PSK_PARAMS(*start), graph);
    }
    psk_give_up(l, PSK_PARAMS(PSK_SWINGS, PSK_SIZE_SPREAD), how);
}

void psk_swings_to_mean(psk_lowering *l)
{
    const char *how = "the fade that goes there and back becomes its mean";
    const psk_effect *e = l->effect;
    bool pulses = psk_pulses(e) && l->target->fade != PSK_PULSE;

    if (!pulses && (l->holds[PSK_SWINGS] || psk_number(e, PSK_SWINGS) <= 0))
        return;
    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start; start++) {
        if (!psk_fades(e, *start))
            continue;

        course c = course_of(l, *start, PSK_PARAMS(PSK_SWINGS),
                             pulses ? period_of(e) : psk_number(e, PSK_LIFE));
        line fitted = fit_line(&c);

        psk_note_loss(l, PSK_PARAMS(*start, psk_params[*start].end), how);
        change_ends(l, *start, &fitted);
    }
    psk_give_up(l, PSK_PARAMS(PSK_SWINGS), how);
}

void psk_color_curve_to_ends(psk_lowering *l)
{
    if (l->holds[PSK_COLOR_CURVE] || !psk_acts(l->effect, PSK_COLOR_CURVE))
        return;
    psk_note_loss(l, PSK_PARAMS(PSK_COLOR_SPREAD, PSK_OPACITY_SPREAD), PSK_ONE_SPREAD);
    straighten(l, PSK_COLOR, PSK_PARAMS(PSK_COLOR_CURVE), STRAIGHTENED);
}

/* A spread of size lasts for life. One that multiplies a changing value does not, and the sum of
 * two is not uniform. */
static void merge_size_spreads(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool both = psk_acts(e, PSK_SIZE_SPREAD) && psk_acts(e, PSK_SCALE_SPREAD);

    if (both || psk_any_acts(e, scaling + 1))
        psk_note_loss(l, PSK_PARAMS(PSK_SIZE_SPREAD), PSK_ONE_SPREAD);
    if (both || psk_fades(e, PSK_SIZE) || psk_acts(e, PSK_SCALE_CURVE))
        psk_note_loss(l, PSK_PARAMS(PSK_SCALE_SPREAD), PSK_ONE_SPREAD);
    psk_change(l, PSK_SIZE_SPREAD,
               hypot(psk_number(e, PSK_SIZE_SPREAD) * psk_number(e, PSK_SCALE),
                     psk_number(e, PSK_SIZE) * psk_number(e, PSK_SCALE_SPREAD)));
    psk_fold(l, PSK_PARAMS(PSK_SCALE_SPREAD), PSK_SIZE_SPREAD);
    psk_leave_out(l, PSK_PARAMS(PSK_SCALE_RATE_SPREAD), "all particles grow alike");
}

/* For a spread that a curve has multiplied, and so is `share` of the size at any age. */
static void spread_in_proportion(psk_lowering *l, double share)
{
    double start = psk_number(l->effect, PSK_SIZE);
    double end = psk_number(l->effect, PSK_SIZE_END);

    if (l->holds[PSK_SIZE_END_SPREAD]) {
        psk_change(l, PSK_SIZE_SPREAD, share * start);
        psk_change(l, PSK_SIZE_END_SPREAD, share * end);
    } else {
        psk_change(l, PSK_SIZE_SPREAD, fmin(share * (start + end) / 2, fmin(start, end)));
    }
}

/* Whether a target that has scales must use them to say how size itself fades or varies. */
static bool size_needs_scale(const psk_lowering *l)
{
    return l->holds[PSK_SCALE_RATE] && !l->holds[PSK_SIZE_END] &&
           (psk_fades(l->effect, PSK_SIZE) || psk_acts(l->effect, PSK_SIZE_SPREAD));
}

void psk_scale_to_size_ends(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    const psk_param *taken = l->holds[PSK_SCALE] ? PSK_PARAMS(PSK_SCALE, PSK_SCALE_RATE) : scaling;
    bool is_flipped = psk_number(e, PSK_SIZE) < 0 || psk_number(e, PSK_SIZE_END) < 0;
    bool follows_life =
        psk_acts(e, PSK_SCALE_CURVE) && e->values[PSK_SCALE_CURVE]->curve->is_over_life;
    double size = fabs(psk_number(e, PSK_SIZE) * psk_number(e, PSK_SCALE));

    if (l->holds[PSK_SCALE] && !size_needs_scale(l))
        return;
    merge_size_spreads(l);
    if (is_flipped || psk_any_acts(e, taken))
        straighten(l, PSK_SIZE, taken,
                   "becomes an unflipped square, with one straight fade from birth to death");
    if (follows_life && size > 0 && psk_acts(e, PSK_SIZE_SPREAD))
        spread_in_proportion(l, psk_number(e, PSK_SIZE_SPREAD) / size);
}

void psk_size_ends_to_scale(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    double life = psk_number(e, PSK_LIFE);

    if (size_needs_scale(l)) {
        if (life <= 0)
            psk_leave_out(l, PSK_PARAMS(PSK_SIZE_END),
                          "particles have no lifetime, so they cannot fade");
        psk_change(l, PSK_SCALE, psk_number(e, PSK_SIZE));
        psk_change(l, PSK_SCALE_SPREAD, psk_number(e, PSK_SIZE_SPREAD));
        psk_change(l, PSK_SCALE_RATE,
                   psk_fades(e, PSK_SIZE) ? psk_change_of(e, PSK_SIZE, 0) / life : 0);
        psk_fold(l, PSK_PARAMS(PSK_SIZE), PSK_SCALE);
        psk_fold(l, PSK_PARAMS(PSK_SIZE_SPREAD), PSK_SCALE_SPREAD);
        psk_fold(l, PSK_PARAMS(PSK_SIZE_END), PSK_SCALE_RATE);
    } else if (!l->holds[PSK_SIZE_END] && !psk_fades(e, PSK_SIZE)) {
        psk_fold(l, PSK_PARAMS(PSK_SIZE_END), PSK_SIZE);
    }
}

static void add_sample(psk_arena *arena, psk_curve *curve, const course *c, double age)
{
    double numbers[4];

    sample(c, age, numbers);
    psk_add_point(arena, curve, numbers, 4, age - psk_curve_length(curve));
}

/* A fade that multiplies a curve is no longer straight between the keys, so it is sampled. */
void psk_color_ends_to_curve(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (l->holds[PSK_COLOR_END] || !l->holds[PSK_COLOR_CURVE])
        return;
    if (!psk_fades(e, PSK_COLOR)) {
        psk_fold(l, PSK_PARAMS(PSK_COLOR_END), PSK_COLOR);
        return;
    }

    course c = course_of(l, PSK_COLOR, PSK_PARAMS(PSK_COLOR_CURVE), psk_number(e, PSK_LIFE));
    psk_curve *curve = PSK_NEW(e->arena, psk_curve);
    int steps = psk_acts(e, PSK_COLOR_CURVE) ? SAMPLES : 1;

    for (int n = 0; n <= steps; n++)
        add_sample(e->arena, curve, &c, c.span * n / steps);
    if (steps > 1 || psk_number(e, PSK_LIFE) <= 0)
        psk_note_loss(l, PSK_PARAMS(PSK_COLOR_END, PSK_COLOR_CURVE),
                      "the fade is sampled, to make one graph");
    psk_change_curve(l, PSK_COLOR_CURVE, curve);
    psk_fold(l, PSK_PARAMS(PSK_COLOR, PSK_COLOR_END), PSK_COLOR_CURVE);
}

/* Gives `param` the range from 0 to `most` that its spread covers in fading from `start` to `end`,
 * so that the system as a whole shows the same values. */
static void change_to_range(psk_lowering *l, psk_param param, double start, double end,
                            double spread, double most)
{
    double least = fmin(start, end) - spread;
    double greatest = fmax(start, end) + spread;
    double low = psk_clamp(least, 0, most);
    double high = psk_clamp(greatest, 0, most);

    if (psk_differs(high - low, greatest - least))
        psk_note_loss(l, PSK_PARAMS(param, psk_params[param].spread),
                      "the range is cut to what the engine takes");
    psk_change(l, param, (low + high) / 2);
    psk_change(l, psk_params[param].spread, (high - low) / 2);
}

void psk_size_fade_to_range(psk_lowering *l)
{
    const psk_effect *e = l->effect;

    if (l->holds[PSK_SIZE_END] || l->holds[PSK_SCALE_RATE])
        return;
    if (psk_fades(e, PSK_SIZE))
        psk_note_loss(l, PSK_PARAMS(PSK_SIZE, PSK_SIZE_END, PSK_SIZE_SPREAD),
                      "size does not change, so the fade becomes a range of sizes");
    change_to_range(l, PSK_SIZE, psk_number(e, PSK_SIZE), psk_number(e, psk_end_of(e, PSK_SIZE)),
                    psk_number(e, PSK_SIZE_SPREAD), INFINITY);
    psk_fold(l, PSK_PARAMS(PSK_SIZE_END), PSK_SIZE);
}

static double visibility(const psk_effect *e, psk_param color)
{
    psk_vector rgb = psk_vector_at(e, color);
    bool adds_light = psk_choice(e, PSK_BLEND) != PSK_ALPHA;

    return psk_part(e, color, 3) * (adds_light ? fmax(rgb.x, fmax(rgb.y, rgb.z)) : 1);
}

void psk_color_fade_to_range(psk_lowering *l)
{
    const char *how =
        "colour does not fade, so one colour stands for life, and alpha becomes a range of opacity";
    const psk_effect *e = l->effect;

    if (l->holds[PSK_COLOR_END] || l->holds[PSK_COLOR_CURVE])
        return;

    psk_param end = psk_end_of(e, PSK_COLOR);
    psk_vector rgb = psk_vector_at(
        e, visibility(e, end) > MUCH_BRIGHTER * visibility(e, PSK_COLOR) ? end : PSK_COLOR);
    double alpha = psk_part(e, PSK_COLOR, 3);
    double opacity = psk_number(e, PSK_OPACITY);

    if (psk_fades(e, PSK_COLOR)) {
        psk_mark_even_if_idle(l->ledger, e->values[PSK_COLOR], PSK_APPROXIMATED, how);
        psk_note_loss(l, PSK_PARAMS(PSK_COLOR_END, PSK_OPACITY, PSK_OPACITY_SPREAD), how);
    }
    change_to_range(
        l, PSK_OPACITY, alpha * opacity, psk_part(e, end, 3) * opacity,
        hypot(psk_part(e, PSK_COLOR_SPREAD, 3), psk_number(e, PSK_OPACITY_SPREAD) * alpha), 1);
    psk_link(l, PSK_PARAMS(PSK_COLOR, PSK_COLOR_END), PSK_OPACITY);
    psk_change_numbers(l, PSK_COLOR, (const double[]){ rgb.x, rgb.y, rgb.z, 1 });
    psk_fold(l, PSK_PARAMS(PSK_COLOR_END), PSK_COLOR);
}

/* For a target that always draws the two ends apart. */
void psk_lasting_spreads_to_ends(psk_lowering *l)
{
    for (const psk_param *start = PSK_PARAMS(PSK_COLOR, PSK_SIZE); *start; start++) {
        psk_param spread = psk_params[*start].spread;
        psk_param end_spread = psk_params[psk_params[*start].end].spread;

        if (!l->holds[end_spread] || l->effect->values[end_spread] || !psk_acts(l->effect, spread))
            continue;
        psk_note_loss(l, PSK_PARAMS(spread),
                      "the target picks a second random value for the end of life");
        psk_change_numbers(l, end_spread, l->effect->values[spread]->n);
    }
}
