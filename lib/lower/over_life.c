/* Passes that say all change of colour, size and speed as curves over each particle's own life. */
#include "lower/passes.h"

#include "base/number.h"
#include "lower/ranges.h"
#include "model/particle.h"

enum { STEPS = 64, MOST_OWN_KEYS = 64, LIVES = 16, SPEED_STEPS = 8 };

/* Of a curve's highest value: a key that is nearer to the line between its neighbours is left out.
 */
#define NEGLIGIBLE 0.004
/* The same, for a curve that counts as exact. */
#define EXACT 1e-6

#define SAMPLED "becomes one curve over life, which is the mean of what particles show"

typedef enum { TINT, OPACITY, SIZE } quantity;

/* The parameters that shape each, without their spreads. The first and second take the result. */
static const psk_param shaping[][12] = {
    [TINT] = { PSK_COLOR, PSK_COLOR_CURVE, PSK_COLOR_END },
    [OPACITY] = { PSK_OPACITY, PSK_OPACITY_CURVE, PSK_COLOR, PSK_COLOR_CURVE, PSK_COLOR_END },
    [SIZE] = { PSK_SIZE, PSK_SCALE_CURVE, PSK_SIZE_END, PSK_SCALE, PSK_SCALE_RATE, PSK_SCALE_X,
               PSK_SCALE_X_RATE, PSK_SCALE_X_CURVE, PSK_SCALE_Y, PSK_SCALE_Y_RATE,
               PSK_SCALE_Y_CURVE },
};

/* One quantity of a particle in the middle of every range but that of life. */
typedef struct {
    const psk_effect *effect;
    quantity quantity;
    double lives[LIVES];
    size_t life_count;
} course;

static course course_of(const psk_lowering *l, quantity which)
{
    const psk_effect *e = l->effect;
    psk_effect *alone = psk_effect_new(e->arena, NULL);
    course c = { .effect = alone,
                 .quantity = which,
                 .life_count = psk_acts(e, PSK_LIFE_SPREAD) ? LIVES : 1 };

    for (const psk_param *p = shaping[which]; *p; p++)
        alone->values[*p] = e->values[*p];
    alone->values[PSK_FADE] = e->values[PSK_FADE];
    alone->values[PSK_LIFE] = e->values[PSK_LIFE];
    /* Where a falloff has become a range of lives, the full life is the top of that range. */
    if (psk_acts(l->played, PSK_LIFE_FALLOFF) && psk_choice(e, PSK_FADE) == PSK_FULL_LIFE)
        psk_set_number(alone, PSK_LIFE, fmin(psk_longest_life(e), psk_number(l->played, PSK_LIFE)));
    for (size_t i = 0; i < c.life_count; i++)
        c.lives[i] = fmax(psk_number(e, PSK_LIFE) +
                              psk_number(e, PSK_LIFE_SPREAD) * psk_grid_point(i, c.life_count),
                          EXACT);
    return c;
}

/* A size is that of a square of the same area. False if the sprite is flipped or stretched. */
static bool sample(const course *c, double life, double share, double numbers[4])
{
    psk_look look = psk_look_at(c->effect, &(psk_birth){ .life = life }, life * share);
    double single = c->quantity == OPACITY ? look.color[3] : sqrt(fabs(look.width * look.height));

    for (size_t i = 0; i < 3; i++)
        numbers[i] = c->quantity == TINT ? look.color[i] : single;
    numbers[3] = c->quantity == TINT ? 1 : single;
    return look.width > -EXACT && look.width == look.height;
}

/* A particle counts for as long as it is seen. */
static psk_point mean_at(const course *c, double share)
{
    psk_point mean = { .reached = share };
    double total = 0;

    for (size_t n = 0; n < c->life_count; n++) {
        double numbers[4];

        sample(c, c->lives[n], share, numbers);
        total += c->lives[n];
        for (size_t i = 0; i < PSK_COUNT(numbers); i++)
            mean.value[i] = psk_mix(mean.value[i], numbers[i], c->lives[n] / total);
    }
    return mean;
}

static int compare_points(const void *a, const void *b)
{
    double apart = ((const psk_point *)a)->reached - ((const psk_point *)b)->reached;

    return (apart > 0) - (apart < 0);
}

/* At even steps, and at the keys of the source's own curves. Only their `reached` is set. */
static psk_curve samples_of(const course *c)
{
    psk_arena *arena = c->effect->arena;
    psk_curve samples = { 0 };

    for (int step = 0; step <= STEPS; step++)
        PSK_PUSH(arena, samples.points, mean_at(c, (double)step / STEPS));
    for (const psk_param *p = shaping[c->quantity]; *p; p++) {
        const psk_curve *own = psk_curve_of(c->effect, *p);

        for (size_t i = 0; own && i < own->points.count && i < MOST_OWN_KEYS; i++) {
            double share = own->points.items[i].reached /
                           (own->is_over_life ? 1 : psk_number(c->effect, PSK_LIFE));

            if (share > 0 && share < 1)
                PSK_PUSH(arena, samples.points, mean_at(c, share));
        }
    }
    PSK_SORT(samples.points, compare_points);
    return samples;
}

static double distance(const double a[4], const double b[4])
{
    double most = 0;

    for (size_t i = 0; i < 4; i++)
        most = fmax(most, fabs(a[i] - b[i]));
    return most;
}

static double off_line(const psk_point *first, const psk_point *last, const psk_point *point)
{
    double span = last->reached - first->reached;
    double on_line[4];

    for (size_t i = 0; i < PSK_COUNT(on_line); i++)
        on_line[i] = psk_mix(first->value[i], last->value[i],
                             span > 0 ? (point->reached - first->reached) / span : 0);
    return distance(on_line, point->value);
}

/* Adds `last`, after those of the points since `first` that matter (Douglas and Peucker). */
static void add_keys(psk_arena *arena, psk_curve *curve, const psk_point *first,
                     const psk_point *last, double tolerance)
{
    const psk_point *farthest = first;

    for (const psk_point *point = first; point < last; point++)
        if (off_line(first, last, point) > off_line(first, last, farthest))
            farthest = point;
    if (off_line(first, last, farthest) > tolerance) {
        add_keys(arena, curve, first, farthest, tolerance);
        add_keys(arena, curve, farthest, last, tolerance);
    } else {
        psk_add_point(arena, curve, last->value, 4, last->reached - first->reached);
    }
}

static bool is_exact(const course *c, const psk_curve *samples, const psk_curve *curve, double peak)
{
    for (const psk_param *p = shaping[c->quantity]; *p; p++) {
        const psk_curve *own = psk_curve_of(c->effect, *p);

        if (own &&
            (own->value_jitter != 0 || own->time_jitter != 0 || own->points.count > MOST_OWN_KEYS))
            return false;
    }
    PSK_EACH (point, samples->points) {
        double got[4];
        double wanted[4];

        psk_curve_at(curve, point->reached, got);
        for (size_t n = 0; n < c->life_count; n++)
            if (!sample(c, c->lives[n], point->reached, wanted) ||
                distance(got, wanted) > EXACT * peak)
                return false;
    }
    return true;
}

typedef struct {
    psk_curve *curve;
    double peak;
    bool is_exact;
} fit;

static fit fit_curve(const psk_lowering *l, quantity which)
{
    psk_arena *arena = l->effect->arena;
    course c = course_of(l, which);
    psk_curve samples = samples_of(&c);
    const psk_point *first = samples.points.items;
    fit f = { .curve = PSK_NEW(arena, psk_curve), .peak = which == SIZE ? 0 : 1 };

    PSK_EACH (point, samples.points)
        f.peak = fmax(f.peak, point->value[0]);
    f.curve->is_over_life = true;
    psk_add_point(arena, f.curve, first->value, 4, 0);
    add_keys(arena, f.curve, first, first + samples.points.count - 1, NEGLIGIBLE * f.peak);
    f.is_exact = is_exact(&c, &samples, f.curve, f.peak);
    return f;
}

/* Puts a plain value, or a curve under one, in the place of the first two that shape the quantity.
 */
static void change_to_fit(psk_lowering *l, quantity which, const fit *f)
{
    const psk_point *points = f->curve->points.items;
    psk_param plain = shaping[which][0];
    psk_param graph = shaping[which][1];

    if (f->curve->points.count == 2 &&
        distance(points[0].value, points[1].value) <= EXACT * f->peak) {
        psk_change_numbers(l, plain, points[0].value);
        psk_fold(l, PSK_PARAMS(graph), plain);
    } else {
        psk_change(l, plain, f->peak);
        psk_change_curve(l, graph, psk_scaled_curve(l->effect->arena, f->curve, 1 / f->peak));
    }
}

/* Whether anything but the quantity's own curve over life changes it. */
static bool needs_fit(const psk_lowering *l, quantity which)
{
    const psk_curve *own = psk_curve_of(l->effect, shaping[which][1]);

    for (const psk_param *p = shaping[which] + 2; *p; p++)
        if (psk_acts(l->effect, *p) && *p != PSK_SCALE)
            return true;
    return own && !own->is_over_life;
}

static bool has_alpha_in_color(const psk_effect *e)
{
    const psk_curve *curve = psk_curve_of(e, PSK_COLOR_CURVE);

    for (size_t i = 0; curve && i < curve->points.count; i++)
        if (curve->points.items[i].value[3] != 1)
            return true;
    return psk_part(e, PSK_COLOR, 3) != 1;
}

/* Alpha becomes opacity. */
void psk_color_to_life_curves(psk_lowering *l)
{
    const psk_curve *opacity = psk_curve_of(l->effect, PSK_OPACITY_CURVE);

    if (!l->target->has_only_life_curves)
        return;
    if (!needs_fit(l, TINT) && !has_alpha_in_color(l->effect) &&
        (!opacity || opacity->is_over_life))
        return;

    fit tint = fit_curve(l, TINT);
    fit alpha = fit_curve(l, OPACITY);

    if (!tint.is_exact || !alpha.is_exact)
        psk_note_loss(l, shaping[OPACITY], SAMPLED);
    change_to_fit(l, OPACITY, &alpha);
    psk_link(l, shaping[TINT], PSK_OPACITY);
    change_to_fit(l, TINT, &tint);
    psk_fold(l, PSK_PARAMS(PSK_COLOR_END),
             psk_acts(l->effect, PSK_COLOR_CURVE) ? PSK_COLOR_CURVE : PSK_COLOR);
}

/* The spread of size as a share of it. */
static double relative_spread(const psk_effect *e)
{
    psk_param last = e->values[PSK_SIZE_END_SPREAD] ? PSK_SIZE_END_SPREAD : PSK_SIZE_SPREAD;
    double spread = hypot(psk_number(e, PSK_SIZE_SPREAD), psk_number(e, last));
    double size = hypot(psk_number(e, PSK_SIZE), psk_number(e, psk_end_of(e, PSK_SIZE)));
    double scale = psk_number(e, PSK_SCALE);

    return hypot(size > 0 ? spread / size : 0,
                 scale != 0 ? psk_number(e, PSK_SCALE_SPREAD) / scale : 0);
}

static void spreads_to_scale(psk_lowering *l)
{
    const char *how = "becomes one random factor on the size, which stays the same for life";
    const psk_effect *e = l->effect;
    const psk_param *spreads = PSK_PARAMS(PSK_SIZE_SPREAD, PSK_SIZE_END_SPREAD);
    double share = relative_spread(e);
    bool has_two = psk_acts(e, PSK_SIZE_SPREAD) && psk_acts(e, PSK_SCALE_SPREAD);

    if (share > 1 || has_two || psk_fades(e, PSK_SIZE) || e->values[PSK_SIZE_END_SPREAD])
        psk_note_loss(
            l, psk_number(e, PSK_SIZE_END_SPREAD) != 0 ? spreads : PSK_PARAMS(PSK_SIZE_SPREAD),
            how);
    if (share > 1 || has_two || psk_acts(e, PSK_SCALE_RATE))
        psk_note_loss(l, PSK_PARAMS(PSK_SCALE_SPREAD), how);
    psk_change(l, PSK_SCALE_SPREAD, fmin(share, 1));
    psk_fold(l, spreads, PSK_SCALE_SPREAD);
}

void psk_size_to_life_curve(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    bool is_flipped = psk_number(e, PSK_SIZE) < 0 || psk_number(e, PSK_SCALE) < 0;

    if (!l->target->has_only_life_curves ||
        !(is_flipped || needs_fit(l, SIZE) || psk_acts(e, PSK_SIZE_SPREAD)))
        return;

    fit size = fit_curve(l, SIZE);

    if (!size.is_exact)
        psk_note_loss(l, shaping[SIZE], SAMPLED);
    spreads_to_scale(l);
    change_to_fit(l, SIZE, &size);
    psk_fold(l, shaping[SIZE] + 2, PSK_SIZE);
}

/* Of the starting velocity. It solves v' = boost + growth * v. */
static double gain_at(const psk_effect *e, double age)
{
    double of_velocity;
    double unused;

    psk_travel(e, age, &of_velocity, &unused);
    return 1 + psk_number(e, PSK_BOOST) * age + psk_growth_exponent(e) * of_velocity;
}

/* A list of speeds can neither turn a particle round nor act beside a pull. */
void psk_speed_growth_to_life_curve(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    const psk_param *growing = PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH);
    double life = psk_number(e, PSK_LIFE);
    int steps = psk_acts(e, PSK_SPEED_GROWTH) ? SPEED_STEPS : 1;

    if (!l->target->has_only_life_curves || !psk_any_acts(e, growing) || gain_at(e, life) <= 0 ||
        psk_any_acts(e, PSK_PARAMS(PSK_GRAVITY, PSK_ACCELERATION, PSK_MAX_SPEED, PSK_SPEED_CURVE)))
        return;

    psk_curve *curve = PSK_NEW(e->arena, psk_curve);

    curve->is_over_life = true;
    for (int step = 0; step <= steps; step++)
        psk_add_point(e->arena, curve, &(double){ gain_at(e, life * step / steps) }, 1,
                      step > 0 ? 1.0 / steps : 0);
    if (steps > 1 || psk_acts(e, PSK_LIFE_SPREAD))
        psk_note_loss(l, growing, "becomes a list of the speeds of a particle with the mean life");
    psk_change_curve(l, PSK_SPEED_CURVE, curve);
    psk_fold(l, growing, PSK_SPEED_CURVE);
}
