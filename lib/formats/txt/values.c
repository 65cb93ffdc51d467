/* The values of one statement: their number, their form and their range. */
#include "formats/txt/txt.h"

#include "base/number.h"
#include "diag/limits.h"
#include "shared/values.h"
#include "syntax/quantity.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

static bool is_plain_number(const char *text, double *value)
{
    char *end;

    *value = strtod(text, &end);
    if (end == text || strspn(text, "+-.eE" PSK_DIGITS) < (size_t)(end - text))
        return false;
    return !end[*end == 'f' || *end == 'F'];
}

static void report_not_a_number(psk_checker *c, const psk_node *node, const char *unit)
{
    psk_quantity quantity = psk_read_quantity(node->text);
    psk_diagnostic *finding = psk_report(&c->out, PSK_RULE_INVALID_NUMBER, psk_at_value(node),
                                         "\"%.40s\" is not a number", node->text);

    psk_help(finding, "write a number such as 0.5, with no unit");
    /* 1-3 is more likely a range than a sum. */
    if (quantity.is_worked_out && strchr(node->text + 1, '-'))
        psk_help(finding, "write one number, and give a range with rndRange");
    else if (quantity.size > 0 && !node->text[quantity.size])
        psk_offer_quantity(c->arena, finding, node->value_span, quantity, unit, PSK_SAFE_FIX);
}

static bool parse_number(psk_checker *c, const psk_node *node, const char *unit, double *value)
{
    if (!is_plain_number(node->text, value)) {
        report_not_a_number(c, node, unit);
        return false;
    }
    if (fabs(*value) <= PSK_MAX_UNSCALED)
        return true;
    psk_report(&c->out, PSK_RULE_INVALID_NUMBER, psk_at_value(node), "%.40s is too large to hold",
               node->text);
    return false;
}

enum { RGB_DIGITS = 6, RGBA_DIGITS = 8 };

static const char *without_hex_prefix(const char *text)
{
    if (strncasecmp(text, "0x", strlen("0x")) == 0)
        return text + strlen("0x");
    return text + (*text == '#');
}

static bool parse_colour(psk_checker *c, const psk_node *node, double color[4])
{
    const char *digits = without_hex_prefix(node->text);
    size_t size = strlen(digits);

    if (psk_parse_rgba(node->text, color))
        return true;

    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_INVALID_VALUE, psk_at_value(node),
                   "\"%.40s\" is not a colour of eight hex digits", node->text);

    psk_help(finding, "write RRGGBBAA, such as ff8000ff");
    if (strspn(digits, PSK_HEX_DIGITS) == size && (size == RGB_DIGITS || size == RGBA_DIGITS))
        psk_offer_text(finding,
                       size == RGBA_DIGITS && *node->text == '#' ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                       psk_sprintf(c->arena, "%s%s", digits, size == RGB_DIGITS ? "ff" : ""));
    return false;
}

static size_t count_values(const psk_node *list)
{
    size_t count = 0;

    PSK_EACH_CHILD (node, list)
        count += node->kind == PSK_NODE_STRING;
    return count;
}

/* Whether `node` and the next, with only a comma between them, read as one number. */
static bool has_decimal_comma(const psk_node *node)
{
    const psk_node *next = node->next;

    return next && next->kind == PSK_NODE_STRING && next->span.start == node->span.end + 1 &&
           !node->text[strspn(node->text, "+-" PSK_DIGITS)] && psk_is_digit(*next->text) &&
           !next->text[strspn(next->text, "fF" PSK_DIGITS)];
}

/* In a graph `0,1000` is a value and its time, so a pair is reported only if it cannot be those. */
static bool report_decimal_comma(psk_checker *c, const psk_node *list, bool is_graph)
{
    PSK_EACH_CHILD (node, list) {
        if (!has_decimal_comma(node) || (is_graph && strlen(node->next->text) > 2))
            continue;

        const char *fixed = psk_sprintf(c->arena, "%s.%s", node->text, node->next->text);

        psk_offer_text(
            psk_report(&c->out, PSK_RULE_INVALID_NUMBER,
                       psk_at_span(node->document, node->span.start, node->next->span.end),
                       "a decimal comma makes two values of %.20s,%.20s", node->text,
                       node->next->text),
            PSK_UNSAFE_FIX, fixed);
        return true;
    }
    return false;
}

static bool has_count(psk_checker *c, const psk_node *list, size_t wanted)
{
    size_t count = count_values(list);

    if (count != wanted && !(count > wanted && report_decimal_comma(c, list, false)))
        psk_report(&c->out, PSK_RULE_VALUE_COUNT, psk_at_name(list),
                   "%s takes %zu value%s, but has %zu", list->name, wanted, psk_plural(wanted),
                   count);
    return count == wanted;
}

static bool parse_numbers(psk_checker *c, const psk_node *list, size_t count, const char *unit,
                          double *numbers)
{
    bool right = has_count(c, list, count);
    const psk_node *node = list->first;

    for (size_t i = 0, counted = right ? count : 0; i < counted; i++, node = node->next)
        right = parse_number(c, node, unit, &numbers[i]) && right;
    return right;
}

static bool has_whole_pairs(psk_checker *c, const psk_node *statement)
{
    size_t count = count_values(statement);
    const psk_node *last = statement->first;

    if (count / 2 >= PSK_MAX_GRAPH_POINTS) {
        psk_report_limit(&c->out, psk_at_name(statement), "the number of points in this graph",
                         PSK_MAX_GRAPH_POINTS);
        return false;
    }
    if (count % 2 == 1 || (count > 0 && report_decimal_comma(c, statement, true)))
        return count % 2 == 1;
    for (size_t i = 1; i < count; i++)
        last = last->next;
    psk_help(psk_report(&c->out, PSK_RULE_VALUE_COUNT,
                        count > 0 ? psk_at_value(last) : psk_at_name(statement),
                        count > 0 ? "the graph ends in half a pair" : "the graph has no values"),
             "a graph is a starting value, then pairs of a value and the milliseconds taken to "
             "reach it");
    return false;
}

static bool parse_graph(psk_checker *c, const psk_field *field, const psk_node *statement,
                        psk_curve *curve)
{
    static const psk_field time = { "the time", PSK_TYPE_NUMBER, PSK_HAS_MIN };
    bool right = true;

    if (!has_whole_pairs(c, statement))
        return false;
    for (const psk_node *node = statement->first; node && node->kind == PSK_NODE_STRING;
         node = node->next) {
        double value[4] = { 0 };
        double milliseconds = 0;

        right = (field->type == PSK_TYPE_CURVE ? parse_number(c, node, field->unit, value)
                                               : parse_colour(c, node, value)) &&
                right;
        if (node != statement->first && node->next) {
            node = node->next;
            right = parse_number(c, node, "ms", &milliseconds) &&
                    psk_check_range(c, &time, time.name, node, milliseconds) && right;
        }
        psk_add_point(c->arena, curve, value, 4, milliseconds * TXT_MILLISECOND);
    }
    return right;
}

static bool parse_word(psk_checker *c, const psk_field *field, const psk_node *statement,
                       psk_value *value)
{
    psk_field bools = { .choices = PSK_WORDS("true", "false") };
    const psk_node *node = statement->first;

    if (!has_count(c, statement, 1))
        return false;
    if (field->type == PSK_TYPE_COLOR)
        return parse_colour(c, node, value->n);
    if (field->type == PSK_TYPE_PATH) {
        bool is_utf8 =
            psk_equal(psk_valid_utf8(c->arena, node->text, strlen(node->text)), node->text);

        if (!is_utf8)
            psk_help(psk_report(&c->out, PSK_RULE_ENCODING, psk_at_value(node),
                                "this path is not UTF-8"),
                     "save the file as UTF-8");
        *value = psk_parse_value(field, node->text);
        return is_utf8;
    }

    /* True and 1 have a plain meaning, though the documentation does not show them. */
    const char *word = psk_lower(c->arena, node->text);

    if (field->type == PSK_TYPE_BOOL && !psk_is_one_of(node->text, "true false") &&
        psk_is_one_of(word, "true false 0 1")) {
        word = psk_is_one_of(word, "true 1") ? "true" : "false";
        psk_offer_text(psk_report(&c->out, PSK_RULE_UNDOCUMENTED, psk_at_value(node),
                                  "the engine may take only true and false"),
                       PSK_UNSAFE_FIX, word);
    } else if (!psk_check_choice(c, field->choices ? field : &bools, field->name, node, "")) {
        return false;
    }
    *value = psk_parse_value(field, word);
    return true;
}

static bool parse_values(psk_checker *c, const psk_field *field, const psk_node *statement,
                         psk_value *value)
{
    if (txt_is_graph(field)) {
        psk_curve *curve = PSK_NEW(c->arena, psk_curve);

        value->curve = curve;
        return parse_graph(c, field, statement, curve);
    }
    if (!txt_range_name(field))
        return parse_word(c, field, statement, value);
    if (!parse_numbers(c, statement, field->type == PSK_TYPE_VECTOR ? 2 : 1, field->unit, value->n))
        return false;
    if (field->type == PSK_TYPE_INTEGER && value->n[0] != floor(value->n[0])) {
        psk_report(&c->out, PSK_RULE_INVALID_NUMBER, psk_at_value(statement->first),
                   "%s must be a whole number", field->name);
        return false;
    }
    return psk_check_range(c, field, field->name, statement->first, value->n[0]);
}

static bool check_range_name(psk_checker *c, const psk_field *field, const psk_node *range)
{
    const char *name = txt_range_name(field);

    if (!name) {
        psk_help(psk_report(&c->out, PSK_RULE_WRONG_RANGE, psk_at_name(range),
                            "%s cannot have a random range", field->name),
                 "remove it");
        return false;
    }
    if (strcasecmp(name, range->name) != 0) {
        psk_did_you_mean(psk_report(&c->out, PSK_RULE_WRONG_RANGE, psk_at_name(range),
                                    "%s takes %s, not %.40s", field->name, name, range->name),
                         name);
        return false;
    }
    if (!psk_equal(name, range->name))
        psk_offer_text(psk_report(&c->out, PSK_RULE_KEY_CASE, psk_at_name(range),
                                  "the engine may know this only as %s", name),
                       PSK_UNSAFE_FIX, name);
    if (!(field->flags & PSK_TAKES_RANGE) && field->type != PSK_TYPE_CURVE)
        psk_report(&c->out, PSK_RULE_UNDOCUMENTED, psk_at_name(range),
                   "the documentation shows no random range for %s, so the engine may ignore it",
                   field->name);
    return true;
}

static bool parse_range(psk_checker *c, const psk_field *field, const psk_node *node,
                        psk_value *range)
{
    if (!check_range_name(c, field, node) ||
        !parse_numbers(c, node, psk_equal(txt_range_name(field), "rndRange") ? 1 : 2,
                       txt_is_graph(field) ? NULL : field->unit, range->n))
        return false;
    range->node = node;
    if (!txt_is_graph(field) || fabs(range->n[1]) <= 1)
        return true;
    psk_help(psk_report(&c->out, PSK_RULE_TIME_RANGE, psk_at_value(node->last),
                        "the time varies by %g%%, but must stay within 100%%",
                        fabs(range->n[1]) * 100),
             "write at most 1.0; only the first value, the oscillation, may be larger");
    return false;
}

bool txt_parse_statement(psk_checker *c, const psk_field *field, const psk_node *statement,
                         psk_value *value, psk_value *range)
{
    const psk_node *range_node = txt_range_of(statement);

    *value = *range = (psk_value){ 0 };
    if (statement->broken)
        return false;

    bool right = parse_values(c, field, statement, value);

    value->node = statement;
    return (!range_node || parse_range(c, field, range_node, range)) && right;
}
