/* What stands at a place in a plist or a pex that is being typed. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "formats/cocos/blend.h"
#include "syntax/xml_place.h"

#include <math.h>

#define KEY_TAG "<key>"

/* The row, as one number or text of a given name. */
static const psk_field *field_named(psk_arena *arena, cocos_row row, const char *name)
{
    psk_field *field = psk_copy(arena, &cocos_rows[row], sizeof *field);

    field->name = name;
    return field;
}

/* The value in the effect's terms, or NULL if there is nothing to add. */
static const char *meaning_of(psk_checker *c, const psk_format *format, cocos_key key,
                              const char *text)
{
    const psk_field *field = &cocos_rows[key.row];
    cocos_units units = { .is_pex = format == &psk_pex, .scale = c->scale };
    double written = cocos_read_number(key.row, (cocos_literal){ "", text }).number;
    double number = cocos_to_effect(&units, key, written);

    if (field->flags & PSK_IS_BLEND)
        return cocos_blend_factor_name(written);
    if (key.row == COCOS_TYPE && (written == 0 || written == 1))
        return written == 0 ? "gravity mode" : "radius mode";
    if (written == COCOS_KEEPS_START && isnan(number))
        return "the same as at the start";
    if (isinf(number))
        return "for ever";
    if (isnan(number) || !(field->flags & PSK_IN_PIXELS))
        return NULL;
    return psk_sprintf(c->arena, "%s %s",
                       psk_digits(written * psk_factor(field, c->scale), PSK_DIGITS_SHOWN).text,
                       psk_params[field->param].unit);
}

static void describe(psk_checker *c, const psk_use *use, cocos_key key, const char *name,
                     const char *text, psk_cursor_context *cursor)
{
    if (key.row == COCOS_ROW_COUNT)
        return;
    cursor->field = field_named(c->arena, key.row, name);
    if (text && !cocos_is_text(key.row))
        cursor->meaning = meaning_of(c, use->document->format, key, text);
}

/* What follows the start tag whose name is `name`, up to the next tag or the end of the line. */
static psk_span text_after(const char *bytes, psk_span name)
{
    size_t start = name.end + strcspn(bytes + name.end, "<>");

    start += bytes[start] == '>';
    return psk_span_of(start, start + strcspn(bytes + start, "<\r\n"));
}

static const psk_node *element_before(const psk_node *element)
{
    const psk_node *before = NULL;

    for (const psk_node *node = element->parent->first; node != element; node = node->next)
        before = node;
    return before;
}

static const char *text_in(const psk_node *element)
{
    return psk_slice(element->document,
                     text_after(element->document->content.bytes, element->span));
}

/* Offers each key that the file lacks, or that is being typed, between `before` and `after`. */
static void offer_keys(psk_checker *c, const psk_use *use, const char *typed, const char *before,
                       const char *after, psk_cursor_context *cursor)
{
    COCOS_EACH_ROW (row) {
        COCOS_EACH_PART (key, row) {
            const char *name = cocos_plist_key(c->arena, key);
            bool is_given =
                strstr(use->document->content.bytes, psk_concat(c->arena, KEY_TAG, name, "</key>"));

            if ((!is_given || psk_equal(name, typed)) &&
                cocos_is_read_by(row, cocos_engines_for(&psk_cocos, use->engine)))
                psk_add_candidate(c->arena, cursor, field_named(c->arena, row, name),
                                  psk_concat(c->arena, before, name, after));
        }
    }
}

static void describe_plist_key(psk_checker *c, const psk_use *use, const psk_node *key,
                               psk_cursor_context *cursor)
{
    const char *name = text_in(key);
    bool is_closed = psk_starts_with(use->document->content.bytes + cursor->span.end, "</");

    offer_keys(c, use, name, "", is_closed ? "" : "</key>", cursor);
    describe(c, use, cocos_find_plist_key(name), name, key->next ? text_in(key->next) : NULL,
             cursor);
}

void cocos_find_plist_context(psk_checker *c, const psk_use *use, size_t offset,
                              psk_cursor_context *cursor)
{
    psk_xml_place place = psk_xml_place_at(use->document, offset);
    const psk_node *open = place.parent;

    if (place.part != PSK_XML_BETWEEN_TAGS || !open || !open->parent)
        return;
    if (psk_equal(open->name, "dict") && !open->parent->parent) {
        cursor->span = place.span;
        offer_keys(c, use, "", KEY_TAG, "</key>", cursor);
        return;
    }

    psk_span text = text_after(use->document->content.bytes, open->span);
    const psk_node *before = element_before(open);

    if (!psk_touches(text, offset) || !psk_equal(open->parent->name, "dict"))
        return;
    cursor->span = text;
    cursor->is_value = !psk_equal(open->name, "key");
    if (!cursor->is_value)
        describe_plist_key(c, use, open, cursor);
    else if (before && psk_equal(before->name, "key"))
        describe(c, use, cocos_find_plist_key(text_in(before)), text_in(before), text_in(open),
                 cursor);
}

static void describe_pex_element(psk_checker *c, const psk_use *use, const psk_xml_place *place,
                                 psk_cursor_context *cursor)
{
    bool is_given[COCOS_ROW_COUNT + 1] = { 0 };
    const psk_node *element = place->element;

    PSK_EACH_CHILD (node, use->document->root)
        is_given[cocos_find_pex_element(node->name)] |= node != element;
    COCOS_EACH_ELEMENT (row)
        if (!is_given[row] && cocos_is_read_by(row, COCOS_STARLING))
            psk_add_candidate(c->arena, cursor, field_named(c->arena, row, cocos_pex_element(row)),
                              psk_concat(c->arena, element ? "" : "<", cocos_pex_element(row), ""));

    const psk_node *value = psk_find_node(element, PSK_NODE_ATTRIBUTE, "value");

    if (element)
        describe(c, use, (cocos_key){ .row = cocos_find_pex_element(element->name) }, element->name,
                 value ? value->text : NULL, cursor);
}

static void describe_pex_attribute(psk_checker *c, const psk_use *use, const psk_xml_place *place,
                                   psk_cursor_context *cursor)
{
    cocos_row first = cocos_find_pex_element(place->element->name);
    const psk_node *typed = place->attribute;

    if (first == COCOS_ROW_COUNT)
        return;
    if (typed)
        describe(c, use, cocos_find_pex_attribute(first, typed->name), place->element->name,
                 typed->text, cursor);
    for (cocos_row row = first; row <= cocos_last_pex_row(first) && !cursor->is_value; row++) {
        COCOS_EACH_PART (key, row) {
            const char *name = cocos_pex_attribute(key);
            const psk_node *given = psk_find_node(place->element, PSK_NODE_ATTRIBUTE, name);

            if (!given || given == typed)
                psk_add_candidate(c->arena, cursor, field_named(c->arena, row, name), name);
        }
    }
}

void cocos_find_pex_context(psk_checker *c, const psk_use *use, size_t offset,
                            psk_cursor_context *cursor)
{
    psk_xml_place place = psk_xml_place_at(use->document, offset);

    if (!place.parent)
        return;
    cursor->span = place.span;
    cursor->is_value = place.part == PSK_XML_AT_VALUE;
    cursor->before_word = place.opener;
    cursor->after_word = place.closer;
    if (place.part == PSK_XML_BETWEEN_TAGS || place.part == PSK_XML_AT_ELEMENT)
        describe_pex_element(c, use, &place, cursor);
    else
        describe_pex_attribute(c, use, &place, cursor);
}
