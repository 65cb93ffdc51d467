/* Checks what a script passes to constructors, to Math, to a Random and to its own methods. */
#include "formats/empeld/types.h"

#include <math.h>

const char *const empeld_math_members[] = {
    "PI",      "E",   "Abs",  "Acos",     "Asin",  "Atan",  "Atan2",         "BigMul",
    "Ceiling", "Cos", "Cosh", "DivRem",   "Exp",   "Floor", "IEEERemainder", "Log",
    "Log10",   "Max", "Min",  "Pow",      "Round", "Sign",  "Sin",           "Sinh",
    "Sqrt",    "Tan", "Tanh", "Truncate", NULL,
};

static size_t count_arguments(const boo_node *call)
{
    size_t count = 0;

    for (const boo_node *argument = call->b; argument; argument = argument->next)
        count++;
    return count;
}

static void check_count(const empeld_typing *t, const boo_node *call, size_t wanted)
{
    if (count_arguments(call) != wanted)
        psk_report_as(t->out, PSK_WARNING, PSK_RULE_VALUE_COUNT,
                      (psk_place){ t->document, call->a->span },
                      "%.60s takes %zu value%s, but has %zu", call->a->name, wanted,
                      psk_plural(wanted), count_arguments(call));
}

/* Each must be `wanted`, or else of the type of its parameter in `method`, which may be NULL. */
static void check_arguments(empeld_typing *t, const boo_node *call, boo_type wanted,
                            const boo_member *method)
{
    size_t i = 0;

    for (const boo_node *argument = call->b; argument; argument = argument->next, i++) {
        const boo_token *type =
            method && i < method->parameters.count ? method->parameters.items[i].type : NULL;

        empeld_expect_type(t, argument->span, "this", type ? boo_type_named(type->text) : wanted,
                           empeld_type_of_value(t, argument));
    }
}

static bool is_numeral(const boo_node *node)
{
    return node->kind == BOO_LITERAL && node->token->kind == BOO_NUMERAL;
}

/* The same colour from 0 to 1, or NULL if it does not look like one out of 255. */
static const char *scaled_colour(const empeld_typing *t, const boo_node *call)
{
    psk_text text = { .arena = t->arena };
    double highest = 0;

    for (const boo_node *part = call->b; part; part = part->next) {
        if (!is_numeral(part) || part->token->number > 255)
            return NULL;

        double number = part->token->number;
        bool is_plain_alpha = !part->next && number <= 1;

        highest = fmax(highest, number);
        psk_putf(&text, "%s%.3gf", text.size > 0 ? ", " : "",
                 is_plain_alpha ? number : number / 255);
    }
    return highest > 2 ? psk_sprintf(t->arena, "Rgba(%s)", psk_string(&text)) : NULL;
}

static void check_colour(const empeld_typing *t, const boo_node *call)
{
    const boo_node *part = call->b;

    while (part && !(is_numeral(part) && part->token->number > 1))
        part = part->next;
    if (!part)
        return;

    const char *scaled = scaled_colour(t, call);
    psk_diagnostic *finding = psk_report_as(
        t->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE, (psk_place){ t->document, call->span },
        "this colour has %g, but colours run from 0 to 1", part->token->number);

    psk_help(finding, "divide a value out of 255 by 255f");
    if (scaled)
        psk_offer_text(finding, PSK_UNSAFE_FIX, scaled);
}

/* Only full lists of numbers are documented. None, or one value to copy, may work as well. */
static void check_construction(empeld_typing *t, const boo_node *call, boo_type type)
{
    size_t count = count_arguments(call);

    check_arguments(t, call, count == boo_width(type) ? BOO_NUMBER : BOO_MYSTERY, NULL);
    if (count > 1 || (count == 1 && is_numeral(call->b)))
        check_count(t, call, boo_width(type));
    if (type == BOO_RGBA)
        check_colour(t, call);
}

static void check_made(const empeld_typing *t, const boo_node *random)
{
    bool is_field = random->kind == BOO_NAME
                        ? !psk_map_get(&t->locals, random->name)
                        : random->kind == BOO_MEMBER && psk_equal(random->a->name, "self");
    const boo_member *field = is_field ? psk_map_get(&t->script->by_name, random->name) : NULL;

    if (!field || field->kind != BOO_FIELD || psk_map_get(&t->assigned, random->name) ||
        (field->body && (field->body->kind != BOO_NAME || !psk_equal(field->body->name, "null"))))
        return;

    psk_diagnostic *finding = psk_report(
        t->out, PSK_RULE_UNMADE_RANDOM, psk_at_name(field->node),
        "%.60s is never made, so the script fails when it asks for a random number", random->name);

    psk_help(finding, "write %.60s as Random = Random()", random->name);
    if (field->body)
        psk_offer_fix(finding, PSK_UNSAFE_FIX, field->body->span, "Random()");
}

static boo_type type_of_own_call(empeld_typing *t, const boo_node *call, const boo_member *method)
{
    const size_t *definitions = psk_map_get(&t->definitions, call->a->name);
    bool is_only = method->kind == BOO_METHOD && definitions && *definitions == 1;

    check_arguments(t, call, BOO_MYSTERY, is_only ? method : NULL);
    if (!is_only)
        return BOO_MYSTERY;
    check_count(t, call, method->parameters.count);
    return empeld_type_in(&t->members, call->a->name);
}

static boo_type type_of_method_call(empeld_typing *t, const boo_node *call)
{
    const boo_node *callee = call->a;
    bool is_math = psk_equal(empeld_owner(t, callee->a), "Math") &&
                   psk_index_of(empeld_math_members, callee->name) >= 0;
    /* Looking at a call's own type again would double the work at each link of a chain. */
    bool is_random = (callee->a->kind == BOO_NAME || callee->a->height <= 2) &&
                     psk_is_one_of(callee->name, "Next NextDouble") &&
                     empeld_type_of_value(t, callee->a) == BOO_RANDOM;
    bool takes_two = psk_is_one_of(callee->name, "Atan2 Max Min Pow");

    empeld_type_of_value(t, callee);
    check_arguments(t, call, is_math || is_random ? BOO_NUMBER : BOO_MYSTERY, NULL);
    if (is_math && !psk_is_one_of(callee->name, "BigMul DivRem IEEERemainder Log Round"))
        check_count(t, call, takes_two ? 2 : 1);
    if (is_random && psk_equal(callee->name, "NextDouble"))
        check_count(t, call, 0);
    if (is_random)
        check_made(t, callee->a);
    return is_math || is_random ? BOO_NUMBER : BOO_MYSTERY;
}

boo_type empeld_type_of_call(empeld_typing *t, const boo_node *call)
{
    const boo_node *callee = call->a;
    bool is_own = callee->kind == BOO_MEMBER ? psk_equal(empeld_owner(t, callee->a), "self")
                                             : !psk_map_get(&t->locals, callee->name);
    const boo_member *method = is_own ? psk_map_get(&t->script->by_name, callee->name) : NULL;
    boo_type made = boo_type_named(empeld_owner(t, callee));

    if (method)
        return type_of_own_call(t, call, method);
    if (made == BOO_VECTOR2 || made == BOO_VECTOR3 || made == BOO_RGBA) {
        check_construction(t, call, made);
        return made;
    }
    if (made == BOO_MYSTERY && callee->kind == BOO_MEMBER)
        return type_of_method_call(t, call);
    if (made == BOO_NUMBER && call->b)
        psk_help(psk_report_as(t->out, PSK_WARNING, PSK_RULE_WRONG_TYPE,
                               (psk_place){ t->document, callee->span },
                               "Boo does not change a type by calling it"),
                 "write x cast %s", psk_equal(callee->name, "float") ? "single" : callee->name);
    check_arguments(t, call, BOO_MYSTERY, NULL);
    return made;
}
