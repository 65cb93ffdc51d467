/* Explains where a line stopped being Boo. Most mistakes are habits from another language. */
#include "formats/empeld/grammar.h"

typedef struct {
    const char *before; /* the word before the mistake: any if NULL */
    const char *at, *after;
    const char *message, *help;
    const char *replacement; /* takes the place of the words that are named, or NULL */
} habit;

/* clang-format off */
static const habit habits[] = {
    { NULL, "&&", NULL, "Boo has no &&", "write and", " and " },
    { NULL, "||", NULL, "Boo has no ||", "write or", " or " },
    { "else", "if", NULL, "Boo has no else if", "write elif", "elif" },
    { "==", "=", NULL, "Boo has no ===", "write ==", "==" },
    { "!=", "=", NULL, "Boo has no !==", "write !=", "!=" },
    { "<", ">", NULL, "Boo has no <>", "write !=", "!=" },
    { "=", "<", NULL, "Boo has no =<", "write <=" },
    { NULL, "!", NULL, "Boo has no !", "write not", " not " },
    { NULL, "new", NULL, "Boo makes a value without new", "remove it", "" },
    { NULL, "+", NULL, "Boo has no + before a value", "remove it" },
    { "(", "self", ",", "a Boo method has no self parameter", "remove it", "(" },
    { "(", "self", ")", "a Boo method has no self parameter", "remove it", "()" },
    { NULL, "->", NULL, "Boo has no ->", "write as before the type of a result", " as " },
    { NULL, "=>", NULL, "Boo has no =>", "write >= to compare, or { x | x * 2 } for a function" },
    { "lambda", NULL, NULL, "Boo has no lambda", "write { x | x * 2 }" },
    { NULL, "?", "?", "Boo has no ??", "write a or b" },
    { NULL, "?", NULL, "Boo has no a ? b : c", "write (b if a else c), with the parentheses" },
    { ",", ")", NULL, "a comma ends these values", "remove it", ")" },
    { "for", "(", NULL, "Boo's for has no parentheses", "write for i in range(10):" },
    { "[", "]", NULL, "Boo has no []", "write an array's type as (single)" },
    { NULL, "extends", NULL, "Boo has no extends", "write class Name(Base):" },
};
/* clang-format on */

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const boo_walk *walk;
    const boo_token *before, *at, *after; /* each may be NULL */
} mistake;

static bool is(const boo_token *token, const char *words)
{
    return token && boo_token_is(token, words);
}

static psk_diagnostic *report(const mistake *m, psk_span span, const char *message,
                              const char *help)
{
    return boo_report_syntax(m->reporter, (psk_place){ m->document, span }, message, help);
}

/* Spaces at the ends of `text` are kept only where they are needed. */
static void offer_fix(const mistake *m, psk_diagnostic *finding, psk_span span, const char *text)
{
    const char *bytes = m->document->content.bytes;
    size_t size = strlen(text);

    if (size == 0 || text[size - 1] == '(' || text[size - 1] == ' ')
        span.end += (uint32_t)strspn(bytes + span.end, " \t");
    if (*text == ' ' && (span.start == 0 || strchr(" \t(", bytes[span.start - 1])))
        text++;
    psk_offer_fix(finding, PSK_SAFE_FIX, span, text);
}

/* `not` binds more loosely than `!`, so they are the same only before one whole operand. */
static bool negates_one_operand(const mistake *m)
{
    size_t depth = 0;

    if (m->before && !is(m->before, "if elif unless while and or return = ( ,"))
        return false;
    for (const boo_token *token = m->at + 1; token < m->walk->end; token++) {
        if (depth == 0 && is(token, "and or && || : , ) ;"))
            break;
        if (depth == 0 && !boo_is_name(token) && !is(token, ". ( [ self true false"))
            return false;
        depth = depth + is(token, "( [") - is(token, ") ]");
    }
    return true;
}

static bool report_habit(const mistake *m)
{
    for (const habit *h = habits; m->at && h < habits + PSK_COUNT(habits); h++) {
        if ((h->before && !is(m->before, h->before)) || (h->at && !is(m->at, h->at)) ||
            (h->after && !is(m->after, h->after)))
            continue;

        psk_span span = { m->at[h->before ? -1 : 0].span.start, m->at[h->after ? 1 : 0].span.end };
        psk_diagnostic *finding =
            report(m, is(m->at, "self") ? m->at->span : span, h->message, h->help);

        if (h->replacement && (!is(m->at, "!") || negates_one_operand(m)))
            offer_fix(m, finding, span, h->replacement);
        return true;
    }
    return false;
}

/* The start of the value that a bare `a if c else b` ends the line with, or NULL. */
static const boo_token *start_of_choice(const mistake *m)
{
    const boo_token *start = NULL;
    size_t elses = 0;

    for (const boo_token *token = m->walk->first; token < m->walk->end; token++) {
        if (!start && is(token, "return = += -= *= /="))
            start = token + 1;
        if (is(token, "; :"))
            return NULL;
        elses += is(token, "else");
    }
    return elses == 1 && start && start < m->at && m->after ? start : NULL;
}

static bool report_bare_choice(const mistake *m)
{
    const boo_token *word = m->walk->first;

    while (word < m->walk->end && (word < m->at || !is(word, "else")))
        word++;
    if (!is(m->at, "if else") || !m->before || word == m->walk->end)
        return false;

    psk_diagnostic *finding =
        report(m, m->at->span, "a choice of two values has no parentheses of its own",
               "write (a if condition else b)");
    const boo_token *start = psk_equal(m->walk->wanted, BOO_WANTS_END) ? start_of_choice(m) : NULL;

    if (start) {
        psk_span span = { start->span.start, m->walk->end[-1].span.end };

        psk_offer_fix(finding, PSK_SAFE_FIX, span,
                      psk_concat(m->document->arena, "(", psk_slice(m->document, span), ")"));
    }
    return true;
}

/* `name: Type` and `name: value`. */
static bool report_colon(const mistake *m)
{
    bool in_field = psk_equal(m->walk->wanted, BOO_WANTS_BLOCK) && m->at &&
                    m->at == m->walk->first + 2 && boo_is_name(m->walk->first);
    const boo_token *colon = in_field ? m->before : m->at;

    if (!is(colon, ":") || colon + 1 == m->walk->end || colon == m->walk->first ||
        !boo_is_name(colon - 1))
        return false;

    bool has_value = colon + 2 < m->walk->end && is(colon + 2, "=");

    if (in_field && !has_value) {
        psk_diagnostic *finding = report(m, colon->span, "a colon does not give a field its value",
                                         "write name = value, or name as Type");

        if (!boo_is_name(colon + 1) || colon + 2 < m->walk->end)
            offer_fix(m, finding, colon->span, " = ");
    } else {
        offer_fix(m, report(m, colon->span, "a colon does not give a type", "write name as Type"),
                  colon->span, " as ");
    }
    return true;
}

static const char *advice(const mistake *m)
{
    const char *wanted = m->walk->wanted;
    bool in_def = is(m->walk->first, "def");

    if (psk_equal(wanted, BOO_WANTS_BLOCK))
        return "start the body on a line of its own, indented";
    for (const boo_token *token = m->walk->first; token <= m->at && token < m->walk->end; token++)
        if (is(token, "{") && token > m->walk->first && (token == m->at || is(token - 1, ")")))
            return "a block is a colon and indented lines, with no braces";
    if (m->at->kind == BOO_EXOTIC && *m->at->text == '/')
        return "put spaces round each /, or Boo reads /.../ as a pattern";
    if (m->at->is_keyword && (psk_equal(wanted, BOO_WANTS_NAME) || is(m->after, "= as")))
        return "this word is Boo's own, so choose another name";
    if (!m->before)
        return "a statement belongs in a def, and an expression on one line or in parentheses";
    if (in_def && is(m->at, "="))
        return "a parameter cannot have a default value";
    if (boo_is_name(m->before) && boo_is_name(m->at) && psk_equal(wanted, BOO_WANTS_COMMA))
        return "add a comma, or for a parameter write name as Type";
    if (is(m->before, ")") && m->before - m->walk->first > 2 && is(m->before - 2, "(") &&
        is(m->before - 1, "float single double int"))
        return "to change a type, write x cast single";
    if (m->before->kind == BOO_NUMERAL && m->before->span.end == m->at->span.start)
        return "a number may end in f, and a product needs a *";
    return "look for a missing comma, operator or =";
}

static void report_early_end(const mistake *m)
{
    psk_span end = { m->before->span.end, m->before->span.end };
    psk_arena *arena = m->document->arena;

    if (psk_equal(m->walk->wanted, BOO_WANTS_COLON))
        psk_offer_text(report(m, end, "a colon is missing here", ""), PSK_SAFE_FIX, ":");
    else if (psk_equal(m->walk->wanted, BOO_WANTS_VALUE))
        report(m, m->before->span, "no value follows this",
               "finish the statement, or put it in parentheses to go on in the next line");
    else
        report(m, m->before->span, psk_sprintf(arena, "%s is missing after this", m->walk->wanted),
               "finish the statement");
}

void boo_report_mistake(psk_reporter *r, psk_document *document, const boo_walk *w)
{
    mistake m = { r, document, w };

    m.before = w->at > w->first ? w->at - 1 : NULL;
    m.at = w->at < w->end ? w->at : NULL;
    m.after = m.at && m.at + 1 < w->end ? m.at + 1 : NULL;
    if (m.before && m.before > w->first && is(m.before, ".") && m.before[-1].kind == BOO_NUMERAL) {
        offer_fix(&m, report(&m, m.before->span, "no digit follows this point", "write .0"),
                  m.before->span, ".0");
    } else if (!m.at) {
        if (m.before)
            report_early_end(&m);
    } else if (!report_habit(&m) && !report_bare_choice(&m) && !report_colon(&m)) {
        report(&m, m.at->span, psk_sprintf(document->arena, "Boo expects %s here", w->wanted),
               advice(&m));
    }
}
