/* Makes a GameCrom system that behaves like a played effect of any format. */
#include "formats/gamecrom/gamecrom.h"

#include "base/number.h"
#include "fs/threads.h"

#include <math.h>

enum { FAN_STEPS = 72 };

typedef struct {
    double speed, arc; /* radians */
} fan;

static void put_flag(psk_effect *effect, const char *key, bool on)
{
    psk_set_extra(effect, psk_field_named(psk_gamecrom.fields, key), key,
                  (psk_value){ .n = { on } });
}

/* For a speed of 1: the mean velocity of each fan, and the deviations along and across it. */
static struct {
    double arc, mean, along, across;
} fans[FAN_STEPS + 1];

static void measure_fans(void)
{
    for (int step = 0; step <= FAN_STEPS; step++) {
        double arc = 2 * PSK_PI * step / FAN_STEPS;
        double forward = psk_sinc(arc / 2);
        double sideways = (1 - psk_sinc(arc)) / 2;

        fans[step].arc = arc;
        fans[step].mean = forward;
        fans[step].along = sqrt(fmax(1 - sideways - forward * forward, 0));
        fans[step].across = sqrt(sideways);
    }
}

/* The fan that is nearest to these. */
static fan fit_fan(double mean, double along, double across)
{
    static psk_once measured = PSK_NOT_YET;
    fan best = { .speed = mean };
    double best_fit = 0;

    psk_run_once(&measured, measure_fans);
    for (size_t i = 0; i < PSK_COUNT(fans); i++) {
        double fit = mean * fans[i].mean + across * fans[i].across + along * fans[i].along;

        if (fit > best_fit) {
            best = (fan){ .speed = fit, .arc = fans[i].arc };
            best_fit = fit;
        }
    }
    return best;
}

static double deviation_toward(const psk_box *box, double angle)
{
    return hypot(box->spread[0] * sin(angle), box->spread[1] * cos(angle)) / sqrt(3);
}

static void adapt_launch(psk_adapter *a)
{
    const char *flattened = "the directions become a fan in the plane of the screen";
    const psk_profile *p = &a->profile;
    const psk_box *v = &p->velocity;
    double mean = hypot(v->middle[0], v->middle[1]);
    double heading = mean > 0 ? atan2(v->middle[0], v->middle[1]) : 0;
    double across = deviation_toward(v, heading + PSK_PI / 2);
    /* All particles start at one point, so the fan must also make up for the width of the births.
     */
    double widening =
        p->life > 0 ? deviation_toward(&p->position, heading + PSK_PI / 2) * sqrt(3) / p->life : 0;
    fan f = { .speed = mean, .arc = mean > 0 ? fmin(widening * sqrt(12) / mean, PSK_PI / 2) : 0 };

    if (across > 1e-9 || (mean == 0 && p->period == 0))
        f = fit_fan(
            mean, mean > 0 ? deviation_toward(v, heading) : hypot(deviation_toward(v, 0), widening),
            hypot(across, widening));
    psk_restate_traits(a, PSK_SPEED, PSK_TRAIT_VELOCITY | PSK_TRAIT_VELOCITY_SPREAD, f.speed,
                       v->spread[0] != 0 || v->spread[1] != 0
                           ? "the range of velocities becomes one speed in a fan"
                           : NULL);
    psk_put_number(a->effect, PSK_ARC, fmin(f.arc, 6.283) * PSK_DEGREES_PER_RADIAN);
    if (fabs(heading) > 1e-6)
        psk_put_number(a->effect, PSK_HEADING, heading * PSK_DEGREES_PER_RADIAN);
    psk_mark_each(a->conversion->ledger, a->played, psk_aiming_params, PSK_APPROXIMATED, flattened);
    if (psk_choice(a->played, PSK_SHAPE) != PSK_COLUMN)
        psk_approximate(a->conversion->ledger, a->played->values[PSK_SHAPE], flattened);
    psk_mark_each(a->conversion->ledger, a->played,
                  PSK_PARAMS(PSK_OFFSET_SPREAD, PSK_RADIUS, PSK_MIN_RADIUS), PSK_APPROXIMATED,
                  "all particles start at one point, and fan out to about this width");
}

static void adapt_motion(psk_adapter *a)
{
    adapt_launch(a);
    psk_copy_trait(a, PSK_OFFSET, PSK_TRAIT_POSITION);
    if (!psk_acts(a->effect, PSK_OFFSET))
        a->effect->values[PSK_OFFSET] = NULL;
    psk_fit_gravity(a);
    psk_set_number(a->effect, PSK_LOCAL, psk_number(a->played, PSK_LOCAL));
    psk_keep(a->conversion->ledger, a->played->values[PSK_LOCAL]);
}

static void adapt_emission(psk_adapter *a)
{
    bool loops = isinf(a->profile.duration);

    psk_copy_trait(a, PSK_RATE, PSK_TRAIT_RATE);
    psk_copy_trait(a, PSK_LIFE, PSK_TRAIT_LIFE);
    psk_even_out_life(a);
    psk_copy_trait(a, PSK_DELAY, PSK_TRAIT_DELAY);
    psk_restate_traits(a, PSK_LOOPING, PSK_TRAIT_DURATION, loops, NULL);
    if (!loops)
        psk_copy_trait(a, PSK_DURATION, PSK_TRAIT_DURATION);
    put_flag(a->effect, "playOnStart", true);
    put_flag(a->effect, "destroyWhenDone", !loops);
    psk_approximate(a->conversion->ledger, a->played->values[PSK_CUT_OFF],
                    "particles live out their life after emission ends");
}

/* A value that fades and varies, where the engine has only a range to draw it from. */
typedef struct {
    double start, end, spread, most;
    psk_traits ends, width; /* that these come from */
    const char *fade_lost;
} fading;

/* A fade becomes a range, so that the system as a whole shows the same sizes and opacities. */
static void put_range(psk_adapter *a, psk_param param, fading f)
{
    double least = fmin(f.start, f.end) - f.spread;
    double greatest = fmax(f.start, f.end) + f.spread;
    double low = psk_clamp(least, 0, f.most);
    double high = psk_clamp(greatest, 0, f.most);
    const char *how = NULL;

    if (psk_differs(f.start, f.end))
        how = f.fade_lost;
    else if (psk_differs(high - low, greatest - least))
        how = "the range is cut to what the engine takes";
    psk_restate_traits(a, param, f.ends, (low + high) / 2, how);
    psk_restate_traits(a, psk_params[param].spread, f.width, (high - low) / 2, how);
}

static double visibility(const double color[4], bool additive)
{
    return color[3] * (additive ? fmax(color[0], fmax(color[1], color[2])) : 1);
}

static void adapt_color(psk_adapter *a)
{
    const char *fade_lost =
        "colour does not fade, so one colour stands for life, and alpha becomes a range of opacity";
    const psk_traits colors = PSK_TRAIT_COLOR | PSK_TRAIT_COLOR_END;
    const psk_profile *p = &a->profile;
    bool additive = psk_choice(a->played, PSK_BLEND) != PSK_ALPHA;
    const double *color =
        p->color[visibility(p->color[1], additive) > 4 * visibility(p->color[0], additive)];
    bool fades = false;

    for (size_t i = 0; i < 4; i++)
        fades = fades || !psk_nearly_equal(p->color[0][i], p->color[1][i]);
    psk_put_numbers(a->effect, PSK_COLOR, (const double[]){ color[0], color[1], color[2], 1 });
    if (!psk_fits_in_bytes(color, 3))
        psk_mark_each(a->conversion->ledger, a->played, PSK_PARAMS(PSK_COLOR, PSK_COLOR_END),
                      PSK_APPROXIMATED, PSK_ROUNDED_TO_BYTES);
    put_range(a, PSK_OPACITY,
              (fading){ .start = p->color[0][3],
                        .end = p->color[1][3],
                        .spread = p->color_spread[3],
                        .most = 1,
                        .ends = colors,
                        .width = PSK_TRAIT_OPACITY_SPREAD,
                        .fade_lost = fade_lost });
    if (fades) {
        psk_take(a, colors, fade_lost);
        psk_mark_even_if_idle(a->conversion->ledger, a->played->values[PSK_COLOR], PSK_APPROXIMATED,
                              fade_lost);
    }
    psk_take(a, PSK_TRAIT_COLOR_SPREAD, "every particle gets the middle colour");
    if (additive)
        psk_drop(a->conversion->ledger, a->played->values[PSK_BLEND],
                 "GameCrom has only alpha blending, so light no longer adds up");
    else
        psk_keep(a->conversion->ledger, a->played->values[PSK_BLEND]);
}

psk_effect *gamecrom_adapt(psk_conversion *conversion, const psk_effect *played,
                           const psk_profile *profile)
{
    psk_adapter a = psk_start_adapting(conversion, played, profile);

    psk_flatten(&a);
    psk_make_sprites(&a);
    adapt_emission(&a);
    adapt_motion(&a);
    adapt_color(&a);
    put_range(
        &a, PSK_SIZE,
        (fading){ .start = a.profile.size[0],
                  .end = a.profile.size[1],
                  .spread = a.profile.size_spread,
                  .most = INFINITY,
                  .ends = PSK_TRAIT_SIZE | PSK_TRAIT_SIZE_END,
                  .width = PSK_TRAIT_SIZE_SPREAD,
                  .fade_lost = "size does not change, so the fade becomes a range of sizes" });
    psk_set_path(a.effect, PSK_TEXTURE, psk_asset_path(conversion, played, PSK_TEXTURE));
    PSK_EACH (child, played->children)
        psk_mark(conversion->ledger, child->reference, PSK_DROPPED,
                 "a GameCrom system cannot refer to another, so convert the child on its own");
    return a.effect;
}
