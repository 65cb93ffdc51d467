/* Cuts out numbers, strings, patterns and quoted code. */
#include "formats/empeld/lexer.h"

#include <math.h>
#include <stdlib.h>

static const char *skip_digits(const char *text)
{
    while (psk_is_digit(*text) || (*text == '_' && psk_is_digit(text[1])))
        text++;
    return text;
}

/* In `2.f` and `1.ToString()` the point is not the number's. */
static const char *skip_decimal(const char *text)
{
    text = skip_digits(text);
    if (*text == '.' && psk_is_digit(text[1]))
        text = skip_digits(text + 1);
    if (*text != 'e' && *text != 'E')
        return text;

    const char *exponent = text + 1 + (text[1] == '+' || text[1] == '-');

    return psk_is_digit(*exponent) ? skip_digits(exponent) : text;
}

void boo_take_number(boo_lexer *in)
{
    psk_arena *arena = in->document->arena;
    const char *start = in->text + in->at;
    size_t hex = psk_starts_with(start, "0x") ? strspn(start + 2, PSK_HEX_DIGITS) : 0;
    const char *stop = hex > 0 ? start + 2 + hex : skip_decimal(start);
    const char *digits =
        psk_replace(arena, psk_strndup(arena, start, (size_t)(stop - start)), "_", "");
    bool is_time = *stop && strchr("smhd", *stop);
    bool is_single = *stop == 'f' || *stop == 'F';
    bool is_long = (*stop == 'l' || *stop == 'L') && !strchr(digits, '.');

    stop += psk_starts_with(stop, "ms") ? 2 : is_time || is_single || is_long;

    boo_token *token =
        boo_add_token(in, is_time ? BOO_TIMESPAN : BOO_NUMERAL, (size_t)(stop - in->text));

    token->number = strtod(digits, NULL);
    token->is_whole = hex > 0 || (!is_single && !strpbrk(digits, ".eE"));
    if (fabs(token->number) <= PSK_MAX_UNSCALED)
        return;
    /* A double may be larger than anything that is worked out here. */
    if (token->is_whole || is_single || is_time || isinf(token->number))
        boo_complain(in, token->span.start, token->span.end, "this number is too large",
                     "write a smaller one");
    else
        token->kind = BOO_EXOTIC;
}

/* Past the string that starts at `text`, or at the end of its line. */
static const char *skip_plain_string(const char *text)
{
    if (psk_starts_with(text, "\"\"\"")) {
        const char *end = strstr(text + 3, "\"\"\"");

        return end ? end + 3 : text + strlen(text);
    }

    char quote = *text++;

    while (*text != quote && !strchr("\r\n", *text))
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == quote);
}

/* Of `${...}` or `$(...)`, which may have strings of its own. */
static size_t interpolation_size(const char *start)
{
    const char *text = start + 2;
    char closing = start[1] == '(' ? ')' : '}';

    for (size_t depth = 1; depth > 0 && !strchr("\r\n", *text);) {
        depth = depth + (*text == start[1]) - (*text == closing);
        text = strchr("\"'", *text) ? skip_plain_string(text) : text + 1;
    }
    return (size_t)(text - start);
}

/* Returns the size of the escape at `text`, which follows a backslash. */
static size_t put_escape(boo_lexer *in, psk_text *out, const char *text)
{
    static const char letters[] = "nrtabf\\\"'$";
    static const char meanings[] = "\n\r\t\a\b\f\\\"'$";
    const char *letter = *text ? strchr(letters, *text) : NULL;
    size_t at = (size_t)(text - in->text);

    if (letter) {
        psk_put_char(out, meanings[letter - letters]);
        return 1;
    }
    if (*text == 'u' && strspn(text + 1, PSK_HEX_DIGITS) >= 4) {
        unsigned long code = strtoul(psk_strndup(out->arena, text + 1, 4), NULL, 16);

        psk_put_utf8(out, code ? (uint32_t)code : 0xFFFD);
        return 5;
    }
    if (*text != '0')
        psk_offer_fix(boo_complain(in, at - 1, at, "this backslash starts no escape that Boo knows",
                                   "in a path, write / in its place"),
                      PSK_UNSAFE_FIX, psk_span_of(at - 1, at), "/");
    return 0;
}

void boo_take_string(boo_lexer *in)
{
    const char *text = in->text;
    char quote = text[in->at];
    bool is_long = psk_starts_with(text + in->at, "\"\"\"");
    const char *closing = is_long ? "\"\"\"" : quote == '"' ? "\"" : quote == '`' ? "`" : "'";
    psk_text value = { .arena = in->document->arena };
    size_t end = in->at + strlen(closing);
    bool interpolates = false;

    while (text[end] && !psk_starts_with(text + end, closing) &&
           (is_long || quote == '`' || !strchr("\r\n", text[end]))) {
        interpolates =
            interpolates || (quote == '"' && text[end] == '$' &&
                             (strchr("{(", text[end + 1]) || psk_is_letter(text[end + 1])));
        if (!is_long && quote == '"' && text[end] == '$' && strspn(text + end + 1, "{(") > 0)
            end += interpolation_size(text + end);
        else if (text[end++] == '\\' && !is_long && quote != '`')
            end += put_escape(in, &value, text + end);
        else
            psk_put_char(&value, text[end - 1]);
    }
    if (psk_starts_with(text + end, closing))
        end += strlen(closing);
    else
        boo_complain(in, in->at, end, "this string has no closing quote", "add one");

    boo_token *token = boo_add_token(in, interpolates ? BOO_EXOTIC : BOO_QUOTED, end);

    token->text = psk_valid_utf8(value.arena, psk_string(&value), value.size);
    if (psk_equal(token->text, psk_string(&value)))
        return;
    in->has_findings = true;
    psk_help(psk_report_as(in->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                           (psk_place){ in->document, token->span }, "this string is not UTF-8"),
             "save the file as UTF-8");
}

/* Past the string, comment or pattern at `text`, or else past one character. */
static const char *skip_in_code(const char *text)
{
    bool is_closed;

    if (strchr("\"'", *text))
        return skip_plain_string(text);
    if (*text == '`')
        return *(text = psk_find_or_end(text + 1, '`')) ? text + 1 : text;
    if (*text == '#' || psk_starts_with(text, "//"))
        return text + strcspn(text, "\r\n");
    if (psk_starts_with(text, "/*"))
        return text + boo_block_comment_size(text, &is_closed);
    if (*text == '\\' && text[1])
        return text + 2;

    size_t pattern = boo_pattern_size(text);

    return text + (pattern > 0 ? pattern : 1);
}

size_t boo_block_comment_size(const char *text, bool *is_closed)
{
    size_t size = 2;
    size_t depth = 1;

    while (depth > 0 && text[size]) {
        bool opens = psk_starts_with(text + size, "/*");
        bool closes = psk_starts_with(text + size, "*/");

        depth = depth + opens - closes;
        size += opens || closes ? 2 : 1;
    }
    *is_closed = depth == 0;
    return size;
}

void boo_take_quoted_code(boo_lexer *in)
{
    const char *text = in->text + in->at + 2;
    size_t depth = 1;

    while (depth > 0 && *text) {
        bool opens = psk_starts_with(text, "[|");
        bool closes = psk_starts_with(text, "|]");

        depth = depth + opens - closes;
        text = opens || closes ? text + 2 : skip_in_code(text);
    }
    if (depth > 0)
        boo_complain(in, in->at, in->at + 2, "this [| is never closed", "end it with |]");
    boo_add_token(in, BOO_EXOTIC, (size_t)(text - in->text));
}

size_t boo_pattern_size(const char *text)
{
    bool takes_spaces = *text == '@';
    size_t first = takes_spaces ? 2 : 1;
    size_t size = first;

    if (text[first - 1] != '/')
        return 0;
    while (!strchr(takes_spaces ? "/\r\n" : "/\r\n \t", text[size]))
        size += text[size] == '\\' && text[size + 1] ? 2 : 1;
    if (size == first || text[size] != '/')
        return 0;
    for (size++; psk_is_letter(text[size]);)
        size++;
    return size;
}
