/* Matches elements and attributes to their rows: what is missing, unknown, repeated or ignored. */
#include "formats/glest/glest.h"
#include "formats/glest/xml.h"

#include "core/limits.h"
#include "core/spelling.h"

/* One element being checked, or the root and its overrides together. */
typedef struct {
    const glest_context *x;
    glest_view *view;
    const psk_field *field; /* NULL at the root */
    const psk_node *element;
    const char *value; /* the element's own, or NULL if it has none or a wrong one */
    bool attributes_only;
    bool has_strays;
    uint64_t excused; /* rows whose absence has been reported with its cause */
} scope;

static void check_element(const glest_context *x, const psk_field *field, const psk_node *element);

const psk_node *glest_found(const glest_view *view, uint64_t rows, const char *name)
{
    for (uint64_t rest = rows; rest; rest &= rest - 1)
        if (psk_equal(view->fields.rows[__builtin_ctzll(rest)].name, name))
            return view->found[__builtin_ctzll(rest)];
    return NULL;
}

static size_t index_of(const scope *s, const psk_field *row)
{
    return (size_t)(row - s->view->fields.rows);
}

static uint64_t bit_of(const scope *s, const psk_field *row)
{
    return (uint64_t)1 << index_of(s, row);
}

static const psk_node *found_for(const scope *s, const psk_field *row)
{
    return s->view->present & bit_of(s, row) ? s->view->found[index_of(s, row)] : NULL;
}

static void set_found(const scope *s, const psk_field *row, const psk_node *node)
{
    s->view->found[index_of(s, row)] = node;
    s->view->present |= bit_of(s, row);
}

static psk_reporter *out_of(const scope *s)
{
    return &s->x->checker->out;
}

/* The blend rules hold unless the user has said that the engine is MegaGlest. */
static bool is_checked(const glest_context *x, const psk_field *row)
{
    return glest_reads(row, x->engine, x->kind) ||
           ((row->flags & PSK_IS_BLEND) && !x->checker->engine_is_explicit);
}

static bool applies(const scope *s, const psk_field *row)
{
    if (row->param == PSK_DIRECTION && s->x->engine == PSK_MEGAGLEST) {
        const psk_node *shape = glest_found(s->view, s->view->present, "shape");

        return !shape || psk_is_one_of(glest_text(shape, "value"), "linear conical");
    }
    return !row->when || (s->value && psk_is_one_of(s->value, row->when));
}

static bool is_needed(const scope *s, const psk_field *row)
{
    const glest_context *x = s->x;

    if (!is_checked(x, row) || !applies(s, row))
        return false;
    if (s->field)
        return s->field->type != PSK_TYPE_COLOR || x->engine != PSK_GAE ||
               !glest_attribute(s->element, "rgba");
    if (x->use->supplied &&
        (psk_is_one_of("*", x->use->supplied) || psk_is_one_of(row->name, x->use->supplied)))
        return false;
    return !psk_equal(row->name, "texture") || !glest_found(s->view, s->view->present, "textures");
}

static inline bool is_missing(const scope *s, const psk_field *row)
{
    return (row->flags & PSK_REQUIRED) && !((s->view->present | s->excused) & bit_of(s, row)) &&
           is_needed(s, row);
}

static const psk_field *row_of(const scope *s, const psk_node *node)
{
    return glest_row(s->view->fields, node, s->x->engine, s->x->kind);
}

/* The root's attributes and an element's own value are not looked up in the rows. */
static bool is_passed_over(const scope *s, const psk_node *node)
{
    if (node->kind != PSK_NODE_ATTRIBUTE)
        return s->attributes_only || node->kind == PSK_NODE_NULL;
    if (!s->field)
        return true;

    const char *key = glest_key_of(s->field);

    return key && psk_equal(node->name, key);
}

static const char *shown(const psk_node *node)
{
    return psk_sprintf(node->document->arena,
                       node->kind == PSK_NODE_ATTRIBUTE ? "%.60s" : "<%.60s>", node->name);
}

static void report_duplicate(psk_reporter *out, const psk_node *node)
{
    psk_help(psk_report(out, PSK_RULE_DUPLICATE_FIELD, psk_at_name(node),
                        "%s is given again, and the engine reads only the first", shown(node)),
             "remove one of them");
}

static void report_ignored(const scope *s, const psk_field *row, const psk_node *node)
{
    const glest_context *x = s->x;

    if (row->engines && !(row->engines & PSK_BIT(x->engine))) {
        psk_help(psk_report(out_of(s), PSK_RULE_IGNORED_FIELD, psk_at_name(node), "%s ignores %s",
                            glest_engine_title(x->engine), shown(node)),
                 "it is meant for %s; remove it, or give --engine %s",
                 glest_engine_title(PSK_MEGAGLEST + PSK_GAE - x->engine),
                 psk_engine_names[PSK_MEGAGLEST + PSK_GAE - x->engine]);
        return;
    }

    /* A file that is right for its own kind may also serve as another. */
    bool own = node->parent == node->document->root &&
               glest_reads(row, x->engine, glest_kind_of(node->parent));

    psk_report_as(out_of(s), own ? PSK_NOTE : PSK_WARNING, PSK_RULE_IGNORED_FIELD,
                  psk_at_name(node), "%s ignores %s in a %s effect", glest_engine_title(x->engine),
                  shown(node), psk_kind_names[x->kind]);
}

static void match(scope *s, const psk_node *parent)
{
    PSK_EACH_CHILD (node, parent) {
        if (is_passed_over(s, node))
            continue;

        const psk_field *row =
            node->kind <= PSK_NODE_ATTRIBUTE && !node->swallowed ? row_of(s, node) : NULL;
        const psk_node *found = row ? found_for(s, row) : NULL;

        if (!row || !is_checked(s->x, row))
            s->has_strays = true;
        else if (!found)
            set_found(s, row, node);
        else if (found->parent == parent && !(row->flags & PSK_REPEATS))
            report_duplicate(out_of(s), node);
    }
}

void glest_report_swallowed(psk_reporter *r, const psk_node *element, bool fatal)
{
    psk_diagnostic *finding =
        psk_report_as(r, fatal ? PSK_ERROR : PSK_WARNING, PSK_RULE_SWALLOWED_ELEMENT,
                      psk_at_name(element), "%s touches the comment before it, so the engine %s",
                      shown(element), fatal ? "loses it and refuses the file" : "never sees it");

    psk_help(finding, "put a space or a line break after -->");
    psk_offer_fix(finding, fatal ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                  (psk_span){ element->span.start, element->span.start }, " ");
}

static void offer_rename(psk_diagnostic *finding, const psk_node *node, const char *name)
{
    psk_did_you_mean(finding, name);
    if (finding && node->kind == PSK_NODE_ELEMENT && xml_has_closing_tag(node)) {
        const char *between =
            psk_slice(node->document, (psk_span){ node->name_span.end, node->value_span.start });

        psk_offer_fix(finding, PSK_UNSAFE_FIX,
                      (psk_span){ node->name_span.start, node->value_span.end },
                      psk_sprintf(node->document->arena, "%s%s%s", name, between, name));
    }
}

static const psk_field *closest_row(const scope *s, const psk_node *node)
{
    psk_speller speller = { .typed = node->name };
    const psk_field *closest = NULL;

    PSK_EACH_FIELD (row, s->view->fields)
        if (is_checked(s->x, row) &&
            !(row->flags & PSK_IS_ATTRIBUTE) == (node->kind == PSK_NODE_ELEMENT) &&
            psk_spell(&speller, row->name))
            closest = row;
    return closest;
}

static bool is_full(const psk_document *document)
{
    return document->finding_count[PSK_WARNING] > PSK_MAX_FINDINGS;
}

static void report_unknown(scope *s, const psk_node *node)
{
    if (is_full(node->document) || psk_starts_with(node->name, "xmlns") ||
        psk_starts_with(node->name, "xsi:"))
        return;

    const psk_field *row = closest_row(s, node);

    if (row && is_missing(s, row)) {
        offer_rename(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(node),
                                "the engine needs %s and does not know %s, so it refuses the file",
                                row->name, shown(node)),
                     node, row->name);
        set_found(s, row, node);
        return;
    }

    psk_diagnostic *finding =
        psk_report(out_of(s), PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                   "the engine does not know %s%s%s, and ignores it", shown(node),
                   s->field ? " in " : "", s->field ? shown(s->element) : "");

    psk_help(finding, "remove it, or see pskit-glest(5) for the names");
    if (row)
        offer_rename(finding, node, row->name);
    else if (s->field && node->kind == PSK_NODE_ELEMENT &&
             psk_field_named(psk_glest.fields, node->name))
        psk_help(finding, "move it out of %s", shown(s->element));
}

static void report_loose(scope *s, const psk_node *node)
{
    const psk_field *row = row_of(s, node);
    bool disabled = node->kind == PSK_NODE_DISABLED;
    psk_place place = { node->document, node->span };

    if (row && is_missing(s, row)) {
        psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, place,
                            "<%s> is required but %s, so the engine refuses the file", row->name,
                            disabled ? "is switched off with <!" : "has lost its <"),
                 "start it with <%s", row->name);
        s->excused |= bit_of(s, row);
    } else if (disabled) {
        psk_help(psk_report(out_of(s), PSK_RULE_DISABLED_ELEMENT, place,
                            "the engine skips this element, since it starts with <!"),
                 "make it a comment, <!-- ... -->, or remove the !");
    } else if (!s->field || s->value || !glest_key_of(s->field)) {
        psk_help(psk_report(out_of(s), PSK_RULE_STRAY_TEXT, place, "the engine ignores this text"),
                 "make it a comment, <!-- ... -->, or remove it");
    }
}

static void report_stray(scope *s, const psk_node *node)
{
    const psk_field *row = node->kind <= PSK_NODE_ATTRIBUTE ? row_of(s, node) : NULL;

    if (node->kind > PSK_NODE_ATTRIBUTE) {
        report_loose(s, node);
    } else if (node->swallowed) {
        bool fatal = row && is_missing(s, row);

        glest_report_swallowed(out_of(s), node, fatal);
        if (fatal)
            set_found(s, row, node);
    } else if (!row) {
        report_unknown(s, node);
    } else if (row->type == PSK_TYPE_COLOR && node->kind == PSK_NODE_ATTRIBUTE &&
               !is_checked(s->x, row) && !s->view->present) {
        psk_help(
            psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(node),
                       "only GAE reads rgba, so MegaGlest finds no colour and refuses the file"),
            "write red, green, blue and alpha, each from 0 to 1");
        s->excused = UINT64_MAX;
    } else if (!is_checked(s->x, row)) {
        report_ignored(s, row, node);
    }
}

static void report_strays(scope *s, const psk_node *parent)
{
    if (s->has_strays)
        PSK_EACH_CHILD (node, parent)
            if (!is_passed_over(s, node))
                report_stray(s, node);
}

static const char *example_of(psk_arena *arena, const psk_field *field)
{
    psk_text text = { .arena = arena };
    const char *key = glest_key_of(field);

    psk_putf(&text, "<%s", field->name);
    if (key)
        psk_putf(&text, " %s=\"%s\"", key,
                 field->choices                 ? field->choices[0]
                 : field->type == PSK_TYPE_BOOL ? "false"
                                                : "...");
    PSK_EACH_FIELD (member, field->members)
        if ((member->flags & PSK_IS_ATTRIBUTE) && (member->flags & PSK_REQUIRED) && !member->when)
            psk_putf(&text, " %s=\"...\"", member->name);
    psk_put(&text, "/>");
    return psk_string(&text);
}

/* A file of the wrong kind lacks several elements, but is one mistake. */
static void report_wrong_kind(scope *s)
{
    psk_kind own = glest_kind_of(s->element);
    psk_text names = { .arena = s->x->checker->arena };

    PSK_EACH_FIELD (row, s->view->fields) {
        if (own != s->x->kind && row->kinds && is_missing(s, row)) {
            psk_putf(&names, "%s<%s>", names.size > 0 ? ", " : "", row->name);
            s->excused |= bit_of(s, row);
        }
    }
    if (names.size > 0 && !s->element->broken)
        psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                            "this %s effect is used as a %s effect, which needs %s" GLEST_REFUSED,
                            psk_kind_names[own], psk_kind_names[s->x->kind], psk_string(&names)),
                 "refer to a %s effect, or add what is missing", psk_kind_names[s->x->kind]);
}

static void report_missing(const scope *s)
{
    psk_arena *arena = s->x->checker->arena;
    psk_text attributes = { .arena = arena };

    PSK_EACH_FIELD (row, s->view->fields) {
        if (!is_missing(s, row) || s->element->broken)
            continue;
        if (row->flags & PSK_IS_ATTRIBUTE)
            psk_putf(&attributes, "%s%s", attributes.size > 0 ? ", " : "", row->name);
        else
            psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                                "%s needs <%s>, so the engine refuses the file",
                                s->field
                                    ? shown(s->element)
                                    : psk_sprintf(arena, "a %s effect", psk_kind_names[s->x->kind]),
                                row->name),
                     "add %s", example_of(arena, row));
    }
    if (attributes.size == 0)
        return;

    psk_diagnostic *finding = psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(s->element),
                                         "%s has no %s, so the engine refuses the file",
                                         shown(s->element), psk_string(&attributes));

    psk_help(finding,
             s->element->parent == s->x->use->overrides
                 ? "add %s: an override replaces the whole element"
                 : "add %s",
             psk_string(&attributes));
}

static void check_repeats(const scope *s, const psk_field *row, const psk_node *first)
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

static void check_found(const scope *s)
{
    for (uint64_t rest = s->view->present; rest; rest &= rest - 1) {
        const psk_field *row = &s->view->fields.rows[__builtin_ctzll(rest)];
        const psk_node *node = s->view->found[index_of(s, row)];
        if (!applies(s, row)) {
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

static void check_scope(scope *s, const psk_node *overrides)
{
    s->view->present = 0;
    if (overrides)
        match(s, overrides);
    match(s, s->element);
    report_strays(s, s->element);
    if (overrides)
        report_strays(s, overrides);
    if (!s->field && s->x->use->kind)
        report_wrong_kind(s);
    report_missing(s);
    check_found(s);
}

static const psk_node *find_misspelt_key(const psk_node *element, const char *key)
{
    PSK_EACH_CHILD (node, element)
        if (node->kind == PSK_NODE_ATTRIBUTE && psk_closest(node->name, PSK_WORDS(key)))
            return node;
    return NULL;
}

static void report_missing_key(const glest_context *x, const psk_node *element, const char *key)
{
    const psk_node *near = find_misspelt_key(element, key);
    const psk_node *text =
        element->last && element->last->kind == PSK_NODE_TEXT ? element->last : NULL;
    psk_diagnostic *finding =
        psk_report(&x->checker->out, PSK_RULE_MISSING_FIELD, psk_at_name(near ? near : element),
                   "%s has no %s attribute, so the engine refuses the file", shown(element), key);

    psk_help(finding, "write <%.60s %s=\"%.40s\"/>", element->name, key,
             text ? psk_slice(text->document, text->span) : "...");
    if (near)
        psk_did_you_mean(finding, key);
}

const char *glest_check_key(const glest_context *x, const psk_field *field, const psk_node *element)
{
    const char *key = glest_key_of(field);
    const psk_node *attribute = key ? glest_attribute(element, key) : NULL;

    if (key && !attribute && !element->broken)
        report_missing_key(x, element, key);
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
        offer_rename(psk_report(out, PSK_RULE_IGNORED_FIELD, psk_at_name(element),
                                "no engine reads <blend-mode>, which is the documentation's name "
                                "for GAE's <blend-func>"),
                     element, "blend-func");
    else if (field->flags & PSK_DOCUMENT_ONLY)
        psk_report(out, PSK_RULE_UNUSED_FIELD, psk_at_name(element),
                   "the documentation has %s, but no engine reads it", shown(element));
    else if (!glest_reads(field, x->engine, x->kind))
        psk_report(out, PSK_RULE_IGNORED_FIELD, psk_at_name(element), "%s ignores %s",
                   glest_engine_title(x->engine), shown(element));
}

static void check_element(const glest_context *x, const psk_field *field, const psk_node *element)
{
    psk_reporter *out = &x->checker->out;
    bool lenient = out->lenient;
    glest_view view;

    view.fields = field->members;
    out->lenient =
        lenient || (field->flags & (PSK_DOCUMENT_ONLY | PSK_IS_BLEND)) == PSK_DOCUMENT_ONLY;

    scope s = { x,
                &view,
                field,
                element,
                glest_check_key(x, field, element),
                .attributes_only = psk_equal(field->name, "child-particles") };
    const char *key = glest_key_of(field);
    bool is_bare = field->members.count == 0 && element->first == element->last && s.value;

    if (!is_bare &&
        (s.value || !key || glest_attribute(element, key) || !find_misspelt_key(element, key)))
        check_scope(&s, NULL);
    if (s.attributes_only && s.value && psk_equal(s.value, "true"))
        glest_follow_children(x, element);
    if (field->flags & (PSK_DOCUMENT_ONLY | PSK_IS_BLEND))
        report_unread(x, field, element);
    out->lenient = lenient;
}

void glest_check_attributes(const glest_context *x, psk_fields fields, const psk_node *element)
{
    glest_view view = { fields };

    check_scope(&(scope){ x, &view, &glest_switch, element, "", .attributes_only = true }, NULL);
}

void glest_check_effect(const glest_context *x, glest_view *view)
{
    view->fields = psk_glest.fields;
    check_scope(&(scope){ x, view, NULL, x->use->document->root },
                x->engine == PSK_GAE ? NULL : x->use->overrides);
}
