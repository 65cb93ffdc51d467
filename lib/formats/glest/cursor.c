/* What stands at a place in an effect, or in a file that refers to effects, as it is typed. */
#include "formats/glest/glest.h"

#include "formats/glest/referrers.h"
#include "syntax/xml_place.h"

#define REFERENCES "particle-file particle originator-particle-file affected-particle-file"

static const psk_field file_element[] = {
    { "particle-file", PSK_TYPE_GROUP, PSK_REPEATS,
      .help = "An effect in another file. Elements inside replace the effect's own, whole." },
};

/* The rows for what an element holds. */
typedef struct {
    psk_fields fields;
    const psk_node *owner;
    const char *choice; /* the owner's own value, which decides the rows that are read; or NULL */
    psk_engine engine;
    psk_kind kind;
} level;

static bool is_reference(const psk_node *element)
{
    return psk_is_one_of(element->name, REFERENCES);
}

static bool is_attribute(const psk_field *field)
{
    return (field->flags & PSK_IS_ATTRIBUTE) != 0;
}

static const psk_field *row_of(const level *in, const psk_node *node)
{
    return glest_row(in->fields, node, in->engine, in->kind);
}

static level inside(level outer, const psk_field *row, const psk_node *element)
{
    const char *key = glest_key_of(row);

    outer.fields = row->members;
    outer.owner = element;
    outer.choice = key ? glest_text(element, key) : NULL;
    return outer;
}

static bool holds_elements(const psk_field *row)
{
    PSK_EACH_FIELD (member, row->members)
        if (!is_attribute(member))
            return true;
    return false;
}

static psk_kind kind_referred_to(const psk_node *reference)
{
    const psk_node *block = reference->parent;

    if (psk_equal(block->name, "splash") ||
        (psk_equal(block->name, "skill") && psk_equal(reference->name, "particle")))
        return PSK_SPLASH;
    return psk_equal(block->name, "projectile") ? PSK_PROJECTILE : PSK_UNIT;
}

/* An element that can hold no others was left open by mistake, and is passed over. */
static level level_in(const psk_node *element, level top)
{
    if (!element->parent)
        return top;

    level in = level_in(element->parent, top);
    const psk_field *row = row_of(&in, element);

    if (is_reference(element))
        return (level){ psk_glest.fields, element, .engine = in.engine,
                        .kind = kind_referred_to(element) };
    if (psk_is_one_of(element->name, "child-particles particles damage-particles"))
        return (level){ PSK_FIELDS(file_element), element, .engine = in.engine, .kind = in.kind };
    return row && holds_elements(row) ? inside(in, row, element) : in;
}

static bool is_offered(const level *in, const psk_field *field, const psk_node *typed)
{
    psk_node_kind kind = is_attribute(field) ? PSK_NODE_ATTRIBUTE : PSK_NODE_ELEMENT;
    const psk_node *given = psk_find_node(in->owner, kind, field->name);

    if (given && given != typed && !(field->flags & PSK_REPEATS))
        return false;
    if (field->when && in->choice && *in->choice && !psk_is_one_of(in->choice, field->when))
        return false;
    return glest_reads(field, in->engine, in->kind) && !(field->flags & PSK_DOCUMENT_ONLY);
}

static const char *value_of(const psk_field *row, const psk_node *element)
{
    psk_text text = { .arena = element->document->arena };

    if (glest_key_of(row))
        return glest_text(element, glest_key_of(row));
    if (row->type != PSK_TYPE_VECTOR)
        return NULL;
    PSK_EACH_FIELD (axis, row->members)
        psk_putf(&text, "%s%s", axis == row->members.rows ? "" : ", ",
                 glest_text(element, axis->name));
    return psk_string(&text);
}

static void describe_element(psk_arena *arena, const level *in, const psk_xml_place *place,
                             psk_cursor_context *cursor)
{
    PSK_EACH_FIELD (field, in->fields)
        if (!is_attribute(field) && is_offered(in, field, place->element))
            psk_add_candidate(arena, cursor, field,
                              psk_concat(arena, place->element ? "" : "<", field->name, ""));
    cursor->field = place->element ? row_of(in, place->element) : NULL;
    if (cursor->field)
        cursor->value = value_of(cursor->field, place->element);
}

/* An attribute with no help of its own, such as x or red, has its element's. */
static const psk_field *with_help(psk_arena *arena, const psk_field *field, const psk_field *row)
{
    psk_field *copy = psk_copy(arena, field, sizeof *field);

    if (!field->help) {
        copy->help = row->help;
        copy->unit = row->unit;
        copy->param = row->param;
        copy->scale = row->scale;
    }
    return copy;
}

static void describe_attribute(psk_arena *arena, const level *in, const psk_field *row,
                               const psk_xml_place *place, psk_cursor_context *cursor)
{
    const char *key = glest_key_of(row);
    const psk_node *typed = place->attribute;
    const psk_field *member = typed ? row_of(in, typed) : NULL;
    bool is_key = key && typed && psk_equal(typed->name, key);

    if (is_key || member) {
        cursor->field = is_key ? row : with_help(arena, member, row);
        cursor->value = typed->text;
    }
    if (cursor->is_value)
        return;
    if (key && (is_key || !glest_attribute(place->element, key))) {
        psk_field *named = psk_copy(arena, row, sizeof *row);

        named->name = key;
        psk_add_candidate(arena, cursor, named, key);
    }
    PSK_EACH_FIELD (field, in->fields)
        if (is_attribute(field) && is_offered(in, field, typed))
            psk_add_candidate(arena, cursor, with_help(arena, field, row), field->name);
}

static void describe_tag(psk_arena *arena, level in, const psk_xml_place *place,
                         psk_cursor_context *cursor)
{
    const psk_field *row = row_of(&in, place->element);

    if (is_reference(place->element)) {
        row = file_element;
        in = inside(in, row, place->element);
        in.fields = glest_reference_attributes;
        /* A child has no times or hit points. */
        if (psk_equal(place->parent->name, "child-particles"))
            in.fields.count = 1;
        describe_attribute(arena, &in, &(psk_field){ 0 }, place, cursor);
        if (place->attribute && psk_equal(place->attribute->name, "path"))
            cursor->field = row;
    } else if (row) {
        in = inside(in, row, place->element);
        describe_attribute(arena, &in, row, place, cursor);
    }
}

void glest_find_context(psk_checker *c, const psk_use *use, size_t offset,
                        psk_cursor_context *cursor)
{
    psk_document *document = use->document;
    psk_xml_place place = psk_xml_place_at(document, offset);

    if (!place.parent)
        return;

    bool is_referrer =
        glest_referrer_of(document->path, document->content.bytes) != GLEST_NO_REFERRER;
    glest_context x = glest_context_of(c, use);
    level top = { .fields = is_referrer ? (psk_fields){ 0 } : psk_glest.fields,
                  .owner = document->root,
                  .engine = x.engine,
                  .kind = x.kind };
    level in = level_in(place.parent, top);

    cursor->span = place.span;
    cursor->is_value = place.part == PSK_XML_AT_VALUE;
    cursor->quotes_all = true;
    cursor->before_word = place.opener;
    cursor->after_word = place.closer;
    if (place.part == PSK_XML_BETWEEN_TAGS || place.part == PSK_XML_AT_ELEMENT)
        describe_element(c->arena, &in, &place, cursor);
    else
        describe_tag(c->arena, in, &place, cursor);
    if (place.element && is_reference(place.element) &&
        (!place.attribute || psk_equal(place.attribute->name, "path")))
        cursor->reference = glest_text(place.element, "path");
}
