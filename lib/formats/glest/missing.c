/* What the engine needs of an element, and the findings when that is not there. */
#include "formats/glest/scope.h"

#include "base/spelling.h"

bool glest_applies(const glest_scope *s, const psk_field *row)
{
    if (row->param == PSK_DIRECTION && s->x->engine == PSK_MEGAGLEST) {
        const psk_node *shape = glest_found(s->view, "shape");

        return !shape || psk_is_one_of(glest_text(shape, "value"), "linear conical");
    }
    if (s->field && s->field->type == PSK_TYPE_COLOR && s->x->engine == PSK_GAE)
        return row->type == PSK_TYPE_COLOR || !glest_attribute(s->element, "rgba");
    return !row->when || (s->value && psk_is_one_of(s->value, row->when));
}

static bool is_needed(const glest_scope *s, const psk_field *row)
{
    const glest_context *x = s->x;

    if (!is_checked(x, row) || !glest_applies(s, row))
        return false;
    if (s->field)
        return true;
    if (x->use->supplied &&
        (psk_is_one_of("*", x->use->supplied) || psk_is_one_of(row->name, x->use->supplied)))
        return false;
    return !psk_equal(row->name, "texture") || !glest_found(s->view, "textures");
}

bool glest_is_missing(const glest_scope *s, const psk_field *row)
{
    return (row->flags & PSK_REQUIRED) && !slot_of(s, row)->node && !slot_of(s, row)->excused &&
           is_needed(s, row);
}

static const char *example_value(const psk_field *field)
{
    if (field->choices)
        return field->choices[0];
    return field->type == PSK_TYPE_BOOL ? "false" : "...";
}

static const char *example_of(psk_arena *arena, const psk_field *field)
{
    psk_text text = { .arena = arena };
    const char *key = glest_key_of(field);

    psk_putf(&text, "<%s", field->name);
    if (key)
        psk_putf(&text, " %s=\"%s\"", key, example_value(field));
    PSK_EACH_FIELD (member, field->members)
        if ((member->flags & PSK_IS_ATTRIBUTE) && (member->flags & PSK_REQUIRED) && !member->when)
            psk_putf(&text, " %s=\"...\"", member->name);
    psk_put(&text, "/>");
    return psk_string(&text);
}

/* A file of the wrong kind lacks several elements, but is one mistake. */
void glest_report_wrong_kind(glest_scope *s)
{
    psk_kind own = glest_kind_of(s->element);
    psk_text names = { .arena = s->x->checker->arena };

    PSK_EACH_FIELD (row, s->view->fields) {
        if (own != s->x->kind && row->kinds && glest_is_missing(s, row)) {
            psk_putf(&names, "%s<%s>", names.size > 0 ? ", " : "", row->name);
            slot_of(s, row)->excused = true;
        }
    }
    if (names.size > 0 && !s->element->broken)
        psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                            "this %s effect is used as a %s effect, which needs %s" GLEST_REFUSED,
                            psk_kind_names[own], psk_kind_names[s->x->kind], psk_string(&names)),
                 "refer to a %s effect, or add what is missing", psk_kind_names[s->x->kind]);
}

void glest_report_missing(const glest_scope *s)
{
    psk_arena *arena = s->x->checker->arena;
    psk_text attributes = { .arena = arena };

    PSK_EACH_FIELD (row, s->view->fields) {
        if (!glest_is_missing(s, row) || s->element->broken)
            continue;
        if (row->flags & PSK_IS_ATTRIBUTE)
            psk_putf(&attributes, "%s%s", attributes.size > 0 ? ", " : "", row->name);
        else
            psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                                "%s needs <%s>" GLEST_REFUSED,
                                s->field
                                    ? shown(s->element)
                                    : psk_sprintf(arena, "a %s effect", psk_kind_names[s->x->kind]),
                                row->name),
                     "add %s", example_of(arena, row));
    }
    if (attributes.size == 0)
        return;

    psk_diagnostic *finding =
        psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                   "%s has no %s" GLEST_REFUSED, shown(s->element), psk_string(&attributes));

    psk_help(finding,
             s->element->parent == s->x->use->overrides
                 ? "add %s: an override replaces the whole element"
                 : "add %s",
             psk_string(&attributes));
}

const psk_node *glest_find_misspelt_key(const psk_node *element, const char *key)
{
    PSK_EACH_CHILD (node, element)
        if (node->kind == PSK_NODE_ATTRIBUTE && psk_closest(node->name, PSK_WORDS(key)))
            return node;
    return NULL;
}

void glest_report_missing_key(const glest_context *x, const psk_node *element, const char *key)
{
    const psk_node *near = glest_find_misspelt_key(element, key);
    const psk_node *text =
        element->last && element->last->kind == PSK_NODE_TEXT ? element->last : NULL;
    psk_diagnostic *finding =
        psk_report(&x->checker->out, PSK_RULE_MISSING_FIELD, psk_at_name(near ? near : element),
                   "%s has no %s attribute" GLEST_REFUSED, shown(element), key);

    psk_help(finding, "write <%.60s %s=\"%.40s\"/>", element->name, key,
             text ? psk_slice(text->document, text->span) : "...");
    if (near)
        psk_did_you_mean(finding, key);
}
