/* The fields of the first two generations, as version 4 plays them. The engine's own
 * upgradeConfig() differs from that in several ways, which pskit-pixi(5) lists. */
#include "formats/pixi/lift.h"

#include <math.h>

static void carry_each_unread(const pixi_lifter *l, const psk_node *object, const char *const *keys)
{
    for (; *keys; keys++)
        pixi_carry_unread(l, psk_member(object, *keys));
}

/* The one at the top wins, and 0 counts as 1. */
static double lift_multiplier(const pixi_lifter *l, const psk_node *root, const psk_node *list,
                              const char *key, bool acts)
{
    const psk_node *top = psk_member(root, key);
    double multiplier = pixi_number_or(top ? root : list, key, 0);

    if (top || !acts)
        pixi_carry_unread(l, psk_member(list, key));
    if (!acts)
        pixi_carry_unread(l, top);
    return acts && multiplier != 0 ? multiplier : 1;
}

static void leave_unreadable(const pixi_lifter *l, const psk_node *node)
{
    if (node && pixi_is_truthy(node))
        psk_add_leftover(l->effect, node->name, psk_at_value(node), "its values cannot be read");
}

static void lift_look(const pixi_lifter *l, const psk_node *root, pixi_role role)
{
    const psk_node *node = psk_member(root, pixi_lists[role].name);
    pixi_list list = pixi_read_list(l->arena, node, role == PIXI_COLOR);
    double multiplier =
        role == PIXI_SCALE
            ? lift_multiplier(l, root, node, "minimumScaleMultiplier", node && !list.is_constant)
            : 1;

    if (!pixi_lift_list(l, role, node, &list, multiplier))
        leave_unreadable(l, node);
}

/* A path that does not parse leaves the particle flying straight. */
static bool lift_path(const pixi_lifter *l, const psk_node *root)
{
    const psk_node *data = psk_member(root, "extraData");
    pixi_path path = pixi_read_path(l->arena, pixi_text(data, "path"), PSK_PIXI_4);
    bool works = path.verdict == PIXI_PATH_WORKS;

    if (works)
        pixi_set_text_extra(l, PIXI_PATH, psk_member(data, "path"), path.kept);
    if (data && psk_child_count(data) > (size_t)works)
        pixi_carry(l, PIXI_EMITTER ".extraData", data);
    return works;
}

static void lift_motion(const pixi_lifter *l, const psk_node *root)
{
    const psk_node *node = psk_member(root, "speed");
    const psk_node *acceleration = psk_member(root, "acceleration");
    const psk_node *limit = psk_member(root, "maxSpeed");
    pixi_list list = pixi_read_list(l->arena, node, false);
    bool accelerates = pixi_has_either(acceleration, "x", "y");
    bool has_path = lift_path(l, root);
    double multiplier = lift_multiplier(l, root, node, "minimumSpeedMultiplier", node);

    if (accelerates && list.keys.count > 0 && !list.is_constant) {
        carry_each_unread(l, node, PSK_WORDS("end", "list", "ease"));
        list = (pixi_list){ .keys = { list.keys.items, 1, 1 }, .is_constant = true };
    }
    if (!pixi_lift_list(l, PIXI_MOVE, node, &list, multiplier))
        leave_unreadable(l, node);
    if (!accelerates || has_path) {
        carry_each_unread(l, root, PSK_WORDS("acceleration", "maxSpeed"));
        return;
    }
    pixi_lift_vector(l, PSK_ACCELERATION, acceleration);
    if (pixi_number(limit) > 0)
        pixi_set(l, PSK_MAX_SPEED, limit, pixi_number(limit) * l->unit);
    else
        pixi_carry_unread(l, limit);
}

static void lift_spawn(const pixi_lifter *l, const psk_node *root)
{
    const psk_node *type_node = psk_member(root, "spawnType");
    const char *type = pixi_text(root, "spawnType");
    const psk_node *rect = psk_member(root, "spawnRect");
    const psk_node *circle = psk_member(root, "spawnCircle");
    const psk_node *polygon = psk_member(root, "spawnPolygon");

    if (rect && psk_equal(type, "rect"))
        pixi_lift_rect(l, rect);
    else
        pixi_carry_unread(l, rect);
    if (circle && psk_equal(type, "ring")) {
        pixi_lift_ring(l, circle, psk_member(circle, "r"), psk_member(circle, "minR"), type_node);
    } else if (circle && psk_equal(type, "circle")) {
        pixi_lift_ring(l, circle, psk_member(circle, "r"), NULL, NULL);
        pixi_carry_unread(l, psk_member(circle, "minR"));
    } else {
        pixi_carry_unread(l, circle);
    }
    if (!psk_equal(type, "polygonalChain") || !pixi_lift_chain(l, polygon))
        pixi_carry_unread(l, polygon);
    if (psk_equal(type, "burst"))
        pixi_lift_burst(l, type_node, psk_member(root, "angleStart"),
                        psk_member(root, "particleSpacing"));
    else
        carry_each_unread(l, root, PSK_WORDS("angleStart", "particleSpacing"));
}

/* A sprite that does not spin is turned along its velocity in every frame, even one of 0. */
static psk_facing facing_of(const psk_effect *effect)
{
    if (psk_any_acts(effect, PSK_PARAMS(PSK_SPIN, PSK_SPIN_SPREAD, PSK_SPIN_ACCELERATION)))
        return PSK_ALONG_LAUNCH;
    if (psk_acts(effect, PSK_ACCELERATION))
        return PSK_ALONG_FLIGHT;
    return psk_any_acts(effect, PSK_PARAMS(PSK_SPEED, PSK_SPEED_SPREAD)) ? PSK_ALONG_LAUNCH
                                                                         : PSK_UPRIGHT;
}

static void lift_rotation(const pixi_lifter *l, const psk_node *root)
{
    const psk_node *aim = psk_member(root, "startRotation");
    const psk_node *spin = psk_member(root, "rotationSpeed");
    const psk_node *accel = psk_member(root, "rotationAcceleration");
    const psk_node *upright = psk_member(root, "noRotation");

    if (psk_equal(pixi_text(root, "spawnType"), "burst")) {
        pixi_lift_aim(l, NULL, 0, 0);
        pixi_carry_unread(l, aim);
    } else {
        pixi_lift_aim(l, aim, pixi_number_or(aim, "min", 0), pixi_number_or(aim, "max", 0));
    }
    if (spin)
        pixi_set_range(l, PSK_SPIN, spin,
                       (double[]){ pixi_number_or(spin, "min", 0), pixi_number_or(spin, "max", 0) },
                       1);
    if (!isnan(pixi_number(accel)))
        pixi_set(l, PSK_SPIN_ACCELERATION, accel, pixi_number(accel));
    if (pixi_is_truthy(upright) && pixi_has_either(aim, "min", "max")) {
        pixi_set(l, PSK_FACING, upright, PSK_UPRIGHT);
    } else {
        pixi_set(l, PSK_FACING, NULL, facing_of(l->effect));
        pixi_carry_unread(l, upright);
    }
}

void pixi_lift_old(const pixi_lifter *l, const psk_node *root)
{
    const psk_node *ordered = psk_member(root, "orderedArt");

    for (pixi_role role = PIXI_ALPHA; role <= PIXI_COLOR; role++)
        lift_look(l, root, role);
    lift_motion(l, root);
    lift_spawn(l, root);
    lift_rotation(l, root);
    if (*pixi_text(root, "blendMode"))
        pixi_lift_blend(l, psk_member(root, "blendMode"));
    if (ordered)
        pixi_set(l, PSK_TEXTURE_ORDER, ordered,
                 pixi_is_truthy(ordered) ? PSK_IN_TURN : PSK_AT_RANDOM);
    PSK_EACH_FIELD (field, psk_pixi.fields)
        if (field->engines && field->type == PSK_TYPE_GROUP && psk_member(root, field->name))
            pixi_carry_unknown(l, psk_concat(l->arena, PIXI_UNREAD, field->name, ""),
                               field->members, psk_member(root, field->name));
}
