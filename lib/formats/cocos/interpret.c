/* What an engine makes of a stated effect. With none chosen, a plist plays as in Cocos2d-JS,
 * but a missing number is 0, as in the other engines. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "formats/cocos/blend.h"

#include <math.h>

#define STARLING_LEAST_LIFE 0.01 /* seconds */
#define STARLING_LEAST_SIZE 0.1  /* pixels */
#define NO_CHANGE "it does not differ from the start"

typedef struct {
    psk_effect *effect;
    cocos_units units;
    unsigned engine; /* its PSK_BIT() */
} player;

static const psk_value *extra_of(const player *p, cocos_row row)
{
    return cocos_is_read_by(row, p->engine) ? cocos_value_of(p->effect, row) : NULL;
}

/* Gives a parameter the number that the engine makes of it, and of `cause`, which may be NULL. */
static psk_value *change(psk_effect *effect, psk_param param, double number, const psk_value *cause)
{
    return psk_set(effect, param,
                   (psk_value){ .n = { number },
                                .origin = PSK_FROM_ENGINE,
                                .from = { effect->values[param], cause } });
}

static void note_inexact(psk_effect *effect, const psk_value *value, const char *why)
{
    PSK_PUSH(effect->arena, effect->inexact, (psk_note){ value, why });
}

/* The number that the file has, or nan. */
static double number_in_file(const player *p, cocos_key key)
{
    cocos_literal written = cocos_written(p->effect, &p->units, key);
    const psk_value *value = cocos_value_of(p->effect, key.row);

    if (written.text)
        return cocos_read_number(key.row, written).number;
    return value ? cocos_from_effect(&p->units, key, value->n[key.part]) : NAN;
}

static bool keeps_start(const player *p, cocos_row row)
{
    return !p->units.is_pex && number_in_file(p, (cocos_key){ .row = row }) == COCOS_KEEPS_START;
}

/* The name of a value for lack of which Cocos2d-JS shows no particle, or NULL. */
static const char *find_missing_number(const player *p)
{
    COCOS_EACH_ROW (row) {
        if (!(cocos_rows[row].flags & PSK_FAILS_IN_PLAY) ||
            !cocos_is_read_in_mode(row, p->units.is_radius_mode) ||
            (row == COCOS_FINISH_SIZE_VARIANCE && keeps_start(p, COCOS_FINISH_SIZE)))
            continue;
        COCOS_EACH_PART (key, row)
            if (isnan(number_in_file(p, key)))
                return cocos_plist_key(p->effect->arena, key);
    }
    return NULL;
}

static void ignore_unread(const player *p)
{
    psk_effect *effect = p->effect;

    COCOS_EACH_ROW (row) {
        const char *why = NULL;

        if (!cocos_is_read_in_mode(row, p->units.is_radius_mode))
            why = "it belongs to the other emitterType";
        else if (!cocos_is_read_by(row, p->engine))
            why = "its own engine does not read it";
        else if (row == COCOS_POSITION)
            why = "it is only where the emitter stood in the editor";
        if (why && cocos_rows[row].param)
            psk_ignore(effect, cocos_rows[row].param, why);
        else if (why)
            psk_ignore_value(effect, cocos_value_of(effect, row), why);
    }
    PSK_EACH (extra, effect->extras)
        if (extra->value->type == PSK_TYPE_JSON)
            psk_ignore_value(effect, extra->value,
                             psk_starts_with(extra->key, COCOS_WRITTEN)
                                 ? "it counts as what the engine makes of it"
                                 : "its own engine does not read it");
}

/* A key that is left out is 0, where the model would have something else. */
static void fill_missing(const player *p)
{
    static const cocos_row rows[] = { COCOS_MAX_PARTICLES, COCOS_LIFE,        COCOS_TYPE,
                                      COCOS_ANGLE,         COCOS_MIN_RADIUS,  COCOS_START_SIZE,
                                      COCOS_FINISH_SIZE,   COCOS_START_COLOR, COCOS_FINISH_COLOR,
                                      COCOS_ROTATION_END };

    for (size_t i = 0; i < PSK_COUNT(rows); i++) {
        psk_param param = cocos_rows[rows[i]].param;

        if (!p->effect->values[param] && cocos_is_read_in_mode(rows[i], p->units.is_radius_mode) &&
            !keeps_start(p, rows[i]))
            psk_derive(p->effect, param,
                       cocos_to_effect(&p->units, (cocos_key){ .row = rows[i] }, 0), NULL);
    }
    if (!p->effect->values[PSK_DURATION] && (p->engine & (COCOS_X | COCOS_CREATOR)))
        psk_derive(p->effect, PSK_DURATION, 0, NULL);
}

/* A variance works the same with either sign. */
static void drop_signs(psk_effect *effect)
{
    COCOS_EACH_ROW (row) {
        psk_param param = cocos_rows[row].param;
        const psk_value *stated = param ? effect->values[param] : NULL;

        if (stated && (stated->n[0] < 0 || stated->n[1] < 0) &&
            psk_ends_with(cocos_rows[row].name, "Variance"))
            psk_set(effect, param,
                    (psk_value){ .n = { fabs(stated->n[0]), fabs(stated->n[1]) },
                                 .origin = PSK_FROM_ENGINE,
                                 .from = { stated } });
    }
}

static double rate_of(const psk_effect *effect)
{
    double pool = fmax(psk_number(effect, PSK_POOL), 0);
    double life = psk_number(effect, PSK_LIFE);

    if (life + psk_number(effect, PSK_LIFE_SPREAD) <= 0)
        return 0;
    /* With no life the rate is infinite, but a frame can fill the pool only once. */
    return life > 1.0 / COCOS_FRAME_RATE || effect->dialect == &psk_pex ? pool / life
                                                                        : pool * COCOS_FRAME_RATE;
}

static void play_emission(const player *p)
{
    psk_effect *effect = p->effect;
    const psk_value *given = extra_of(p, COCOS_EMISSION_RATE);
    double pool = psk_number(effect, PSK_POOL);

    if (pool < 0 || (p->units.is_pex && pool > STARLING_MOST_PARTICLES))
        change(effect, PSK_POOL, psk_clamp(pool, 0, STARLING_MOST_PARTICLES), NULL);
    if (p->units.is_pex && psk_number(effect, PSK_LIFE) < STARLING_LEAST_LIFE)
        change(effect, PSK_LIFE, STARLING_LEAST_LIFE, NULL);
    if (given && given->n[0] > 0)
        psk_derive(effect, PSK_RATE, given->n[0], given);
    else
        psk_derive(effect, PSK_RATE, rate_of(effect), effect->values[PSK_POOL]);
    psk_derive(effect, PSK_WHEN_FULL, p->units.is_pex ? PSK_DROP : PSK_PAUSE, NULL);
    psk_derive(effect, PSK_STEPPING, p->units.is_pex ? PSK_DEATHS_LATE : PSK_BIRTHS_FIRST, NULL);
    if (!p->units.is_pex)
        psk_derive(effect, PSK_STARTS_LATE, 1, NULL);
}

/* Where neither end varies, the plain fade says the same, and more formats have that. */
static void pair_spreads(psk_effect *effect, psk_param start)
{
    psk_param end = psk_params[start].end;
    const psk_value *end_spread = effect->values[psk_params[end].spread];
    bool varies = psk_acts(effect, psk_params[start].spread);

    for (size_t i = 0; end_spread && i < psk_width_of(end_spread->type); i++)
        varies = varies || end_spread->n[i] != 0;
    if (!effect->values[end])
        psk_ignore(effect, psk_params[end].spread, "the starting value lasts for life");
    else if (!varies)
        psk_ignore(effect, psk_params[end].spread, "nothing varies");
    else if (!end_spread)
        psk_derive(effect, psk_params[end].spread, 0, NULL);
}

static void raise_size(const player *p, psk_param param)
{
    double least = p->units.is_pex ? STARLING_LEAST_SIZE / p->units.scale.pixels_per_unit : 0;
    double size = psk_number(p->effect, param);

    if (p->effect->values[param] && size < 0 &&
        size + psk_number(p->effect, psk_params[param].spread) <= 0)
        change(p->effect, param, least, NULL);
}

/* Starling keeps the width. Creator fits the texture inside the square. */
static void play_texture_shape(const player *p)
{
    psk_effect *effect = p->effect;

    if (!(p->engine & (COCOS_STARLING | COCOS_CREATOR)) || effect->texture_width == 0 ||
        effect->texture_height == 0 || effect->texture_width == effect->texture_height)
        return;

    double aspect = (double)effect->texture_height / effect->texture_width;

    psk_derive(effect, PSK_ASPECT, aspect, NULL);
    if (p->engine == COCOS_CREATOR && aspect > 1)
        psk_derive(effect, PSK_SCALE, 1 / aspect, NULL);
}

static void play_size(const player *p)
{
    raise_size(p, PSK_SIZE);
    raise_size(p, PSK_SIZE_END);
    pair_spreads(p->effect, PSK_SIZE);
    play_texture_shape(p);
}

static void play_color(const player *p)
{
    psk_effect *effect = p->effect;

    pair_spreads(effect, PSK_COLOR);
    if (!p->units.is_pex && effect->values[PSK_COLOR_END_SPREAD])
        psk_derive(effect, PSK_CLAMPS_ENDS, 1, NULL);
    if (!p->units.is_pex && !effect->values[PSK_COLOR_END_SPREAD])
        return;
    for (cocos_row row = COCOS_START_COLOR; row <= COCOS_FINISH_COLOR_VARIANCE; row++) {
        const psk_value *value = cocos_value_of(effect, row);

        for (cocos_key key = { row, 0 }; value && key.part < COCOS_MOST_PARTS; key.part++)
            if (fabs(number_in_file(p, key)) > value->n[key.part])
                note_inexact(
                    effect, value,
                    "a channel beyond 0 to 1 is cut to that range before it varies or fades");
    }
}

static void play_rotation(psk_effect *effect)
{
    const psk_value *start = effect->values[PSK_ANGLE];
    const psk_value *spread = effect->values[PSK_ANGLE_SPREAD];

    /* The direction replaces the starting rotation, after the speed of turning has come from it. */
    if (psk_acts(effect, PSK_FACING)) {
        double end_spread = psk_number(effect, PSK_ANGLE_END_SPREAD);

        change(effect, PSK_ANGLE_END, psk_change_of(effect, PSK_ANGLE, 0), start);
        change(effect, PSK_ANGLE_END_SPREAD,
               hypot(end_spread, psk_number(effect, PSK_ANGLE_SPREAD)), spread);
        effect->values[PSK_ANGLE] = effect->values[PSK_ANGLE_SPREAD] = NULL;
    }
    if (psk_fades(effect, PSK_ANGLE) || psk_acts(effect, PSK_ANGLE_SPREAD) ||
        psk_acts(effect, PSK_ANGLE_END_SPREAD))
        return;
    psk_ignore_value(effect, effect->values[PSK_ANGLE_END]->from[0], NO_CHANGE);
    psk_ignore_value(effect, psk_acts(effect, PSK_FACING) ? start : NULL, NO_CHANGE);
    psk_ignore(effect, PSK_ANGLE_END, NO_CHANGE);
}

/* cocos2d-x multiplies each step by yCoordFlipped, which is as if it multiplied all its causes. */
static void flip_flight(psk_effect *effect, const psk_value *flip)
{
    double factor = flip->n[0];
    const psk_param *signed_params = PSK_PARAMS(PSK_RADIAL, PSK_TANGENTIAL);
    const psk_param *sizes =
        PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD, PSK_RADIAL_SPREAD, PSK_TANGENTIAL_SPREAD);
    double pull = psk_part(effect, PSK_ACCELERATION, 1);

    for (const psk_param *param = signed_params; *param; param++)
        change(effect, *param, psk_number(effect, *param) * factor, flip);
    for (const psk_param *param = sizes; *param; param++)
        change(effect, *param, psk_number(effect, *param) * fabs(factor), flip);

    psk_value acceleration = { .n = { psk_number(effect, PSK_ACCELERATION) * factor,
                                      pull * factor },
                               .origin = PSK_FROM_ENGINE,
                               .from = { effect->values[PSK_ACCELERATION], flip } };

    psk_set(effect, PSK_ACCELERATION, acceleration);
    if (factor < 0)
        change(effect, PSK_HEADING, psk_number(effect, PSK_HEADING) + COCOS_HALF_TURN, flip);
}

static void flip_orbit(psk_effect *effect, const psk_value *flip)
{
    if (flip->n[0] < 0) {
        change(effect, PSK_HEADING, COCOS_HALF_TURN - psk_number(effect, PSK_HEADING), flip);
        change(effect, PSK_ORBIT_SPEED, -psk_number(effect, PSK_ORBIT_SPEED), flip);
    }
    if (flip->n[0] != -1)
        note_inexact(effect, flip, "an orbit that is squashed or stretched becomes a round one");
}

static void cut_to_whole(const player *p, cocos_row row)
{
    cocos_key key = { .row = row };
    double number = psk_round(number_in_file(p, key), PSK_DIGITS_WRITTEN);

    if (cocos_value_of(p->effect, row) && number != trunc(number))
        change(p->effect, cocos_rows[row].param, trunc(number) * cocos_to_effect(&p->units, key, 1),
               NULL);
}

static void play_motion(const player *p)
{
    const psk_value *flip = extra_of(p, COCOS_FLIP);
    const psk_value *name = extra_of(p, COCOS_CONFIG_NAME);
    const psk_value *position_type = extra_of(p, COCOS_POSITION_TYPE);

    if (name && !name->idle) {
        psk_ignore_value(p->effect, name, "it is only the editor's name for the effect");
        cut_to_whole(p, COCOS_MAX_RADIUS);
        cut_to_whole(p, COCOS_MIN_RADIUS);
        cut_to_whole(p, COCOS_ROTATE);
    }
    if (flip && !flip->idle && p->units.is_radius_mode)
        flip_orbit(p->effect, flip);
    else if (flip && !flip->idle)
        flip_flight(p->effect, flip);
    if (position_type && !position_type->idle)
        psk_derive(p->effect, PSK_LOCAL, 1, position_type);
    if (p->units.is_radius_mode && !p->effect->values[PSK_ORBIT_RADIUS_END])
        psk_ignore(p->effect, PSK_ORBIT_RADIUS_END_SPREAD, "the starting radius lasts for life");
    if (p->units.is_radius_mode && p->units.is_pex)
        psk_derive(p->effect, PSK_LOCAL, 1, NULL);
}

static void play_missing_number(psk_effect *effect, const char *key, bool is_js_chosen)
{
    const char *outcome = "it counts as 0, as in cocos2d-x and Cocos Creator";

    if (is_js_chosen) {
        psk_derive(effect, PSK_RATE, 0, effect->values[PSK_POOL]);
        outcome = "--engine cocos2d-x takes it as 0";
    }
    note_inexact(effect, effect->values[PSK_RATE],
                 psk_sprintf(effect->arena,
                             "Cocos2d-JS shows no particle, since %s has no number; %s", key,
                             outcome));
}

void cocos_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    unsigned engines = cocos_engines_for(effect->dialect, effect->engine);
    player p = { effect, cocos_units_of(effect, scale),
                 engines == COCOS_FAMILY ? COCOS_JS : engines };
    const char *missing = p.engine == COCOS_JS ? find_missing_number(&p) : NULL;

    (void)parent;
    ignore_unread(&p);
    fill_missing(&p);
    drop_signs(effect);
    play_emission(&p);
    play_motion(&p);
    play_size(&p);
    play_color(&p);
    play_rotation(effect);
    cocos_play_blend(effect, &p.units, p.engine);
    if (missing)
        play_missing_number(effect, missing, engines == COCOS_JS);
}

const char *cocos_name_of_extra(const char *key)
{
    if (psk_starts_with(key, COCOS_WRITTEN))
        return NULL;
    return psk_starts_with(key, COCOS_UNKNOWN) ? key + strlen(COCOS_UNKNOWN) : key;
}
