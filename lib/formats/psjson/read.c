/* From a psjson document to a stated effect. Checking is the same walk, with its findings kept.
 * A key that we do not know is an error, since its value would be lost. */
#include "formats/psjson/psjson.h"

#include "assets/embedded.h"
#include "diag/limits.h"
#include "formats/psjson/values.h"
#include "fs/path.h"
#include "shared/paths.h"
#include "shared/psjson_version.h"
#include "shared/values.h"

#include <math.h>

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
    else if (psjson_read_value(c, field, node, &value))
        psk_store(effect, field, node->name, value, c->scale);
    return true;
}

static void read_extras(psk_checker *c, psk_effect *effect, const psk_node *object)
{
    psk_value value;

    for (const psk_node *node = psjson_open_object(c, object) ? object->first : NULL; node;
         node = node->next) {
        const psk_field *field = psk_extra_field(effect->dialect, node->name);

        if (!field && read_former_extra(c, effect, node))
            continue;
        if (!field && effect->dialect->keeps_any_key)
            psk_set_extra(effect, NULL, node->name,
                          (psk_value){ .type = PSK_TYPE_JSON, .node = node });
        else if (!field)
            psjson_report_unknown(c, node, (psk_fields){ 0 });
        else if (psjson_read_value(c, field, node, &value))
            psk_set_extra(effect, field, node->name, value);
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
            psjson_report_unknown(c, node, psk_param_groups);
    }
    if (children)
        read_children(c, effect, children, depth);
}

static void read_engine(psk_checker *c, psk_effect *effect, const psk_node *node)
{
    psk_engine engine = (psk_engine)psk_index_of(psk_engine_names, node->text);
    const psk_format *format = effect->dialect;

    if (format && format->engines && !psk_engine_in(format, engine)) {
        psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(node),
                   "%s is not an engine of the format %s", node->text, format->name);
        return;
    }
    psjson_check_age(c, psk_at_value(node), node->text, psjson_version_of_engine(engine));
    effect->engine = engine;
}

static void read_source(psk_checker *c, psk_effect *effect, const psk_node *source)
{
    const psk_node *format = psk_member(source, "format");
    const psk_node *engine = psk_member(source, "engine");
    const psk_node *base = psk_member(source, "base");

    if (!psjson_check_object(c, source, psk_field_named(psk_psjson.fields, "source")->members))
        return;
    effect->dialect = format ? psjson_source_named(c->host.formats, format->text) : NULL;
    if (format &&
        (!effect->dialect || effect->dialect->is_neutral || !psk_can_read(effect->dialect))) {
        psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(format),
                   "an effect cannot come from \"%.40s\"", format->text);
        effect->dialect = NULL;
    }
    if (format)
        psjson_check_age(c, psk_at_value(format), format->text,
                         psjson_version_of_format(effect->dialect));
    if (engine)
        read_engine(c, effect, engine);
    effect->partial = psjson_number_or_zero(source, "partial") != 0;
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

    if (!psjson_open_object(c, root) || !has_our_version(c, root))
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

/* The name of an image that is embedded, or that the game may supply, need lead to no file. */
static void check_images(psk_checker *c, const psk_use *use, const psk_effect *effect,
                         const psk_node *node)
{
    if (node->kind == PSK_NODE_STRING && *node->text &&
        !psk_depends_on_machine(c, use, node->text)) {
        bool needs_file = !psk_path(effect, PSK_TEXTURE_DATA) && !psk_game_gives_textures(effect);

        if (needs_file ||
            psk_locate(c, use, psk_replace(c->arena, node->text, "\\", "/")).presence !=
                PSK_MISSING)
            psk_check_path(c, use, node, "texture");
    }
    PSK_EACH_CHILD (part, node)
        check_images(c, use, effect, part);
}

static void check_textures(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    const char *data = psk_path(effect, PSK_TEXTURE_DATA);
    const char *fault = data ? psk_unpack_image(c->arena, data).fault : NULL;

    if (psk_path(effect, PSK_TEXTURE))
        check_images(c, use, effect, effect->values[PSK_TEXTURE]->node);
    if (effect->values[PSK_TEXTURES])
        check_images(c, use, effect, effect->values[PSK_TEXTURES]->node);
    if (fault)
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_BAD_TEXTURE,
                               psk_at_value(effect->values[PSK_TEXTURE_DATA]->node),
                               "the embedded image cannot be drawn, since %s", fault),
                 "write base64 of a gzipped PNG, or name a file in texture");
}

static void check_files(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    static const psk_param assets[] = { PSK_MODEL, PSK_ANIMATION };

    if (!c->skip_assets)
        check_textures(c, use, effect);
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
    if (effect->on_arrival)
        check_files(c, use, effect->on_arrival);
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
