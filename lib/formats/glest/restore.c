/* From a played effect that has Glest's habits, such as a resolved psjson, back to a stated one. */
#include "formats/glest/glest.h"

#include <math.h>

void glest_put_extra(psk_effect *effect, const char *key, const char *text)
{
    const psk_field *row = psk_field_at(psk_glest.fields, key);

    psk_set_extra(effect, row, key, psk_parse_value(row, text));
}

static void put_flag(psk_effect *effect, const char *key, bool on)
{
    glest_put_extra(effect, key, on ? "true" : "false");
}

static void put_seconds(psk_effect *effect, const char *key, double seconds)
{
    if (seconds >= 1 && seconds < 1e9)
        glest_put_extra(effect, key, psk_sprintf(effect->arena, "%.0f", seconds));
}

/* Copies what the table has a row for. What the engine ignored, and yet requires, is plain. */
static void copy_rows(psk_effect *effect, const psk_effect *played, psk_fields fields)
{
    PSK_EACH_FIELD (row, fields) {
        psk_value value;

        if (row->param && psk_fetch(played, row, row->name, PSK_DEFAULT_SCALE, &value)) {
            value = *played->values[row->param];
            memset(value.from, 0, sizeof value.from);
            psk_set(effect, row->param, value);
        } else if (row->param && !row->fallback && row->type != PSK_TYPE_CHOICE &&
                   row->type != PSK_TYPE_PATH) {
            psk_derive(effect, row->param, psk_params[row->param].plain, NULL);
        }
        copy_rows(effect, played, row->members);
    }
}

static void restore_unit(psk_effect *effect, const psk_effect *played)
{
    psk_shown shown = (psk_shown)psk_choice(played, PSK_SHOWN);

    /* The engine refuses a cone with no direction, though it makes no use of one. */
    if (!played->values[PSK_DIRECTION] && psk_choice(played, PSK_SHAPE) != PSK_COLUMN)
        psk_put_numbers(effect, PSK_DIRECTION, (const double[]){ 0, 1, 0 });
    put_flag(effect, "relative", psk_flag(played, PSK_OFFSET_TURNS));
    put_flag(effect, "relativeDirection", psk_flag(played, PSK_VELOCITY_TURNS));
    if (effect->engine == PSK_GAE)
        return;
    put_flag(effect, "radiusBasedStartenergy",
             psk_acts(played, PSK_LIFE_FALLOFF) || psk_flag(played, PSK_LIFE_WRAPS));
    if (psk_flag(played, PSK_DAYLIT))
        put_flag(effect, "isDaylightAffected", true);
    put_flag(effect, "isVisibleAtDay", shown == PSK_ALWAYS || shown == PSK_BY_DAY);
    put_flag(effect, "isVisibleAtNight", shown == PSK_ALWAYS || shown == PSK_BY_NIGHT);
    put_seconds(effect, "delay", psk_number(played, PSK_WAIT));
    put_seconds(effect, "lifetime", psk_number(played, PSK_DURATION));
}

static void restore_offset(psk_effect *effect, const psk_effect *played, psk_param from,
                           double factor)
{
    double offset[3];

    for (size_t i = 0; i < 3; i++)
        offset[i] = factor * psk_part(played, from, i) + 0.0;
    psk_put_numbers(effect, PSK_OFFSET, offset);
}

static bool is_same(const psk_effect *a, const psk_effect *b, psk_param param)
{
    const psk_value *value = a->values[param];

    if (value && (value->curve || value->type == PSK_TYPE_PATH))
        return b->values[param] && psk_same_value(value, b->values[param]);
    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        if (psk_differs(psk_part(a, param, i), psk_part(b, param, i)))
            return false;
    return true;
}

/* Plays `effect`, and keeps what comes out the same. False, with no marks, if it behaves otherwise.
 */
static bool plays_as(psk_ledger *ledger, const psk_effect *effect, const psk_effect *played,
                     const psk_profile *profile)
{
    psk_effect *again = psk_shallow_copy(effect->arena, effect);

    if (played->children.count > 0)
        psk_add_child(again, NULL, PSK_WITH_EMITTER, NULL);
    glest_interpret(again, NULL, PSK_DEFAULT_SCALE);
    PSK_EACH_PARAM (param)
        if (!is_same(played, again, param) &&
            (again->values[param] || psk_params[param].since || profile->ingredients[param].traits))
            return false;
    PSK_EACH_PARAM (param)
        if (is_same(played, again, param))
            psk_keep(ledger, played->values[param]);
    return true;
}

/* A child's profile is changed where its parent starts it in another way, or in another place. */
static bool is_own_profile(const psk_effect *played, const psk_profile *profile)
{
    psk_profile own = psk_profile_of(played);

    for (size_t i = 0; i < 3; i++)
        if (fabs(own.position.middle[i] - profile->position.middle[i]) > 1e-4)
            return false;
    return own.rate == profile->rate && own.delay == profile->delay;
}

bool glest_restore(psk_adapter *a)
{
    const psk_effect *played = a->played;

    /* A Glest effect comes this way only if its own values will not do. */
    if (played->dialect == &psk_glest && !played->is_child)
        return false;
    if (psk_differs(psk_number(played, PSK_TICK), 1 / GLEST_TICKS) ||
        !is_own_profile(played, &a->profile))
        return false;

    psk_effect *effect = psk_shallow_copy(a->effect->arena, a->effect);

    psk_set_number(effect, PSK_PRIMITIVE, PSK_QUAD);
    copy_rows(effect, played, psk_glest.fields);
    glest_ignore_unread(effect);
    if (effect->engine == PSK_GAE)
        glest_put_blend(a->conversion->ledger, effect, played);
    if (effect->kind == PSK_UNIT) {
        restore_unit(effect, played);
    } else if (effect->kind == PSK_SPLASH) {
        restore_offset(effect, played, PSK_CHILD_OFFSET, -1);
    } else {
        restore_offset(effect, played, PSK_FLIGHT_OFFSET, 1);
        psk_put_number(effect, PSK_SPEED, 10 * psk_number(played, PSK_VELOCITY_SPREAD));
    }
    if ((effect->kind == PSK_PROJECTILE && !effect->values[PSK_TRAJECTORY]) ||
        !plays_as(a->conversion->ledger, effect, played, &a->profile))
        return false;
    a->effect = effect;
    return true;
}
