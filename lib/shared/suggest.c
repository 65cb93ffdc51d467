#include "shared/suggest.h"

#include "base/number.h"
#include "base/spelling.h"
#include "syntax/quantity.h"

#include <math.h>
#include <strings.h>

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

void psk_suggest_kind(psk_checker *c, psk_diagnostic *finding, const psk_node *node,
                      psk_node_kind kind, const char *unit)
{
    if (kind == PSK_NODE_BOOL)
        offer_bool(c, finding, node);
    else if (kind == PSK_NODE_NUMBER && node->kind == PSK_NODE_STRING)
        offer_number(c, finding, node, unit);
    /* If the reader has a fix for the quotes, that one is applied first. */
    if (finding && node->kind == PSK_NODE_STRING && whole_value(node).end == node->value_span.end)
        finding->fix = (psk_fix){ 0 };
}

void psk_suggest_choice(psk_diagnostic *finding, const char *const *choices, const psk_node *node)
{
    if (node->kind == PSK_NODE_STRING)
        offer_choice(finding, choices, node->text);
    else
        psk_did_you_mean(finding, psk_closest(node->text, choices));
}

void psk_suggest_share(psk_checker *c, psk_diagnostic *finding, double value)
{
    if (!(value > 1 && value <= 255 && value == floor(value)))
        return;

    const char *share = psk_strdup(c->arena, psk_digits(value / 255, 3).text);

    psk_offer_text(finding, PSK_UNSAFE_FIX, share);
    psk_help(finding, "for %g out of 255, write %s", value, share);
}
