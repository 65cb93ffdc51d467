/* What the engine's own behaviours do to a played effect, where they are carried whole: because a
 * number is missing, or because another has the same role. */
#include "formats/pixi/pixi.h"

#include <math.h>

/* Movements or rotations that are added up. No real file has more. */
enum { MOST_COMBINED = 8 };

typedef struct {
    psk_effect *effect;
    psk_scale scale;
    bool is_lifted[PIXI_ROLE_COUNT];
    size_t combined[PIXI_ROLE_COUNT];
} combiner;

static void note_inexact(psk_effect *effect, const psk_value *value, const char *why)
{
    PSK_PUSH(effect->arena, effect->inexact, (psk_note){ value, why });
}

static void find_lifted(combiner *c)
{
    const psk_value *order = psk_extra_of(c->effect, PIXI_ORDER);
    const char *rest = order && order->type == PSK_TYPE_TEXT ? order->text : "";

    while (*rest) {
        size_t size = strcspn(rest, " ");

        c->is_lifted[pixi_role_of(psk_strndup(c->effect->arena, rest, size))] = true;
        rest += size + strspn(rest + size, " ");
    }
}

static bool lacks_number(psk_fields fields, const psk_node *object)
{
    PSK_EACH_FIELD (field, fields) {
        const psk_node *node = psk_member(object, field->name);

        if (!(field->flags & PSK_REQUIRED) || (field->flags & PSK_REPEATS) ||
            pixi_field(fields, object, field->name) != field)
            continue;
        if (field->type == PSK_TYPE_NUMBER && isnan(pixi_operand(node)))
            return true;
        if (field->type == PSK_TYPE_GROUP && lacks_number(field->members, node))
            return true;
    }
    return false;
}

/* Whether it leaves every sprite with a position, rotation, scale or alpha that is NaN. */
static bool hides_particles(const combiner *c, const psk_node *item)
{
    const char *type = pixi_text(item, "type");
    const psk_node *config = psk_member(item, "config");
    pixi_role role = pixi_role_of(type);
    bool keeps_rotation = psk_choice(c->effect, PSK_FACING) == PSK_ALONG_LAUNCH;
    bool lacks = lacks_number(psk_field_named(psk_pixi.fields, "behaviors")->members, item);

    if (psk_equal(type, "spawnBurst"))
        return keeps_rotation && pixi_burst_lacks_start(config);
    if (role == PIXI_ROTATION)
        return keeps_rotation && lacks;
    return lacks && !c->is_lifted[role];
}

static void derive_number(psk_effect *effect, psk_param param, double number, const psk_value *from)
{
    if (number != psk_number(effect, param))
        pixi_derive(effect, param, (psk_value){ .n = { number } }, from);
}

static bool can_add_movement(const psk_effect *effect, const psk_node *item)
{
    const char *type = pixi_text(item, "type");
    const psk_node *config = psk_member(item, "config");

    if (psk_extra_of(effect, PIXI_PATH))
        return false;
    return psk_equal(type, "moveSpeedStatic") ||
           (psk_equal(type, "moveAcceleration") && !effect->values[PSK_SPEED_CURVE] &&
            pixi_number_or(config, "maxSpeed", 0) == 0);
}

/* The last movement gives the velocity, all accelerations change it, and each movement then moves
 * the particle by it. So n of them go n times as far. */
static void add_movement(const combiner *c, const psk_value *carried)
{
    psk_effect *effect = c->effect;
    const psk_node *config = psk_member(carried->node, "config");
    const psk_node *accel = psk_member(config, "accel");
    double count = (double)c->combined[PIXI_MOVE] + 1;
    double gain = count / (count - 1);
    psk_vector own =
        psk_vector_of(pixi_number_or(accel, "x", 0), -pixi_number_or(accel, "y", 0), 0);
    psk_vector pull = psk_plus(psk_times(psk_vector_at(effect, PSK_ACCELERATION), gain),
                               psk_times(own, count / c->scale.pixels_per_unit));

    for (const psk_param *param = PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD, PSK_MAX_SPEED); *param;
         param++)
        derive_number(effect, *param, psk_number(effect, *param) * gain, carried);
    if (psk_length(pull) > 0)
        pixi_derive(effect, PSK_ACCELERATION, (psk_value){ .n = { pull.x, pull.y } }, carried);
    if (pixi_is_truthy(psk_member(config, "rotate")))
        derive_number(effect, PSK_FACING, PSK_ALONG_FLIGHT, carried);
}

/* The sum of two even ranges is not even, so it becomes the range with the same variance. */
static void add_rotation(psk_effect *effect, const psk_value *carried)
{
    const psk_node *config = psk_member(carried->node, "config");
    double least = pixi_number_or(config, "min", 0);
    double most = pixi_number_or(config, "max", 0);
    double arc = psk_number(effect, PSK_ARC);

    derive_number(effect, PSK_HEADING, psk_number(effect, PSK_HEADING) + (least + most) / 2,
                  carried);
    if (least == most)
        return;
    derive_number(effect, PSK_ARC, fmin(hypot(arc, most - least), PIXI_TURN), carried);
    if (arc != 0)
        note_inexact(effect, carried, "two ranges of rotation that add up become one");
}

static void combine(combiner *c, const psk_value *carried)
{
    const char *type = pixi_text(carried->node, "type");
    pixi_role role = pixi_role_of(type);
    bool has_room = c->combined[role] < MOST_COMBINED;

    if (!c->is_lifted[role])
        return;
    if (role == PIXI_MOVE && has_room && can_add_movement(c->effect, carried->node)) {
        c->combined[role]++;
        add_movement(c, carried);
    } else if (role == PIXI_MOVE) {
        note_inexact(c->effect, carried,
                     "it shares a velocity with another movement, and only the last is played");
    } else if (has_room && psk_equal(type, "rotationStatic")) {
        c->combined[role]++;
        add_rotation(c->effect, carried);
    }
}

void pixi_play_carried(psk_effect *effect, psk_scale scale)
{
    combiner c = { .effect = effect, .scale = scale };

    find_lifted(&c);
    PSK_EACH (extra, effect->extras) {
        if (!psk_starts_with(extra->key, PIXI_CARRIED) || extra->value->type != PSK_TYPE_JSON)
            continue;
        if (hides_particles(&c, extra->value->node)) {
            pixi_stop_births(effect, extra->value,
                             "nothing is born, since it lacks a number and so no particle shows");
            return;
        }
        combine(&c, extra->value);
    }
}
