/* From a GameCrom document to stated effects, and what the engine makes of them. */
#include "formats/gamecrom/gamecrom.h"

#include "base/number.h"
#include "diag/limits.h"
#include "syntax/css_color.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_SCALE 1e6

static bool holds_system(const psk_node *node)
{
    PSK_EACH_CHILD (child, node)
        if (holds_system(child))
            return true;
    return gamecrom_is_system(node);
}

static void leave(psk_effect *effect, const psk_node *node, const char *why)
{
    psk_leave_ignored(effect, node->name, (psk_place){ node->document, node->span }, why);
}

static const psk_node *number_node(const psk_node *object, const psk_field *field)
{
    const psk_node *node = psk_member(object, field->name);

    return node && node->kind == PSK_NODE_NUMBER && fabs(node->number) <= PSK_MAX_NUMBER ? node
                                                                                         : NULL;
}

/* x and y become one vector, and a least and a greatest value become a middle and a spread. */
static void lift_pair(psk_effect *effect, const psk_field *first, const psk_node *object,
                      psk_scale scale)
{
    const psk_node *nodes[2] = { number_node(object, first), number_node(object, first + 1) };
    psk_value value = { .node = nodes[0] ? nodes[0] : nodes[1],
                        .origin = nodes[0] || nodes[1] ? PSK_FROM_FILE : PSK_FROM_ASSUMPTION };
    double factor = psk_factor(first, scale);
    double ends[2];

    for (size_t i = 0; i < 2; i++) {
        ends[i] = first->fallback ? strtod(first[i].fallback, NULL) : 0;
        if (nodes[i])
            ends[i] = nodes[i]->number;
    }
    if (first->fallback && ends[0] > ends[1] && !(nodes[0] && nodes[1]))
        ends[0] = ends[1] = ends[nodes[0] ? 0 : 1];
    /* The greater end has the more say in both the middle and the spread. */
    if (first->fallback && nodes[1] && fabs(ends[1]) > fabs(ends[0]))
        value.node = nodes[1];
    value.name = psk_sprintf(effect->arena, "%s, %s", first[0].name, first[1].name);
    value.written = psk_sprintf(effect->arena, "%g, %g", ends[0], ends[1]);
    value.n[0] = first->fallback ? (ends[0] + ends[1]) / 2 * factor : ends[0] * factor;
    value.n[1] = first->fallback ? 0 : -ends[1] * factor;
    psk_set(effect, first->param, value);
    if (!first->fallback)
        return;
    value.n[0] = (ends[1] - ends[0]) / 2 * factor;
    psk_set(effect, first->spread, value);
}

static void lift_color(psk_effect *effect, const psk_node *node)
{
    psk_value value = { .node = node, .name = "color", .text = node->text };
    psk_css_result color = psk_parse_css_color(node->text, value.n);

    if (color == PSK_CSS_COLOR)
        psk_set(effect, PSK_COLOR, value);
    else if (color == PSK_CSS_UNSUPPORTED)
        psk_set_extra(effect, psk_gamecrom.extras.rows, GAMECROM_CSS_KEY, value);
}

static void lift_value(psk_effect *effect, const psk_field *field, const psk_node *node,
                       psk_scale scale)
{
    psk_node_kind kind = PSK_NODE_STRING;

    if (field->type == PSK_TYPE_NUMBER)
        kind = PSK_NODE_NUMBER;
    else if (field->type == PSK_TYPE_BOOL)
        kind = PSK_NODE_BOOL;

    if (node->kind != kind || fabs(node->number) > PSK_MAX_NUMBER || (field->flags & PSK_REQUIRED))
        return;

    psk_value value = psk_parse_value(field, node->text);

    value.node = node;
    if (field->type == PSK_TYPE_COLOR)
        lift_color(effect, node);
    else if (field->type != PSK_TYPE_CHOICE || value.n[0] >= 0)
        psk_store(effect, field, field->name, value, scale);
}

static void lift_object(psk_effect *effect, const psk_node *object, bool is_data, psk_scale scale)
{
    psk_fields fields = is_data ? gamecrom_data_fields : psk_gamecrom.fields;
    psk_map last = { 0 };

    PSK_EACH_CHILD (node, object)
        psk_map_set(effect->arena, &last, node->name, (void *)node);
    PSK_EACH_CHILD (node, object) {
        if (psk_map_get(&last, node->name) != node)
            leave(effect, node, "a later one replaces it");
        else if (psk_field_named(fields, node->name))
            continue;
        else if (is_data || psk_equal(node->name, GAMECROM_CSS_KEY))
            leave(effect, node, "the engine does not read it");
        else if (holds_system(node))
            psk_add_leftover(effect, node->name, (psk_place){ node->document, node->span },
                             "the systems in it are converted on their own");
        else
            psk_set_extra(effect, NULL, node->name,
                          (psk_value){ .type = PSK_TYPE_JSON, .node = node });
    }
    for (const psk_field *field = fields.rows; field < fields.rows + fields.count;
         field += 1 + gamecrom_starts_pair(field)) {
        const psk_node *node = psk_member(object, field->name);

        if (gamecrom_starts_pair(field) && (node || psk_member(object, field[1].name)))
            lift_pair(effect, field, object, scale);
        else if (node && field->type != PSK_TYPE_GROUP)
            lift_value(effect, field, node, scale);
    }
}

void gamecrom_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    const psk_node *root = use->document->root;
    gamecrom_systems systems = gamecrom_find_systems(c->arena, root);

    /* gamecrom_list_slots() takes one system at a time. */
    use->document->syntax = psk_copy(c->arena, &systems, sizeof systems);
    for (size_t i = 0; i < systems.count && i < PSK_MAX_SYSTEMS; i++) {
        const psk_node *system = systems.items[i];
        const psk_node *data = gamecrom_data_of(system);
        const psk_node *name = psk_member(system, "name");
        psk_effect *effect = psk_effect_new(c->arena, &psk_gamecrom);

        if (data != system)
            lift_object(effect, system, false, c->scale);
        if (data)
            lift_object(effect, data, true, c->scale);
        if (systems.count > 1)
            effect->name = name && name->kind == PSK_NODE_STRING && *name->text
                               ? name->text
                               : psk_sprintf(c->arena, "%zu", i + 1);
        if (system->parent && (system->parent->parent || system->parent->kind == PSK_NODE_OBJECT))
            psk_add_leftover(effect, "scene", psk_at_value(root),
                             "the objects around the system do not travel");
        PSK_PUSH(c->arena, *effects, effect);
    }
}

static void assume_left_out(psk_effect *effect, psk_fields fields, psk_scale scale)
{
    PSK_EACH_FIELD (field, fields) {
        if (!field->fallback || !field->param || effect->values[field->param])
            continue;
        if (gamecrom_starts_pair(field)) {
            lift_pair(effect, field, NULL, scale);
        } else if (field->type == PSK_TYPE_COLOR) {
            psk_value value = { .name = field->name,
                                .written = field->fallback,
                                .origin = PSK_FROM_ASSUMPTION };

            psk_parse_css_color(field->fallback, value.n);
            psk_set(effect, field->param, value);
        } else {
            psk_store_fallback(effect, field, field->name, scale);
        }
    }
}

static const psk_value *scale_named(const psk_effect *effect, const char *key)
{
    const psk_value *value = psk_extra_of(effect, key);

    return value && value->type == PSK_TYPE_JSON && value->node->kind == PSK_NODE_NUMBER &&
                   fabs(value->node->number) <= LARGEST_SCALE
               ? value
               : NULL;
}

static void multiply(psk_effect *effect, psk_param param, double factor, const psk_value *scale)
{
    const psk_value *stated = effect->values[param];

    if (factor != 1)
        psk_set(effect, param,
                (psk_value){ .n = { psk_number(effect, param) * factor },
                             .origin = PSK_FROM_ENGINE,
                             .from = { stated, scale } });
}

/* Local particles live in the object's space, so its scale stretches them and their paths. */
static void follow_object_scale(psk_effect *effect)
{
    const psk_value *across = scale_named(effect, "scaleX");
    const psk_value *along = scale_named(effect, "scaleY");
    double x = across ? across->node->number : 1;
    double y = along ? along->node->number : 1;

    if (!psk_flag(effect, PSK_LOCAL) || (x == 1 && y == 1))
        return;

    psk_value both = { .origin = PSK_FROM_ENGINE, .from = { across, along } };
    psk_value *scale = psk_copy(effect->arena, &both, sizeof both);
    double arc = fmin(fabs(psk_number(effect, PSK_ARC)) / PSK_DEGREES_PER_RADIAN, 2 * PSK_PI);
    /* The share of the fan's squared speed that is sideways. */
    double sideways = (1 - psk_sinc(arc)) / 2;
    bool is_even = fabs(x) == fabs(y);

    multiply(effect, PSK_SIZE, fabs(x), scale);
    multiply(effect, PSK_SIZE_SPREAD, fabs(x), scale);
    multiply(effect, PSK_SCALE_Y, x != 0 ? fabs(y / x) : 1, scale);
    multiply(effect, PSK_SPEED, is_even ? fabs(x) : sqrt(psk_mix(y * y, x * x, sideways)), scale);
    multiply(effect, PSK_GRAVITY, y, scale);
    if (y < 0)
        psk_set(effect, PSK_HEADING,
                (psk_value){ .n = { psk_number(effect, PSK_HEADING) + 180 },
                             .origin = PSK_FROM_ENGINE,
                             .from = { effect->values[PSK_HEADING], scale } });
    if (is_even || arc == 0)
        return;
    psk_set(effect, PSK_ARC,
            (psk_value){ .n = { 2 * fabs(atan2(fabs(x) * sin(arc / 2), fabs(y) * cos(arc / 2))) *
                                PSK_DEGREES_PER_RADIAN },
                         .origin = PSK_FROM_ENGINE,
                         .from = { effect->values[PSK_ARC], scale } });
    PSK_PUSH(effect->arena, effect->inexact,
             (psk_note){ scale, "a fan that is stretched one way becomes a round one" });
}

void gamecrom_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    (void)parent;
    assume_left_out(effect, psk_gamecrom.fields, scale);
    assume_left_out(effect, gamecrom_data_fields, scale);
    follow_object_scale(effect);
    if (!effect->values[PSK_SHAPE])
        psk_derive(effect, PSK_SHAPE, PSK_FAN, NULL);
}
