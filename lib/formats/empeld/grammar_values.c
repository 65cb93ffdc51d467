/* The grammar of types and expressions. Precedence decides nothing here, so it is left out. */
#include "formats/empeld/grammar.h"

#define ASSIGNMENTS "= += -= *= /= %= |= &= ^= <<= >>="
#define OPERATORS "+ - * / % ** | & ^ << >> < > <= >= == != =~ !~ in"

static void walk_atom(boo_walk *w);

static bool skip_splice(boo_walk *w)
{
    if (!boo_skip(w, "$"))
        return false;
    if (w->is_trial)
        boo_walk_name(w, BOO_USED);
    else
        walk_atom(w);
    return true;
}

void boo_walk_name(boo_walk *w, boo_role role)
{
    if (boo_sees_name(w, 0))
        w->at++->role = role;
    else if (w->is_trial || !skip_splice(w))
        boo_want(w, BOO_WANTS_NAME);
}

static void walk_member_name(boo_walk *w)
{
    if (!boo_sees_end(w) && w->at->kind == BOO_WORD)
        w->at++;
    else
        boo_walk_name(w, BOO_NO_ROLE);
}

/* Types between commas, up to and with `closing`. */
static void walk_types(boo_walk *w, const char *closing)
{
    do {
        boo_skip(w, "ref");
        if (!boo_skip(w, "*") || !boo_sees(w, 0, ", ]"))
            boo_walk_type(w);
    } while (boo_skip(w, ","));
    boo_need(w, closing, BOO_WANTS_COMMA);
}

static void walk_named_type(boo_walk *w)
{
    if (boo_sees_name(w, 0))
        boo_walk_name(w, BOO_USED_AS_TYPE);
    else if (!boo_skip(w, "callable char"))
        boo_want(w, "a type");
    while (boo_skip(w, "."))
        walk_member_name(w);
    if (boo_skip(w, "[")) {
        boo_skip(w, "of");
        walk_types(w, "]");
    } else if (boo_skip(w, "of") && !boo_skip(w, "*")) {
        boo_walk_type(w);
    }
    boo_skip(w, "?");
}

void boo_walk_type(boo_walk *w)
{
    if (!boo_descend(w))
        return;
    if (boo_skip(w, "(")) {
        boo_walk_type(w);
        if (boo_skip(w, ","))
            w->at += !boo_sees_end(w) && w->at->kind == BOO_NUMERAL;
        boo_need(w, ")", "a closing bracket");
    } else if (boo_sees(w, 0, "callable") && boo_sees(w, 1, "(")) {
        w->at += 2;
        if (!boo_skip(w, ")"))
            walk_types(w, ")");
        if (boo_skip(w, "as"))
            boo_walk_type(w);
    } else if (!skip_splice(w)) {
        walk_named_type(w);
    }
    /* `int*` is a sequence of int. */
    while (boo_sees(w, 0, "* **") && (!boo_sees_value(w, 1) || boo_sees(w, 1, "*")))
        w->at++;
    w->depth--;
}

static void walk_variable(boo_walk *w)
{
    boo_walk_name(w, BOO_DECLARED);
    if (boo_skip(w, "as"))
        boo_walk_type(w);
}

void boo_walk_variables(boo_walk *w)
{
    do
        walk_variable(w);
    while (boo_skip(w, ","));
}

void boo_walk_parameters(boo_walk *w)
{
    if (boo_sees(w, 0, ") ]"))
        return;
    do {
        if (!w->is_trial)
            boo_walk_attributes(w);
        boo_skip(w, "ref *");
        walk_variable(w);
    } while (boo_skip(w, ","));
}

void boo_walk_arguments(boo_walk *w)
{
    if (boo_skip(w, ")"))
        return;
    do {
        if (boo_sees_name(w, 0) && boo_sees(w, 1, ":"))
            w->at++;
        else
            boo_walk_expression(w);
        if (boo_skip(w, ":"))
            boo_walk_expression(w);
    } while (boo_skip(w, ","));
    boo_need(w, ")", BOO_WANTS_COMMA);
}

static void walk_parentheses(boo_walk *w)
{
    if (boo_skip(w, "of")) {
        boo_walk_type(w);
        boo_need(w, ":", BOO_WANTS_COLON);
    }
    boo_walk_list(w);
    if (boo_skip(w, "if")) {
        boo_walk_expression(w);
        boo_need(w, "else", "else");
        boo_walk_list(w);
    }
    boo_need(w, ")", "an operator or a closing bracket");
}

static void skip_closure_parameters(boo_walk *w)
{
    boo_walk trial = *w;

    trial.is_trial = true;
    boo_walk_parameters(&trial);
    if (boo_skip(&trial, "|"))
        w->at = trial.at;
}

/* A closure, a hash or the first items of a collection. */
static void walk_braces(boo_walk *w)
{
    skip_closure_parameters(w);
    while (!boo_sees_end(w) && !boo_sees(w, 0, "}")) {
        boo_walk_simple_statement(w);
        if (boo_skip(w, ":"))
            boo_walk_expression(w);
        if (!boo_skip(w, ", ;"))
            break;
        while (boo_skip(w, ";"))
            continue;
    }
    boo_need(w, "}", BOO_WANTS_COMMA);
}

static void walk_type_operator(boo_walk *w, bool has_value)
{
    boo_need(w, "(", "an opening bracket");
    boo_walk_type(w);
    if (has_value) {
        boo_need(w, ",", "a comma");
        boo_walk_expression(w);
    }
    boo_need(w, ")", "a closing bracket");
}

static void walk_atom(boo_walk *w)
{
    if (!boo_descend(w))
        return;
    if (boo_sees_name(w, 0)) {
        boo_walk_name(w, boo_sees(w, 1, "=") ? BOO_ASSIGNED : BOO_USED);
    } else if (!boo_sees_end(w) && w->at->kind != BOO_WORD && w->at->kind != BOO_SYMBOL) {
        w->at++;
    } else if (boo_skip(w, "(")) {
        walk_parentheses(w);
    } else if (boo_skip(w, "[")) {
        if (!boo_sees(w, 0, "]"))
            boo_walk_list(w);
        boo_need(w, "]", BOO_WANTS_COMMA);
    } else if (boo_skip(w, "{")) {
        walk_braces(w);
    } else if (boo_skip(w, "cast typeof")) {
        walk_type_operator(w, boo_token_is(w->at - 1, "cast"));
    } else if (boo_skip(w, ".")) {
        walk_member_name(w);
    } else if (!boo_skip(w, "true false null self super char") && !skip_splice(w)) {
        boo_want(w, BOO_WANTS_VALUE);
    }
    w->depth--;
}

static void walk_index(boo_walk *w)
{
    if (boo_skip(w, "of")) {
        walk_types(w, "]");
        return;
    }
    do {
        if (!boo_sees(w, 0, ":"))
            boo_walk_expression(w);
        while (boo_skip(w, ":"))
            if (boo_sees_value(w, 0))
                boo_walk_expression(w);
    } while (boo_skip(w, ","));
    boo_need(w, "]", BOO_WANTS_COMMA);
}

/* Tells `a?.b` and `a?` from the `a ? b : c` of other languages. */
static bool sees_null_test(const boo_walk *w)
{
    if (!boo_sees(w, 0, "?") || boo_sees(w, 1, "?"))
        return false;
    return !boo_sees_value(w, 1) || boo_sees(w, 1, ".") ||
           (boo_sees(w, 1, "[ (") && w->at[1].span.start == w->at->span.end);
}

static bool skip_suffix(boo_walk *w)
{
    if (boo_skip(w, ".")) {
        walk_member_name(w);
    } else if (boo_skip(w, "(")) {
        boo_walk_arguments(w);
        if (boo_sees(w, 0, "{"))
            walk_atom(w);
    } else if (boo_skip(w, "[")) {
        walk_index(w);
    } else if (boo_skip(w, "of as cast isa")) {
        boo_walk_type(w);
    } else if (sees_null_test(w)) {
        w->at++;
    } else {
        return boo_skip(w, "++ --");
    }
    return true;
}

static bool skip_operator(boo_walk *w)
{
    if (boo_sees(w, 0, "not") && boo_sees(w, 1, "in")) {
        w->at += 2;
        return true;
    }
    if (!boo_skip(w, "and or is " ASSIGNMENTS))
        return boo_skip(w, OPERATORS);
    while (boo_skip(w, "not"))
        continue;
    return true;
}

static void walk_operations(boo_walk *w)
{
    while (boo_skip(w, "not"))
        continue;
    do {
        /* `f = def():` goes on in a block, which is the statement's affair. */
        if (w->depth == 0 && boo_sees(w, 0, "def do :") && w->at > w->first &&
            boo_token_is(w->at - 1, ASSIGNMENTS))
            return;
        while (boo_skip(w, "- ++ -- ~ *"))
            continue;
        walk_atom(w);
        while (skip_suffix(w))
            continue;
    } while (skip_operator(w));
}

void boo_walk_expression(boo_walk *w)
{
    walk_operations(w);
    while (boo_skip(w, "for")) {
        boo_walk_variables(w);
        boo_need(w, "in", "in");
        walk_operations(w);
        if (boo_skip(w, "if unless while"))
            walk_operations(w);
    }
}

void boo_walk_list(boo_walk *w)
{
    if (boo_skip(w, ","))
        return;
    do
        boo_walk_expression(w);
    while (boo_skip(w, ",") && (boo_sees_value(w, 0) || boo_sees(w, 0, "+ !")));
}
