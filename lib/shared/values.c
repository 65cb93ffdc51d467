#include "shared/values.h"

#include "diag/limits.h"
#include "syntax/json_reader.h"

#include <math.h>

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

    psk_help(finding, "the nearest value allowed is %g",
             value < field->min ? field->min : field->max);
    if (is_color)
        psk_suggest_share(c, finding, value);
    return false;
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
    psk_suggest_choice(finding, field->choices, node);
    return false;
}

static bool expect(psk_checker *c, const char *name, const psk_node *node, psk_node_kind kind,
                   const char *unit)
{
    if (node->broken || node->kind == kind)
        return !node->broken;

    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_WRONG_TYPE, psk_at_value(node), "%.80s must be %s, not %s",
                   name, psk_json_kind_name(&(psk_node){ .kind = kind }), psk_json_kind_name(node));

    psk_suggest_kind(c, finding, node, kind, unit);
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
