/* What stands at a place in a psjson file that is being typed. */
#include "formats/psjson/psjson.h"

#include "fs/path.h"
#include "shared/json_cursor.h"

static const psk_field children[] = {
    { "children", PSK_TYPE_JSON, .help = "A list of the effects that play along with this one." },
};

static bool is_body(const psk_node *node);

static bool is_child(const psk_node *node)
{
    const psk_node *list = node->parent;

    return list && psk_equal(list->name, children->name) && is_body(list->parent);
}

/* Whether it holds groups of parameters. */
static bool is_body(const psk_node *node)
{
    return !node->parent || (psk_equal(node->name, "overrides") && is_child(node->parent));
}

/* The rows of an object that is no body and no child. */
static psk_fields members_of(psk_arena *arena, const psk_node *object)
{
    const psk_field *group = psk_field_named(psk_param_groups, object->name);
    const psk_field *top = psk_field_named(psk_psjson.fields, object->name);
    psk_type type = psk_params[psk_param_named(object->name)].type;

    if (group && is_body(object->parent))
        return psk_params_in(arena, group);
    if (top && !object->parent->parent)
        return top->members;
    if (type == PSK_TYPE_CURVE || type == PSK_TYPE_COLOR_CURVE)
        return psjson_curve_fields;
    if (psk_equal(object->parent->name, psk_params[PSK_TEXTURES].name))
        return psjson_flipbook_fields;
    if (psk_equal(object->parent->name, "frames"))
        return psjson_frame_fields;
    return (psk_fields){ 0 };
}

/* An extra's key may have several parts, so only one that is written out has a row. */
static psk_fields extras_at(const psk_checker *c, const psk_json_place *place)
{
    const psk_format *dialect = psjson_source_named(c->host.formats, place->object->name);
    const psk_field *extra = place->member ? psk_extra_field(dialect, place->member->name) : NULL;

    if (!extra)
        return (psk_fields){ 0 };

    psk_field *row = psk_copy(c->arena, extra, sizeof *extra);

    row->name = place->member->name;
    return (psk_fields){ .rows = row, .count = 1 };
}

static const char *base_of(const psk_document *document)
{
    const psk_node *base = psk_member(psk_member(document->root, "source"), "base");
    const char *folder = psk_folder_of(document->arena, document->path);

    return psk_normalize(document->arena,
                         psk_join(document->arena, folder, base ? base->text : "."));
}

void psjson_find_context(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor)
{
    psk_json_place place = psk_json_place_at(use->document, offset);

    if (!place.object)
        return;
    cursor->base = base_of(use->document);
    if (!place.object->parent)
        psk_fill_json_context(&place, psk_psjson.fields, cursor);
    if (is_body(place.object)) {
        psk_fill_json_context(&place, psk_param_groups, cursor);
        psk_fill_json_context(&place, (psk_fields)PSK_FIELDS(children), cursor);
    } else if (is_child(place.object)) {
        psk_fill_json_context(&place, psjson_child_fields, cursor);
        if (cursor->field && psk_equal(cursor->field->name, "path"))
            cursor->reference = cursor->value;
    } else if (psjson_source_named(c->host.formats, place.object->name)) {
        psk_fill_json_context(&place, extras_at(c, &place), cursor);
    } else {
        psk_fill_json_context(&place, members_of(c->arena, place.object), cursor);
    }
}
