/* From a Glest document to a stated effect. Every field that is right goes in, whichever engine
 * and kind it is for, since the same file may be used as another kind. */
#include "formats/glest/glest.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

typedef struct {
    psk_effect *effect;
    psk_engine engine;
    psk_kind kind;
    const psk_node *reference; /* in a unit, whose attributes are its own affair; or NULL */
} lifter;

static void lift_members(const lifter *l, const psk_field *field, const psk_node *element,
                         const char *key);

static void lose(const lifter *l, const psk_node *node, const char *why)
{
    psk_add_leftover(l->effect, node->name, (psk_place){ node->document, node->span }, why);
}

/* For what the engine passes over. */
static void leave(const lifter *l, const psk_node *node, const char *why)
{
    const char *name = node->kind == PSK_NODE_TEXT ? "text" : node->name;

    psk_leave_ignored(l->effect, name, (psk_place){ node->document, node->span }, why);
}

static const char *key_below(const lifter *l, const char *key, const psk_field *row)
{
    return key ? psk_concat(l->effect->arena, key, ".", row->name) : row->name;
}

static bool parse_number(const lifter *l, const psk_field *row, const psk_node *attribute,
                         double *number)
{
    if (!attribute || !glest_parse_number(row->type, attribute->text, number))
        return false;
    if (!isfinite((float)*number)) {
        lose(l, attribute, "no other format can hold it, so it becomes 0");
        *number = 0;
    }
    /* The engine takes what rounds into the range as a float. */
    if (!psk_in_range(row, *number))
        *number = (float)*number;
    return psk_in_range(row, *number);
}

static bool parse_scalar(const lifter *l, const psk_field *row, const psk_node *attribute,
                         psk_value *value)
{
    if (!attribute)
        return false;
    if (row->type == PSK_TYPE_NUMBER || row->type == PSK_TYPE_INTEGER) {
        *value = (psk_value){ row->type, .text = attribute->text, .written = attribute->text,
                              .node = attribute };
        return parse_number(l, row, attribute, &value->n[0]);
    }
    if (row->type == PSK_TYPE_CHOICE)
        *value = psk_parse_value(row, glest_choice_meant(row, l->engine, attribute->text));
    else
        *value = psk_parse_value(row, attribute->text);
    value->node = attribute;
    if (strstr(attribute->text, PSK_REPLACEMENT))
        lose(l, attribute, "its bytes that are not UTF-8 become U+FFFD");
    if (row->type == PSK_TYPE_BOOL)
        return psk_is_one_of(attribute->text, "true false");
    return row->type != PSK_TYPE_CHOICE || value->n[0] >= 0;
}

static bool parse_parts(const lifter *l, const psk_field *row, const psk_node *element,
                        psk_value *value)
{
    const psk_node *rgba = row->type == PSK_TYPE_COLOR ? glest_attribute(element, "rgba") : NULL;
    bool packed = rgba && (l->engine == PSK_GAE || !glest_attribute(element, "red"));

    *value = (psk_value){ .node = element };
    PSK_EACH_CHILD (node, element)
        if (!glest_row(row->members, node, l->engine, l->kind) ||
            glest_attribute(element, node->name) != node || (node == rgba) != packed)
            leave(l, node, "the engine does not read it");
    if (packed)
        return psk_parse_rgba(rgba->text, value->n);
    for (size_t i = 0; i < psk_width_of(row->type); i++) {
        const psk_field *part = &row->members.rows[i];

        if (!parse_number(l, part, glest_attribute(element, part->name), &value->n[i]))
            return false;
    }
    return true;
}

static void store_defaults(const lifter *l, psk_fields fields, const char *key, const char *state)
{
    PSK_EACH_FIELD (row, fields) {
        if (!glest_reads(row, l->engine, l->kind) || (row->flags & PSK_DOCUMENT_ONLY) ||
            (row->when && !psk_is_one_of(state, row->when)))
            continue;
        if (row->type == PSK_TYPE_GROUP)
            store_defaults(l, row->members, key_below(l, key, row), "");
        else if (glest_is_switch(row) && row->fallback &&
                 !l->effect->values[row->members.rows->param])
            psk_set(l->effect, row->members.rows->param,
                    (psk_value){ .text = "", .name = row->name, .origin = PSK_FROM_DEFAULT });
        else if (row->fallback && !glest_is_switch(row) && !psk_equal(row->name, "child-particles"))
            psk_store_fallback(l->effect, row, key_below(l, key, row), PSK_DEFAULT_SCALE);
    }
}

static void lift_children(const lifter *l, const psk_node *block)
{
    const psk_node *state = glest_attribute(block, "value");
    bool on = state && psk_equal(state->text, "true");

    l->effect->states_children = true;
    PSK_EACH_CHILD (node, block) {
        const psk_node *path = glest_attribute(node, "path");

        if (node == state)
            continue;
        if (!on || !path || node->swallowed || l->effect->children.count > PSK_MAX_CHILDREN) {
            leave(l, node, on ? "the engine does not read it" : "it is switched off");
            continue;
        }

        psk_child *child = psk_add_child(l->effect, path->text, PSK_WITH_EMITTER, node);
        lifter inside = { psk_effect_new(l->effect->arena, &psk_glest), l->engine, PSK_UNIT };

        lift_members(&inside, NULL, node, NULL);
        child->overrides = node->first != node->last ? inside.effect : NULL;
    }
}

static void lift_element(const lifter *l, const psk_field *row, const psk_node *element,
                         const char *key)
{
    const char *own = glest_key_of(row);
    psk_value value = { 0 };

    if (psk_equal(row->name, "child-particles")) {
        lift_children(l, element);
        return;
    }
    if (row->type != PSK_TYPE_GROUP &&
        !(own ? parse_scalar(l, row, glest_attribute(element, own), &value)
              : parse_parts(l, row, element, &value))) {
        lose(l, element, "its value is not one that the field takes");
        return;
    }
    if (glest_is_switch(row) && value.n[0] == 0)
        psk_store(l->effect, row->members.rows, key, (psk_value){ .text = "", .node = value.node },
                  PSK_DEFAULT_SCALE);
    else if (row->type != PSK_TYPE_GROUP && !glest_is_switch(row))
        psk_store(l->effect, row, key, value, PSK_DEFAULT_SCALE);
    if (own ? row->members.count > 0 || element->first != element->last
            : row->type == PSK_TYPE_GROUP)
        lift_members(l, row, element, key);
}

/* `field` is NULL for the root, and for the overrides in a reference. */
static void lift_members(const lifter *l, const psk_field *field, const psk_node *element,
                         const char *key)
{
    psk_fields fields = field ? field->members : psk_glest.fields;
    const char *own = field ? glest_key_of(field) : "path";
    const char *state = own ? glest_text(element, own) : "";
    const psk_node *own_attribute = own ? glest_attribute(element, own) : NULL;
    size_t *seen = psk_alloc(l->effect->arena, fields.count * sizeof *seen);
    psk_value value;

    PSK_EACH_CHILD (node, element) {
        bool is_attribute = node->kind == PSK_NODE_ATTRIBUTE;
        const psk_field *row = glest_is_markup(node) && !node->swallowed
                                   ? glest_row(fields, node, l->engine, l->kind)
                                   : NULL;
        size_t count = row ? ++seen[row - fields.rows] : 0;

        if (node == own_attribute || (is_attribute && element == l->reference))
            continue;
        if (!row || count > (row->flags & PSK_REPEATS ? GLEST_MOST_TEXTURES : 1))
            leave(l, node,
                  row ? "it repeats an earlier one, and the engine reads only that"
                      : "the engine does not read it");
        else if (field && glest_is_switch(field) && !psk_equal(state, "true"))
            leave(l, node, "it is switched off");
        else if (!is_attribute)
            lift_element(l, row, node,
                         row->flags & PSK_REPEATS
                             ? psk_sprintf(l->effect->arena, "%s.%zu.%s", key, count, row->name)
                             : key_below(l, key, row));
        else if (parse_scalar(l, row, node, &value))
            psk_store(l->effect, row, key_below(l, key, row), value, PSK_DEFAULT_SCALE);
        else
            lose(l, node, "its value is not one that the field takes");
    }
    /* An element is replaced whole, so even in an override what it leaves out is the default. */
    if (field)
        store_defaults(l, fields, key, state);
}

static bool lacks_required(const lifter *l, const psk_node *root)
{
    PSK_EACH_FIELD (row, psk_glest.fields)
        if ((row->flags & PSK_REQUIRED) && glest_reads(row, l->engine, l->kind) &&
            !glest_element(root, row->name))
            return true;
    return false;
}

static void merge_overrides(const lifter *l, const psk_node *reference)
{
    lifter inside = { .effect = psk_effect_new(l->effect->arena, &psk_glest),
                      .engine = l->engine,
                      .kind = l->kind,
                      .reference = reference };

    lift_members(&inside, NULL, reference, NULL);
    psk_merge(l->effect, inside.effect);
    l->effect->states_children = l->effect->states_children || inside.effect->states_children;
    PSK_EACH (leftover, inside.effect->leftovers)
        PSK_PUSH(l->effect->arena, l->effect->leftovers, *leftover);
}

void glest_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    psk_document *document = use->document;
    glest_context x = glest_context_of(c, use);
    lifter l = { psk_effect_new(c->arena, &psk_glest), x.engine, x.kind };

    l.effect->kind = x.kind;
    l.effect->engine = x.engine;
    l.effect->partial = use->supplied && lacks_required(&l, document->root);
    lift_members(&l, NULL, document->root, NULL);
    store_defaults(&l, psk_glest.fields, NULL, "");
    if (use->is_overridden && use->overrides)
        merge_overrides(&l, use->overrides);
    if (!psk_equal(document->root->name, glest_root_name(x.kind)) &&
        psk_ends_with(document->root->name, "particle-system"))
        psk_set_extra(l.effect, psk_glest.extras.rows, GLEST_ROOT_KEY,
                      (psk_value){ .text = document->root->name })
            ->idle = true;
    psk_leave_comments(l.effect, document);
    PSK_PUSH(c->arena, *effects, l.effect);
}
