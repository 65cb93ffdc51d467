/* The checks that follow from the rows. JavaScript throws where it looks inside something that is
 * not there, which is an error. Of a bad number it makes NaN and goes on, which is a warning. */
#include "formats/pixi/check.h"

#include "base/spelling.h"
#include "diag/limits.h"
#include "shared/values.h"
#include "syntax/json_reader.h"

#include <math.h>

/* The names that other shapes, behaviours and generations have for the same thing. */
static const struct {
    const char *typed, *meant;
} other_names[] = {
    { "width", "w" },
    { "angle", "startRotation" },
    { "height", "h" },
    { "r", "radius" },
    { "radius", "r" },
    { "minR", "innerRadius" },
    { "innerRadius", "minR" },
    { "min", "minStart" },
    { "max", "maxStart" },
    { "minStart", "min" },
    { "maxStart", "max" },
    { "acceleration", "accel" },
    { "behaviours", "behaviors" },
    { "minimumScaleMultiplier", "minMult" },
    { "minimumSpeedMultiplier", "minMult" },
};

static const psk_field *by_other_name(psk_fields fields, const char *typed)
{
    for (size_t i = 0; i < PSK_COUNT(other_names); i++)
        if (psk_equal(typed, other_names[i].typed))
            return psk_field_named(fields, other_names[i].meant);
    return NULL;
}

/* What a message calls an object: a config goes by its type, and an item by its array. */
static const char *title_of(const pixi_checker *k, const psk_node *node)
{
    const psk_node *parent = node->parent;

    if (!parent)
        return "the emitter";
    if (parent->kind != PSK_NODE_ARRAY)
        return psk_is_one_of(node->name, "config data") ? pixi_text(parent, "type") : node->name;
    if (psk_equal(parent->name, "behaviors"))
        return pixi_text(node, "type");
    return *parent->name ? psk_sprintf(k->c->arena, "an item of %s", parent->name) : "a point";
}

static const psk_field *meant_by(psk_fields fields, const char *typed)
{
    const psk_field *meant = by_other_name(fields, typed);

    return meant ? meant : psk_meant_field(fields, typed);
}

static void report_unknown(pixi_checker *k, psk_fields fields, const psk_node *node,
                           const psk_map *present)
{
    const psk_field *meant = meant_by(fields, node->name);
    psk_diagnostic *finding =
        psk_report(k->out, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                   "%s has no key %.60s, so it is ignored", title_of(k, node->parent), node->name);

    if (!meant || (meant->engines == PSK_BIT(PSK_PIXI_4) && !k->is_old))
        return;
    if (psk_map_get(present, meant->name))
        psk_help(finding, "remove it, since %s is given too", meant->name);
    else if ((meant->flags & PSK_REQUIRED) && meant == by_other_name(fields, node->name))
        psk_offer_text(finding, PSK_SAFE_FIX, meant->name);
    else
        psk_did_you_mean(finding, meant->name);
}

void pixi_check_keys(pixi_checker *k, psk_fields fields, const psk_node *object)
{
    psk_map present = { 0 };

    psk_check_json_duplicates(k->c, object, PSK_WARNING);
    PSK_EACH_CHILD (node, object)
        psk_map_set(k->c->arena, &present, node->name, (void *)node);
    PSK_EACH_CHILD (node, object) {
        if (psk_field_named(fields, node->name) || psk_equal(node->name, "$schema"))
            continue;
        if (++k->unknown_keys == PSK_MAX_UNKNOWN_KEYS + 1)
            psk_report_limit(k->out, psk_at_name(node), "the number of unknown keys",
                             PSK_MAX_UNKNOWN_KEYS);
        if (!psk_is_full_of_warnings(node->document))
            report_unknown(k, fields, node, &present);
    }
}

static bool is_looked_into(const psk_field *field)
{
    return field->type == PSK_TYPE_GROUP || field->type == PSK_TYPE_COLOR ||
           field->type == PSK_TYPE_CHOICE || (field->flags & PSK_REPEATS);
}

static bool is_list(const psk_field *field)
{
    return psk_field_named(field->members, "list") != NULL;
}

/* Whether the engine throws on a number or a string in place of this object. */
static bool must_be_object(const psk_field *field)
{
    PSK_EACH_FIELD (member, field->members)
        if ((member->flags & PSK_REQUIRED) && is_looked_into(member))
            return true;
    return is_list(field);
}

static const char *without(const psk_field *field, const psk_node *object)
{
    if (field->type == PSK_TYPE_PATH)
        return "nothing is drawn unless the game adds one";
    if (psk_equal(object->name, "lifetime"))
        return "particles never die";
    return "what depends on it is NaN, and particles do not show";
}

static void report_missing(pixi_checker *k, const psk_field *field, const psk_node *object)
{
    bool throws = is_looked_into(field);

    if (object->broken)
        return;
    psk_help(
        psk_report_as(k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_MISSING_FIELD,
                      psk_at_name(object), "%s has no %s, so %s", title_of(k, object), field->name,
                      throws ? "the engine throws an exception" : without(field, object)),
        "add \"%s\"%s", field->name, psk_equal(field->name, "config") ? ", if only as {}" : "");
}

static void report_kind(pixi_checker *k, const psk_node *node, const char *kind, bool throws)
{
    bool is_life = psk_equal(node->name, "lifetime");
    const char *consequence = is_life ? "particles never die" : "the engine gets no values from it";
    psk_diagnostic *finding = psk_report_as(
        k->out, throws ? PSK_ERROR : PSK_WARNING, PSK_RULE_WRONG_TYPE, psk_at_value(node),
        "%s must be %s, not %s, so %s", *node->name ? node->name : title_of(k, node), kind,
        psk_json_kind_name(node), throws ? "the engine throws an exception" : consequence);

    if (is_life && node->kind == PSK_NODE_NUMBER)
        psk_offer_text(
            finding, PSK_UNSAFE_FIX,
            psk_sprintf(k->c->arena, "{\"min\": %s, \"max\": %s}", node->text, node->text));
}

/* A wrong type's message starts with the value's name, so what it leads to is put before that. */
static const char *name_with_consequence(const psk_field *field, const psk_node *node)
{
    if (psk_equal(field->name, "frequency"))
        return "there is one wave a second, since frequency";
    if (psk_equal(node->parent->name, "lifetime") && psk_equal(field->name, "min") &&
        pixi_number(node) != pixi_number_or(node->parent, "max", NAN))
        return "particles never die, since min";
    return field->name;
}

static void check_scalar(pixi_checker *k, const psk_field *field, const psk_node *node)
{
    bool was_lenient = k->out->lenient;

    if (node->kind == PSK_NODE_NUMBER && fabs(node->number) > PIXI_MAX_NUMBER) {
        psk_report(k->out, PSK_RULE_LIMIT, psk_at_value(node),
                   "%s is past the limit of %g for a number", field->name, PIXI_MAX_NUMBER);
        return;
    }
    k->out->lenient = true;
    if (field->choices && node->kind == PSK_NODE_STRING)
        psk_check_choice(k->c, field, field->name, node, ", so the engine uses its default");
    else
        psk_check_json_scalar(k->c, field, name_with_consequence(field, node), node);
    k->out->lenient = was_lenient;
}

static void check_object(pixi_checker *k, const psk_field *field, const psk_node *object)
{
    if (object->kind != PSK_NODE_OBJECT) {
        report_kind(
            k, object, "an object",
            object->kind == PSK_NODE_NULL ||
                (must_be_object(field) && !(is_list(field) && object->kind == PSK_NODE_ARRAY)));
        return;
    }
    pixi_check_keys(k, field->members, object);
    PSK_EACH_FIELD (member, field->members)
        if (pixi_field(field->members, object, member->name) == member)
            pixi_check_field(k, member, object, psk_member(object, member->name));
}

static void check_value(pixi_checker *k, const psk_field *field, const psk_node *node)
{
    if (node->broken && !node->first)
        return;
    if (field->type == PSK_TYPE_GROUP ||
        (field->type == PSK_TYPE_PATH && field->members.count > 0 && node->kind == PSK_NODE_OBJECT))
        check_object(k, field, node);
    else if (field->type == PSK_TYPE_COLOR)
        pixi_check_color(k, node, field->param == PSK_COLOR);
    else if (psk_equal(field->name, "blendMode"))
        pixi_check_blend(k, field, node);
    else if (field->type == PSK_TYPE_PATH && (field->members.count > 0 || pixi_is_given(node)))
        pixi_check_texture(k, node);
    else if (field->type != PSK_TYPE_JSON && !psk_equal(field->name, "type"))
        check_scalar(k, field, node);
}

static void check_empty(pixi_checker *k, const psk_field *field, const psk_node *array)
{
    if (field->type == PSK_TYPE_PATH)
        psk_report(k->out, PSK_RULE_INVISIBLE, psk_at_value(array),
                   "there are no textures, so nothing is drawn unless the game adds some");
    else if (psk_is_one_of(field->name, "ease anims"))
        psk_help(psk_report(k->out, PSK_RULE_VALUE_COUNT, psk_at_value(array),
                            "%s is empty, so the engine throws an exception in play", field->name),
                 "fill it, or remove it");
}

/* Whether the engine throws on `node` in place of this array. A string can be indexed too. */
static bool must_be_array(const psk_field *field, const psk_node *node)
{
    if (psk_equal(field->name, "ease"))
        return node->kind != PSK_NODE_STRING;
    return psk_is_one_of(field->name, "list anims") ||
           (field->type == PSK_TYPE_PATH && field->members.count == 0);
}

static void check_array(pixi_checker *k, const psk_field *field, const psk_node *array)
{
    bool has_points = psk_field_named(field->members, "x") != NULL;

    if (array->kind != PSK_NODE_ARRAY) {
        report_kind(k, array, "an array", must_be_array(field, array));
        return;
    }
    if (!array->first && !array->broken)
        check_empty(k, field, array);
    PSK_EACH_CHILD (item, array) {
        if (has_points && item->kind == PSK_NODE_ARRAY && *array->name)
            check_array(k, field, item);
        else
            check_value(k, field, item);
    }
}

void pixi_check_field(pixi_checker *k, const psk_field *field, const psk_node *object,
                      const psk_node *node)
{
    bool is_absent = !pixi_is_given(node);

    if (is_absent && node && field->type == PSK_TYPE_NUMBER && (field->flags & PSK_REQUIRED))
        psk_help(psk_report_as(k->out, PSK_WARNING, PSK_RULE_WRONG_TYPE, psk_at_value(node),
                               "%s is null, which counts as 0", field->name),
                 "write a number");
    else if (is_absent && (field->flags & PSK_REQUIRED))
        report_missing(k, field, object);
    else if (is_absent || (field->type == PSK_TYPE_GROUP && !(field->flags & PSK_REQUIRED) &&
                           !pixi_is_truthy(node)))
        return;
    else if (field->flags & PSK_REPEATS)
        check_array(k, field, node);
    else
        check_value(k, field, node);
}
