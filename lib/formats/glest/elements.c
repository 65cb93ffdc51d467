/* Matches elements and attributes to their rows, and checks each one that it finds. */
#include "formats/glest/scope.h"

static void check_element(const glest_context *x, const psk_field *field, const psk_node *element);

const psk_node *glest_found(const glest_view *view, const char *name)
{
    for (size_t i = 0; i < view->fields.count; i++)
        if (view->slots[i].node && psk_equal(view->fields.rows[i].name, name))
            return view->slots[i].node;
    return NULL;
}

static void report_duplicate(psk_reporter *out, const psk_node *node)
{
    psk_help(psk_report(out, PSK_RULE_DUPLICATE_FIELD, psk_at_name(node),
                        "%s is given again, and the engine reads only the first", shown(node)),
             "remove one of them");
}

static void match(glest_scope *s, const psk_node *parent)
{
    PSK_EACH_CHILD (node, parent) {
        if (is_passed_over(s, node))
            continue;

        const psk_field *row = glest_is_markup(node) && !node->swallowed ? row_of(s, node) : NULL;
        const psk_node *found = row ? slot_of(s, row)->node : NULL;

        if (!row || !is_checked(s->x, row))
            s->has_strays = true;
        else if (!found)
            slot_of(s, row)->node = node;
        else if (found->parent == parent && !(row->flags & PSK_REPEATS))
            report_duplicate(out_of(s), node);
    }
}

static void check_repeats(const glest_scope *s, const psk_field *row, const psk_node *first)
{
    size_t count = 0;

    for (const psk_node *node = first; node; node = node->next) {
        if (node->kind != PSK_NODE_ELEMENT || (node != first && !psk_equal(node->name, row->name)))
            continue;
        if (++count <= GLEST_MOST_TEXTURES)
            check_element(s->x, row, node);
        else
            psk_report(out_of(s), PSK_RULE_OUT_OF_RANGE, psk_at_name(node),
                       "GAE has room for only %d textures", GLEST_MOST_TEXTURES);
    }
}

static void check_found(const glest_scope *s)
{
    PSK_EACH_FIELD (row, s->view->fields) {
        const psk_node *node = slot_of(s, row)->node;

        if (!node)
            continue;
        if (!glest_applies(s, row)) {
            if (node->kind == PSK_NODE_ELEMENT && (s->value || !s->field))
                psk_report(out_of(s), PSK_RULE_UNUSED_FIELD, psk_at_name(node),
                           "the engine does not read %s for this %s", shown(node),
                           s->field ? s->field->name : "shape");
        } else if (node->kind == PSK_NODE_ATTRIBUTE) {
            glest_check_scalar(s->x, row, row->name, node);
        } else if (row->flags & PSK_REPEATS) {
            check_repeats(s, row, node);
        } else {
            check_element(s->x, row, node);
        }
    }
}

static void check_scope(glest_scope *s, const psk_node *overrides)
{
    /* No engine reads it, so only its factors are held to the documentation. */
    bool is_unread_blend = s->field && psk_equal(s->field->name, "blend-mode");

    s->view->slots = psk_alloc(s->x->checker->arena, s->view->fields.count * sizeof(glest_slot));
    if (overrides)
        match(s, overrides);
    match(s, s->element);
    if (!is_unread_blend)
        glest_report_strays(s, s->element);
    if (overrides)
        glest_report_strays(s, overrides);
    if (!s->field && s->x->use->kind)
        glest_report_wrong_kind(s);
    if (!is_unread_blend)
        glest_report_missing(s);
    if (!s->names_only)
        check_found(s);
}

const char *glest_check_key(const glest_context *x, const psk_field *field, const psk_node *element)
{
    const char *key = glest_key_of(field);
    const psk_node *attribute = key ? glest_attribute(element, key) : NULL;

    if (key && !attribute && !element->broken)
        glest_report_missing_key(x, element, key);
    if (!attribute)
        return NULL;
    for (const psk_node *node = attribute->next; node && node->kind == PSK_NODE_ATTRIBUTE;
         node = node->next)
        if (psk_equal(node->name, key))
            report_duplicate(&x->checker->out, node);
    return glest_check_scalar(x, field, field == &glest_switch ? element->name : field->name,
                              attribute);
}

/* Says why an element that has been checked does nothing. */
static void report_unread(const glest_context *x, const psk_field *field, const psk_node *element)
{
    psk_reporter *out = &x->checker->out;

    if (psk_equal(field->name, "blend-mode"))
        glest_offer_rename(
            psk_report(out, PSK_RULE_IGNORED_FIELD, psk_at_name(element),
                       "no engine reads <blend-mode>, which is the documentation's name "
                       "for GAE's <blend-func>"),
            element, "blend-func");
    else if (field->flags & PSK_DOCUMENT_ONLY)
        psk_report(out, PSK_RULE_UNUSED_FIELD, psk_at_name(element),
                   "the documentation has %s, but no engine reads it", shown(element));
    else if (!glest_reads(field, x->engine, x->kind))
        psk_report(out, PSK_RULE_IGNORED_FIELD, psk_at_name(element), "%s ignores %s",
                   psk_engine_titles[x->engine], shown(element));
}

static void check_element(const glest_context *x, const psk_field *field, const psk_node *element)
{
    psk_reporter *out = &x->checker->out;
    bool lenient = out->lenient;
    glest_view view = { .fields = field->members };

    out->lenient =
        lenient || (field->flags & (PSK_DOCUMENT_ONLY | PSK_IS_BLEND)) == PSK_DOCUMENT_ONLY;

    glest_scope s = { .x = x,
                      .view = &view,
                      .field = field,
                      .element = element,
                      .value = glest_check_key(x, field, element),
                      .attributes_only = psk_equal(field->name, "child-particles") };
    const char *key = glest_key_of(field);
    bool is_bare = field->members.count == 0 && element->first == element->last && s.value;

    if (!is_bare && (s.value || !key || glest_attribute(element, key) ||
                     !glest_find_misspelt_key(element, key)))
        check_scope(&s, NULL);
    if (s.attributes_only && s.value && psk_equal(s.value, "true"))
        glest_follow_children(x, element);
    if (field->flags & (PSK_DOCUMENT_ONLY | PSK_IS_BLEND))
        report_unread(x, field, element);
    out->lenient = lenient;
}

void glest_check_attribute_names(const glest_context *x, psk_fields fields, const psk_node *element)
{
    glest_view view = { .fields = fields };
    glest_scope s = { .x = x,
                      .view = &view,
                      .field = &glest_switch,
                      .element = element,
                      .value = "",
                      .attributes_only = true,
                      .names_only = true };

    check_scope(&s, NULL);
}

void glest_check_effect(const glest_context *x, glest_view *view)
{
    view->fields = psk_glest.fields;
    check_scope(&(glest_scope){ .x = x, .view = view, .element = x->use->document->root },
                glest_engine_of(x)->reads_overrides ? x->use->overrides : NULL);
    if (x->kind == PSK_UNIT)
        glest_check_mesh_name(x, glest_found(view, "meshName"));
}
