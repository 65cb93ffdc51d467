/* Where each value stands in a PixiJS file, which stays in its own generation. */
#include "formats/pixi/pixi.h"

#include "base/number.h"
#include "shared/slot.h"

#define VALUE PSK_SLOT_VALUE
#define GROUP PSK_SLOT_GROUP

static double pixels(const psk_slotting *s, double units)
{
    return units * s->scale.pixels_per_unit;
}

static psk_slot *put_number(psk_slotting *s, psk_slot *object, const char *name, double number)
{
    return psk_fill_number(psk_member_slot(s, object, VALUE, name), number);
}

static void put_required(psk_slotting *s, psk_slot *object, const char *name, double number)
{
    put_number(s, object, name, number)->is_required = true;
}

/* `factor` is from the effect's unit to the file's. */
static void put_param(psk_slotting *s, psk_slot *object, const char *name, psk_param param,
                      double factor)
{
    psk_slot *slot = psk_member_slot(s, object, VALUE, name);
    const psk_value *value = psk_hold(s, param);

    if (value && isinf(value->n[0]) && param != PSK_POOL)
        psk_fill_number(slot, param == PSK_DURATION ? -1 : 0);
    else if (value)
        psk_fill_number(slot, value->n[0] * factor);
}

static void put_range(psk_slotting *s, psk_slot *object, const char *least, const char *most,
                      psk_param param)
{
    double factor = param == PSK_SPEED ? pixels(s, 1) : 1;
    double ends[2];

    psk_hold_range(s, param, ends);
    put_required(s, object, least, ends[0] * factor);
    put_required(s, object, most, ends[1] * factor);
}

static void put_point(psk_slotting *s, psk_slot *object, psk_vector point)
{
    put_required(s, object, "x", pixels(s, point.x));
    put_required(s, object, "y", pixels(s, -point.y));
}

static psk_vector difference(psk_vector a, psk_vector b)
{
    for (size_t i = 0; i < PSK_COUNT(a.n); i++)
        a.n[i] = psk_round_against(a.n[i] - b.n[i], fmax(fabs(a.n[i]), fabs(b.n[i])));
    return a;
}

static psk_vector centre_of(const psk_slotting *s)
{
    const psk_value *centre = psk_extra_of(s->effect, PIXI_CENTRE);

    return centre ? psk_vector_from(centre->n) : psk_vector_of(0, 0, 0);
}

/* Lists */

/* What a list's curve is multiplied by: the parameter, or the top of its range. */
static psk_value base_of(psk_slotting *s, psk_param param)
{
    psk_value base = { 0 };
    double ends[2];

    psk_hold(s, param);
    for (size_t i = 0; i < psk_width_of(psk_params[param].type); i++)
        base.n[i] = psk_part(s->effect, param, i);
    if (param == PSK_SCALE || param == PSK_SPEED) {
        psk_hold_range(s, param, ends);
        base.n[0] = param == PSK_SPEED ? pixels(s, ends[1]) : ends[1];
    }
    return base;
}

static void put_key(psk_slot *slot, psk_param param, const psk_value *value)
{
    slot->type = psk_params[param].type;
    slot->hex_prefix = "#";
    slot->channels = 3;
    psk_fill_value(slot, value);
}

/* A list that changes has no value apart from its keys, so "=" gives the one at birth. A speed is
 * the exception, since its curve is relative to the first key. */
static bool replaces_first_key(const psk_slotting *s, psk_param param)
{
    return psk_replaces(s, param) && param != PSK_SPEED &&
           s->effect->values[psk_params[param].curve];
}

static psk_slot *slot_of_key(psk_slotting *s, psk_slot *list, const pixi_key *key)
{
    if (key->node == key->value_node)
        return psk_member_slot(s, list, VALUE, key->node->name);

    psk_slot *keys = psk_member_slot(s, list, PSK_SLOT_LIST, "list");

    return psk_member_slot(s, psk_item_slot(s, keys, GROUP, key->node), VALUE, "value");
}

static psk_value value_of_key(psk_slotting *s, psk_param param, const pixi_list *list, size_t index)
{
    const psk_value *changing = s->effect->values[psk_params[param].curve];
    const pixi_key *key = &list->keys.items[index];
    psk_value value = base_of(s, param);
    double shares[4];

    if (replaces_first_key(s, param) && index == 0) {
        for (size_t i = 0; i < PSK_COUNT(value.n); i++)
            value.n[i] = s->kept_parts & PSK_BIT(i) ? key->value[i] : psk_part(s->effect, param, i);
        return value;
    }
    if (replaces_first_key(s, param) || !changing) {
        /* With an acceleration, the engine reads only the first of the speeds. */
        if (changing || key->value[0] != list->keys.items->value[0])
            memcpy(value.n, key->value, sizeof value.n);
        return value;
    }
    if (changing->curve->points.count == list->keys.count)
        memcpy(shares, changing->curve->points.items[index].value, sizeof shares);
    else
        psk_curve_at(changing->curve, key->time, shares);
    for (size_t i = 0; i < PSK_COUNT(shares); i++)
        value.n[i] *= shares[i];
    return value;
}

/* Whether the curve fits the keys that the list has. `start` and `end` have no times. */
static bool fits_keys(const pixi_list *list, const psk_curve *curve, double to_life)
{
    return list->keys.count == curve->points.count &&
           (list->keys.items->time_node || psk_nearly_equal(psk_curve_length(curve) * to_life, 1));
}

static psk_slot *add_key(psk_slotting *s, psk_slot *list)
{
    psk_slot *keys = psk_member_slot(s, list, PSK_SLOT_LIST, "list");

    keys->is_rewritten = true;
    return psk_add_slot(s, keys, GROUP, "", NULL);
}

/* The keys become the new curve's points, except that a speed's curve is relative. */
static void put_new_keys(psk_slotting *s, psk_slot *slot, psk_param param, const pixi_list *list)
{
    const psk_curve *curve = s->effect->values[psk_params[param].curve]->curve;
    double to_life = psk_time_factor(s, curve, true);
    double base = param == PSK_SPEED ? base_of(s, param).n[0] : 1;
    bool fits = fits_keys(list, curve, to_life);

    /* A list wins over `start` and `end`, so those need stay only for the sake of other members. */
    slot->is_rewritten =
        !fits && psk_member(slot->node, "start") && psk_child_count(slot->node) == 2;
    for (size_t i = 0; i < curve->points.count; i++) {
        const psk_point *point = &curve->points.items[i];
        psk_value value = { 0 };
        psk_slot *key = NULL;

        if (!fits)
            key = add_key(s, slot);
        else if (list->keys.items[i].time_node)
            key = psk_item_slot(s, psk_member_slot(s, slot, PSK_SLOT_LIST, "list"), GROUP,
                                list->keys.items[i].node);
        if (key)
            put_number(s, key, "time", psk_round(point->reached * to_life, PSK_DIGITS_WRITTEN));
        memcpy(value.n, point->value, sizeof value.n);
        value.n[0] *= base;
        put_key(key ? psk_member_slot(s, key, VALUE, "value")
                    : slot_of_key(s, slot, &list->keys.items[i]),
                param, &value);
    }
}

static void put_list(psk_slotting *s, psk_slot *parent, pixi_role role)
{
    psk_param param = pixi_lists[role].param;
    psk_slot *slot = psk_member_slot(s, parent, GROUP, pixi_lists[role].name);
    pixi_list list = pixi_read_list(s->arena, slot->node, role == PIXI_COLOR);
    psk_value value = base_of(s, param);

    if (psk_replaces(s, psk_params[param].curve)) {
        put_new_keys(s, slot, param, &list);
        return;
    }
    psk_hold(s, psk_params[param].curve);
    if (!slot->node) {
        put_key(psk_member_slot(s, slot, VALUE, "start"), param, &value);
        put_key(psk_member_slot(s, slot, VALUE, "end"), param, &value);
    }
    for (size_t i = 0; i < list.keys.count; i++) {
        value = value_of_key(s, param, &list, i);
        put_key(slot_of_key(s, slot, &list.keys.items[i]), param, &value);
    }
}

static void put_multiplier(psk_slotting *s, psk_slot *object, const char *name, psk_param param)
{
    psk_slot *slot = psk_member_slot(s, object, VALUE, name);
    double ends[2];

    psk_hold_range(s, param, ends);
    if (ends[1] != 0 && !replaces_first_key(s, param))
        psk_fill_number(slot, ends[0] / ends[1]);
}

/* Shapes and motion */

static void put_rect(psk_slotting *s, psk_slot *rect)
{
    psk_vector half = psk_vector_at(s->effect, PSK_OFFSET_SPREAD);

    psk_hold(s, PSK_OFFSET_SPREAD);
    put_point(s, rect, difference(centre_of(s), psk_vector_of(half.x, -half.y, 0)));
    put_required(s, rect, "w", pixels(s, 2 * half.x));
    put_required(s, rect, "h", pixels(s, 2 * half.y));
}

/* `inner` is NULL for a shape that has no hole. */
static void put_ring(psk_slotting *s, psk_slot *ring, const char *outer, const char *inner)
{
    put_number(s, ring, "x", pixels(s, centre_of(s).x));
    put_number(s, ring, "y", pixels(s, -centre_of(s).y));
    put_param(s, ring, outer, PSK_RADIUS, pixels(s, 1));
    if (inner)
        put_param(s, ring, inner, PSK_MIN_RADIUS, pixels(s, 1));
}

static void put_burst(psk_slotting *s, psk_slot *object, const char *start, const char *spacing)
{
    psk_hold(s, PSK_BEARING);
    put_number(s, object, start, psk_number(s->effect, PSK_BEARING) - PIXI_RIGHT);
    put_param(s, object, spacing, PSK_BEARING_STEP, 1);
}

/* Returns the line that comes next. A line of one point is not in the effect. */
static const psk_polyline *put_line(psk_slotting *s, psk_slot *points, const psk_polyline *line)
{
    size_t count = 0;

    if (psk_child_count(points->node) < 2)
        return line;
    PSK_EACH_CHILD (node, points->node)
        put_point(s, psk_add_slot(s, points, GROUP, "", node), line->items[count++]);
    return line + 1;
}

static void put_chain(psk_slotting *s, psk_slot *object, const char *name)
{
    psk_slot *chain = psk_member_slot(s, object, PSK_SLOT_LIST, name);
    const psk_polyline *line = psk_lines_in(psk_hold(s, PSK_LINES))->items;

    if (!line)
        return;
    if (!pixi_is(chain->node->first, PSK_NODE_ARRAY)) {
        put_line(s, chain, line);
        return;
    }
    PSK_EACH_CHILD (points, chain->node)
        line = put_line(s, psk_add_slot(s, chain, PSK_SLOT_LIST, "", points), line);
}

static void put_aim(psk_slotting *s, psk_slot *object, const char *least, const char *most)
{
    double middle =
        psk_number(s->effect, PSK_HEADING) - (psk_flag(s->effect, PSK_OUTWARD) ? 0 : PIXI_RIGHT);
    double half = psk_number(s->effect, PSK_ARC) / 2;

    s->holds[PSK_HEADING] = s->holds[PSK_ARC] = true;
    put_required(s, object, least, psk_round_against(middle - half, PIXI_TURN));
    put_required(s, object, most, psk_round_against(middle + half, PIXI_TURN));
}

static void put_acceleration(psk_slotting *s, psk_slot *object, const char *name)
{
    psk_hold(s, PSK_ACCELERATION);
    put_point(s, psk_member_slot(s, object, GROUP, name),
              psk_vector_at(s->effect, PSK_ACCELERATION));
    put_param(s, object, "maxSpeed", PSK_MAX_SPEED, pixels(s, 1));
}

static void put_blend(psk_slotting *s, psk_slot *object)
{
    psk_slot *slot = psk_member_slot(s, object, VALUE, "blendMode");
    const psk_value *blend = psk_hold(s, PSK_BLEND);

    if (blend)
        psk_fill_text(slot, pixi_blend_names[(size_t)blend->n[0]]);
}

/* The first two generations */

static void put_old_shape(psk_slotting *s, psk_slot *root)
{
    const char *type = pixi_text(root->node, "spawnType");

    if (psk_equal(type, "rect"))
        put_rect(s, psk_member_slot(s, root, GROUP, "spawnRect"));
    else if (psk_is_one_of(type, "circle ring"))
        put_ring(s, psk_member_slot(s, root, GROUP, "spawnCircle"), "r",
                 psk_equal(type, "ring") ? "minR" : NULL);
    else if (psk_equal(type, "polygonalChain"))
        put_chain(s, root, "spawnPolygon");
    if (psk_equal(type, "burst"))
        put_burst(s, root, "angleStart", "particleSpacing");
    else
        put_aim(s, psk_member_slot(s, root, GROUP, "startRotation"), "min", "max");
}

/* The one at the top wins. */
static void put_old_multiplier(psk_slotting *s, pixi_role role, const char *name)
{
    psk_slot *list = psk_member_slot(s, s->root, GROUP, pixi_lists[role].name);

    put_multiplier(s, psk_member(s->root->node, name) ? s->root : list, name,
                   pixi_lists[role].param);
}

static void put_old(psk_slotting *s, psk_slot *root)
{
    for (pixi_role role = PIXI_ALPHA; role <= PIXI_MOVE; role++)
        put_list(s, root, role);
    put_old_multiplier(s, PIXI_SCALE, "minimumScaleMultiplier");
    put_old_multiplier(s, PIXI_MOVE, "minimumSpeedMultiplier");
    put_acceleration(s, root, "acceleration");
    put_old_shape(s, root);
    put_range(s, psk_member_slot(s, root, GROUP, "rotationSpeed"), "min", "max", PSK_SPIN);
    put_param(s, root, "rotationAcceleration", PSK_SPIN_ACCELERATION, 1);
    put_blend(s, root);
}

/* Behaviours */

static void put_static_or_list(psk_slotting *s, psk_slot *config, pixi_role role, const char *type)
{
    psk_param param = pixi_lists[role].param;
    bool has_range = role == PIXI_SCALE || role == PIXI_MOVE;
    psk_value value = base_of(s, param);

    if (psk_equal(type, "moveAcceleration")) {
        put_range(s, config, "minStart", "maxStart", param);
        put_acceleration(s, config, "accel");
        return;
    }
    psk_hold(s, psk_params[param].curve);
    if (!psk_ends_with(type, "Static")) {
        put_list(s, config, role);
        if (has_range)
            put_multiplier(s, config, "minMult", param);
    } else if (has_range) {
        put_range(s, config, "min", "max", param);
    } else {
        put_key(psk_member_slot(s, config, VALUE, pixi_lists[role].name), param, &value);
    }
}

static void put_shape(psk_slotting *s, psk_slot *config, const char *type)
{
    const char *shape = pixi_text(config->node, "type");

    if (psk_equal(type, "spawnBurst")) {
        put_burst(s, config, "start", "spacing");
        put_param(s, config, "distance", PSK_RADIUS, pixels(s, 1));
    } else if (psk_equal(shape, "polygonalChain")) {
        put_chain(s, config, "data");
    } else if (psk_equal(shape, "rect")) {
        put_rect(s, psk_member_slot(s, config, GROUP, "data"));
    } else if (psk_is_one_of(shape, "torus circle")) {
        psk_slot *data = psk_member_slot(s, config, GROUP, "data");

        put_ring(s, data, "radius", "innerRadius");
        put_param(s, data, "affectRotation", PSK_OUTWARD, 1);
    }
}

static void put_other(psk_slotting *s, psk_slot *config, const char *type)
{
    if (psk_equal(type, "rotationStatic")) {
        put_aim(s, config, "min", "max");
    } else if (psk_equal(type, "rotation")) {
        put_aim(s, config, "minStart", "maxStart");
        put_range(s, config, "minSpeed", "maxSpeed", PSK_SPIN);
        put_param(s, config, "accel", PSK_SPIN_ACCELERATION, 1);
    } else if (psk_equal(type, "noRotation")) {
        put_param(s, config, "rotation", PSK_ANGLE, 1);
    } else if (psk_equal(type, "blendMode")) {
        put_blend(s, config);
    } else if (psk_equal(type, "textureSingle")) {
        psk_slot *slot = psk_member_slot(s, config, VALUE, "texture");

        if (psk_hold(s, PSK_TEXTURE))
            psk_fill_text(slot, s->effect->values[PSK_TEXTURE]->text);
    }
}

static void put_behaviors(psk_slotting *s, psk_slot *behaviors)
{
    /* What is added for a role that no behaviour has. */
    static const char *const plainest[PIXI_ROLE_COUNT] = {
        [PIXI_ALPHA] = "alphaStatic",     [PIXI_SCALE] = "scaleStatic",
        [PIXI_COLOR] = "colorStatic",     [PIXI_MOVE] = "moveSpeedStatic",
        [PIXI_ROTATION] = "rotation",     [PIXI_BLENDING] = "blendMode",
        [PIXI_TEXTURE] = "textureSingle",
    };
    const psk_node *chosen[PIXI_ROLE_COUNT] = { NULL };

    pixi_choose_behaviors(behaviors->node, chosen);
    for (pixi_role role = PIXI_ALPHA; role < PIXI_ROLE_COUNT; role++) {
        const char *type = chosen[role] ? pixi_text(chosen[role], "type") : plainest[role];

        if (!type)
            continue;

        psk_slot *item = psk_add_slot(s, behaviors, GROUP, "", chosen[role]);
        /* A curve needs the behaviour of the same name without "Static". */
        bool gets_list = role <= PIXI_MOVE && psk_ends_with(type, "Static") &&
                         psk_replaces(s, psk_params[pixi_lists[role].param].curve);

        if (gets_list)
            type = psk_replace(s->arena, type, "Static", "");
        psk_fill_text(psk_member_slot(s, item, VALUE, "type"), type)->is_required = true;

        psk_slot *config = psk_member_slot(s, item, GROUP, "config");

        config->is_rewritten = gets_list;
        if (role <= PIXI_MOVE)
            put_static_or_list(s, config, role, type);
        else if (role == PIXI_SPAWN)
            put_shape(s, config, type);
        else
            put_other(s, config, type);
    }
    if (s->length_factor != 0)
        pixi_scale_carried(s, behaviors);
}

static void put_emitter(psk_slotting *s, psk_slot *root)
{
    put_range(s, psk_member_slot(s, root, GROUP, "lifetime"), "min", "max", PSK_LIFE);
    PSK_EACH_FIELD (row, psk_pixi.fields)
        if (row->param && !row->engines)
            put_param(s, root, row->name, row->param, 1);
    if (psk_hold(s, PSK_RATE) && s->assigned == PSK_RATE && psk_number(s->effect, PSK_RATE) > 0)
        put_number(s, root, "frequency",
                   psk_number(s->effect, PSK_WAVE) * psk_number(s->effect, PSK_CHANCE) /
                       psk_number(s->effect, PSK_RATE));
    psk_hold(s, PSK_OFFSET);
    put_point(s, psk_member_slot(s, root, GROUP, "pos"),
              difference(psk_vector_at(s->effect, PSK_OFFSET), centre_of(s)));
}

void pixi_list_slots(psk_slotting *s)
{
    psk_slot *root = psk_add_slot(s, NULL, GROUP, "", s->document->root);

    s->lacks_alpha = true;
    put_emitter(s, root);
    if (psk_member(root->node, "behaviors"))
        put_behaviors(s, psk_member_slot(s, root, PSK_SLOT_LIST, "behaviors"));
    else
        put_old(s, root);
    pixi_name_slots(s);
}
