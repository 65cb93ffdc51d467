/* One function for each rule of Boo's expressions. What they do not know fails the cursor. */
#include "formats/empeld/boo.h"

#include "diag/limits.h"

#define KEYWORDS                                                                                   \
    "if else elif unless and or not in is isa as cast for while def do return pass class"

static const boo_node *take_unary(boo_cursor *in);

bool boo_at(const boo_cursor *in, const char *text)
{
    return in->at < in->end && (in->at->kind == BOO_WORD || in->at->kind == BOO_SYMBOL) &&
           psk_equal(in->at->text, text);
}

bool boo_accept(boo_cursor *in, const char *text)
{
    bool found = boo_at(in, text);

    in->at += found;
    return found;
}

static void expect(boo_cursor *in, const char *text)
{
    in->failed = !boo_accept(in, text) || in->failed;
}

const boo_token *boo_take_name(boo_cursor *in)
{
    if (in->at < in->end && in->at->kind == BOO_WORD && !psk_is_one_of(in->at->text, KEYWORDS))
        return in->at++;
    in->failed = true;
    return NULL;
}

const boo_token *boo_take_type(boo_cursor *in)
{
    const boo_token *name = boo_take_name(in);

    while (name && boo_accept(in, "."))
        name = boo_take_name(in);
    return name;
}

boo_node *boo_new_node(boo_cursor *in, boo_kind kind, const char *name, const boo_node *a,
                       const boo_node *b)
{
    boo_node *node = PSK_NEW(in->arena, boo_node);
    unsigned left = a ? a->height : 0;
    unsigned right = b ? b->height : 0;

    *node =
        (boo_node){ kind,  1 + (left > right ? left : right), name, .span = in->at[-1].span, .a = a,
                    .b = b };
    if (a && a->span.start < node->span.start)
        node->span.start = a->span.start;
    in->too_deep = in->too_deep || node->height > PSK_MAX_NESTING;
    in->failed = in->failed || in->too_deep;
    return node;
}

static boo_node *new_leaf(boo_cursor *in, boo_kind kind, const boo_node *a, const boo_token *token)
{
    boo_node *node =
        boo_new_node(in, token ? kind : BOO_UNKNOWN, token ? token->text : "", a, NULL);

    node->token = token;
    return node;
}

static const boo_node *take_primary(boo_cursor *in)
{
    const boo_token *token = in->at;
    const boo_node *inner;

    if (token < in->end &&
        (token->kind == BOO_NUMERAL || token->kind == BOO_QUOTED || token->kind == BOO_TIMESPAN))
        return new_leaf(in, BOO_LITERAL, NULL, in->at++);
    if (boo_accept(in, "(")) {
        inner = boo_take_expression(in);
        expect(in, ")");
        return inner;
    }
    if (!boo_accept(in, "cast")) {
        if (token == in->end || token->kind != BOO_WORD) {
            in->failed = true;
            return PSK_NEW(in->arena, boo_node);
        }
        token = boo_take_name(in);
        return token ? new_leaf(in, BOO_NAME, NULL, token) : PSK_NEW(in->arena, boo_node);
    }
    expect(in, "(");
    token = boo_take_type(in);
    expect(in, ",");
    inner = boo_take_expression(in);
    expect(in, ")");
    return new_leaf(in, BOO_CAST, inner, token);
}

static const boo_node *take_call(boo_cursor *in, const boo_node *callee)
{
    boo_node *first = NULL;
    boo_node *last = NULL;
    const boo_node *tallest = NULL;

    while (!in->failed && !boo_accept(in, ")")) {
        if (first)
            expect(in, ",");

        boo_node *argument = psk_copy(in->arena, boo_take_expression(in), sizeof *argument);

        if (last)
            last->next = argument;
        first = first ? first : argument;
        last = argument;
        tallest = !tallest || argument->height > tallest->height ? argument : tallest;
    }

    boo_node *call = boo_new_node(in, BOO_CALL, "", callee, tallest);

    call->b = first;
    return call;
}

static const boo_node *take_postfix(boo_cursor *in)
{
    const boo_node *node = take_primary(in);

    while (!in->failed) {
        if (boo_accept(in, "."))
            node = new_leaf(in, BOO_MEMBER, node, boo_take_name(in));
        else if (boo_accept(in, "("))
            node = take_call(in, node);
        else if (boo_accept(in, "cast") || boo_accept(in, "as"))
            node = new_leaf(in, BOO_CAST, node, boo_take_type(in));
        else if (boo_accept(in, "**"))
            node = boo_new_node(in, BOO_BINARY, "**", node, take_unary(in));
        else
            break;
    }
    return node;
}

static const boo_node *take_binary(boo_cursor *in, size_t level);

static const boo_node *take_unary(boo_cursor *in)
{
    const boo_node *node;

    if (++in->depth > PSK_MAX_NESTING) {
        in->failed = in->too_deep = true;
        node = PSK_NEW(in->arena, boo_node);
    } else if (boo_accept(in, "-")) {
        node = boo_new_node(in, BOO_UNARY, "-", take_unary(in), NULL);
    } else if (boo_accept(in, "not")) {
        node = boo_new_node(in, BOO_UNARY, "not", take_binary(in, 2), NULL);
    } else {
        node = boo_accept(in, "+") ? take_unary(in) : take_postfix(in);
    }
    in->depth--;
    return node;
}

static const boo_node *take_binary(boo_cursor *in, size_t level)
{
    static const char *const levels[] = { "or", "and", "== != < <= > >=", "+ -", "* / %" };

    if (level == PSK_COUNT(levels))
        return take_unary(in);

    const boo_node *node = take_binary(in, level + 1);

    while (!in->failed && in->at < in->end && in->at->kind != BOO_QUOTED &&
           psk_is_one_of(in->at->text, levels[level])) {
        const char *sign = in->at++->text;

        node = boo_new_node(in, BOO_BINARY, sign, node, take_binary(in, level + 1));
    }
    return node;
}

/* An expression without `x if c else y`. */
static const boo_node *take_condition(boo_cursor *in)
{
    return take_binary(in, 0);
}

const boo_node *boo_take_expression(boo_cursor *in)
{
    const boo_node *value = take_condition(in);
    boo_cursor before = *in;

    if (in->failed || !boo_accept(in, "if"))
        return value;

    const boo_node *condition = take_condition(in);

    if (!boo_accept(in, "else")) {
        in->at = before.at;
        return value;
    }
    in->depth++;

    const boo_node *otherwise = boo_take_expression(in);
    boo_node *node = boo_new_node(in, BOO_CHOOSE, "", condition,
                                  otherwise->height > value->height ? otherwise : value);

    in->depth--;
    node->b = value;
    node->c = otherwise;
    return node;
}
