/* From a psjson document to a stated effect. Checking is the same walk, with its findings kept.
 * A key that we do not know is an error, since its value would be lost. */
#include "formats/psjson/psjson.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "shared/paths.h"
#include "shared/values.h"

#include <math.h>

static void read_body(psk_checker *c, psk_effect *effect, const psk_node *object, psk_fields others,
                      size_t depth);

static psk_diagnostic *report_unknown(psk_checker *c, const psk_node *node, psk_fields fields)
{
    psk_diagnostic *finding =
        psk_report_as(&c->out, PSK_ERROR, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                      "psjson has no key %.60s here, so its value would be lost", node->name);
    const psk_field *closest = finding ? psk_meant_field(fields, node->name) : NULL;
    psk_param param = psk_param_named(node->name);

    psk_did_you_mean(finding, closest ? closest->name : NULL);
    if (param)
        psk_help(finding, "it belongs in \"%s\"", psk_group_of(param)->name);
    return finding;
}

static bool open_object(psk_checker *c, const psk_node *node)
{
    if (!psk_expect_json(c, *node->name ? node->name : "this", node, PSK_NODE_OBJECT))
        return false;
    psk_check_json_duplicates(c, node, PSK_WARNING);
    return true;
}

/* Checks an object whose keys are all rows of `fields`, and the scalars among them. */
static bool check_object(psk_checker *c, const psk_node *object, psk_fields fields)
{
    bool right = open_object(c, object);

    for (const psk_node *node = right ? object->first : NULL; node; node = node->next) {
        const psk_field *field = psk_field_named(fields, node->name);

        if (!field)
            report_unknown(c, node, fields);
        else if (field->type != PSK_TYPE_JSON)
            right = psk_check_json_scalar(c, field, field->name, node) && right;
    }
    return right;
}

static bool read_numbers(psk_checker *c, const psk_field *field, const psk_node *node,
                         double *numbers)
{
    psk_field part = { field->name, PSK_TYPE_NUMBER, field->flags,
                       field->min,  field->max,      .unit = field->unit };
    size_t width = psk_width_of(field->type);
    bool right = true;

    if (width == 1) {
        numbers[0] = node->number;
        return psk_check_json_scalar(c, &part, field->name, node);
    }
    if (!psk_expect_json(c, field->name, node, PSK_NODE_ARRAY))
        return false;
    if (psk_child_count(node) != width) {
        psk_report(&c->out, PSK_RULE_VALUE_COUNT, psk_at_value(node), "%s takes %zu numbers",
                   field->name, width);
        return false;
    }
    PSK_EACH_CHILD (item, node) {
        right = psk_check_json_scalar(c, &part, field->name, item) && right;
        *numbers++ = item->number;
    }
    return right;
}

static bool read_step(psk_checker *c, const psk_field *field, const psk_node *step,
                      psk_curve *curve)
{
    static const psk_field time = { "a step's time", PSK_TYPE_NUMBER, PSK_HAS_MIN };
    double value[4] = { 0 };

    if (step->broken)
        return false;
    if (step->kind != PSK_NODE_ARRAY || psk_child_count(step) != 2) {
        psk_report(&c->out, PSK_RULE_VALUE_COUNT, psk_at_value(step),
                   "a step is a pair: [value, seconds]");
        return false;
    }
    if (!read_numbers(c, field, step->first, value) ||
        !psk_check_json_scalar(c, &time, time.name, step->last))
        return false;
    psk_add_point(c->arena, curve, value, 4, step->last->number);
    return true;
}

static double number_or_zero(const psk_node *object, const char *key)
{
    const psk_node *node = psk_member(object, key);

    return node ? node->number : 0;
}

static bool read_curve(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value)
{
    psk_curve *curve = PSK_NEW(c->arena, psk_curve);
    const psk_node *start = psk_member(node, "start");
    const psk_node *steps = psk_member(node, "steps");

    if (!check_object(c, node, psjson_curve_fields) ||
        (steps && !psk_expect_json(c, "steps", steps, PSK_NODE_ARRAY)))
        return false;
    if (!start) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node), "a curve needs a start");
        return false;
    }
    if (steps && psk_child_count(steps) >= PSK_MAX_GRAPH_POINTS) {
        psk_report_limit(&c->out, psk_at_name(steps), "the number of points in this graph",
                         PSK_MAX_GRAPH_POINTS);
        return false;
    }

    bool right = read_numbers(c, field, start, value->n);

    psk_add_point(c->arena, curve, value->n, 4, 0);
    for (const psk_node *step = steps ? steps->first : NULL; step; step = step->next)
        right = read_step(c, field, step, curve) && right;
    curve->value_jitter = number_or_zero(node, "value_jitter");
    curve->time_jitter = number_or_zero(node, "time_jitter");
    value->curve = curve;
    return right;
}

static bool read_value(psk_checker *c, const psk_field *field, const psk_node *node,
                       psk_value *value)
{
    bool right = true;

    *value = (psk_value){ .text = "" };
    if (field->type == PSK_TYPE_CURVE || field->type == PSK_TYPE_COLOR_CURVE)
        right = read_curve(c, field, node, value);
    else if (psk_width_of(field->type) > 1)
        right = read_numbers(c, field, node, value->n);
    else if (node->kind == PSK_NODE_NULL && (field->type == PSK_TYPE_PATH || isinf(field->plain)))
        value->n[0] = field->plain;
    else if (psk_check_json_scalar(c, field, field->name, node))
        *value = psk_parse_value(field, node->text);
    else
        right = false;
    value->node = node;
    return right;
}

/* Readers of an older version would refuse the key, so the file must not claim to be one. */
static void check_age(psk_checker *c, const psk_field *field, const psk_node *node)
{
    double version = number_or_zero(node->document->root, "psjson");

    if (field->since > version)
        psk_help(
            psk_report(&c->out, PSK_RULE_FORMAT_VERSION, psk_at_name(node),
                       "%s is new in psjson version %d, and this file says that it is version %g",
                       field->name, field->since, version),
            "write \"psjson\": %d, or remove the key", field->since);
}

static void read_group(psk_checker *c, psk_effect *effect, const psk_field *group,
                       const psk_node *object)
{
    psk_value value;

    for (const psk_node *node = open_object(c, object) ? object->first : NULL; node;
         node = node->next) {
        psk_param param = psk_param_named(node->name);

        if (!param || psk_group_of(param) != group) {
            report_unknown(c, node, psk_params_in(c->arena, group));
            continue;
        }
        check_age(c, &psk_params[param], node);
        if (read_value(c, &psk_params[param], node, &value))
            psk_set(effect, param, value);
    }
}

/* A value that rode along as an extra in older files may since have got a parameter. It is in its
 * format's units there. False if the key is no such one. */
static bool read_former_extra(psk_checker *c, psk_effect *effect, const psk_node *node)
{
    const psk_field *field = psk_field_with_key(effect->dialect, node->name);
    psk_value value;

    if (!field || !field->param || field->type == PSK_TYPE_GROUP ||
        (field->flags & PSK_MAPPED_BY_CODE))
        return false;
    if (psk_member(psk_member(node->parent->parent, psk_group_of(field->param)->name),
                   psk_params[field->param].name))
        psk_help(psk_report(&c->out, PSK_RULE_DUPLICATE_FIELD, psk_at_name(node),
                            "%.80s is also given as %s, and only that one counts", node->name,
                            psk_params[field->param].name),
                 "remove one of them");
    else if (read_value(c, field, node, &value))
        psk_store(effect, field, node->name, value, c->scale);
    return true;
}

static void read_extras(psk_checker *c, psk_effect *effect, const psk_node *object)
{
    psk_value value;

    for (const psk_node *node = open_object(c, object) ? object->first : NULL; node;
         node = node->next) {
        const psk_field *field = psk_extra_field(effect->dialect, node->name);

        if (!field && read_former_extra(c, effect, node))
            continue;
        if (!field && effect->dialect->keeps_any_key)
            psk_set_extra(effect, NULL, node->name,
                          (psk_value){ .type = PSK_TYPE_JSON, .node = node });
        else if (!field)
            report_unknown(c, node, (psk_fields){ 0 });
        else if (read_value(c, field, node, &value))
            psk_set_extra(effect, field, node->name, value);
    }
}

static void read_child(psk_checker *c, psk_effect *effect, const psk_node *node, size_t depth)
{
    const psk_node *path = psk_member(node, "path");
    const psk_node *trigger = psk_member(node, "trigger");
    const psk_node *overrides = psk_member(node, "overrides");

    if (!check_object(c, node, psjson_child_fields) || (overrides && !open_object(c, overrides)))
        return;
    if (!path && !overrides) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node),
                   "a child needs a path or overrides");
        return;
    }

    psk_effect *inside = overrides ? psk_effect_new(c->arena, effect->dialect) : NULL;

    psk_add_child(effect, path ? path->text : NULL,
                  trigger ? (psk_trigger)psk_index_of(psk_trigger_names, trigger->text)
                          : PSK_WITH_EMITTER,
                  node)
        ->overrides = inside;
    if (inside)
        read_body(c, inside, overrides, (psk_fields){ 0 }, depth + 1);
}

static size_t count_children(const psk_node *node)
{
    size_t count =
        node->kind == PSK_NODE_OBJECT && node->parent && psk_equal(node->parent->name, "children");

    PSK_EACH_CHILD (child, node)
        count += psk_is_one_of(child->name, "children overrides") || node->kind == PSK_NODE_ARRAY
                     ? count_children(child)
                     : 0;
    return count;
}

static void read_children(psk_checker *c, psk_effect *effect, const psk_node *list, size_t depth)
{
    effect->states_children = true;
    if (!psk_expect_json(c, list->name, list, PSK_NODE_ARRAY))
        return;
    if (depth >= PSK_MAX_CHILD_DEPTH && list->first)
        psk_report_limit(&c->out, psk_at_name(list), "the depth of child effects",
                         PSK_MAX_CHILD_DEPTH);
    else if (depth == 0 && count_children(list) > PSK_MAX_CHILDREN)
        psk_report_limit(&c->out, psk_at_name(list), "the total number of child effects",
                         PSK_MAX_CHILDREN);
    else
        PSK_EACH_CHILD (node, list)
            read_child(c, effect, node, depth);
}

static bool is_name_of(const psk_format *format, const char *name)
{
    return psk_equal(format->name, name) ||
           (format->former_name && psk_equal(format->former_name, name));
}

const psk_format *psjson_source_named(psk_format_list formats, const char *name)
{
    for (psk_format_list format = formats; *format; format++)
        if (is_name_of(*format, name))
            return *format;
    return psk_find_format(formats, name);
}

static void read_body(psk_checker *c, psk_effect *effect, const psk_node *object, psk_fields others,
                      size_t depth)
{
    const psk_node *children = psk_member(object, "children");

    PSK_EACH_CHILD (node, object) {
        const psk_field *group = psk_field_named(psk_param_groups, node->name);

        if (psk_field_named(others, node->name) || psk_equal(node->name, "children"))
            continue;
        if (group)
            read_group(c, effect, group, node);
        else if (effect->dialect && is_name_of(effect->dialect, node->name))
            read_extras(c, effect, node);
        else
            report_unknown(c, node, psk_param_groups);
    }
    if (children)
        read_children(c, effect, children, depth);
}

static void read_source(psk_checker *c, psk_effect *effect, const psk_node *source)
{
    const psk_node *format = psk_member(source, "format");
    const psk_node *engine = psk_member(source, "engine");
    const psk_node *base = psk_member(source, "base");

    if (!check_object(c, source, psk_field_named(psk_psjson.fields, "source")->members))
        return;
    effect->dialect = format ? psjson_source_named(c->host.formats, format->text) : NULL;
    if (format &&
        (!effect->dialect || effect->dialect->is_neutral || !psk_can_read(effect->dialect))) {
        psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(format),
                   "an effect cannot come from \"%.40s\"", format->text);
        effect->dialect = NULL;
    }
    effect->engine = engine ? (psk_engine)psk_index_of(psk_engine_names, engine->text) : PSK_AUTO;
    effect->partial = number_or_zero(source, "partial") != 0;
    if (base)
        effect->base = psk_normalize(c->arena, psk_join(c->arena, effect->base, base->text));
}

static bool has_our_version(psk_checker *c, const psk_node *root)
{
    const psk_node *version = psk_member(root, "psjson");

    if (!version)
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(root),
                            "the file does not give its version of psjson"),
                 "add \"psjson\": %d", PSJSON_FIRST_VERSION);
    if (!version || !psk_check_json_scalar(c, psk_psjson.fields.rows, "the version", version))
        return false;
    if (version->number > PSJSON_NEWEST_VERSION)
        psk_help(psk_report(&c->out, PSK_RULE_FORMAT_VERSION, psk_at_value(version),
                            "this is psjson version %g, and this pskit reads up to %d",
                            version->number, PSJSON_NEWEST_VERSION),
                 "upgrade pskit");
    return version->number <= PSJSON_NEWEST_VERSION;
}

static psk_effect *read_effect(psk_checker *c, const psk_use *use)
{
    const psk_node *root = use->document->root;
    const psk_node *source = psk_member(root, "source");
    const psk_node *kind = psk_member(root, "kind");
    psk_effect *effect = psk_effect_new(c->arena, NULL);

    if (!open_object(c, root) || !has_our_version(c, root))
        return NULL;
    effect->base = psk_folder_of(c->arena, use->document->path);
    if (source)
        read_source(c, effect, source);
    if (kind && psk_check_json_scalar(c, psk_field_named(psk_psjson.fields, "kind"), "kind", kind))
        effect->kind = (psk_kind)psk_index_of(psk_kind_names, kind->text);
    read_body(c, effect, root, psk_psjson.fields, 0);
    return effect;
}

void psjson_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    psk_effect *effect = read_effect(c, use);

    if (effect)
        PSK_PUSH(c->arena, *effects, effect);
}

static void check_files(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    static const psk_param assets[] = { PSK_TEXTURE, PSK_MODEL, PSK_ANIMATION };

    for (size_t i = 0; i < PSK_COUNT(assets) && !c->skip_assets; i++) {
        const char *path = psk_path(effect, assets[i]);

        if (path && !psk_depends_on_machine(c, use, path))
            psk_check_path(c, use, effect->values[assets[i]]->node, psk_params[assets[i]].name);
    }
    PSK_EACH (child, effect->children) {
        const psk_node *path = psk_member(child->reference->node, "path");
        psk_location location = path ? psk_locate_child(c, use, path->text) : (psk_location){ 0 };

        if (!path) {
            check_files(c, use, child->overrides);
            continue;
        }
        psk_report_location(c, use, path, "effect", &location);
        if (psk_can_open(&location)) {
            psk_use childs = psk_child_use(c->arena, use, location.file);

            childs.supplied = child->overrides ? "*" : NULL;
            psk_follow(c, path, location.file, childs);
        }
    }
}

void psjson_check(psk_checker *c, const psk_use *use)
{
    const psk_effect *effect = read_effect(c, use);
    psk_use own = *use;

    if (!effect)
        return;
    own.base = effect->base;
    own.engine = effect->engine;
    check_files(c, &own, effect);
}
