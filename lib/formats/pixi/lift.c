/* From a document to a stated effect: the emitter, and what all generations have in common. */
#include "formats/pixi/lift.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

/* The largest wave or pool that an integer parameter holds. */
#define LARGEST_COUNT 2e9

static const char *name_of(const pixi_lifter *l, const psk_node *node)
{
    const psk_node *parent = node->parent;

    if (!parent->parent)
        return node->name;
    if (l->owner && (psk_equal(node->name, "config") || !*node->name))
        return l->owner;
    return psk_concat(l->arena, name_of(l, parent), ".", node->name);
}

psk_value pixi_value_at(const pixi_lifter *l, const psk_node *node)
{
    if (!node)
        return (psk_value){ .origin = PSK_FROM_DEFAULT };
    return (psk_value){ .node = node, .name = name_of(l, node) };
}

void pixi_set(const pixi_lifter *l, psk_param param, const psk_node *node, double number)
{
    psk_value value = pixi_value_at(l, node);

    value.n[0] = number;
    psk_set(l->effect, param, value);
}

static void set_middle_and_spread(const pixi_lifter *l, psk_param param, psk_value value,
                                  const double ends[2], double factor)
{
    value.n[0] = (ends[0] + ends[1]) / 2 * factor;
    psk_set(l->effect, param, value);
    value.n[0] = (ends[1] - ends[0]) / 2 * factor;
    if (ends[0] != ends[1])
        psk_set(l->effect, psk_params[param].spread, value);
}

static const char *show_pair(const pixi_lifter *l, double first, double second)
{
    return psk_sprintf(l->arena, "%g, %g", first, second);
}

void pixi_set_range(const pixi_lifter *l, psk_param param, const psk_node *node,
                    const double ends[2], double factor)
{
    psk_value value = pixi_value_at(l, node);

    value.written = show_pair(l, ends[0], ends[1]);
    set_middle_and_spread(l, param, value, ends, factor);
}

void pixi_set_text_extra(const pixi_lifter *l, const char *key, const psk_node *node,
                         const char *text)
{
    psk_set_extra(l->effect, psk_extra_field(&psk_pixi, key), key,
                  (psk_value){ .text = text, .written = text, .node = node });
}

void pixi_carry(const pixi_lifter *l, const char *key, const psk_node *node)
{
    if (node)
        psk_set_extra(l->effect, NULL, key, (psk_value){ .type = PSK_TYPE_JSON, .node = node });
}

void pixi_carry_unread(const pixi_lifter *l, const psk_node *node)
{
    if (node)
        pixi_carry(l, psk_concat(l->arena, PIXI_UNREAD, name_of(l, node), ""), node);
}

void pixi_carry_unknown(const pixi_lifter *l, const char *prefix, psk_fields fields,
                        const psk_node *object)
{
    size_t index = 0;

    PSK_EACH_CHILD (node, object) {
        bool is_item = object->kind == PSK_NODE_ARRAY;
        const psk_field *field = is_item ? NULL : pixi_field(fields, object, node->name);

        if (is_item && node->first)
            pixi_carry_unknown(l, psk_sprintf(l->arena, "%s.%zu", prefix, index), fields, node);
        else if (field && node->first)
            pixi_carry_unknown(l, psk_concat(l->arena, prefix, ".", node->name), field->members,
                               node);
        else if (!is_item && !field)
            pixi_carry(l, psk_concat(l->arena, prefix, ".", node->name), node);
        index++;
    }
}

/* Lists */

static void add_point(psk_arena *arena, psk_curve *curve, const double value[4], double time)
{
    psk_add_point(arena, curve, value, 4, fmax(time - psk_curve_length(curve), 0));
}

/* The engine follows a line backwards too, to a birth before the first key. */
static void add_point_on_line(psk_arena *arena, psk_curve *curve, const pixi_key *from, double time,
                              bool is_color)
{
    const pixi_key *to = from + 1;
    double share = to->time != from->time ? (time - from->time) / (to->time - from->time) : 0;
    double value[4];

    for (size_t i = 0; i < 4; i++)
        value[i] = psk_clamp(psk_mix(from->value[i], to->value[i], share),
                             is_color ? 0 : -PIXI_MAX_NUMBER, is_color ? 1 : PIXI_MAX_NUMBER);
    add_point(arena, curve, value, time);
}

static psk_curve *curve_of(psk_arena *arena, const pixi_list *list, bool is_color)
{
    const pixi_key *keys = list->keys.items;
    psk_curve *curve = PSK_NEW(arena, psk_curve);
    double reached = 0;

    curve->is_over_life = true;
    curve->is_stepped = list->is_stepped && !list->is_simple;
    if (list->is_constant || list->is_simple) {
        add_point(arena, curve, keys[0].value, 0);
        add_point(arena, curve, keys[list->is_simple].value, 1);
        return curve;
    }
    if (curve->is_stepped || keys[0].time == 0)
        add_point(arena, curve, keys[0].value, 0);
    for (size_t i = 1; i < list->keys.count; i++) {
        if (!curve->is_stepped && keys[i].time < reached)
            continue;
        if (!curve->is_stepped && keys[i - 1].time != reached)
            add_point_on_line(arena, curve, &keys[i - 1], reached, is_color);
        reached = fmax(reached, keys[i].time);
        add_point(arena, curve, keys[i].value, reached);
    }
    while (curve->points.count < 2)
        add_point(arena, curve, keys[0].value, (double)curve->points.count);
    return curve;
}

/* What a speed list is a multiple of: its first value, unless that is next to nothing. */
static double base_speed(const psk_curve *curve)
{
    const double least = 1e-6;

    PSK_EACH (point, curve->points)
        if (fabs(point->value[0]) > least)
            return point->value[0];
    return 1;
}

static const char *show_list(const pixi_lifter *l, const pixi_list *list)
{
    psk_text text = { .arena = l->arena };

    PSK_EACH (key, list->keys)
        psk_putf(&text, "%s%s", key == list->keys.items ? "" : " -> ", key->value_node->text);
    return psk_string(&text);
}

/* Two colours may be spelled differently, and still be the same. */
static bool has_one_value(const pixi_list *list)
{
    const pixi_key *keys = list->keys.items;
    bool is_same = list->is_simple;

    for (size_t i = 0; i < 4 && is_same; i++)
        is_same = keys[0].value[i] == keys[1].value[i];
    return list->is_constant || is_same;
}

bool pixi_lift_list(const pixi_lifter *l, pixi_role role, const psk_node *node,
                    const pixi_list *list, double multiplier)
{
    psk_param param = pixi_lists[role].param;
    psk_value value = pixi_value_at(l, node);

    if (list->keys.count == 0)
        return false;

    const double *first = list->keys.items->value;
    bool is_fixed = has_one_value(list) && psk_in_range(&psk_params[param], *first);
    double base = is_fixed ? *first : 1;

    value.written = show_list(l, list);
    if (!is_fixed) {
        psk_value changing = value;

        changing.curve = curve_of(l->arena, list, role == PIXI_COLOR);
        if (role == PIXI_MOVE) {
            base = base_speed(changing.curve);
            changing.curve = psk_scaled_curve(l->arena, changing.curve, 1 / base);
        }
        psk_set(l->effect, psk_params[param].curve, changing);
    }
    if (role == PIXI_MOVE || (role == PIXI_SCALE && (is_fixed || multiplier != 1))) {
        set_middle_and_spread(l, param, value, (double[]){ base * multiplier, base },
                              role == PIXI_MOVE ? l->unit : 1);
    } else if (is_fixed) {
        memcpy(value.n, first, sizeof value.n);
        psk_set(l->effect, param, value);
    }
    pixi_carry(l, pixi_lists[role].ease, list->ease);
    if (list->is_simple && list->keys.count > 2)
        pixi_carry_unread(l, psk_member(node, "list"));
    return true;
}

/* Shapes */

static psk_vector vector_of(const pixi_lifter *l, const psk_node *node)
{
    return psk_vector_of(pixi_number_or(node, "x", 0) * l->unit,
                         0 - pixi_number_or(node, "y", 0) * l->unit, 0);
}

static psk_value vector_value(const pixi_lifter *l, const psk_node *node, psk_vector vector)
{
    psk_value value = pixi_value_at(l, node);

    memcpy(value.n, vector.n, sizeof vector.n);
    return value;
}

void pixi_lift_vector(const pixi_lifter *l, psk_param param, const psk_node *node)
{
    psk_set(l->effect, param, vector_value(l, node, vector_of(l, node)));
}

static void move_centre(const pixi_lifter *l, const psk_node *node, psk_vector centre)
{
    if (psk_length(centre) == 0)
        return;
    psk_set(l->effect, PSK_OFFSET,
            vector_value(l, node, psk_plus(psk_vector_at(l->effect, PSK_OFFSET), centre)));
    psk_set_extra(l->effect, psk_extra_field(&psk_pixi, PIXI_CENTRE), PIXI_CENTRE,
                  vector_value(l, node, centre));
}

void pixi_lift_rect(const pixi_lifter *l, const psk_node *rect)
{
    psk_vector half = psk_times(
        psk_vector_of(pixi_number_or(rect, "w", 0), pixi_number_or(rect, "h", 0), 0), l->unit / 2);

    move_centre(l, rect, psk_plus(vector_of(l, rect), psk_vector_of(half.x, -half.y, 0)));
    psk_set(l->effect, PSK_OFFSET_SPREAD, vector_value(l, rect, half));
}

void pixi_lift_ring(const pixi_lifter *l, const psk_node *ring, const psk_node *radius,
                    const psk_node *inner, const psk_node *outward)
{
    move_centre(l, ring, vector_of(l, ring));
    pixi_set(l, PSK_SHAPE, ring, PSK_RING);
    if (!isnan(pixi_number(radius)))
        pixi_set(l, PSK_RADIUS, radius, pixi_number(radius) * l->unit);
    if (!isnan(pixi_number(inner)))
        pixi_set(l, PSK_MIN_RADIUS, inner, pixi_number(inner) * l->unit);
    if (outward)
        pixi_set(l, PSK_OUTWARD, outward, pixi_is_truthy(outward));
}

void pixi_lift_burst(const pixi_lifter *l, const psk_node *burst, const psk_node *start,
                     const psk_node *spacing)
{
    pixi_set(l, PSK_SHAPE, burst, PSK_RING);
    pixi_set(l, PSK_OUTWARD, burst, true);
    pixi_set(l, PSK_BEARING, start,
             (isnan(pixi_number(start)) ? 0 : pixi_number(start)) + PIXI_RIGHT);
    pixi_set(l, PSK_BEARING_STEP, spacing, isnan(pixi_number(spacing)) ? 0 : pixi_number(spacing));
}

static void add_polyline(const pixi_lifter *l, psk_polylines *lines, const psk_node *points)
{
    psk_polyline line = { 0 };

    PSK_EACH_CHILD (point, points)
        PSK_PUSH(l->arena, line, vector_of(l, point));
    if (line.count > 1)
        PSK_PUSH(l->arena, *lines, line);
}

bool pixi_lift_chain(const pixi_lifter *l, const psk_node *points)
{
    if (!pixi_is(points, PSK_NODE_ARRAY))
        return false;

    psk_polylines *lines = PSK_NEW(l->arena, psk_polylines);
    psk_value value = pixi_value_at(l, points);

    if (pixi_is(points->first, PSK_NODE_ARRAY))
        PSK_EACH_CHILD (line, points)
            add_polyline(l, lines, line);
    else
        add_polyline(l, lines, points);
    if (lines->count == 0)
        return false;
    value.lines = lines;
    pixi_set(l, PSK_SHAPE, points, PSK_CHAIN);
    psk_set(l->effect, PSK_LINES, value);
    return true;
}

void pixi_lift_aim(const pixi_lifter *l, const psk_node *node, double least, double most)
{
    psk_value value = pixi_value_at(l, node);

    value.written = show_pair(l, least, most);
    value.n[0] = (least + most) / 2 + (psk_flag(l->effect, PSK_OUTWARD) ? 0 : PIXI_RIGHT);
    psk_set(l->effect, PSK_HEADING, value);
    value.n[0] = most - least;
    if (least != most)
        psk_set(l->effect, PSK_ARC, value);
}

void pixi_lift_blend(const pixi_lifter *l, const psk_node *node)
{
    const char *const *names = PSK_WORDS("normal", "add", "screen", "multiply");
    static const psk_blend blends[] = { PSK_ALPHA, PSK_ADDITIVE, PSK_SCREEN, PSK_MULTIPLY };
    int index = psk_index_of(names, psk_lower(l->arena, node->text));

    if (index >= 0)
        pixi_set(l, PSK_BLEND, node, blends[index]);
    else if (*node->text)
        pixi_set_text_extra(l, PIXI_BLEND, node, node->text);
}

/* The emitter */

/* False for a value in whose place the engine puts its default. */
static bool lift_number(const pixi_lifter *l, psk_param param, const psk_node *node)
{
    double number = pixi_number(node);

    if (param == PSK_DURATION && number < 0)
        number = INFINITY;
    else if (param == PSK_WAVE || param == PSK_POOL)
        number = number > LARGEST_COUNT ? LARGEST_COUNT : ceil(number);
    else if (param != PSK_DURATION && node->kind != PSK_NODE_NUMBER)
        return false;
    if (!(number > 0) || !psk_in_range(&psk_params[param], number))
        return false;
    pixi_set(l, param, node, number);
    return true;
}

static bool lift_life(const pixi_lifter *l, const psk_node *node)
{
    const psk_node *least = psk_member(node, "min");
    double ends[2] = { pixi_operand(least), pixi_operand(psk_member(node, "max")) };

    /* The engine adds the least to a random number, which for a string joins two texts. */
    if (isnan(ends[0] + ends[1]) || (pixi_is(least, PSK_NODE_STRING) && ends[0] != ends[1]))
        return false;
    pixi_set_range(l, PSK_LIFE, node, ends, 1);
    return true;
}

static bool lift_emitter_key(const pixi_lifter *l, const psk_field *field, const psk_node *node)
{
    if (field->param)
        return lift_number(l, field->param, node);
    if (psk_equal(field->name, "lifetime"))
        return lift_life(l, node);
    if (field->type == PSK_TYPE_BOOL)
        psk_set_extra(l->effect, field, field->name,
                      (psk_value){ .n = { pixi_is_truthy(node) }, .node = node });
    else if (!node->first)
        return false;
    else if (psk_equal(field->name, "pos"))
        pixi_lift_vector(l, PSK_OFFSET, node);
    else
        pixi_carry(l, PIXI_EASE_ALL, node);
    return true;
}

static void lift_emitter(const pixi_lifter *l, const psk_node *root, bool is_old)
{
    psk_map last = { 0 };

    PSK_EACH_CHILD (node, root)
        psk_map_set(l->arena, &last, node->name, (void *)node);
    PSK_EACH_CHILD (node, root) {
        const psk_field *field = psk_field_named(psk_pixi.fields, node->name);
        const char *key = psk_concat(l->arena, PIXI_EMITTER, ".", node->name);

        if (psk_map_get(&last, node->name) != node)
            psk_leave_ignored(l->effect, node->name, (psk_place){ node->document, node->span },
                              "a later one replaces it");
        else if (field && field->engines == PSK_BIT(is_old ? PSK_PIXI_4 : PSK_PIXI_5))
            continue;
        else if (!field || field->engines || !lift_emitter_key(l, field, node))
            pixi_carry(l, key, node);
        else if (!(field->flags & PSK_REPEATS))
            pixi_carry_unknown(l, key, field->members, node);
    }
}

void pixi_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    const psk_node *root = use->document->root;
    const psk_node *behaviors = psk_member(root, "behaviors");
    pixi_lifter l = { .arena = c->arena, .unit = 1 / c->scale.pixels_per_unit };

    if (root->kind != PSK_NODE_OBJECT)
        return;
    l.effect = psk_effect_new(c->arena, &psk_pixi);
    lift_emitter(&l, root, !behaviors);
    if (behaviors)
        pixi_lift_behaviors(&l, behaviors);
    else
        pixi_lift_old(&l, root);
    PSK_PUSH(c->arena, *effects, l.effect);
}
