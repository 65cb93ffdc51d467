/* What a psjson file says of the format that it came from: its source and its extras. */
#include "formats/psjson/read.h"

#include "formats/psjson/psjson.h"
#include "formats/psjson/values.h"
#include "fs/path.h"
#include "shared/psjson_version.h"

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

    if (!psjson_check_object(c, source, psk_field_named(psjson_top_fields, "source")->members))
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

bool psjson_read_extras(psk_checker *c, psk_effect *effect, const psk_node *member)
{
    if (!effect->dialect || !is_name_of(effect->dialect, member->name))
        return false;
    read_extras(c, effect, member);
    return true;
}

void psjson_read_source(psk_checker *c, psk_effect *effect, const psk_node *root)
{
    const psk_node *source = psk_member(root, "source");

    effect->base = psk_folder_of(c->arena, root->document->path);
    if (source)
        read_source(c, effect, source);
}
