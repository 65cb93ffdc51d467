/* From a played effect that has Glest's habits, such as a resolved psjson, back to a stated one. */
#include "formats/glest/glest.h"

#include <math.h>

/* Units: nearer than this, a child stands where it did. */
#define SAME_PLACE 1e-4

void glest_set_extra(psk_effect *effect, const char *key, const char *text)
{
    const psk_field *row = psk_field_at(psk_glest.fields, key);

    psk_set_extra(effect, row, key, psk_parse_value(row, text));
}

static void set_flag(psk_effect *effect, const char *key, bool on)
{
    glest_set_extra(effect, key, on ? "true" : "false");
}

static void set_seconds(psk_effect *effect, const char *key, double seconds)
{
    if (seconds >= 1 && seconds < 1e9)
        glest_set_extra(effect, key, psk_sprintf(effect->arena, "%.0f", seconds));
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
        psk_set_derived(effect, PSK_DIRECTION, (const double[]){ 0, 1, 0 });
    set_flag(effect, "relative", psk_flag(played, PSK_OFFSET_TURNS));
    set_flag(effect, "relativeDirection", psk_flag(played, PSK_VELOCITY_TURNS));
    if (effect->engine == PSK_GAE)
        return;
    set_flag(effect, "radiusBasedStartenergy",
             psk_acts(played, PSK_LIFE_FALLOFF) || psk_flag(played, PSK_LIFE_WRAPS));
    if (psk_flag(played, PSK_DAYLIT))
        set_flag(effect, "isDaylightAffected", true);
    set_flag(effect, "isVisibleAtDay", shown == PSK_ALWAYS || shown == PSK_BY_DAY);
    set_flag(effect, "isVisibleAtNight", shown == PSK_ALWAYS || shown == PSK_BY_NIGHT);
    set_seconds(effect, "delay", psk_number(played, PSK_WAIT));
    set_seconds(effect, "lifetime", psk_number(played, PSK_DURATION));
}

/* Whether it starts where and how it did, so that its own values will do. */
static bool starts_alike(const psk_start *start)
{
    return start->from == start->to && psk_length(start->at) <= SAME_PLACE;
}

bool glest_restore(psk_stating *s)
{
    /* Lowering would make nothing of these either. */
    const psk_param *optional = PSK_PARAMS(
        PSK_STATIC_COUNT, PSK_CUT_OFF, PSK_PRERUN, PSK_SWAY_X, PSK_SWAY_Y, PSK_LOCAL, PSK_COLLIDES,
        PSK_DIES_ON_COLLISION, PSK_BOUNCE, PSK_TRAJECTORY, PSK_FLIGHT_SPEED, PSK_FLIGHT_SCALE,
        PSK_FLIGHT_FREQUENCY, PSK_ANGLE, PSK_ANGLE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD,
        PSK_ANGLE_CURVE, PSK_PIVOT, PSK_INHERIT_COLOR, PSK_TEXTURE, PSK_LUMINANCE, PSK_MODEL,
        PSK_ANIMATION, PSK_FLAT);
    const psk_effect *played = s->played;

    /* A Glest effect comes this way only if its own values will not do. */
    if (played->dialect == &psk_glest && !played->is_child)
        return false;
    if (psk_differs(psk_number(played, PSK_TICK), 1 / GLEST_TICKS) ||
        !starts_alike(&s->lowering.start))
        return false;

    psk_effect *effect = psk_shallow_copy(s->effect->arena, s->effect);

    psk_set_number(effect, PSK_PRIMITIVE, PSK_QUAD);
    copy_rows(effect, played, psk_glest.fields);
    glest_ignore_unread(effect);
    if (effect->engine == PSK_GAE)
        glest_set_blend(effect, (psk_blend)psk_choice(played, PSK_BLEND));
    if (effect->kind == PSK_UNIT) {
        restore_unit(effect, played);
    } else if (effect->kind == PSK_SPLASH) {
        psk_set_derived(effect, PSK_OFFSET,
                        psk_times(psk_vector_at(played, PSK_CHILD_OFFSET), -1).n);
    } else {
        psk_set_derived(effect, PSK_OFFSET, psk_vector_at(played, PSK_FLIGHT_OFFSET).n);
        psk_set_derived(effect, PSK_SPEED,
                        &(double){ psk_number(played, PSK_VELOCITY_SPREAD) / GLEST_DRIFT });
    }
    if (effect->kind == PSK_PROJECTILE && !effect->values[PSK_TRAJECTORY])
        return false;

    psk_effect *replayed = psk_shallow_copy(effect->arena, effect);

    if (played->children.count > 0)
        psk_add_child(replayed, NULL, PSK_WITH_EMITTER, NULL);
    glest_interpret(replayed, NULL, PSK_DEFAULT_SCALE);
    if (!psk_state_replayed(s, effect, replayed, optional))
        return false;
    glest_state_files(s);
    return true;
}
