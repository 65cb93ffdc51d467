/* What stands in an element and is not read: unknown, ignored, swallowed or switched off. */
#include "formats/glest/scope.h"
#include "syntax/xml.h"

#include "base/spelling.h"

static void report_ignored(const glest_scope *s, const psk_field *row, const psk_node *node)
{
    const glest_context *x = s->x;

    if (row->engines && !(row->engines & PSK_BIT(x->engine))) {
        psk_engine other = glest_other_engine(x->engine);

        psk_help(psk_report(out_of(s), PSK_RULE_IGNORED_FIELD, psk_at_name(node), "%s ignores %s",
                            psk_engine_titles[x->engine], shown(node)),
                 "it is meant for %s; remove it, or give --engine %s", psk_engine_titles[other],
                 psk_engine_names[other]);
        return;
    }

    /* A file that is right for its own kind may also serve as another. */
    bool own = node->parent == node->document->root &&
               glest_reads(row, x->engine, glest_kind_of(node->parent));

    psk_report_as(out_of(s), own ? PSK_NOTE : PSK_WARNING, PSK_RULE_IGNORED_FIELD,
                  psk_at_name(node), "%s ignores %s in a %s effect", psk_engine_titles[x->engine],
                  shown(node), psk_kind_names[x->kind]);
}

void glest_report_swallowed(psk_reporter *r, const psk_node *element, bool fatal)
{
    psk_diagnostic *finding =
        psk_report_as(r, fatal ? PSK_ERROR : PSK_WARNING, PSK_RULE_SWALLOWED_ELEMENT,
                      psk_at_name(element), "%s touches the comment before it, so the engine %s",
                      shown(element), fatal ? "loses it and refuses the file" : "never sees it");

    psk_help(finding, GLEST_PART_FROM_COMMENT);
    psk_offer_fix(finding, fatal ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                  (psk_span){ element->span.start, element->span.start }, " ");
}

void glest_offer_rename(psk_diagnostic *finding, const psk_node *node, const char *name)
{
    psk_did_you_mean(finding, name);
    if (finding && node->kind == PSK_NODE_ELEMENT && psk_xml_has_closing_tag(node)) {
        psk_span closing = psk_xml_closing_name(node);
        const char *between =
            psk_slice(node->document, (psk_span){ node->name_span.end, closing.start });

        psk_offer_fix(finding, PSK_UNSAFE_FIX, (psk_span){ node->name_span.start, closing.end },
                      psk_sprintf(node->document->arena, "%s%s%s", name, between, name));
    }
}

static const psk_field *closest_row(const glest_scope *s, const psk_node *node)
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

static void report_unknown(glest_scope *s, const psk_node *node)
{
    if (psk_is_full_of_warnings(node->document) || psk_starts_with(node->name, "xmlns") ||
        psk_starts_with(node->name, "xsi:"))
        return;

    const psk_field *row = closest_row(s, node);

    if (row && glest_is_missing(s, row)) {
        glest_offer_rename(
            psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(node),
                       "the engine needs %s and does not know %s, so it refuses the file",
                       row->name, shown(node)),
            node, row->name);
        slot_of(s, row)->node = node;
        return;
    }

    psk_diagnostic *finding =
        psk_report(out_of(s), PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                   "the engine does not know %s%s%s, and ignores it", shown(node),
                   s->field ? " in " : "", s->field ? shown(s->element) : "");

    psk_help(finding, "remove it, or see pskit-glest(5) for the names");
    if (row)
        glest_offer_rename(finding, node, row->name);
    else if (s->field && node->kind == PSK_NODE_ELEMENT &&
             psk_field_named(psk_glest.fields, node->name))
        psk_help(finding, "move it out of %s", shown(s->element));
}

static void report_loose(glest_scope *s, const psk_node *node)
{
    const psk_field *row = row_of(s, node);
    bool disabled = node->kind == PSK_NODE_DISABLED;
    psk_place place = { node->document, node->span };

    if (row && glest_is_missing(s, row)) {
        psk_help(psk_report(out_of(s), PSK_RULE_MISSING_FIELD, place,
                            "<%s> is required but %s, so the engine refuses the file", row->name,
                            disabled ? "is switched off with <!" : "has lost its <"),
                 "start it with <%s", row->name);
        slot_of(s, row)->excused = true;
    } else if (disabled) {
        psk_help(psk_report(out_of(s), PSK_RULE_DISABLED_ELEMENT, place, GLEST_SKIPPED),
                 "make it a comment, <!-- ... -->, or remove the !");
    } else if (!s->field || s->value || !glest_key_of(s->field)) {
        psk_help(psk_report(out_of(s), PSK_RULE_STRAY_TEXT, place, "the engine ignores this text"),
                 "make it a comment, <!-- ... -->, or remove it");
    }
}

static bool has_found_any(const glest_scope *s)
{
    PSK_EACH_FIELD (row, s->view->fields)
        if (slot_of(s, row)->node)
            return true;
    return false;
}

static void report_stray(glest_scope *s, const psk_node *node)
{
    const psk_field *row = glest_is_markup(node) ? row_of(s, node) : NULL;

    if (!glest_is_markup(node)) {
        report_loose(s, node);
    } else if (node->swallowed) {
        bool fatal = row && glest_is_missing(s, row);

        glest_report_swallowed(out_of(s), node, fatal);
        if (fatal)
            slot_of(s, row)->node = node;
    } else if (!row) {
        report_unknown(s, node);
    } else if (row->type == PSK_TYPE_COLOR && node->kind == PSK_NODE_ATTRIBUTE &&
               !is_checked(s->x, row) && !has_found_any(s)) {
        psk_help(
            psk_report(out_of(s), PSK_RULE_MISSING_FIELD, psk_at_name(node),
                       "only GAE reads rgba, so MegaGlest finds no colour and refuses the file"),
            "write red, green, blue and alpha, each from 0 to 1");
        PSK_EACH_FIELD (part, s->view->fields)
            slot_of(s, part)->excused = true;
    } else if (!is_checked(s->x, row)) {
        report_ignored(s, row, node);
    }
}

void glest_report_strays(glest_scope *s, const psk_node *parent)
{
    if (s->has_strays)
        PSK_EACH_CHILD (node, parent)
            if (!is_passed_over(s, node))
                report_stray(s, node);
}
