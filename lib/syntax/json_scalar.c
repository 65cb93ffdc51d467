#include "syntax/json_scalar.h"

#include "syntax/quantity.h"

/* How far to look for the end of something that may have none. */
enum { FARTHEST = 2000 };

psk_diagnostic *psk_json_mistake(psk_json_source *source, psk_span span, const char *message)
{
    source->mistakes++;
    return psk_report(source->reporter, PSK_RULE_SYNTAX, (psk_place){ source->document, span },
                      "%s, so the file cannot be loaded", message);
}

static bool ends_line(char c)
{
    return !c || c == '\n' || c == '\r';
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && psk_is_among(text[1], "/*");
}

/* Whether a key or a value can end just before `text`. */
static bool is_boundary(const char *text)
{
    text += strspn(text, " \t");
    return ends_line(*text) || psk_is_among(*text, ",:;=}]") || starts_comment(text);
}

static size_t trimmed(const char *text, size_t start, size_t end)
{
    while (end > start + 1 && psk_is_space(text[end - 1]))
        end--;
    return end;
}

/* The place of the quote that closes the one at `start`, looking from `at`, or else 0. */
static size_t find_closing_quote(const char *text, size_t start, size_t at)
{
    for (; !ends_line(text[at]) && (text[start] == '"' || at - start < FARTHEST); at++) {
        size_t size = psk_quote_size(text + at);

        if (size > 0 && (text[at] == text[start] || is_boundary(text + at + size)) &&
            (text[start] != '"' || text[at] == '"' || !psk_is_among(text[at + size], " ,")))
            return at;
        at += text[at] == '\\' && !ends_line(text[at + 1]);
    }
    return 0;
}

static size_t end_of_unclosed(const char *text, size_t start, psk_json_role role)
{
    size_t at = start + psk_quote_size(text + start);

    for (size_t depth = 0; !ends_line(text[at]); at++) {
        depth += text[at] == '(';
        depth -= depth > 0 && text[at] == ')';
        if (depth == 0 && psk_is_among(text[at], role == PSK_JSON_KEY ? ":," : ",}]"))
            break;
    }
    return trimmed(text, start, at);
}

/* The end of a string that JSON would take as it stands, or else 0. */
static size_t end_of_plain_string(const char *text, size_t at)
{
    if (text[at] != '"')
        return 0;
    for (at++; !ends_line(text[at]) && text[at] != '"'; at++)
        at += text[at] == '\\' && !ends_line(text[at + 1]);
    return text[at] == '"' && is_boundary(text + at + 1) ? at + 1 : 0;
}

static size_t end_of_quoted(const char *text, size_t start, psk_json_role role)
{
    size_t plain = end_of_plain_string(text, start);
    size_t close =
        plain ? 0 : find_closing_quote(text, start, start + psk_quote_size(text + start));

    if (!close)
        return plain ? plain : end_of_unclosed(text, start, role);

    size_t end = close + psk_quote_size(text + close);

    if (!psk_is_word(text[end]) && text[end] != '#')
        return end;
    /* With a word straight after it, the quote opens the next string, or one inside this. */
    if (psk_is_among(text[trimmed(text, start, close) - 1], ",:{["))
        return end_of_unclosed(text, start, role);
    for (size_t at = end; role != PSK_JSON_KEY && at - start < FARTHEST &&
                          (at = find_closing_quote(text, start, at));
         at++)
        if (is_boundary(text + at + psk_quote_size(text + at)))
            return at + psk_quote_size(text + at);
    return end;
}

static bool starts_bare_key(const char *text)
{
    size_t size = 0;

    while (psk_is_word(text[size]))
        size++;
    return size > 0 && text[size] == ':';
}

static size_t end_of_bare_key(const char *text, size_t start)
{
    size_t at = start + 1;

    while (!ends_line(text[at]) && !psk_is_among(text[at], ":=,{}[]") &&
           !psk_quote_size(text + at) && !starts_comment(text + at) &&
           !(text[at] == ' ' && !psk_is_letter(text[at + 1])))
        at++;
    return at;
}

static size_t end_of_bare_value(const char *text, size_t start, psk_json_role role)
{
    size_t at = start + psk_read_quantity(text + start).size;
    size_t decimals = at > start && text[at] == ',' ? strspn(text + at + 1, PSK_DIGITS) : 0;

    if (role == PSK_JSON_MEMBER && decimals > 0 && text[at + 1 + decimals] != ':')
        at += 1 + decimals;
    at += at == start;
    for (size_t depth = text[start] == '(' && at == start + 1; !ends_line(text[at]); at++) {
        bool spaced = psk_is_space(text[at - 1]);

        depth += text[at] == '(';
        depth -= depth > 0 && text[at] == ')';
        if (psk_is_among(text[at], "{}]") || (text[at - 1] != ':' && starts_comment(text + at)))
            break;
        if (depth == 0 &&
            (psk_is_among(text[at], ",;") || psk_quote_size(text + at) ||
             (spaced && (role == PSK_JSON_ITEM || text[at] == '#' || starts_bare_key(text + at)))))
            break;
    }
    return trimmed(text, start, at);
}

psk_span psk_json_token(const char *text, size_t start, psk_json_role role)
{
    if (psk_quote_size(text + start))
        return psk_span_of(start, end_of_quoted(text, start, role));

    size_t end =
        role == PSK_JSON_KEY ? end_of_bare_key(text, start) : end_of_bare_value(text, start, role);
    size_t quote = psk_quote_size(text + end);

    /* It may lack only its opening quote. */
    return psk_span_of(start, quote && is_boundary(text + end + quote) ? end + quote : end);
}

/* What a token should have been. */
typedef struct {
    const char *text; /* NULL if there is no telling */
    psk_safety safety;
    const char *message;
} correction;

static psk_span inside_quotes(const char *text, psk_span token)
{
    psk_span inside = psk_span_of(token.start + psk_quote_size(text + token.start), token.end);

    for (uint32_t size = 1; size <= 3 && inside.start + size <= token.end; size++)
        if (psk_quote_size(text + token.end - size) == size)
            inside.end = token.end - size;
    return inside;
}

static const char *in_double_quotes(psk_arena *arena, const char *content)
{
    psk_text out = { .arena = arena };

    psk_put_char(&out, '"');
    for (const char *c = content; *c; c++) {
        if (*c == '\\' && c[1] == '\'')
            continue;
        if (*c == '\\' && c[1]) {
            psk_put_bytes(&out, c++, 2);
        } else if (*c == '"') {
            psk_put(&out, "\\\"");
        } else if ((unsigned char)*c < ' ') {
            psk_putf(&out, "\\u%04x", (unsigned)*c);
        } else {
            psk_put_char(&out, *c);
        }
    }
    psk_put_char(&out, '"');
    return psk_string(&out);
}

static const json_t *load(const psk_json_source *source, const char *text)
{
    return psk_json_load(source->loader, text, strlen(text), 0);
}

static correction fix_string(const psk_json_source *source, psk_span token, psk_json_role role)
{
    psk_arena *arena = source->document->arena;
    const char *text = source->document->content.bytes;
    psk_span inside = inside_quotes(text, token);
    const char *content = psk_slice(source->document, inside);
    correction m = { .text = in_double_quotes(arena, content), .safety = PSK_SAFE_FIX };
    bool opened = inside.start > token.start;
    bool closed = inside.end < token.end;

    if (!load(source, m.text)) {
        content = psk_replace(arena, psk_replace(arena, content, "\\\\", "/"), "\\", "/");
        return (correction){ .text = in_double_quotes(arena, content),
                             .safety = PSK_UNSAFE_FIX,
                             .message = "a backslash here starts no escape that can be read" };
    }
    if (opened && closed && (text[token.start] != '"' || text[inside.end] != '"')) {
        m.message = "JSON takes only straight double quotes";
        return m;
    }
    if (opened && closed)
        m.message = "a quote or a control character in a string needs a backslash";
    else if (opened || closed)
        m.message = opened ? "the closing quote is missing" : "the opening quote is missing";
    else
        m.message = role == PSK_JSON_KEY ? "a key needs double quotes" : "text needs double quotes";

    /* Any other bare word may be a variable, and a string may have been meant to run on. */
    bool is_plain = role == PSK_JSON_KEY || *content == '#';

    if (!is_plain || strchr(content, ' ') || strchr(content, '"'))
        m.safety = PSK_UNSAFE_FIX;
    return m;
}

static correction fix_word(psk_arena *arena, const char *written)
{
    static const struct {
        const char *word, *certain, *likely;
    } words[] = {
        { "true", "true", "yes on" },
        { "false", "false", "no off" },
        { "null", "null none nil", "undefined" },
    };
    const char *lower = psk_lower(arena, written);

    for (size_t i = 0; i < PSK_COUNT(words) && !strchr(lower, ' '); i++) {
        bool certain = psk_is_one_of(lower, words[i].certain);

        if (certain || psk_is_one_of(lower, words[i].likely))
            return (correction){ .text = words[i].word,
                                 .safety = certain ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                                 .message =
                                     "the only bare words in JSON are true, false and null" };
    }
    return (correction){ 0 };
}

/* NULL if it is no number in any spelling. */
static const char *fix_number(psk_json_source *source, psk_span token, const char *written,
                              psk_node *node)
{
    psk_arena *arena = source->document->arena;
    const char *comma = strchr(written, ',');
    const char *pointed = psk_replace(arena, written, ",", ".");
    psk_quantity quantity = psk_read_quantity(pointed);
    const char *message = "JSON does not write a number in this way";
    const char *digits = written + psk_is_among(*written, "+-");

    if (quantity.size < strlen(pointed))
        return NULL;
    if (quantity.unit)
        message = "a number in JSON has no unit";
    else if (quantity.is_worked_out)
        message = "JSON has no sums or constants";
    else if (comma)
        message = "JSON has no decimal comma";
    /* 1,000 may be a thousand, and 010 is eight in JavaScript. */
    node->broken = quantity.unit || (comma && strlen(comma + 1) == 3) ||
                   (digits[0] == '0' && psk_is_digit(digits[1]) && quantity.value > 7);
    return psk_offer_quantity(arena, psk_json_mistake(source, token, message), token, quantity,
                              NULL, node->broken ? PSK_UNSAFE_FIX : PSK_SAFE_FIX);
}

/* Reports a mistake that no other spelling fixes. */
static bool report_hopeless(psk_json_source *source, psk_span token, const char *written)
{
    psk_arena *arena = source->document->arena;
    psk_place place = { source->document, token };

    if (!psk_equal(psk_valid_utf8(arena, written, strlen(written)), written))
        psk_help(psk_report(source->reporter, PSK_RULE_ENCODING, place,
                            "this is not UTF-8, so the file cannot be loaded"),
                 "save the file as UTF-8");
    else if (json_error_code(&source->loader->error) == json_error_numeric_overflow)
        psk_report(source->reporter, PSK_RULE_INVALID_NUMBER, place,
                   "this number is too large to hold");
    else
        return false;
    source->mistakes++;
    return true;
}

static bool is_meant_as_number(psk_arena *arena, const char *written)
{
    return psk_is_among(*written, "+-(" PSK_DIGITS) || psk_starts_with(written, "Math.") ||
           psk_is_one_of(psk_lower(arena, written), "nan inf infinity");
}

/* Reports the token, and returns the JSON that was meant, or NULL. */
static const char *fix_token(psk_json_source *source, psk_span token, psk_json_role role,
                             psk_node *node)
{
    psk_arena *arena = source->document->arena;
    const char *written = psk_slice(source->document, token);
    psk_span inside = inside_quotes(source->document->content.bytes, token);
    bool is_bare_value =
        role != PSK_JSON_KEY && inside.start == token.start && inside.end == token.end;
    const char *number = is_bare_value ? fix_number(source, token, written, node) : NULL;
    correction m = is_bare_value ? fix_word(arena, written) : (correction){ 0 };

    if (number)
        return number;
    if (is_bare_value && is_meant_as_number(arena, written)) {
        psk_help(psk_json_mistake(source, token, "this is not a JSON value"),
                 "write a plain number such as 0.5, or text in double quotes");
        return NULL;
    }
    if (!m.text)
        m = fix_string(source, token, role);
    psk_offer_text(psk_json_mistake(source, token, m.message), m.safety, m.text);
    node->broken = m.safety != PSK_SAFE_FIX;
    return m.text;
}

void psk_read_json_token(psk_json_source *source, psk_span token, psk_json_role role,
                         psk_node *node)
{
    const char *text = psk_slice(source->document, token);
    const json_t *value = load(source, text);

    node->value_span = inside_quotes(source->document->content.bytes, token);
    if (!value || (role == PSK_JSON_KEY && !json_is_string(value))) {
        text = !value && report_hopeless(source, token, text)
                   ? NULL
                   : fix_token(source, token, role, node);
        value = text ? load(source, text) : NULL;
    }
    if (value)
        psk_set_json_scalar(node, value, text);
    else
        node->broken = true;
}
