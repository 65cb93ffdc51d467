/* What no row describes rides along as JSON, and is written back from it.
 *
 * A plist's values are their like in JSON, and one that has none, such as a date, is
 * {"<date>": "its text"}. An element of a pex is an object of its attributes and elements, and
 * several of one name are a list. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "syntax/xml.h"

#include <math.h>

#define OWN_TEXT "#text"
#define LITERAL_TAGS "real integer string data date true false"

static psk_node *add_json(psk_node *parent, const psk_node *source, const char *name,
                          psk_node_kind kind)
{
    psk_node *json = psk_add_node(source->document, parent, kind, source->span);

    json->name = name;
    json->name_span = source->name_span;
    return json;
}

psk_node *cocos_json_of_literal(const psk_node *entry, const psk_node *value)
{
    psk_node *json = add_json(NULL, entry, "", PSK_NODE_OBJECT);

    add_json(json, value, value->name, PSK_NODE_STRING)->text = value->text;
    return json;
}

/* A real keeps a point, which tells it from an integer. False if it is no plain number. */
static bool make_number(psk_node *json, const psk_node *value)
{
    bool is_real = psk_equal(value->name, "real");
    const char *tail = is_real ? ".0" : "";
    double number;

    if ((!is_real && !psk_equal(value->name, "integer")) || !*value->text ||
        !psk_parse_number(value->text, &number) || !(fabs(number) < 1e15) ||
        (!is_real && number != trunc(number)))
        return false;

    psk_numeral numeral = psk_digits(number, PSK_DIGITS_STORED);

    json->kind = PSK_NODE_NUMBER;
    json->number = number;
    json->text = psk_concat(value->document->arena, numeral.text,
                            strpbrk(numeral.text, ".e") ? "" : tail, "");
    return true;
}

static void fill_from_plist(psk_node *json, const psk_node *value);

static void fill_from_container(psk_node *json, const psk_node *container)
{
    const char *key = "";

    PSK_EACH_CHILD (child, container) {
        if (child->kind == PSK_NODE_ELEMENT && psk_equal(child->name, "key"))
            key = json->kind == PSK_NODE_OBJECT ? child->text : "";
        else if (child->kind == PSK_NODE_ELEMENT)
            fill_from_plist(add_json(json, child, key, PSK_NODE_OBJECT), child);
    }
}

static void fill_from_plist(psk_node *json, const psk_node *value)
{
    if (psk_is_one_of(value->name, "dict array")) {
        json->kind = psk_equal(value->name, "dict") ? PSK_NODE_OBJECT : PSK_NODE_ARRAY;
        fill_from_container(json, value);
    } else if (psk_is_one_of(value->name, "true false")) {
        json->kind = PSK_NODE_BOOL;
        json->text = value->name;
        json->number = psk_equal(value->name, "true");
    } else if (psk_equal(value->name, "string")) {
        json->kind = PSK_NODE_STRING;
        json->text = value->text;
    } else if (!make_number(json, value)) {
        const char *tag = psk_concat(value->document->arena, "<", value->name, ">");

        add_json(json, value, tag, PSK_NODE_STRING)->text = value->text;
    }
}

psk_node *cocos_json_of_plist_entry(const psk_node *entry)
{
    psk_node *json = add_json(NULL, entry, "", PSK_NODE_OBJECT);

    fill_from_plist(json, entry->first);
    return json;
}

/* White space beside a child element is only layout. */
static const char *own_text(const psk_node *element)
{
    const char *start = element->text + strspn(element->text, PSK_SPACES);
    size_t size = strlen(start);

    if (size > 0 && (!element->last || element->last->kind == PSK_NODE_ATTRIBUTE))
        return element->text;
    while (size > 0 && psk_is_space(start[size - 1]))
        size--;
    return psk_strndup(element->document->arena, start, size);
}

psk_node *cocos_json_of_pex_parts(const psk_node *element, cocos_nodes parts)
{
    psk_arena *arena = element->document->arena;
    psk_node *json = add_json(NULL, element, "", PSK_NODE_OBJECT);
    const char *text = own_text(element);
    cocos_nodes elements = { 0 };

    PSK_EACH (part, parts) {
        if ((*part)->kind == PSK_NODE_ATTRIBUTE)
            add_json(json, *part, (*part)->name, PSK_NODE_STRING)->text = (*part)->text;
        else if ((*part)->kind == PSK_NODE_ELEMENT)
            PSK_PUSH(arena, elements, *part);
    }
    if (*text)
        add_json(json, element, OWN_TEXT, PSK_NODE_STRING)->text = text;

    cocos_groups groups = cocos_group_by_name(arena, elements);

    PSK_EACH (group, groups) {
        psk_node *member = cocos_json_of_pex_elements(**group);

        member->name = (*group)->items[0]->name;
        psk_append_node(json, member);
    }
    return json;
}

static psk_node *json_of_element(const psk_node *element)
{
    cocos_nodes parts = { 0 };

    PSK_EACH_CHILD (child, element)
        PSK_PUSH(element->document->arena, parts, child);
    return cocos_json_of_pex_parts(element, parts);
}

cocos_groups cocos_group_by_name(psk_arena *arena, cocos_nodes nodes)
{
    cocos_groups groups = { 0 };
    psk_map by_name = { 0 };

    PSK_EACH (node, nodes) {
        cocos_nodes *group = psk_map_get(&by_name, (*node)->name);

        if (!group) {
            group = PSK_NEW(arena, cocos_nodes);
            psk_map_set(arena, &by_name, (*node)->name, group);
            PSK_PUSH(arena, groups, group);
        }
        PSK_PUSH(arena, *group, *node);
    }
    return groups;
}

psk_node *cocos_json_of_pex_elements(cocos_nodes elements)
{
    if (elements.count == 1)
        return json_of_element(elements.items[0]);

    psk_node *list = add_json(NULL, elements.items[0], "", PSK_NODE_ARRAY);

    PSK_EACH (element, elements)
        psk_append_node(list, json_of_element(*element));
    return list;
}

static void put_text_element(psk_text *out, const char *tag, const char *text, size_t depth)
{
    psk_put_repeated(out, '\t', depth);
    psk_putf(out, "<%s>", tag);
    psk_put_xml_text(out, text);
    psk_putf(out, "</%s>\n", tag);
}

static void put_tag(psk_text *out, const char *before, const char *tag, const char *after,
                    size_t depth)
{
    psk_put_repeated(out, '\t', depth);
    psk_putf(out, "%s%s%s\n", before, tag, after);
}

void cocos_put_plist_key(psk_text *out, const char *key, size_t depth)
{
    put_text_element(out, "key", key, depth);
}

void cocos_put_plist_literal(psk_text *out, cocos_literal literal, size_t depth)
{
    /* Cocos2d-JS throws on a <real> with nothing in it. */
    bool is_kept = psk_is_one_of(literal.tag, LITERAL_TAGS) &&
                   (*literal.text || !psk_is_one_of(literal.tag, "real integer"));

    if (psk_is_one_of(literal.tag, "true false"))
        put_tag(out, "<", literal.tag, "/>", depth);
    else
        put_text_element(out, is_kept ? literal.tag : "string", literal.text, depth);
}

/* The tag is NULL for a dict or an array. */
static cocos_literal literal_of(psk_arena *arena, const psk_node *json)
{
    const psk_node *only = json->first == json->last ? json->first : NULL;

    if (json->kind == PSK_NODE_BOOL)
        return (cocos_literal){ json->text, "" };
    if (json->kind == PSK_NODE_NUMBER)
        return (cocos_literal){ strpbrk(json->text, ".eE") ? "real" : "integer", json->text };
    if (json->kind != PSK_NODE_OBJECT && json->kind != PSK_NODE_ARRAY)
        return (cocos_literal){ "string", json->text };
    if (only && *only->name == '<' && psk_ends_with(only->name, ">") &&
        only->kind == PSK_NODE_STRING)
        return (cocos_literal){ psk_strndup(arena, only->name + 1, strlen(only->name) - 2),
                                only->text };
    return (cocos_literal){ 0 };
}

void cocos_put_plist_value(psk_text *out, const psk_node *json, size_t depth)
{
    cocos_literal literal = literal_of(out->arena, json);
    const char *container = json->kind == PSK_NODE_OBJECT ? "dict" : "array";

    if (literal.tag) {
        cocos_put_plist_literal(out, literal, depth);
        return;
    }
    put_tag(out, "<", container, ">", depth);
    PSK_EACH_CHILD (child, json) {
        if (json->kind == PSK_NODE_OBJECT)
            cocos_put_plist_key(out, child->name, depth + 1);
        cocos_put_plist_value(out, child, depth + 1);
    }
    put_tag(out, "</", container, ">", depth);
}

/* An edited psjson may have any text for a name. */
static bool is_xml_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!psk_is_word(*c) && !psk_is_among(*c, ".-:") && (signed char)*c > 0)
            return false;
    return *name && !psk_is_among(*name, ".-" PSK_DIGITS);
}

static bool is_container(const psk_node *json)
{
    return json->kind == PSK_NODE_OBJECT || json->kind == PSK_NODE_ARRAY;
}

/* An attribute that comes twice is no XML, so the first one stays. */
static void add_members(cocos_element *element, const psk_node *json, size_t depth)
{
    psk_text *attributes = &element->attributes;

    PSK_EACH_CHILD (member, json) {
        const char *start = psk_concat(attributes->arena, " ", member->name, "=\"");

        if (is_container(member))
            cocos_put_pex_elements(&element->inside, member->name, member, depth + 1);
        else if (is_xml_name(member->name) && !strstr(psk_string(attributes), start))
            psk_put_xml_attribute(attributes, member->name, member->text);
    }
}

void cocos_put_pex_element(psk_text *out, cocos_element element, const psk_node *json, size_t depth)
{
    const psk_node *text = json ? psk_member(json, OWN_TEXT) : NULL;

    if (json)
        add_members(&element, json, depth);
    psk_put_repeated(out, '\t', depth);
    psk_putf(out, "<%s%s", element.name, psk_string(&element.attributes));
    if (!text && element.inside.size == 0) {
        psk_put(out, "/>\n");
        return;
    }
    psk_put_char(out, '>');
    psk_put_xml_text(out, text ? text->text : "");
    if (element.inside.size > 0)
        psk_putf(out, "\n%s", psk_string(&element.inside));
    put_tag(out, "</", element.name, ">", element.inside.size > 0 ? depth : 0);
}

void cocos_put_pex_elements(psk_text *out, const char *name, const psk_node *json, size_t depth)
{
    if (json->kind == PSK_NODE_OBJECT && is_xml_name(name))
        cocos_put_pex_element(out, cocos_empty_element(out->arena, name), json, depth);
    else if (json->kind == PSK_NODE_ARRAY)
        PSK_EACH_CHILD (item, json)
            cocos_put_pex_elements(out, name, item, depth);
}
