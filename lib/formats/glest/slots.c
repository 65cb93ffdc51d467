/* Where each value stands in a Glest file, row by row. */
#include "formats/glest/glest.h"

#include "shared/slot.h"

static void list_members(psk_slotting *s, psk_slot *element, const psk_field *field,
                         const char *key);

static const char *key_below(const psk_slotting *s, const char *key, const char *name)
{
    return key ? psk_concat(s->arena, key, ".", name) : name;
}

static psk_slot *add_attribute(psk_slotting *s, psk_slot *element, const char *name,
                               const psk_field *row, const char *key)
{
    psk_slot *slot =
        psk_add_slot(s, element, PSK_SLOT_VALUE, name, glest_attribute(element->node, name));

    return psk_describe_slot(s, slot, row, key);
}

static void fill(psk_slotting *s, psk_slot *slot, const char *key)
{
    psk_value value;

    /* A texture or a model that is switched off keeps its path. */
    if (psk_hold_row(s, slot->row, key, &value) && (slot->type != PSK_TYPE_PATH || *value.text))
        psk_fill_value(slot, &value);
}

static void list_parts(psk_slotting *s, psk_slot *element, const psk_field *row, const char *key)
{
    bool is_packed = glest_attribute(element->node, "rgba") &&
                     (s->effect->engine == PSK_GAE || !glest_attribute(element->node, "red"));
    psk_value value;

    if (is_packed) {
        psk_slot *packed = add_attribute(s, element, "rgba", row, key);

        psk_name_slot(s, packed, key_below(s, key, "rgba"));
        packed->channels = psk_width_of(row->type);
        fill(s, packed, key);
        return;
    }

    bool has_value = psk_hold_row(s, row, key, &value);

    for (size_t i = 0; i < psk_width_of(row->type); i++) {
        const psk_field *part = &row->members.rows[i];
        psk_slot *slot = add_attribute(s, element, part->name, part, key_below(s, key, part->name));

        psk_name_slot(s, slot, key);
        slot->param = row->param;
        slot->part_of = row->type;
        slot->is_required = true;
        if (has_value)
            psk_fill_number(slot, value.n[i]);
    }
}

static void list_own_value(psk_slotting *s, psk_slot *element, const psk_field *row,
                           const char *key)
{
    const char *name = glest_key_of(row);
    psk_slot *slot = add_attribute(s, element, name, row, key);

    psk_name_slot(s, slot, key_below(s, key, name));
    slot->is_required = true;
    if (glest_is_switch(row))
        psk_fill_number(slot, psk_path(s->effect, row->members.rows->param) != NULL);
    else
        fill(s, slot, key);
}

static void list_element(psk_slotting *s, psk_slot *parent, const psk_field *row,
                         const psk_node *node, const char *key)
{
    psk_slot *element = psk_add_slot(s, parent, PSK_SLOT_GROUP, row->name, node);

    if (row->type == PSK_TYPE_VECTOR || row->type == PSK_TYPE_COLOR) {
        list_parts(s, element, row, key);
        return;
    }
    if (glest_key_of(row))
        list_own_value(s, element, row, key);
    list_members(s, element, row, key);
}

static void list_repeated(psk_slotting *s, psk_slot *parent, const psk_field *row, const char *key)
{
    size_t count = 0;

    PSK_EACH_CHILD (node, parent->node)
        if (node->kind == PSK_NODE_ELEMENT && psk_equal(node->name, row->name))
            list_element(s, parent, row, node,
                         psk_sprintf(s->arena, "%s.%zu.%s", key, ++count, row->name));
}

/* Whether the engine would read a member of `field` that was added. Overrides get no new ones. */
static bool may_be_added(const psk_slotting *s, const psk_slot *element, const psk_field *field,
                         const psk_field *row)
{
    if (s->is_child || !glest_reads(row, s->effect->engine, s->effect->kind) ||
        (row->flags & PSK_DOCUMENT_ONLY))
        return false;
    return !row->when || !field || glest_is_switch(field) ||
           psk_is_one_of(glest_text(element->node, glest_key_of(field)), row->when);
}

static void list_attribute(psk_slotting *s, psk_slot *element, const psk_field *field,
                           const psk_field *row, const char *key)
{
    psk_slot *slot = add_attribute(s, element, row->name, row, key);
    bool is_off = glest_is_switch(field) && !psk_path(s->effect, field->members.rows->param);

    slot->is_required = (row->flags & PSK_REQUIRED) && !is_off;
    fill(s, slot, key);
}

/* `field` is NULL for the root, and for the overrides in a reference. */
static void list_members(psk_slotting *s, psk_slot *element, const psk_field *field,
                         const char *key)
{
    psk_fields fields = field ? field->members : psk_glest.fields;

    PSK_EACH_FIELD (row, fields) {
        bool is_attribute = row->flags & PSK_IS_ATTRIBUTE;
        const psk_node *node = is_attribute ? glest_attribute(element->node, row->name)
                                            : glest_element(element->node, row->name);

        if (glest_variant(fields, row, s->effect->engine, s->effect->kind) != row ||
            !(node || may_be_added(s, element, field, row)))
            continue;
        if (is_attribute && field)
            list_attribute(s, element, field, row, key_below(s, key, row->name));
        else if (!(row->flags & PSK_REPEATS))
            list_element(s, element, row, node, key_below(s, key, row->name));
        else if (node)
            list_repeated(s, element, row, key);
    }
}

static void list_children(const psk_slotting *s, const psk_effect *parent);

static void list_overrides(const psk_slotting *s, const psk_node *reference,
                           const psk_effect *effect)
{
    psk_slotting inner = {
        .arena = s->arena, .scale = s->scale, .effect = effect, .is_child = true
    };

    list_members(&inner, psk_add_slot(&inner, s->root, PSK_SLOT_GROUP, "", reference), NULL, NULL);
    list_children(s, effect);
}

/* The children of an effect that a unit overrides may stand in either file. */
static void list_children(const psk_slotting *s, const psk_effect *parent)
{
    PSK_EACH (child, parent->children) {
        if (!child->overrides || child->reference->node->document != s->document)
            continue;

        psk_effect *overrides = psk_shallow_copy(s->arena, child->overrides);

        overrides->engine = s->effect->engine;
        overrides->kind = PSK_UNIT;
        list_overrides(s, child->reference->node, overrides);
    }
}

/* In GAE, the blend factors stand in place of a mode, which only a unit effect has. */
static void blend_by_factors(psk_slotting *s)
{
    psk_effect *effect = psk_shallow_copy(s->arena, s->effect);

    s->holds[PSK_BLEND] = true;
    if (s->assigned != PSK_BLEND ||
        (effect->kind == PSK_UNIT && !glest_element(s->document->root, "blend-func")))
        return;
    glest_set_blend(effect, (psk_blend)psk_choice(effect, PSK_BLEND));
    s->effect = effect;
}

void glest_list_slots(psk_slotting *s)
{
    psk_slot *root = psk_add_slot(s, NULL, PSK_SLOT_GROUP, "", s->document->root);

    if (s->overrides) {
        list_overrides(s, s->overrides, s->effect);
        return;
    }
    if (s->effect->engine == PSK_GAE)
        blend_by_factors(s);
    list_members(s, root, NULL, NULL);
    list_children(s, s->effect);
}
