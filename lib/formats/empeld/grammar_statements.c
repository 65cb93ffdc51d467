/* The grammar of statements. */
#include "formats/empeld/grammar.h"

/* Any name may start a macro, such as `print x`. */
bool boo_sees_macro(const boo_walk *w)
{
    if (!boo_sees_name(w, 0) || !boo_sees_value(w, 1) || boo_sees(w, 1, "( [ . * -"))
        return false;
    if (boo_sees(w, 1, "++ --"))
        return boo_sees_name(w, 2) || boo_sees(w, 2, "self super");
    if (boo_sees(w, 1, "cast"))
        return boo_sees(w, 2, "(");
    return !boo_sees(w, 1, "not") || !boo_sees(w, 2, "in");
}

static void skip_condition(boo_walk *w)
{
    if (boo_skip(w, "if unless while"))
        boo_walk_expression(w);
}

/* `a as int` and `a, b = pair` bring their names into being. */
static void declare_targets(boo_token *first, const boo_token *end)
{
    if (first + 1 >= end || !boo_token_is(first + 1, "as ,"))
        return;
    for (boo_token *token = first; token < end && !boo_token_is(token, "= ( ["); token++)
        if (token->role == BOO_USED)
            token->role = boo_token_is(first + 1, "as") ? BOO_DECLARED : BOO_ASSIGNED;
}

static void walk_action(boo_walk *w)
{
    boo_token *first = w->at;

    if (boo_skip(w, "goto")) {
        boo_walk_name(w, BOO_NO_ROLE);
    } else if (boo_skip(w, "return yield raise")) {
        if (boo_sees_value(w, 0) || boo_sees(w, 0, ", + ! new"))
            boo_walk_list(w);
    } else if (!boo_skip(w, "pass break continue")) {
        if (boo_sees_macro(w))
            first++->role = BOO_USED_AS_MACRO;
        w->at = first;
        boo_walk_list(w);
        if (boo_skip(w, "="))
            boo_walk_list(w);
        declare_targets(first, w->at);
    }
}

void boo_walk_simple_statement(boo_walk *w)
{
    walk_action(w);
    skip_condition(w);
}

void boo_walk_body(boo_walk *w, boo_block block)
{
    boo_need(w, ":", BOO_WANTS_COLON);
    if (boo_sees_end(w)) {
        w->opens = block;
    } else if (boo_descend(w)) {
        do
            boo_walk_simple_statement(w);
        while (boo_skip(w, ";") && !boo_sees_end(w));
        w->depth--;
    }
}

static void walk_function(boo_walk *w)
{
    if (boo_skip(w, "(")) {
        boo_walk_parameters(w);
        boo_need(w, ")", BOO_WANTS_COMMA);
        if (boo_skip(w, "as"))
            boo_walk_type(w);
    }
    boo_walk_body(w, BOO_IN_CODE);
}

/* A call or an assignment may end in a function that is written as a block. */
static bool skip_block_argument(boo_walk *w)
{
    if (boo_skip(w, "def do"))
        walk_function(w);
    else if (boo_sees(w, 0, ":"))
        boo_walk_body(w, BOO_IN_MACRO);
    else
        return false;
    return true;
}

void boo_walk_value_or_block(boo_walk *w)
{
    if (skip_block_argument(w))
        return;
    boo_walk_list(w);
    skip_block_argument(w);
}

static void walk_handler(boo_walk *w)
{
    if (boo_sees_name(w, 0))
        boo_walk_name(w, BOO_DECLARED);
    if (boo_skip(w, "as"))
        boo_walk_type(w);
    skip_condition(w);
}

static bool skip_header(boo_walk *w)
{
    if (boo_skip(w, "if elif unless while")) {
        boo_walk_expression(w);
    } else if (boo_skip(w, "for")) {
        boo_walk_variables(w);
        boo_need(w, "in", "in");
        boo_walk_list(w);
    } else if (boo_skip(w, "except")) {
        walk_handler(w);
    } else if (boo_sees(w, 0, "then") && boo_sees(w, 1, ":")) {
        w->at++;
    } else {
        return boo_skip(w, "else or try failure ensure");
    }
    return true;
}

static void walk_statement(boo_walk *w)
{
    if (skip_header(w)) {
        boo_walk_body(w, BOO_IN_CODE);
    } else if (boo_sees(w, 0, "def") && boo_sees_name(w, 1)) {
        w->at++;
        boo_walk_name(w, BOO_DECLARED);
        walk_function(w);
    } else if (boo_skip(w, ":")) {
        boo_walk_name(w, BOO_NO_ROLE);
        skip_condition(w);
    } else if (boo_sees_name(w, 0) && boo_sees(w, 1, ":")) {
        boo_walk_name(w, BOO_USED_AS_MACRO);
        boo_walk_body(w, BOO_IN_MACRO);
    } else {
        walk_action(w);
        if (!skip_block_argument(w))
            skip_condition(w);
    }
}

void boo_walk_code(boo_walk *w)
{
    do {
        while (boo_skip(w, ";"))
            continue;
        if (!boo_sees_end(w))
            walk_statement(w);
    } while (boo_sees(w, 0, ";"));
}
