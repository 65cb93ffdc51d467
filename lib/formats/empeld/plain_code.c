/* Boo without its layout, so that two scripts can be compared. */
#include "base/number.h"
#include "formats/empeld/empeld.h"
#include "formats/empeld/grammar.h"

/* In a division, 1 is not 1.0. */
static bool divides(const boo_token *first, const boo_token *end)
{
    for (const boo_token *token = first; token < end; token++)
        if (boo_token_is(token, "/ /="))
            return true;
    return false;
}

static void put_tokens(psk_text *out, const char *code, const boo_token *first,
                       const boo_token *end)
{
    bool type_matters = divides(first, end);

    for (const boo_token *token = first; token < end; token++) {
        if (token > first && !boo_token_is(token - 1, ". ( [") &&
            !boo_token_is(token, ". ( ) [ ] , :"))
            psk_put_char(out, ' ');
        if (token->kind == BOO_NUMERAL)
            psk_putf(out, "%s%s", psk_digits(token->number, PSK_DIGITS_STORED).text,
                     type_matters && !token->is_whole ? "f" : "");
        else
            psk_put_bytes(out, code + token->span.start, token->span.end - token->span.start);
    }
}

psk_strings empeld_plain_code(psk_arena *arena, const char *code)
{
    psk_document document = { .arena = arena, .content = psk_content_of(code, strlen(code)) };
    psk_reporter silent = { .arena = arena, .muted = true };
    boo_source source = { 0 };
    PSK_LIST(size_t) indents = { 0 };
    psk_strings statements = { 0 };

    if (!boo_tokenize(&silent, &document, &source)) {
        PSK_PUSH(arena, statements, code);
        return statements;
    }
    PSK_EACH (line, source.lines) {
        psk_text text = { .arena = arena };

        while (indents.count > 0 && indents.items[indents.count - 1] >= line->indent)
            indents.count--;
        psk_put_repeated(&text, ' ', indents.count);
        PSK_PUSH(arena, indents, line->indent);
        put_tokens(&text, code, source.tokens.items + line->first, source.tokens.items + line->end);
        PSK_PUSH(arena, statements, psk_string(&text));
    }
    return statements;
}
