/* Makes a GameCrom system that behaves like a played effect of any format. */
#include "formats/gamecrom/gamecrom.h"

#include "core/number.h"
#include "platform/threads.h"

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

static double sinc(double x)
{
    return x > 0 ? sin(x) / x : 1;
}

/* For a speed of 1: the mean velocity of each fan, and the deviations along and across it. */
static struct {
    double arc, mean, along, across;
} fans[FAN_STEPS + 1];

static void measure_fans(void)
{
    for (int step = 0; step <= FAN_STEPS; step++) {
        double arc = 2 * PSK_PI * step / FAN_STEPS;
        double forward = sinc(arc / 2);
        double sideways = (1 - sinc(arc)) / 2;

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
    fan best = { mean, 0 };
    double best_fit = 0;

    psk_run_once(&measured, measure_fans);
    for (size_t i = 0; i < PSK_COUNT(fans); i++) {
        double fit = mean * fans[i].mean + across * fans[i].across + along * fans[i].along;

        if (fit > best_fit) {
            best = (fan){ fit, fans[i].arc };
            best_fit = fit;
        }
    }
    return best;
}

static double deviation_toward(const psk_box *box, double angle)
{
    return hypot(box->spread[0] * sin(angle), box->spread[1] * cos(angle)) / sqrt(3);
}

static void adapt_launch(psk_effect *effect, const psk_effect *played, const psk_profile *p)
{
    const psk_box *v = &p->velocity;
    double mean = hypot(v->middle[0], v->middle[1]);
    double heading = mean > 0 ? atan2(v->middle[0], v->middle[1]) : 0;
    double across = deviation_toward(v, heading + PSK_PI / 2);
    /* All particles start at one point, so the fan must also make up for the width of the births.
     */
    double widening =
        p->life > 0 ? deviation_toward(&p->position, heading + PSK_PI / 2) * sqrt(3) / p->life : 0;
    fan f = { mean, mean > 0 ? fmin(widening * sqrt(12) / mean, PSK_PI / 2) : 0 };

    if (across > 1e-9 || (mean == 0 && p->period == 0))
        f = fit_fan(
            mean, mean > 0 ? deviation_toward(v, heading) : hypot(deviation_toward(v, 0), widening),
            hypot(across, widening));
    psk_put_number(effect, PSK_SPEED, f.speed);
    psk_put_number(effect, PSK_ARC, fmin(f.arc, 6.283) * PSK_DEGREES_PER_RADIAN);
    if (fabs(heading) > 1e-6)
        psk_put_number(effect, PSK_HEADING, heading * PSK_DEGREES_PER_RADIAN);
    if (v->spread[0] != 0 || v->spread[1] != 0)
        psk_mark_params(played, PSK_SPEED, PSK_VELOCITY_SPREAD, PSK_APPROXIMATED,
                        "the range of velocities becomes one speed in a fan");
    psk_mark_params(played, PSK_CONE_ANGLE, PSK_HORIZONTAL_BIAS, PSK_APPROXIMATED,
                    "the directions become a fan in the plane of the screen");
    if (psk_choice(played, PSK_SHAPE) > PSK_COLUMN)
        psk_approximate(played, PSK_SHAPE,
                        "the directions become a fan in the plane of the screen");
    psk_mark_params(played, PSK_OFFSET_SPREAD, PSK_MIN_RADIUS, PSK_APPROXIMATED,
                    "all particles start at one point, and fan out to about this width");
}

static void adapt_motion(psk_effect *effect, const psk_effect *played, const psk_profile *p)
{
    adapt_launch(effect, played, p);
    if (p->position.middle[0] != 0 || p->position.middle[1] != 0)
        psk_put_numbers(effect, PSK_OFFSET, p->position.middle);
    psk_put_number(effect, PSK_GRAVITY, -p->acceleration.middle[1]);
    if (p->acceleration.middle[0] != 0)
        psk_approximate(played, PSK_ACCELERATION, "only its vertical part is kept, as gravity");
    psk_drop(played, PSK_ACCELERATION_SPREAD, "gravity is the same for every particle");
    psk_set_number(effect, PSK_LOCAL, psk_number(played, PSK_LOCAL));
    psk_keep(played, PSK_LOCAL);
}

static void adapt_emission(psk_effect *effect, const psk_effect *played, const psk_profile *p)
{
    bool loops = isinf(p->duration);

    psk_put_number(effect, PSK_RATE, p->rate);
    psk_put_number(effect, PSK_LIFE, p->life);
    psk_even_out_life(played);
    psk_put_number(effect, PSK_DELAY, p->delay);
    psk_set_number(effect, PSK_LOOPING, loops);
    if (!loops)
        psk_put_number(effect, PSK_DURATION, p->duration);
    put_flag(effect, "playOnStart", true);
    put_flag(effect, "destroyWhenDone", !loops);
    psk_approximate(played, PSK_CUT_OFF, "particles live out their life after emission ends");
}

/* A fade becomes a range, so that the system as a whole shows the same sizes and opacities. */
static void put_range(psk_effect *effect, psk_param param, double start, double end, double spread,
                      double most)
{
    double low = psk_clamp(fmin(start, end) - spread, 0, most);
    double high = psk_clamp(fmax(start, end) + spread, 0, most);

    psk_put_number(effect, param, (low + high) / 2);
    psk_put_number(effect, param + 1, (high - low) / 2);
}

static double visibility(const double color[4], bool additive)
{
    return color[3] * (additive ? fmax(color[0], fmax(color[1], color[2])) : 1);
}

static void adapt_color(psk_effect *effect, const psk_effect *played, const psk_profile *p)
{
    bool additive = psk_choice(played, PSK_BLEND) != PSK_ALPHA;
    const double *color =
        p->color[visibility(p->color[1], additive) > 4 * visibility(p->color[0], additive)];
    bool fades = false;

    for (size_t i = 0; i < 4; i++)
        fades = fades || !psk_nearly_equal(p->color[0][i], p->color[1][i]);
    psk_put_numbers(effect, PSK_COLOR, (const double[]){ color[0], color[1], color[2], 1 });
    put_range(effect, PSK_OPACITY, p->color[0][3], p->color[1][3], p->color_spread[3], 1);
    if (fades) {
        psk_approximate(played, PSK_COLOR,
                        "colour does not fade, so one colour stands for life, and alpha becomes a "
                        "range of opacity");
        psk_approximate(played, PSK_COLOR_END,
                        "colour does not fade, so one colour stands for life, and alpha becomes a "
                        "range of opacity");
    }
    if (!psk_fits_in_bytes(color, 3))
        psk_round_off(played, PSK_COLOR, "rounded to 8 bits a channel");
    psk_approximate(played, PSK_COLOR_SPREAD, "every particle gets the middle colour");
    psk_mark(played->values[PSK_BLEND], additive ? PSK_DROPPED : PSK_KEPT,
             additive ? "GameCrom has only alpha blending, so light no longer adds up" : NULL);
}

psk_effect *gamecrom_adapt(psk_conversion *conversion, const psk_effect *played,
                           const psk_profile *profile)
{
    psk_effect *effect = psk_effect_new(conversion->arena, &psk_gamecrom);
    psk_profile p = *profile;

    psk_flatten(played, &p);
    psk_make_sprites(conversion, played, &p);
    adapt_emission(effect, played, &p);
    adapt_motion(effect, played, &p);
    adapt_color(effect, played, &p);
    put_range(effect, PSK_SIZE, p.size[0], p.size[1], p.size_spread, INFINITY);
    if (!psk_nearly_equal(p.size[0], p.size[1])) {
        psk_approximate(played, PSK_SIZE_END,
                        "size does not change, so the fade becomes a range of sizes");
        psk_approximate(played, PSK_SCALE_RATE,
                        "size does not change, so the growth becomes a range of sizes");
    }
    psk_set_path(effect, PSK_TEXTURE, psk_asset_path(conversion, played, PSK_TEXTURE));
    PSK_EACH (child, played->children)
        psk_mark(child->reference, PSK_DROPPED,
                 "a GameCrom system cannot refer to another, so convert the child on its own");
    return effect;
}
