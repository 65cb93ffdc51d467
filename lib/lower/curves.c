/* Passes between kinds of curve: stepped, over life, timed, and of opacity alone. */
#include "lower/passes.h"

#include "base/number.h"

/* The share of a curve's length that a ramp takes, where it stands for a step. */
#define RAMP 0.002

/* Two curves are multiplied key by key, unless one has more than MOST_KEYS. */
enum { SAMPLES = 32, MOST_KEYS = 256 };

const psk_curve *psk_curve_of(const psk_effect *effect, psk_param param)
{
    return effect->values[param] ? effect->values[param]->curve : NULL;
}

static psk_curve *empty_like(psk_arena *arena, const psk_curve *curve)
{
    psk_curve empty = { .value_jitter = curve->value_jitter,
                        .time_jitter = curve->time_jitter,
                        .is_over_life = curve->is_over_life,
                        .is_stepped = curve->is_stepped };

    return psk_copy(arena, &empty, sizeof empty);
}

static const psk_curve *with_ramps(psk_arena *arena, const psk_curve *stepped)
{
    psk_curve *curve = empty_like(arena, stepped);

    curve->is_stepped = false;
    PSK_EACH (point, stepped->points) {
        double ramp = fmin(RAMP * psk_curve_length(stepped), point->seconds);

        if (point != stepped->points.items && point->seconds > ramp)
            psk_add_point(arena, curve, point[-1].value, 4, point->seconds - ramp);
        psk_add_point(arena, curve, point->value, 4, ramp);
    }
    return curve;
}

/* A timed curve starts again when it ends, so its last value is held for the longest life. */
static const psk_curve *in_seconds(const psk_effect *e, const psk_curve *over_life)
{
    psk_curve *curve = empty_like(e->arena, over_life);
    double life = fmax(psk_number(e, PSK_LIFE), PSK_SHORTEST_TIME);

    curve->is_over_life = false;
    PSK_EACH (point, over_life->points)
        psk_add_point(e->arena, curve, point->value, 4, point->seconds * life);

    double rest = psk_longest_life(e) - psk_curve_length(curve);

    if (rest > RAMP * life)
        psk_add_point(e->arena, curve, over_life->points.items[over_life->points.count - 1].value,
                      4, rest);
    return curve;
}

/* The curves that a target lacks are left as they are, for the passes that straighten them. */
void psk_curves_to_timed(psk_lowering *l)
{
    PSK_EACH_PARAM (param) {
        const psk_curve *curve = psk_curve_of(l->effect, param);

        if (!curve || !l->holds[param] || l->target->has_only_life_curves)
            continue;
        if (curve->is_stepped) {
            psk_note_loss(l, PSK_PARAMS(param), "each step becomes a quick change");
            psk_change_curve(l, param, with_ramps(l->effect->arena, curve));
        }
        if (curve->is_over_life && psk_acts(l->effect, PSK_LIFE_SPREAD))
            psk_note_loss(l, PSK_PARAMS(param), "it is timed for a particle of the mean life");
        if (curve->is_over_life)
            psk_change_curve(l, param, in_seconds(l->effect, psk_curve_of(l->effect, param)));
    }
}

void psk_curve_in_life(const psk_effect *effect, const psk_curve *curve, double share,
                       double value[4])
{
    psk_curve_at(curve, curve->is_over_life ? share : share * psk_number(effect, PSK_LIFE), value);
}

static const psk_curve *as_alpha(psk_arena *arena, const psk_curve *opacity)
{
    psk_curve *curve = empty_like(arena, opacity);

    PSK_EACH (point, opacity->points)
        psk_add_point(arena, curve, (const double[]){ 1, 1, 1, point->value[0] }, 4,
                      point->seconds);
    return curve;
}

/* The share of life at the first key after `share`, or 1. */
static double next_key(const psk_curve *curve, double share)
{
    if (!curve->is_over_life || curve->points.count > MOST_KEYS)
        return fmin(share + 1.0 / SAMPLES, 1);
    PSK_EACH (point, curve->points)
        if (point->reached > share)
            return fmin(point->reached, 1);
    return 1;
}

/* Over life, with a key wherever either has one. */
static const psk_curve *product_of(const psk_effect *e, const psk_curve *color,
                                   const psk_curve *opacity)
{
    psk_curve *curve = PSK_NEW(e->arena, psk_curve);
    double share = 0;

    curve->is_over_life = true;
    for (double before = 0; before < 1;) {
        double rgba[4];
        double factor[4];

        psk_curve_in_life(e, color, share, rgba);
        psk_curve_in_life(e, opacity, share, factor);
        rgba[3] *= factor[0];
        psk_add_point(e->arena, curve, rgba, 4, share - before);
        before = share;
        share = fmin(next_key(color, share), next_key(opacity, share));
    }
    return curve;
}

static bool changes_alpha(const psk_curve *color)
{
    PSK_EACH (point, color->points)
        if (point->value[3] != color->points.items[0].value[3])
            return true;
    return false;
}

static const psk_curve *without_steps(psk_arena *arena, const psk_curve *curve)
{
    return curve->is_stepped ? with_ramps(arena, curve) : curve;
}

/* Whether a product at its keys loses nothing of it. */
static bool is_plain(const psk_curve *curve)
{
    return curve->is_over_life && !curve->is_stepped && curve->points.count <= MOST_KEYS &&
           curve->value_jitter == 0 && curve->time_jitter == 0;
}

void psk_opacity_curve_to_color(psk_lowering *l)
{
    const psk_effect *e = l->effect;
    const psk_curve *opacity = psk_curve_of(e, PSK_OPACITY_CURVE);
    const psk_curve *color = psk_curve_of(e, PSK_COLOR_CURVE);

    if (l->holds[PSK_OPACITY_CURVE] || !opacity)
        return;
    if (color && (!is_plain(color) || !is_plain(opacity) || changes_alpha(color)))
        psk_note_loss(l, PSK_PARAMS(PSK_COLOR_CURVE, PSK_OPACITY_CURVE),
                      "colour and opacity are sampled, to make one graph");
    if (!color && opacity->value_jitter != 0)
        psk_note_loss(l, PSK_PARAMS(PSK_OPACITY_CURVE), "its jitter now changes the colour too");
    psk_change_curve(
        l, PSK_COLOR_CURVE,
        color ? product_of(e, without_steps(e->arena, color), without_steps(e->arena, opacity))
              : as_alpha(e->arena, opacity));
    psk_fold(l, PSK_PARAMS(PSK_OPACITY_CURVE), PSK_COLOR_CURVE);
}
