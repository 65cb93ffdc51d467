/* The attributes of a reference and of its block: checked where the engine reads them, and reported
 * as idle where it does not. */
#include "formats/glest/glest.h"

static void report_idle(const glest_context *x, const psk_node *attribute, const char *why)
{
    psk_help(psk_report(&x->checker->out, PSK_RULE_IGNORED_FIELD, psk_at_name(attribute),
                        "%s does nothing: %s", attribute->name, why),
             "remove it");
}

static const char *why_unread(const glest_context *x, const psk_node *attribute)
{
    if (!psk_is_one_of(attribute->name, glest_engine_of(x)->attributes[GLEST_IN_SKILL]))
        return psk_sprintf(x->checker->arena, "%s never reads it", psk_engine_titles[x->engine]);
    if (psk_ends_with(attribute->name, "-time"))
        return "the engine reads it only on a skill's <particles> and <particle-file>";
    return "the engine reads it only on a skill's or a damage <particle-file>";
}

static bool lacks_its_pair(const psk_node *attribute)
{
    return psk_is_one_of(attribute->name, "minHp maxHp ispercentbased") &&
           !(glest_attribute(attribute->parent, "minHp") &&
             glest_attribute(attribute->parent, "maxHp"));
}

static bool is_overruled(const psk_node *attribute)
{
    bool has_files = false;

    PSK_EACH_CHILD (file, attribute->parent) {
        if (file->kind == PSK_NODE_ELEMENT && !glest_attribute(file, attribute->name))
            return false;
        has_files = has_files || file->kind == PSK_NODE_ELEMENT;
    }
    return has_files;
}

void glest_report_idle_switch(const glest_context *x, const psk_node *element)
{
    const psk_node *value = glest_attribute(element, "value");

    if (value && psk_equal(value->text, "false"))
        psk_help(psk_report(&x->checker->out, PSK_RULE_IGNORED_FIELD, psk_at_name(value),
                            "value is not read here, so this <%.60s> is loaded all the same",
                            element->name),
                 "to switch it off, remove it or make it a comment");
}

/* `read` has the names that the engine reads on this element. */
static void check_each(const glest_context *x, const psk_node *element, const char *read,
                       bool is_block)
{
    glest_check_attribute_names(x, is_block ? glest_block_attributes : glest_reference_attributes,
                                element);
    for (const psk_node *node = element->first; node && node->kind == PSK_NODE_ATTRIBUTE;
         node = node->next) {
        const psk_field *row = psk_field_named(glest_reference_attributes, node->name);

        if (!row || psk_equal(row->name, "path") || glest_attribute(element, row->name) != node)
            continue;
        if (!psk_is_one_of(row->name, read))
            report_idle(x, node, why_unread(x, node));
        else if (lacks_its_pair(node))
            psk_help(psk_report(&x->checker->out, PSK_RULE_IGNORED_FIELD, psk_at_name(node),
                                "%s does nothing unless both minHp and maxHp are given", row->name),
                     "give both, or remove it");
        else if (is_block && is_overruled(node))
            report_idle(x, node, "each <particle-file> has its own");
        else
            glest_check_scalar(x, row, row->name, node);
    }
}

static const char *read_in(const glest_context *x, glest_place place)
{
    const char *read = glest_engine_of(x)->attributes[place];

    /* A block that this engine never loads is checked as the other one reads it. */
    return read ? read : glest_engines[glest_other_engine(x->engine)].attributes[place];
}

void glest_check_reference(const glest_context *x, const psk_node *reference, glest_place place)
{
    const char *read = read_in(x, place);

    check_each(x, reference, read, false);
    if (!psk_is_one_of("value", read))
        glest_report_idle_switch(x, reference);
}

void glest_check_block(const glest_context *x, const psk_node *block, glest_place place)
{
    bool is_timed = psk_is_one_of("start-time", read_in(x, place));

    check_each(x, block, is_timed ? "start-time end-time" : "", true);
}
