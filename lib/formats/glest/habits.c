/* How the engine steps each kind of effect, said as parameters. */
#include "formats/glest/glest.h"

#include <math.h>

/* A cone's particles are born at least this far out. */
#define LEAST_CONE_RADIUS 0.001
/* A projectile hits when a tick ends this near to its target. */
#define HIT_DISTANCE 0.5

static void ignore_each(psk_effect *effect, const psk_param *params, const char *why)
{
    for (; *params; params++)
        psk_ignore(effect, *params, why);
}

/* A habit that is the same for every effect of a kind, and comes from no value in the file. */
static void set_habit(psk_effect *effect, psk_param param, double number)
{
    psk_derive(effect, param, number, NULL);
}

static void derive_from_offset(psk_effect *effect, psk_param param, double factor,
                               const psk_value *from)
{
    psk_value value = { .origin = PSK_FROM_ENGINE, .from = { from } };

    for (size_t i = 0; i < 3; i++)
        value.n[i] = factor * psk_part(effect, PSK_OFFSET, i) + 0.0;
    if (psk_acts(effect, PSK_OFFSET))
        psk_set(effect, param, value);
}

/* Its lifetime is over at the start of its last tick, but is passed over while its rate fades. */
static void interpret_lifetime(psk_effect *effect, const psk_value *lifetime)
{
    double seconds = floor(lifetime->n[0]);
    double fade = psk_number(effect, PSK_RATE_FADE);

    if (fade != 0 && psk_number(effect, PSK_RATE) - fade * (seconds - 1 / GLEST_TICKS) > 0) {
        psk_ignore_value(effect, lifetime, "MegaGlest ignores it while the rate is fading");
        return;
    }
    psk_derive(effect, PSK_DURATION, seconds, lifetime);
    if (fade != 0)
        set_habit(effect, PSK_LINGERS, 1);
}

static void interpret_child_times(psk_effect *effect)
{
    const psk_value *delay = psk_extra_of(effect, "delay");
    const psk_value *lifetime = psk_extra_of(effect, "lifetime");

    if (!effect->is_child) {
        psk_ignore_value(effect, delay, "it acts only on a child");
        psk_ignore_value(effect, lifetime, "it acts only on a child");
        return;
    }
    set_habit(effect, PSK_ENDS_WITH_PARENT, 1);
    if (delay && delay->n[0] > 0)
        psk_derive(effect, PSK_WAIT, floor(delay->n[0]), delay);
    if (lifetime && lifetime->n[0] >= 1)
        interpret_lifetime(effect, lifetime);
}

/* Its one particle is the first that every effect has. Its energy swings until the effect stops. */
static void interpret_static(psk_effect *effect)
{
    const psk_value *count = effect->values[PSK_STATIC_COUNT];

    ignore_each(effect, PSK_PARAMS(PSK_SPEED, PSK_DIRECTION), "a static particle does not fly");
    psk_ignore(effect, PSK_RATE, "a static effect does not emit");
    set_habit(effect, PSK_RATE, 0);
    psk_derive(effect, PSK_BURST, 1, count);
    psk_derive(effect, PSK_FADE, PSK_PULSE, count);
    if (count->n[0] > 1)
        psk_ignore_value(effect, count, "MegaGlest makes only one particle");
}

static void interpret_turning(psk_effect *effect)
{
    const psk_value *relative = psk_extra_of(effect, "relative");
    const psk_value *direction = psk_extra_of(effect, "relativeDirection");
    bool offset_turns =
        psk_choice(effect, PSK_SHAPE) == PSK_COLUMN && relative && relative->n[0] != 0;
    bool velocity_turns = offset_turns && direction && direction->n[0] != 0;
    bool sideways =
        psk_part(effect, PSK_DIRECTION, 0) != 0 || psk_part(effect, PSK_DIRECTION, 2) != 0;
    bool aims = offset_turns && sideways;

    if (!offset_turns)
        psk_ignore_value(effect, relative, "it acts only on the linear shape");
    psk_derive(effect, PSK_OFFSET_TURNS, offset_turns, offset_turns ? relative : NULL)->idle =
        false;
    if (!aims)
        psk_ignore_value(effect, direction,
                         "it acts only on a relative, linear shape whose direction is sideways");
    psk_derive(effect, PSK_VELOCITY_TURNS, velocity_turns, aims ? direction : NULL)->idle = false;
}

static void interpret_time_of_day(psk_effect *effect)
{
    const psk_value *by_day = psk_extra_of(effect, "isVisibleAtDay");
    const psk_value *by_night = psk_extra_of(effect, "isVisibleAtNight");
    const psk_value *daylit = psk_extra_of(effect, "isDaylightAffected");
    bool hidden_by_day = by_day && by_day->n[0] == 0;
    bool hidden_by_night = by_night && by_night->n[0] == 0;

    if (daylit && daylit->n[0] != 0)
        psk_derive(effect, PSK_DAYLIT, 1, daylit);
    if (hidden_by_day && hidden_by_night)
        psk_derive(effect, PSK_SHOWN, PSK_NEVER, by_day)->from[1] = by_night;
    else if (hidden_by_day)
        psk_derive(effect, PSK_SHOWN, PSK_BY_NIGHT, by_day);
    else if (hidden_by_night)
        psk_derive(effect, PSK_SHOWN, PSK_BY_DAY, by_night);
}

static void interpret_start_energy(psk_effect *effect)
{
    const psk_value *by_radius = psk_extra_of(effect, "radiusBasedStartenergy");
    bool is_fixed =
        psk_choice(effect, PSK_SHAPE) == PSK_CONE && psk_number(effect, PSK_MIN_RADIUS) == 0;

    if (is_fixed && psk_number(effect, PSK_RADIUS) < 0) {
        psk_ignore(effect, PSK_RADIUS, "MegaGlest raises it to next to nothing");
        set_habit(effect, PSK_RADIUS, LEAST_CONE_RADIUS);
    }
    if (by_radius && by_radius->n[0] == 0)
        psk_ignore_value(effect, by_radius, "switched off, it does nothing");
    else if (psk_number(effect, PSK_RADIUS) == 0 && !is_fixed)
        psk_derive(effect, PSK_LIFE_WRAPS, 1, by_radius); /* 0 / 0 becomes the lowest integer */
    else
        psk_derive(effect, PSK_LIFE_FALLOFF, 0.5, by_radius);
}

static void interpret_unit(psk_effect *effect)
{
    if (!effect->values[PSK_SHAPE])
        set_habit(effect, PSK_SHAPE, PSK_COLUMN);
    if (psk_choice(effect, PSK_SHAPE) == PSK_COLUMN)
        psk_ignore(effect, PSK_MIN_RADIUS, "the linear shape does not use it");
    else
        psk_ignore(effect, PSK_DIRECTION, "it steers only the linear shape");
    if (psk_choice(effect, PSK_SHAPE) != PSK_CONE)
        psk_ignore(effect, PSK_CONE_ANGLE, "only the conical shape uses it");
    if (psk_number(effect, PSK_STATIC_COUNT) > 0)
        interpret_static(effect);
    /* With no parent, it never stops by itself. */
    if (!effect->is_child && (psk_acts(effect, PSK_RATE_FADE) || psk_number(effect, PSK_RATE) < 0))
        set_habit(effect, PSK_LINGERS, 1);
    interpret_turning(effect);
    if (effect->engine == PSK_GAE) {
        set_habit(effect, PSK_LIFE_FALLOFF, 0.25);
        return;
    }
    interpret_start_energy(effect);
    interpret_child_times(effect);
    interpret_time_of_day(effect);
}

static void interpret_projectile(psk_effect *effect)
{
    psk_derive(effect, PSK_VELOCITY_SPREAD, fabs(psk_number(effect, PSK_SPEED)) / 10,
               effect->values[PSK_SPEED]);
    derive_from_offset(effect, PSK_FLIGHT_OFFSET, 1, effect->values[PSK_OFFSET]);
    if (effect->values[PSK_FLIGHT_OFFSET])
        effect->values[PSK_OFFSET] = NULL;
    effect->values[PSK_SPEED] = NULL;
    ignore_each(effect, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH),
                "a projectile's particles do not speed up");
    /* The first particle's place along the flight is 0 / 0, which is out of the world. */
    if (psk_number(effect, PSK_RATE) == 0)
        set_habit(effect, PSK_BURST, 0);
    if (psk_number(effect, PSK_RATE) < 0)
        set_habit(effect, PSK_LINGERS, 1);
    if (effect->engine != PSK_GAE)
        set_habit(effect, PSK_ARRIVAL, HIT_DISTANCE);
}

static void interpret_splash(psk_effect *effect)
{
    static const psk_param spreads[] = { PSK_VERTICAL_SPREAD, PSK_VERTICAL_BIAS,
                                         PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS, PSK_NO_PARAM };

    set_habit(effect, PSK_SHAPE, PSK_SPRAY);
    set_habit(effect, PSK_FADE_LATE, 1);
    set_habit(effect, PSK_VELOCITY_TURNS, 0);
    if (psk_acts(effect, PSK_SPEED_GROWTH))
        set_habit(effect, PSK_GRAVITY_LATE, 1);
    if (effect->values[PSK_CHILD_OFFSET]) {
        derive_from_offset(effect, PSK_CHILD_OFFSET, -1, effect->values[PSK_OFFSET]);
        effect->values[PSK_OFFSET] = NULL;
    }
    psk_ignore(effect, PSK_OFFSET, "a splash's particles ignore it");
    psk_ignore(effect, PSK_LIFE_SPREAD, "a splash ignores it");
    if (psk_any_acts(effect, spreads) || !psk_acts(effect, PSK_SPEED))
        return;
    psk_ignore(effect, PSK_LIFE,
               "with no spread, a particle's first move puts it out of the world");
    set_habit(effect, PSK_LIFE, 1 / GLEST_TICKS);
    set_habit(effect, PSK_SKIPS, 0);
}

void glest_add_habits(psk_effect *effect)
{
    set_habit(effect, PSK_TICK, 1 / GLEST_TICKS);
    set_habit(effect, PSK_SKIPS, 1);
    /* The fraction of a particle that is carried from tick to tick starts at 1. */
    set_habit(effect, PSK_BURST, 1);
    if (effect->engine != PSK_GAE)
        set_habit(effect, PSK_DECIMALS, 6);
    if (effect->kind != PSK_SPLASH && psk_choice(effect, PSK_PRIMITIVE) == PSK_LINE)
        set_habit(effect, PSK_TAIL, PSK_TAIL_AT_EMITTER);
    if (!psk_path(effect, PSK_TEXTURE) && psk_choice(effect, PSK_PRIMITIVE) == PSK_QUAD)
        set_habit(effect, PSK_UNTEXTURED, PSK_SQUARE);
    if (effect->children.count > 0)
        derive_from_offset(effect, PSK_CHILD_OFFSET, -1, NULL);
    if (effect->kind != PSK_UNIT)
        psk_ignore(effect, PSK_SWINGS, "it acts only in a unit effect");
    if (effect->kind == PSK_UNIT)
        interpret_unit(effect);
    else if (effect->kind == PSK_PROJECTILE)
        interpret_projectile(effect);
    else
        interpret_splash(effect);
}
