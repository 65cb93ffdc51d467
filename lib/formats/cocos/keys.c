/* Checks the names in a file, and that each value is one that the engine can read. */
#include "formats/cocos/check.h"

#include "base/spelling.h"
#include "diag/limits.h"
#include "syntax/xml.h"

#include <math.h>

/* Editors write these for themselves. */
#define EDITORS_KEYS "absolutePosition blendAdditive"

/* What the engines make of a value that is left out, or is no number. */
typedef struct {
    const char *words; /* NULL if it does no harm */
    psk_severity severity;
} outcome;

/* The unknown names that were meant for each key. */
typedef const psk_node *misspellings[COCOS_ROW_COUNT][COCOS_MOST_PARTS];

static bool is_needless(const cocos_checker *x, cocos_row row)
{
    return cocos_rows[row].fallback || !(cocos_rows[row].flags & PSK_CUSTOMARY) ||
           !cocos_is_read_in_mode(row, x->is_radius_mode) ||
           (row == COCOS_FINISH_SIZE_VARIANCE &&
            x->file->slots[COCOS_FINISH_SIZE]->reading.number == COCOS_KEEPS_START);
}

static outcome outcome_without_factor(const cocos_checker *x)
{
    if (x->engines == COCOS_CREATOR)
        return (outcome){ 0 };
    if (x->is_exact)
        return (outcome){ "it counts as 0", PSK_WARNING };
    return (outcome){ "cocos2d-x takes it as 0, while Cocos Creator blends by alpha", PSK_WARNING };
}

static outcome outcome_in_cocos(const cocos_checker *x, cocos_row row)
{
    psk_arena *arena = x->c->arena;
    const char *in_js = NULL;

    if (is_needless(x, row) || (row == COCOS_DURATION && x->engines == COCOS_JS))
        return (outcome){ 0 };
    if (cocos_rows[row].flags & PSK_IS_BLEND)
        return outcome_without_factor(x);
    if (row == COCOS_TYPE)
        in_js = "Cocos2d-JS refuses the file";
    else if (row == COCOS_DURATION)
        in_js = "Cocos2d-JS emits for ever";
    else if (cocos_rows[row].flags & PSK_FAILS_IN_PLAY)
        in_js = "Cocos2d-JS shows no particle";
    if (!in_js || !(x->engines & COCOS_JS))
        return (outcome){ "it counts as 0", PSK_WARNING };
    if (x->engines == COCOS_JS)
        return (outcome){ in_js, row == COCOS_TYPE ? PSK_ERROR : PSK_WARNING };
    return (outcome){ psk_sprintf(arena, "%s, and %s it as 0", in_js,
                                  cocos_engines_do(x, COCOS_X | COCOS_CREATOR, "takes")),
                      PSK_WARNING };
}

static outcome outcome_of_absence(const cocos_checker *x, cocos_row row)
{
    if (!x->is_pex)
        return outcome_in_cocos(x, row);
    if (!(cocos_rows[row].flags & PSK_CUSTOMARY))
        return (outcome){ 0 };
    /* A player that takes NaN in its place shows nothing either. */
    if (x->is_exact || ((cocos_rows[row].flags & PSK_FAILS_IN_PLAY) &&
                        cocos_is_read_in_mode(row, x->is_radius_mode)))
        return (outcome){ "Starling refuses the file", PSK_ERROR };
    return (outcome){ "Starling refuses the file, though other players take it", PSK_WARNING };
}

static bool is_given(const cocos_checker *x, cocos_key key)
{
    return x->file->slots[key.row][key.part].value != NULL;
}

static cocos_key closest_entry(const cocos_checker *x, const char *typed, const char **name)
{
    psk_speller speller = { .typed = typed };
    cocos_key closest = { .row = COCOS_ROW_COUNT };

    COCOS_EACH_ROW (row)
        for (cocos_key key = { row, 0 }; key.part < (x->is_pex ? 1 : cocos_part_count(row));
             key.part++)
            if (psk_spell(&speller,
                          x->is_pex ? cocos_pex_element(row) : cocos_plist_key(x->c->arena, key)))
                closest = key;
    *name = speller.best;
    return closest;
}

static cocos_key closest_attribute(const psk_node *attribute, const char **name)
{
    cocos_row row = cocos_find_pex_element(attribute->parent->name);
    psk_speller speller = { .typed = attribute->name };
    cocos_key closest = { .row = COCOS_ROW_COUNT };

    COCOS_EACH_PART (key, row)
        if (psk_spell(&speller, cocos_pex_attribute(key)))
            closest = key;
    *name = speller.best;
    return closest;
}

/* An element of a pex may have its name a second time, in its closing tag. */
static void offer_name(const cocos_checker *x, psk_diagnostic *finding, const psk_node *node,
                       const char *name)
{
    psk_did_you_mean(finding, name);
    if (!x->is_pex || node->kind != PSK_NODE_ELEMENT || !psk_xml_has_closing_tag(node))
        return;

    psk_span closing = psk_xml_closing_name(node);
    const char *between =
        psk_slice(node->document, psk_span_of(node->name_span.end, closing.start));

    psk_offer_fix(finding, PSK_UNSAFE_FIX, psk_span_of(node->name_span.start, closing.end),
                  psk_concat(x->c->arena, name, between, name));
}

static void report_unknown(const cocos_checker *x, const psk_node *node, misspellings meant)
{
    const char *name = NULL;
    bool is_entry = node->parent == x->file->top;
    cocos_key key = is_entry ? closest_entry(x, node->name, &name) : closest_attribute(node, &name);
    bool is_wanted = name && !is_given(x, key) && !meant[key.row][key.part];
    outcome lack = is_wanted ? outcome_of_absence(x, key.row) : (outcome){ 0 };
    psk_diagnostic *finding =
        lack.words
            ? psk_report_as(&x->c->out, lack.severity, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                            "the engine does not read %.60s, and without %s %s", node->name, name,
                            lack.words)
            : psk_report(&x->c->out, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                         "the engine does not read %.60s", node->name);

    if (is_wanted) {
        meant[key.row][key.part] = node;
        offer_name(x, finding, node, name);
    } else if (name) {
        psk_help(finding, "remove it, since %s is given too", name);
    }
}

static void report_missing(const cocos_checker *x, cocos_key key, misspellings meant)
{
    const psk_node *element = x->is_pex ? x->file->slots[key.row]->entry : NULL;
    bool lacks_element = x->is_pex && !element;

    if (meant[key.row][key.part] || (lacks_element && key.part > 0) || x->file->top->broken ||
        (element && element->broken))
        return;

    outcome lack = outcome_of_absence(x, key.row);

    if (!lack.words)
        return;

    const char *name =
        lacks_element ? cocos_pex_element(key.row) : cocos_shown_name(x, key.row, key.part);

    psk_help(psk_report_as(&x->c->out, lack.severity, PSK_RULE_MISSING_FIELD,
                           psk_at_name(element ? element : x->file->top), "%s is missing, so %s",
                           name, lack.words),
             "add it: %s", cocos_rows[key.row].help);
}

/* The same number with a point, if a comma is all that is wrong with it; or NULL. */
static const char *with_point(psk_arena *arena, cocos_row row, const psk_node *value)
{
    const char *text = psk_replace(arena, value->text, ",", ".");

    return strchr(value->text, ',') &&
                   cocos_read_number(row, (cocos_literal){ value->name, text }).is_whole
               ? text
               : NULL;
}

static void report_cut_number(const cocos_checker *x, cocos_key key, const cocos_slot *slot)
{
    const char *pointed = with_point(x->c->arena, key.row, slot->value);
    psk_diagnostic *finding =
        psk_report(&x->c->out, PSK_RULE_ODD_NUMBER, psk_at_value(slot->value),
                   "%s is \"%.40s\", which the engine reads as %g",
                   cocos_shown_name(x, key.row, key.part), slot->value->text, slot->reading.number);

    if (pointed) {
        psk_offer_text(finding, PSK_UNSAFE_FIX, pointed);
        psk_help(finding, "decimals take a point, and no comma: write %.40s", pointed);
    } else {
        psk_help(finding, psk_equal(slot->value->name, "integer")
                              ? "only a <real> can have a fraction"
                              : "write only the number");
    }
}

static void report_no_number(const cocos_checker *x, cocos_key key, const psk_node *value)
{
    const psk_field *field = &cocos_rows[key.row];
    outcome lack = { "Starling works out NaN from it", PSK_WARNING };
    psk_place place = *value->text || x->is_pex ? psk_at_value(value) : psk_at_name(value);
    const char *name = cocos_shown_name(x, key.row, key.part);
    psk_diagnostic *finding;

    /* Other players take a blend factor by name, and it is judged as a factor. */
    if (x->is_pex && (field->flags & PSK_IS_BLEND))
        return;
    if (!x->is_pex)
        lack = outcome_in_cocos(x, key.row);
    if (lack.words)
        finding = psk_report_as(&x->c->out, lack.severity, PSK_RULE_INVALID_NUMBER, place,
                                "%s is not a number, so %s", name, lack.words);
    else
        finding = psk_report_as(&x->c->out, PSK_WARNING, PSK_RULE_INVALID_NUMBER, place,
                                "%s is not a number", name);
    psk_help(finding, field->type == PSK_TYPE_BOOL ? "write <true/> or <false/>"
                                                   : "write a number, such as 0.5");
}

/* Editors leave placeholders in the fields of the other mode, which no engine reads. */
static void check_odd_number(const cocos_checker *x, cocos_key key, const cocos_slot *slot)
{
    const psk_node *value = slot->value;

    if (value->broken)
        return;
    if (!*value->text && psk_is_one_of(value->name, "real integer") && (x->engines & COCOS_JS))
        psk_help(psk_report_as(&x->c->out, cocos_severity(x, COCOS_JS), PSK_RULE_INVALID_NUMBER,
                               psk_at_name(value), "%s is empty, so Cocos2d-JS refuses the file",
                               cocos_shown_name(x, key.row, key.part)),
                 "write a number, such as 0");
    else if (!cocos_is_read_in_mode(key.row, x->is_radius_mode) ||
             !cocos_is_read_by(key.row, x->engines))
        return;
    else if (isnan(slot->reading.number))
        report_no_number(x, key, value);
    else if (fabs(slot->reading.number) > PSK_MAX_UNSCALED)
        psk_report(&x->c->out, PSK_RULE_LIMIT, psk_at_value(value),
                   "%s is past the limit of %g for any number",
                   cocos_shown_name(x, key.row, key.part), PSK_MAX_UNSCALED);
    else
        report_cut_number(x, key, slot);
}

static void check_text(const cocos_checker *x, cocos_key key, const psk_node *value)
{
    if (!cocos_holds_text(value))
        psk_help(psk_report_as(&x->c->out, PSK_WARNING, PSK_RULE_WRONG_TYPE, psk_at_name(value),
                               "%s is a <%.20s>, which the engine does not read here",
                               cocos_shown_name(x, key.row, key.part), value->name),
                 "make it a <string>");
    else if (key.row != COCOS_TEXTURE_DATA && strstr(value->text, PSK_REPLACEMENT))
        psk_help(psk_report_as(&x->c->out, PSK_WARNING, PSK_RULE_ENCODING, psk_at_value(value),
                               "%s is not UTF-8, so it cannot be converted as it is",
                               cocos_shown_name(x, key.row, key.part)),
                 "save the file as UTF-8");
}

static void check_slot(const cocos_checker *x, cocos_key key, misspellings meant)
{
    const cocos_slot *slot = &x->file->slots[key.row][key.part];

    if (!slot->value)
        report_missing(x, key, meant);
    else if (cocos_is_text(key.row))
        check_text(x, key, slot->value);
    else if (!slot->reading.is_whole || fabs(slot->reading.number) > PSK_MAX_UNSCALED)
        check_odd_number(x, key, slot);
}

static void report_unpaired(const cocos_checker *x, const psk_node *node)
{
    if (psk_equal(node->name, "key"))
        psk_help(psk_report(&x->c->out, PSK_RULE_STRAY_TEXT, psk_at_value(node),
                            "the key %.60s has no value", node->text),
                 "put one after it, such as <real>0</real>");
    else
        psk_help(
            psk_report(&x->c->out, PSK_RULE_STRAY_TEXT, psk_at_name(node),
                       "this value has no key of its own, so it may replace the one before it"),
            "put a <key> before it, or remove it");
}

void cocos_check_keys(const cocos_checker *x)
{
    misspellings meant = { 0 };

    PSK_EACH (node, x->file->unknown)
        if (!psk_is_one_of((*node)->name, EDITORS_KEYS) && !(*node)->broken &&
            !psk_is_full_of_warnings((*node)->document))
            report_unknown(x, *node, meant);
    PSK_EACH (entry, x->file->replaced)
        psk_help(psk_report(&x->c->out, PSK_RULE_DUPLICATE_FIELD, psk_at_name(*entry),
                            "%.60s is given twice, and this one does not count", (*entry)->name),
                 "remove one of them");
    PSK_EACH (node, x->file->unpaired)
        if (!(*node)->broken)
            report_unpaired(x, *node);
    COCOS_EACH_ROW (row)
        COCOS_EACH_PART (key, row)
            check_slot(x, key, meant);
}
