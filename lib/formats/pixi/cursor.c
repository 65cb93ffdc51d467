/* What stands at a place in a PixiJS file that is being typed. */
#include "formats/pixi/pixi.h"

#include "shared/json_cursor.h"

/* The rows for the keys of an object, or of the objects in an array. */
static psk_fields fields_of(const psk_node *node)
{
    if (!node->parent)
        return psk_pixi.fields;

    psk_fields outer = fields_of(node->parent);

    if (node->parent->kind == PSK_NODE_ARRAY)
        return outer;

    const psk_field *field = pixi_field(outer, node->parent, node->name);

    return field ? field->members : (psk_fields){ 0 };
}

/* The engines whose keys are offered at the top: those of the generation that the file is in. */
static unsigned engines_of(const psk_node *root)
{
    if (psk_member(root, "behaviors"))
        return PSK_BIT(PSK_PIXI_5);
    PSK_EACH_FIELD (field, psk_pixi.fields)
        if (field->engines && psk_member(root, field->name))
            return field->engines;
    return PSK_BIT(PSK_PIXI_4) | PSK_BIT(PSK_PIXI_5);
}

void pixi_find_context(psk_checker *c, const psk_use *use, size_t offset,
                       psk_cursor_context *cursor)
{
    psk_json_place place = psk_json_place_at(use->document, offset);

    if (!place.object)
        return;

    psk_fields fields = fields_of(place.object);
    unsigned engines = engines_of(use->document->root);

    PSK_EACH_FIELD (field, fields) {
        bool is_here = place.member && psk_equal(place.member->name, field->name);

        if (pixi_field(fields, place.object, field->name) == field &&
            (is_here || !field->engines || (field->engines & engines)))
            psk_fill_json_context(&place, (psk_fields){ field, 1 }, cursor);
    }
    if (cursor->field && cursor->field->choices && psk_equal(cursor->field->name, "type") &&
        fields.count > 1) {
        const psk_field *typed = pixi_field(fields, place.object, fields.rows[1].name);

        cursor->meaning = typed ? psk_strdup(c->arena, typed->help) : NULL;
    }
}
