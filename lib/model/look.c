/* How a particle looks at an age. */
#include "model/look.h"

/* The heading of an upright sprite's right side. */
#define RIGHT 90

/* Where one particle reads a curve, and what it multiplies the values by. */
typedef struct {
    psk_curve_place place;
    double gain;
} curve_reading;

static curve_reading read_with_jitter(const psk_curve *curve, psk_param param, uint64_t look_seed,
                                      double time)
{
    psk_random random = { look_seed * (psk_hash(psk_params[param].name) | 1) };
    double stretch = fmax(1 + curve->time_jitter * psk_jitter(&random), 1e-3);
    double gain = 1 + curve->value_jitter * psk_jitter(&random);

    return (curve_reading){ psk_place_on_curve(curve, time / stretch), gain };
}

PSK_HOT static curve_reading read_curve(const psk_curve *curve, psk_param param, uint64_t look_seed,
                                        psk_age age)
{
    double time = curve->is_over_life ? age.lived : age.seconds;

    if (curve->time_jitter != 0 || curve->value_jitter != 0)
        return read_with_jitter(curve, param, look_seed, time);
    return (curve_reading){ psk_place_on_curve(curve, time), 1 };
}

PSK_HOT double psk_curve_number(const psk_curve *curve, psk_param param, uint64_t look_seed,
                                psk_age age, double otherwise)
{
    if (!curve)
        return otherwise;

    curve_reading reading = read_curve(curve, param, look_seed, age);

    return psk_part_at(reading.place, 0) * reading.gain;
}

bool psk_follow_curve(const psk_effect *effect, psk_param param, uint64_t look_seed, psk_age age,
                      double value[4])
{
    const psk_curve *curve = psk_curve_in(effect, param);

    if (!curve)
        return false;

    curve_reading reading = read_curve(curve, param, look_seed, age);

    for (size_t i = 0; i < 4; i++)
        value[i] = psk_part_at(reading.place, i) * reading.gain;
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
static psk_ramp draw_drift(const psk_effect *effect, psk_param param, psk_random *random)
{
    double start = psk_draw_part(effect, param, 0, random);

    return (psk_ramp){ start, psk_draw_part(effect, psk_params[param].rate, 0, random) };
}

/* Whether the end of its fade is a draw of its own. */
static bool is_drawn_apart(const psk_effect *effect, psk_param start)
{
    return effect->values[psk_params[psk_params[start].end].spread] != NULL;
}

static psk_ramp draw_fade(const psk_effect *effect, psk_param start, size_t part,
                          psk_random *random)
{
    psk_param end_spread = psk_params[psk_params[start].end].spread;
    psk_ramp fade = { psk_draw_part(effect, start, part, random),
                      psk_change_of(effect, start, part) };

    if (is_drawn_apart(effect, start))
        fade.change = psk_part(effect, psk_end_of(effect, start), part) +
                      psk_part(effect, end_spread, part) * psk_jitter(random) - fade.start;
    return fade;
}

/* With each end kept from 0 to `most`. */
static psk_ramp with_clamped_ends(psk_ramp fade, double most)
{
    double start = psk_clamp(fade.start, 0, most);

    return (psk_ramp){ start, psk_clamp(fade.start + fade.change, 0, most) - start };
}

static psk_ramp draw_channel(const psk_effect *effect, const float *inherited, size_t part,
                             psk_random *random)
{
    psk_ramp fade = draw_fade(effect, PSK_COLOR, part, random);

    if (inherited)
        fade.start = inherited[part];
    return psk_flag(effect, PSK_CLAMPS_ENDS) ? with_clamped_ends(fade, 1) : fade;
}

static psk_ramp draw_size(const psk_effect *effect, psk_random *random)
{
    psk_ramp fade = draw_fade(effect, PSK_SIZE, 0, random);

    return is_drawn_apart(effect, PSK_SIZE) ? with_clamped_ends(fade, INFINITY) : fade;
}

psk_drawn_look psk_draw_look(const psk_effect *effect, const float *inherited, uint64_t look_seed)
{
    psk_random random = { look_seed };
    psk_drawn_look drawn;

    drawn.seed = look_seed;
    for (size_t i = 0; i < 4; i++)
        drawn.color[i] = draw_channel(effect, inherited, i, &random);
    drawn.opacity = psk_draw_part(effect, PSK_OPACITY, 0, &random);
    drawn.size = draw_size(effect, &random);
    drawn.scale = draw_drift(effect, PSK_SCALE, &random);
    drawn.scale_x = draw_drift(effect, PSK_SCALE_X, &random);
    drawn.scale_y = draw_drift(effect, PSK_SCALE_Y, &random);
    drawn.angle = (psk_ramp){ psk_draw_part(effect, PSK_ANGLE, 0, &random), 0 };
    drawn.spin = psk_draw_part(effect, PSK_SPIN, 0, &random);
    if (effect->values[PSK_ANGLE_END])
        drawn.angle.change = psk_draw_part(effect, PSK_ANGLE_END, 0, &random) - drawn.angle.start;
    return drawn;
}

psk_aging psk_aging_of(const psk_effect *effect)
{
    return (psk_aging){ .color = psk_curve_in(effect, PSK_COLOR_CURVE),
                        .opacity = psk_curve_in(effect, PSK_OPACITY_CURVE),
                        .scale = psk_curve_in(effect, PSK_SCALE_CURVE),
                        .scale_x = psk_curve_in(effect, PSK_SCALE_X_CURVE),
                        .scale_y = psk_curve_in(effect, PSK_SCALE_Y_CURVE),
                        .angle = psk_curve_in(effect, PSK_ANGLE_CURVE),
                        .aspect = psk_number(effect, PSK_ASPECT),
                        .spin_acceleration = psk_number(effect, PSK_SPIN_ACCELERATION) };
}

static double along(psk_ramp ramp, double share)
{
    return ramp.start + ramp.change * share;
}

/* `tint` is zeroed if there is no curve of colours. */
PSK_HOT static double aged_channel(const psk_drawn_look *drawn, size_t part, double faded,
                                   const curve_reading *tint)
{
    double value = along(drawn->color[part], faded);

    if (tint->place.before)
        value *= psk_part_at(tint->place, part) * tint->gain;
    return psk_clamp(value, 0, 1);
}

PSK_HOT psk_look psk_aged_look(const psk_aging *aging, const psk_drawn_look *drawn, psk_age age)
{
    uint64_t seed = drawn->seed;
    curve_reading tint = { 0 };

    if (aging->color)
        tint = read_curve(aging->color, PSK_COLOR_CURVE, seed, age);

    double opacity =
        drawn->opacity * psk_curve_number(aging->opacity, PSK_OPACITY_CURVE, seed, age, 1);
    double scale = along(drawn->scale, age.seconds) *
                   psk_curve_number(aging->scale, PSK_SCALE_CURVE, seed, age, 1);
    double scale_x = along(drawn->scale_x, age.seconds) *
                     psk_curve_number(aging->scale_x, PSK_SCALE_X_CURVE, seed, age, 1);
    double scale_y = along(drawn->scale_y, age.seconds) *
                     psk_curve_number(aging->scale_y, PSK_SCALE_Y_CURVE, seed, age, 1);
    double size = along(drawn->size, age.faded) * scale;
    double spin = drawn->spin + aging->spin_acceleration * age.seconds / 2;

    return (psk_look){
        .color = { aged_channel(drawn, 0, age.faded, &tint),
                   aged_channel(drawn, 1, age.faded, &tint),
                   aged_channel(drawn, 2, age.faded, &tint),
                   psk_clamp(aged_channel(drawn, 3, age.faded, &tint) * opacity, 0, 1) },
        .width = size * scale_x,
        .height = size * scale_y * aging->aspect,
        .angle = along(drawn->angle, age.lived) + spin * age.seconds +
                 psk_curve_number(aging->angle, PSK_ANGLE_CURVE, seed, age, 0),
    };
}

psk_look psk_look_from(const psk_effect *effect, const float *inherited, uint64_t look_seed,
                       psk_age age)
{
    psk_drawn_look drawn = psk_draw_look(effect, inherited, look_seed);
    psk_aging aging = psk_aging_of(effect);

    return psk_aged_look(&aging, &drawn, age);
}

double psk_facing_angle(psk_facing facing, double heading, psk_vector velocity)
{

    if (facing == PSK_ALONG_FLIGHT && (velocity.x != 0 || velocity.y != 0))
        return atan2(-velocity.y, velocity.x) * PSK_DEGREES_PER_RADIAN;
    return facing == PSK_UPRIGHT ? 0 : heading - RIGHT;
}
