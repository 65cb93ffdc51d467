/* From a psjson document to a stated effect. Checking is the same walk, with its findings kept.
 * A key that we do not know is an error, since its value would be lost. */
#include "formats/psjson/read.h"

#include "diag/limits.h"
#include "formats/psjson/psjson.h"
#include "formats/psjson/values.h"
#include "shared/psjson_version.h"
#include "shared/values.h"

static void read_body(psk_checker *c, psk_effect *effect, const psk_node *object, psk_fields others,
                      size_t depth);

static void read_parameter(psk_checker *c, psk_effect *effect, psk_param param,
                           const psk_node *node)
{
    const psk_field *field = &psk_params[param];
    psk_value value;

    psjson_check_age(c, psk_at_name(node), field->name, field->since);
    if (!psjson_read_value(c, field, node, &value))
        return;
    if (field->type == PSK_TYPE_CHOICE)
        psjson_check_age(c, psk_at_value(node), value.text,
                         psjson_version_of_choice(field, (size_t)value.n[0]));
    psk_set(effect, param, value);
}

static void read_group(psk_checker *c, psk_effect *effect, const psk_field *group,
                       const psk_node *object)
{
    for (const psk_node *node = psjson_open_object(c, object) ? object->first : NULL; node;
         node = node->next) {
        psk_param param = psk_param_named(node->name);

        if (!param || psk_group_of(param) != group) {
            psjson_report_unknown(c, node, psk_params_in(c->arena, group));
            continue;
        }
        read_parameter(c, effect, param, node);
    }
}

/* Why the child cannot be the splash of `effect`, or NULL. */
static const char *splash_fault(const psk_effect *effect, const psk_node *child, size_t depth)
{
    if (depth > 0)
        return "only a child of the top effect can start on arrival";
    if (effect->on_arrival)
        return "only one child can start on arrival";
    if (psk_member(child, "path"))
        return "a child that starts on arrival is written out in overrides, and has no path";
    return NULL;
}

static void read_splash(psk_checker *c, psk_effect *effect, const psk_node *child, size_t depth)
{
    const psk_node *trigger = psk_member(child, "trigger");
    const char *fault = splash_fault(effect, child, depth);

    psjson_check_age(c, psk_at_value(trigger), trigger->text, PSJSON_2D_VERSION);
    if (fault) {
        psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(trigger), "%s", fault);
        return;
    }

    psk_effect *splash = psk_effect_new(c->arena, effect->dialect);

    splash->kind = effect->kind ? PSK_SPLASH : PSK_NO_KIND;
    splash->engine = effect->engine;
    read_body(c, splash, psk_member(child, "overrides"), (psk_fields){ 0 }, depth + 1);
    effect->on_arrival = splash;
    effect->arrival_node = child;
}

static void read_child(psk_checker *c, psk_effect *effect, const psk_node *node, size_t depth)
{
    const psk_node *path = psk_member(node, "path");
    const psk_node *trigger = psk_member(node, "trigger");
    const psk_node *overrides = psk_member(node, "overrides");

    if (!psjson_check_object(c, node, psjson_child_fields) ||
        (overrides && !psjson_open_object(c, overrides)))
        return;
    if (!path && !overrides) {
        psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(node),
                   "a child needs a path or overrides");
        return;
    }

    psk_trigger start =
        trigger ? (psk_trigger)psk_index_of(psk_trigger_names, trigger->text) : PSK_WITH_EMITTER;

    if (start == PSK_ON_ARRIVAL) {
        read_splash(c, effect, node, depth);
        return;
    }

    psk_effect *inside = overrides ? psk_effect_new(c->arena, effect->dialect) : NULL;

    psk_add_child(effect, path ? path->text : NULL, start, node)->overrides = inside;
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
        else if (!psjson_read_extras(c, effect, node))
            psjson_report_unknown(c, node, psk_param_groups);
    }
    if (children)
        read_children(c, effect, children, depth);
}

static bool has_our_version(psk_checker *c, const psk_node *root)
{
    const psk_node *version = psk_member(root, "psjson");

    if (!version)
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(root),
                            "the file does not give its version of psjson"),
                 "add \"psjson\": %d", PSJSON_FIRST_VERSION);
    if (!version || !psk_check_json_scalar(c, psjson_top_fields.rows, "the version", version))
        return false;
    if (version->number > PSJSON_NEWEST_VERSION)
        psk_help(psk_report(&c->out, PSK_RULE_FORMAT_VERSION, psk_at_value(version),
                            "this is psjson version %g, and this pskit reads up to %d",
                            version->number, PSJSON_NEWEST_VERSION),
                 "upgrade pskit");
    return version->number <= PSJSON_NEWEST_VERSION;
}

psk_effect *psjson_read(psk_checker *c, psk_document *document)
{
    const psk_node *root = document->root;
    const psk_node *kind = psk_member(root, "kind");
    psk_effect *effect = psk_effect_new(c->arena, NULL);

    if (!psjson_open_object(c, root) || !has_our_version(c, root))
        return NULL;
    psjson_note_version(document);
    psjson_read_source(c, effect, root);
    if (kind && psk_check_json_scalar(c, psk_field_named(psjson_top_fields, "kind"), "kind", kind))
        effect->kind = (psk_kind)psk_index_of(psk_kind_names, kind->text);
    read_body(c, effect, root, psjson_top_fields, 0);
    return effect;
}
