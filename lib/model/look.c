/* How a particle looks at an age. */
#include "model/particle.h"

#include "base/number.h"

/* The heading of an upright sprite's right side. */
#define RIGHT 90

bool psk_follow_curve(const psk_effect *effect, psk_param param, uint64_t look_seed, psk_age age,
                      double value[4])
{
    const psk_curve *curve = effect->values[param] ? effect->values[param]->curve : NULL;

    if (!curve)
        return false;

    double time = curve->is_over_life ? age.lived : age.seconds;

    if (curve->time_jitter == 0 && curve->value_jitter == 0) {
        psk_curve_at(curve, time, value);
        return true;
    }

    psk_random random = { look_seed * (psk_hash(psk_params[param].name) | 1) };

    psk_curve_at(curve, time / fmax(1 + curve->time_jitter * psk_jitter(&random), 1e-3), value);

    double gain = 1 + curve->value_jitter * psk_jitter(&random);

    for (size_t i = 0; i < 4; i++)
        value[i] *= gain;
    return true;
}

static double triangle(double phase)
{
    return 1 - fabs(2 * (phase - floor(phase)) - 1);
}

double psk_faded(const psk_effect *effect, double life, double age)
{
    psk_fade fade = (psk_fade)psk_choice(effect, PSK_FADE);
    double span = fade == PSK_OWN_LIFE ? life : psk_number(effect, PSK_LIFE);
    double swings = psk_number(effect, PSK_SWINGS);

    if (span <= 0)
        return 0;

    double share = fade == PSK_PULSE ? triangle(age / span / 2) : 1 - (life - age) / span;

    return swings > 0 ? triangle(share * swings) / 2 : psk_clamp(share, 0, 1);
}

psk_age psk_age_of(const psk_effect *effect, double life, double seconds)
{
    return (psk_age){ .seconds = seconds,
                      .lived = life > 0 ? psk_clamp(seconds / life, 0, 1) : 0,
                      .faded = psk_faded(effect, life, seconds) };
}

/* A value that changes at a steady rate. */
static double drift(const psk_effect *effect, psk_param param, double age, psk_random *random)
{
    double start = psk_draw_part(effect, param, 0, random);

    return start + psk_draw_part(effect, psk_params[param].rate, 0, random) * age;
}

/* What the curve of `param` multiplies it by. */
static double factor_at(const psk_effect *effect, psk_param param, uint64_t look_seed, psk_age age)
{
    double curve[4];

    return psk_follow_curve(effect, psk_params[param].curve, look_seed, age, curve) ? curve[0] : 1;
}

static double scale_at(const psk_effect *effect, psk_param param, uint64_t look_seed, psk_age age,
                       psk_random *random)
{
    return drift(effect, param, age.seconds, random) * factor_at(effect, param, look_seed, age);
}

/* One number of a particle's colour or size. */
typedef struct {
    double start, change;
    bool is_drawn_apart; /* its end is a draw of its own */
} transition;

static transition draw_fade(const psk_effect *effect, psk_param start, size_t part,
                            psk_random *random)
{
    psk_param end_spread = psk_params[psk_params[start].end].spread;
    transition f = { .start = psk_draw_part(effect, start, part, random),
                     .change = psk_change_of(effect, start, part),
                     .is_drawn_apart = effect->values[end_spread] != NULL };

    if (f.is_drawn_apart)
        f.change = psk_part(effect, psk_end_of(effect, start), part) +
                   psk_part(effect, end_spread, part) * psk_jitter(random) - f.start;
    return f;
}

/* With each end kept from 0 to `most`. */
static double between_clamped_ends(transition f, double most, double share)
{
    return psk_mix(psk_clamp(f.start, 0, most), psk_clamp(f.start + f.change, 0, most), share);
}

static double channel_at(const psk_effect *effect, const float *inherited, size_t part,
                         double share, psk_random *random)
{
    transition f = draw_fade(effect, PSK_COLOR, part, random);

    if (inherited)
        f.start = inherited[part];
    return psk_flag(effect, PSK_CLAMPS_ENDS) ? between_clamped_ends(f, 1, share)
                                             : f.start + f.change * share;
}

static double size_at(const psk_effect *effect, double share, psk_random *random)
{
    transition f = draw_fade(effect, PSK_SIZE, 0, random);

    return f.is_drawn_apart ? between_clamped_ends(f, INFINITY, share) : f.start + f.change * share;
}

static double angle_at(const psk_effect *effect, uint64_t look_seed, psk_age age,
                       psk_random *random)
{
    double angle = psk_draw_part(effect, PSK_ANGLE, 0, random);
    double spin = psk_draw_part(effect, PSK_SPIN, 0, random);
    double curve[4];

    if (effect->values[PSK_ANGLE_END])
        angle = psk_mix(angle, psk_draw_part(effect, PSK_ANGLE_END, 0, random), age.lived);
    angle += (spin + psk_number(effect, PSK_SPIN_ACCELERATION) * age.seconds / 2) * age.seconds;
    return psk_follow_curve(effect, PSK_ANGLE_CURVE, look_seed, age, curve) ? angle + curve[0]
                                                                            : angle;
}

psk_look psk_look_from(const psk_effect *effect, const float *inherited, uint64_t look_seed,
                       psk_age age)
{
    psk_random random = { look_seed };
    psk_look look;
    double curve[4] = { 1, 1, 1, 1 };

    psk_follow_curve(effect, PSK_COLOR_CURVE, look_seed, age, curve);
    for (size_t i = 0; i < 4; i++)
        look.color[i] =
            psk_clamp(channel_at(effect, inherited, i, age.faded, &random) * curve[i], 0, 1);

    double opacity = psk_draw_part(effect, PSK_OPACITY, 0, &random) *
                     factor_at(effect, PSK_OPACITY, look_seed, age);
    double size = size_at(effect, age.faded, &random);

    look.color[3] = psk_clamp(look.color[3] * opacity, 0, 1);
    size *= scale_at(effect, PSK_SCALE, look_seed, age, &random);
    look.width = size * scale_at(effect, PSK_SCALE_X, look_seed, age, &random);
    look.height = size * scale_at(effect, PSK_SCALE_Y, look_seed, age, &random) *
                  psk_number(effect, PSK_ASPECT);
    look.angle = angle_at(effect, look_seed, age, &random);
    return look;
}

double psk_facing_angle(const psk_effect *effect, double heading, psk_vector velocity)
{
    psk_facing facing = (psk_facing)psk_choice(effect, PSK_FACING);

    if (facing == PSK_ALONG_FLIGHT && (velocity.x != 0 || velocity.y != 0))
        return atan2(-velocity.y, velocity.x) * PSK_DEGREES_PER_RADIAN;
    return facing == PSK_UPRIGHT ? 0 : heading - RIGHT;
}
