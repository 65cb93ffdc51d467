#include "shared/values.h"

#include "base/number.h"
#include "base/spelling.h"
#include "diag/limits.h"
#include "syntax/json_reader.h"
#include "syntax/quantity.h"

#include <math.h>
#include <strings.h>

bool psk_check_range(psk_checker *c, const psk_field *field, const char *name, const psk_node *node,
                     double value)
{
    if (psk_in_range(field, value))
        return true;

    bool is_share = (field->flags & PSK_HAS_MAX) && field->min == 0 && field->max == 1;
    bool is_color =
        is_share && (field->type == PSK_TYPE_COLOR || psk_is_one_of(name, "red green blue alpha"));
    psk_diagnostic *finding = psk_report(
        &c->out, PSK_RULE_OUT_OF_RANGE, psk_at_value(node), "%s is %.40s, but %s %s", name,
        node->text, is_color ? "colours run" : "it must be", psk_describe_range(c->arena, field));

    if (is_color && value > 1 && value <= 255 && value == floor(value)) {
        const char *share = psk_strdup(c->arena, psk_digits(value / 255, 3).text);

        psk_offer_text(finding, PSK_UNSAFE_FIX, share);
        psk_help(finding, "for %g out of 255, write %s", value, share);
    } else {
        psk_help(finding, "the nearest value allowed is %g",
                 value < field->min ? field->min : field->max);
    }
    return false;
}

const psk_field *psk_meant_field(psk_fields fields, const char *typed)
{
    PSK_EACH_FIELD (field, fields)
        if (psk_are_synonyms(typed, field->name))
            return field;
    return psk_closest_field(fields, typed);
}

static void offer_choice(psk_diagnostic *finding, const char *const *choices, const char *typed)
{
    for (const char *const *choice = choices; *choice; choice++) {
        bool is_synonym = psk_are_synonyms(typed, *choice);
        /* As `additive` is for `add`. */
        bool is_longer_form = is_synonym && strncasecmp(typed, *choice, strlen("add")) == 0;

        if (strcasecmp(typed, *choice) == 0 || is_longer_form) {
            psk_offer_text(finding, PSK_SAFE_FIX, *choice);
            return;
        }
        if (is_synonym) {
            psk_did_you_mean(finding, *choice);
            return;
        }
    }
    psk_did_you_mean(finding, psk_closest(typed, choices));
}

bool psk_check_choice(psk_checker *c, const psk_field *field, const char *name,
                      const psk_node *node, const char *consequence)
{
    if (psk_index_of(field->choices, node->text) >= 0)
        return true;

    psk_diagnostic *finding =
        psk_report(&c->out, field->flags & PSK_IS_BLEND ? PSK_RULE_BLEND : PSK_RULE_INVALID_VALUE,
                   psk_at_value(node), "%s cannot be \"%.60s\"%s", name, node->text, consequence);

    psk_help(finding, "write %s", psk_list_words(c->arena, field->choices));
    if (node->kind == PSK_NODE_STRING)
        offer_choice(finding, field->choices, node->text);
    else
        psk_did_you_mean(finding, psk_closest(node->text, field->choices));
    return false;
}

/* With its quotes, if it has straight ones. */
static psk_span whole_value(const psk_node *node)
{
    const char *bytes = node->document->content.bytes;
    psk_span span = node->value_span;

    if (node->kind == PSK_NODE_STRING && bytes[span.end] == '"' && span.start > 0 &&
        bytes[span.start - 1] == '"')
        return psk_span_of(span.start - 1, span.end + 1);
    return span;
}

static void offer_bool(psk_checker *c, psk_diagnostic *finding, const psk_node *node)
{
    const char *lower = psk_lower(c->arena, node->text);
    bool is_true = psk_equal(lower, "1") || psk_are_synonyms(lower, "true");
    const char *word = is_true ? "true" : "false";

    if (!is_true && !psk_equal(lower, "0") && !psk_are_synonyms(lower, "false"))
        return;
    psk_offer_fix(finding, psk_equal(lower, word) ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                  whole_value(node), word);
    psk_help(finding, "write %s%s", word,
             node->kind == PSK_NODE_STRING ? " without the quotes" : "");
}

static void offer_number(psk_checker *c, psk_diagnostic *finding, const psk_node *node,
                         const char *unit)
{
    psk_quantity quantity = psk_read_quantity(node->text);

    if (quantity.size == 0 || node->text[quantity.size])
        return;

    /* "1-3" is more likely a range than a sum. */
    const char *number = psk_offer_quantity(c->arena, finding, whole_value(node), quantity, unit,
                                            quantity.is_worked_out ? PSK_UNSAFE_FIX : PSK_SAFE_FIX);

    psk_help(finding, "write %s without the quotes", number);
}

static bool expect(psk_checker *c, const char *name, const psk_node *node, psk_node_kind kind,
                   const char *unit)
{
    if (node->broken || node->kind == kind)
        return !node->broken;

    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_WRONG_TYPE, psk_at_value(node), "%.80s must be %s, not %s",
                   name, psk_json_kind_name(&(psk_node){ .kind = kind }), psk_json_kind_name(node));

    if (kind == PSK_NODE_BOOL)
        offer_bool(c, finding, node);
    else if (kind == PSK_NODE_NUMBER && node->kind == PSK_NODE_STRING)
        offer_number(c, finding, node, unit);
    /* If the reader has a fix for the quotes, that one is applied first. */
    if (finding && node->kind == PSK_NODE_STRING && whole_value(node).end == node->value_span.end)
        finding->fix = (psk_fix){ 0 };
    return false;
}

bool psk_expect_json(psk_checker *c, const char *name, const psk_node *node, psk_node_kind kind)
{
    return expect(c, name, node, kind, NULL);
}

bool psk_check_json_scalar(psk_checker *c, const psk_field *field, const char *name,
                           const psk_node *node)
{
    if (field->type == PSK_TYPE_BOOL)
        return psk_expect_json(c, name, node, PSK_NODE_BOOL);
    if (field->type == PSK_TYPE_TEXT || field->type == PSK_TYPE_PATH ||
        field->type == PSK_TYPE_CHOICE)
        return psk_expect_json(c, name, node, PSK_NODE_STRING) &&
               (!field->choices || psk_check_choice(c, field, name, node, ""));
    if (!expect(c, name, node, PSK_NODE_NUMBER, field->unit))
        return false;
    if (fabs(node->number) > PSK_MAX_NUMBER) {
        psk_report(&c->out, PSK_RULE_LIMIT, psk_at_value(node),
                   "%s is past the limit of %g for any number", name, PSK_MAX_NUMBER);
        return false;
    }
    if (field->type == PSK_TYPE_INTEGER && node->number != floor(node->number)) {
        psk_report(&c->out, PSK_RULE_INVALID_NUMBER, psk_at_value(node),
                   "%s must be a whole number", name);
        return false;
    }
    return psk_check_range(c, field, name, node, node->number);
}

void psk_check_json_duplicates(psk_checker *c, const psk_node *object, psk_severity severity)
{
    psk_map seen = { 0 };

    PSK_EACH_CHILD (member, object)
        if (!psk_map_add(c->arena, &seen, member->name))
            psk_help(psk_report_as(&c->out, severity, PSK_RULE_DUPLICATE_FIELD, psk_at_name(member),
                                   "%.80s is given again, and only the last one counts",
                                   member->name),
                     "remove one of them");
}
