/* Looking at the next words of a line, and stepping over them. */
#include "formats/empeld/grammar.h"

#include "diag/limits.h"

#define VALUE_WORDS "true false null self super char typeof cast not"

bool boo_token_is(const boo_token *token, const char *words)
{
    return (token->kind == BOO_WORD || token->kind == BOO_SYMBOL) &&
           psk_is_one_of(token->text, words);
}

bool boo_is_name(const boo_token *token)
{
    return token->kind == BOO_WORD && !token->is_keyword;
}

static const boo_token *peek(const boo_walk *w, size_t ahead)
{
    return !w->wanted && ahead < (size_t)(w->end - w->at) ? w->at + ahead : NULL;
}

bool boo_sees(const boo_walk *w, size_t ahead, const char *words)
{
    const boo_token *token = peek(w, ahead);

    return token && boo_token_is(token, words);
}

bool boo_sees_name(const boo_walk *w, size_t ahead)
{
    const boo_token *token = peek(w, ahead);

    return token && boo_is_name(token);
}

bool boo_sees_value(const boo_walk *w, size_t ahead)
{
    const boo_token *token = peek(w, ahead);

    if (!token)
        return false;
    if (token->kind == BOO_SYMBOL)
        return boo_token_is(token, "( [ { - ++ -- ~ * $ .");
    return !token->is_keyword || boo_token_is(token, VALUE_WORDS);
}

bool boo_sees_end(const boo_walk *w)
{
    return !peek(w, 0);
}

bool boo_skip(boo_walk *w, const char *words)
{
    bool found = boo_sees(w, 0, words);

    w->at += found;
    return found;
}

void boo_want(boo_walk *w, const char *wanted)
{
    if (!w->wanted)
        w->wanted = wanted;
}

void boo_need(boo_walk *w, const char *word, const char *wanted)
{
    if (!boo_skip(w, word))
        boo_want(w, wanted);
}

bool boo_descend(boo_walk *w)
{
    /* A bracket may cost two levels, and the tree's own limit should be met first. */
    if (w->depth > 2 * PSK_MAX_NESTING + 2) {
        w->too_deep = true;
        boo_want(w, BOO_WANTS_END);
    }
    w->depth += !w->wanted;
    return !w->wanted;
}
