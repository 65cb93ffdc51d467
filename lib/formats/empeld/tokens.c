/* Cuts a script into tokens and logical lines. */
#include "formats/empeld/boo.h"

#include "core/limits.h"
#include "core/number.h"

#include <math.h>
#include <stdlib.h>

enum { TAB_WIDTH = 4 };

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    boo_source *source;
    const char *text;
    size_t at;
    boo_line line;
    size_t brackets[PSK_MAX_NESTING + 1]; /* where each open one is */
    size_t depth;
} lexer;

static void complain(lexer *in, size_t start, size_t end, const char *message, const char *help)
{
    if (!in->line.broken)
        psk_help(psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_span(in->document, start, end),
                            "%s, so the script does not compile", message),
                 "%s", help);
    in->line.broken = true;
}

static boo_token *add_token(lexer *in, boo_token_kind kind, size_t end)
{
    psk_span span = psk_span_of(in->at, end);

    PSK_PUSH(in->document->arena, in->source->tokens,
             (boo_token){ .kind = kind, .span = span, .text = psk_slice(in->document, span) });
    in->at = end;
    return &in->source->tokens.items[in->source->tokens.count - 1];
}

static const boo_token *previous(const lexer *in)
{
    return in->source->tokens.count > in->line.first
               ? &in->source->tokens.items[in->source->tokens.count - 1]
               : NULL;
}

static bool is_name_character(char c)
{
    return psk_is_word(c) || (unsigned char)c >= 0x80;
}

/* Looks for what a word processor, a web page or another encoding leaves in code. */
static void check_characters(lexer *in, size_t end)
{
    static const struct {
        const char *bytes, *message, *help;
    } intruders[] = {
        { "\xE2\x80", "this has a curly quote or a dash", "type a plain one" },
        { PSK_NO_BREAK_SPACE, "this has a no-break space", "type a plain space" },
        { PSK_REPLACEMENT, "this name is not UTF-8", "save the file as UTF-8" },
    };
    const char *word = psk_valid_utf8(in->document->arena, in->text + in->at, end - in->at);

    for (size_t i = 0; i < PSK_COUNT(intruders); i++)
        if (strstr(word, intruders[i].bytes))
            complain(in, in->at, end, intruders[i].message, intruders[i].help);
    for (size_t at = 0, size = strlen(word); at < size;) {
        uint32_t code;

        at += psk_utf8_decode(word + at, size - at, &code);
        if (psk_is_control(code))
            complain(in, in->at, end, "this has a control character", "remove it");
    }
}

static void take_number(lexer *in)
{
    const char *start = in->text + in->at;
    char *stop;
    double number = strtod(start, &stop);
    size_t size = (size_t)(stop - start);

    /* In `1.ToString()` the point is not the number's. */
    size -= start[size - 1] == '.' && is_name_character(*stop) && !strchr("fF", *stop);

    size_t digits = size;

    while (is_name_character(start[size]))
        size++;
    check_characters(in, in->at + size);

    boo_token *token = add_token(in, BOO_NUMERAL, in->at + size);
    const char *suffix = token->text + digits;

    token->number = number;
    token->is_whole = strspn(token->text, PSK_DIGITS) == digits && !strpbrk(suffix, "fF");
    if (fabs(number) > PSK_MAX_NUMBER / 1e20)
        complain(in, token->span.start, token->span.end, "this number is too large",
                 "write a smaller one");
    if (*suffix && !psk_is_one_of(suffix, "f F l L"))
        token->kind = BOO_EXOTIC;
}

/* Returns the size of the escape at `text`, which follows a backslash. */
static size_t put_escape(lexer *in, psk_text *out, const char *text)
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
        complain(in, at - 1, at, "this backslash starts no escape that Boo knows",
                 "in a path, write / in its place");
    return 0;
}

static void take_string(lexer *in)
{
    const char *text = in->text;
    char quote = text[in->at];
    bool is_long = psk_starts_with(text + in->at, "\"\"\"");
    const char *closing = is_long ? "\"\"\"" : quote == '"' ? "\"" : quote == '`' ? "`" : "'";
    psk_text value = { .arena = in->document->arena };
    size_t end = in->at + strlen(closing);
    bool interpolates = false;

    while (text[end] && !psk_starts_with(text + end, closing) &&
           (is_long || !strchr("\r\n", text[end]))) {
        interpolates =
            interpolates || (quote == '"' && text[end] == '$' &&
                             (strchr("{(", text[end + 1]) || psk_is_letter(text[end + 1])));
        if (text[end++] == '\\' && !is_long && quote != '`')
            end += put_escape(in, &value, text + end);
        else
            psk_put_char(&value, text[end - 1]);
    }
    if (psk_starts_with(text + end, closing))
        end += strlen(closing);
    else
        complain(in, in->at, end, "this string has no closing quote", "add one");

    boo_token *token = add_token(in, interpolates ? BOO_EXOTIC : BOO_QUOTED, end);

    token->text = psk_valid_utf8(value.arena, psk_string(&value), value.size);
    if (!psk_equal(token->text, psk_string(&value)))
        psk_help(psk_report_as(in->reporter, PSK_WARNING, PSK_RULE_ENCODING,
                               (psk_place){ in->document, token->span },
                               "this string is not UTF-8"),
                 "save the file as UTF-8");
}

/* Boo's block comments nest. */
static void take_comment(lexer *in)
{
    const char *text = in->text;
    bool is_block = psk_starts_with(text + in->at, "/*");
    size_t end = in->at + (is_block ? 2 : strcspn(text + in->at, "\r\n"));
    size_t depth = is_block;

    while (depth > 0 && text[end]) {
        bool opens = psk_starts_with(text + end, "/*");
        bool closes = psk_starts_with(text + end, "*/");

        depth = depth + opens - closes;
        end += opens || closes ? 2 : 1;
    }
    if (depth > 0)
        complain(in, in->at, in->at + 2, "this comment never ends", "end it with */");
    PSK_PUSH(in->document->arena, in->document->comments, psk_span_of(in->at, end));
    in->at = end;
}

static void match_bracket(lexer *in, char c)
{
    static const char opening[] = "([{";
    static const char closing[] = ")]}";

    if (strchr(opening, c))
        in->brackets[in->depth++] = in->at;
    if (!strchr(closing, c))
        return;
    if (in->depth == 0 ||
        in->text[in->brackets[in->depth - 1]] != opening[strchr(closing, c) - closing])
        complain(in, in->at, in->at + 1, "this bracket closes nothing",
                 "remove it, or add its opening bracket");
    in->depth -= in->depth > 0;
}

/* Of a backslash that ends its line, with the line break, or 0. */
static size_t continuation_size(const char *text)
{
    size_t size = *text == '\\' ? 1 + strspn(text + 1, " \t") : 0;

    if (size == 0 || !strchr("\r\n", text[size]))
        return 0;
    return size + (psk_starts_with(text + size, "\r\n") ? 2 : text[size] != '\0');
}

static void take_symbol(lexer *in)
{
    const char *text = in->text + in->at;
    const boo_token *before = previous(in);
    size_t pattern =
        *text == '/' && before && before->kind == BOO_SYMBOL && !strchr(")]", *before->text)
            ? strcspn(text + 1, "/\r\n")
            : 0;
    char pair[3] = { text[0], text[1], '\0' };

    if (pattern > 0 && text[1 + pattern] == '/') {
        add_token(in, BOO_EXOTIC, in->at + pattern + 2);
        return;
    }
    /* Only at the end of a line is it surely not part of a pattern. */
    if (*text == '\\' && continuation_size(text + 1) > 0)
        complain(in, in->at, in->at + 1, "this backslash does not join two lines",
                 "remove it, or what follows it");
    match_bracket(in, *text);
    add_token(in, BOO_SYMBOL,
              in->at +
                  (text[1] && psk_is_one_of(pair, "== != <= >= += -= *= /= %= ** =~ ++ -- << >>")
                       ? 2
                       : 1));
}

static void end_line(lexer *in)
{
    if (in->depth > 0)
        complain(in, in->brackets[0], in->brackets[0] + 1, "this bracket is never closed",
                 "add its closing bracket");
    in->depth = 0;
    in->line.end = in->source->tokens.count;
    if (in->line.end > in->line.first || in->line.broken)
        PSK_PUSH(in->document->arena, in->source->lines, in->line);
    in->line = (boo_line){ .first = in->line.end };
}

static size_t take_indent(lexer *in)
{
    size_t width = 0;

    for (; in->text[in->at] == ' ' || in->text[in->at] == '\t'; in->at++)
        width += in->text[in->at] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

/* Inside brackets a line goes on, unless it plainly starts the next statement. */
static void take_line_break(lexer *in)
{
    in->at++;

    size_t indent = take_indent(in);
    const char *next = in->text + in->at;
    const boo_token *before = previous(in);
    bool dangles = before && before->kind == BOO_SYMBOL && !strchr(")]}", *before->text);
    bool starts_statement = psk_starts_with(next, "def ") ||
                            (indent <= in->line.indent && !dangles && is_name_character(*next));

    if (in->depth > 0 && !starts_statement)
        return;
    end_line(in);
    in->line.indent = indent;
}

static void take_word(lexer *in)
{
    size_t end = in->at;

    while (is_name_character(in->text[end]))
        end++;
    check_characters(in, end);
    add_token(in, BOO_WORD, end);
}

static void take_next(lexer *in)
{
    const char *text = in->text + in->at;

    if (*text == '\n' || *text == '\r') {
        take_line_break(in);
    } else if (continuation_size(text) > 0) {
        in->at += continuation_size(text);
    } else if ((unsigned char)*text <= ' ' || *text == '\x7F') {
        if (!strchr(" \t\f", *text))
            check_characters(in, in->at + 1);
        in->at++;
    } else if (*text == '#' || psk_starts_with(text, "//") || psk_starts_with(text, "/*")) {
        take_comment(in);
    } else if (psk_is_digit(*text) || (*text == '.' && psk_is_digit(text[1]))) {
        take_number(in);
    } else if (strchr("\"'`", *text)) {
        take_string(in);
    } else if (is_name_character(*text)) {
        take_word(in);
    } else {
        take_symbol(in);
    }
}

bool boo_tokenize(psk_reporter *r, psk_document *document, boo_source *source)
{
    lexer *in = PSK_NEW(document->arena, lexer);

    *in = (lexer){ r, document, source, document->content.bytes,
                   psk_bom_size(document->content.bytes, document->content.size) };
    in->line.indent = take_indent(in);
    while (in->text[in->at] && in->depth <= PSK_MAX_NESTING &&
           source->tokens.count <= PSK_MAX_NODES)
        take_next(in);
    if (in->depth > PSK_MAX_NESTING)
        psk_report_limit(r, psk_at_span(document, in->at, in->at), "the nesting", PSK_MAX_NESTING);
    else if (source->tokens.count > PSK_MAX_NODES)
        psk_report_limit(r, psk_at_span(document, in->at, in->at), "the number of words and signs",
                         PSK_MAX_NODES);
    else
        end_line(in);
    return in->depth == 0 && source->tokens.count <= PSK_MAX_NODES;
}
