/* Cuts a script into tokens and logical lines. */
#include "formats/empeld/lexer.h"

#define KEYWORDS                                                                                   \
    BOO_MODIFIERS                                                                                  \
    " and as break callable cast char class constructor continue def destructor do "               \
    "elif else ensure enum event except failure false for from get goto if import in "             \
    "interface "                                                                                   \
    "is isa namespace not null of or pass raise ref return self set struct super true try "        \
    "typeof unless while yield"
/* Some are not Boo, but are better named whole. */
#define PAIRS "== != <= >= += -= *= /= %= |= &= ^= ** =~ !~ ++ -- << >> && || -> =>"

psk_diagnostic *boo_report_syntax(psk_reporter *r, psk_place place, const char *message,
                                  const char *help)
{
    psk_diagnostic *finding =
        psk_report(r, PSK_RULE_SYNTAX, place, "%s, so the script does not compile", message);

    psk_help(finding, "%s", help);
    return finding;
}

psk_diagnostic *boo_complain(boo_lexer *in, size_t start, size_t end, const char *message,
                             const char *help)
{
    psk_diagnostic *finding = NULL;

    if (!in->line.broken)
        finding =
            boo_report_syntax(in->reporter, psk_at_span(in->document, start, end), message, help);
    in->line.broken = in->has_findings = true;
    return finding;
}

boo_token *boo_add_token(boo_lexer *in, boo_token_kind kind, size_t end)
{
    psk_span span = psk_span_of(in->at, end);

    PSK_PUSH(in->document->arena, in->source->tokens,
             (boo_token){ .kind = kind, .span = span, .text = psk_slice(in->document, span) });
    in->at = end;
    return &in->source->tokens.items[in->source->tokens.count - 1];
}

static const boo_token *previous(const boo_lexer *in)
{
    return in->source->tokens.count > in->line.first
               ? &in->source->tokens.items[in->source->tokens.count - 1]
               : NULL;
}

/* Looks for what a word processor, a web page or another encoding leaves in code. */
static void check_characters(boo_lexer *in, size_t end)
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
            boo_complain(in, in->at, end, intruders[i].message, intruders[i].help);
    for (size_t at = 0, size = strlen(word); at < size;) {
        uint32_t code;

        at += psk_utf8_decode(word + at, size - at, &code);
        if (psk_is_control(code))
            boo_complain(in, in->at, end, "this has a control character", "remove it");
    }
}

static size_t take_indent(boo_lexer *in)
{
    size_t width = 0;

    for (; in->text[in->at] == ' ' || in->text[in->at] == '\t'; in->at++)
        width += in->text[in->at] == '\t' ? BOO_TAB_WIDTH - width % BOO_TAB_WIDTH : 1;
    return width;
}

static bool starts_comment(const char *text)
{
    return *text == '#' || psk_starts_with(text, "//") || psk_starts_with(text, "/*");
}

static void take_comment(boo_lexer *in)
{
    const char *text = in->text;
    bool is_block = psk_starts_with(text + in->at, "/*");
    bool is_closed = true;
    size_t end = in->at + (is_block ? boo_block_comment_size(text + in->at, &is_closed)
                                    : strcspn(text + in->at, "\r\n"));

    if (!is_closed)
        boo_complain(in, in->at, in->at + 2, "this comment never ends", "end it with */");
    PSK_PUSH(in->document->arena, in->document->comments, psk_span_of(in->at, end));
    in->at = end;
    /* Boo counts the spaces on both sides of a comment that starts a line. */
    if (is_block && !previous(in))
        in->line.indent += take_indent(in);
}

static void match_bracket(boo_lexer *in, char c)
{
    static const char opening[] = "([{";
    static const char closing[] = ")]}";

    if (strchr(opening, c))
        in->brackets[in->depth++] = in->at;
    if (!strchr(closing, c))
        return;
    if (in->depth == 0 ||
        in->text[in->brackets[in->depth - 1]] != opening[strchr(closing, c) - closing]) {
        in->has_odd_bracket = true;
        boo_complain(in, in->at, in->at + 1, "this bracket closes nothing",
                     "remove it, or add its opening bracket");
    }
    in->depth -= in->depth > 0;
}

static bool joins_lines(const char *text)
{
    const char *next = *text == '\\' ? text + 1 + strspn(text + 1, " \t") : NULL;

    return next && (strchr("\r\n", *next) || starts_comment(next));
}

static void take_continuation(boo_lexer *in)
{
    in->at++;
    for (take_indent(in); starts_comment(in->text + in->at); take_indent(in))
        take_comment(in);
    in->at += in->text[in->at] == '\r';
    in->at += in->text[in->at] == '\n';
}

/* Not on a broken line, where each of many slashes could be searched from to its end. */
static size_t pattern_size(const boo_lexer *in)
{
    return in->line.broken ? 0 : boo_pattern_size(in->text + in->at);
}

/* Boo takes the `/2,y/` of `f(x/2,y/2)` for a pattern. */
static bool divides(const boo_lexer *in)
{
    const boo_token *before = previous(in);

    if (!before || in->text[in->at] != '/' || before->span.end != in->at)
        return false;
    return before->kind == BOO_SYMBOL ? strchr(")]", *before->text) != NULL : !before->is_keyword;
}

static size_t symbol_size(const char *text)
{
    char pair[3] = { text[0], text[1], '\0' };

    if (psk_starts_with(text, "<<=") || psk_starts_with(text, ">>="))
        return 3;
    return text[1] && psk_is_one_of(pair, PAIRS) ? 2 : 1;
}

static void take_symbol(boo_lexer *in)
{
    const char *text = in->text + in->at;

    if (pattern_size(in) > 0)
        psk_offer_fix(boo_complain(in, in->at, in->at + 1,
                                   "Boo reads from this / to the next as a pattern",
                                   "put spaces round it"),
                      PSK_SAFE_FIX, psk_span_of(in->at, in->at + symbol_size(text)),
                      text[1] == '=' ? " /= " : " / ");
    if (*text == '\\')
        boo_complain(in, in->at, in->at + 1, "this backslash does not join two lines",
                     "remove it, or what follows it");
    match_bracket(in, *text);
    boo_add_token(in, BOO_SYMBOL, in->at + symbol_size(text));
}

/* Boo puts a line that comes back to no block's indentation in the next block out. */
static void settle_indent(boo_lexer *in)
{
    size_t count = in->indents.count;

    while (in->indents.count > 0 && in->line.indent < in->indents.items[in->indents.count - 1])
        in->indents.count--;

    size_t outer = in->indents.count > 0 ? in->indents.items[in->indents.count - 1] : 0;

    if (in->indents.count < count)
        in->line.indent = outer;
    else if (in->line.indent > outer)
        PSK_PUSH(in->document->arena, in->indents, in->line.indent);
}

static void end_line(boo_lexer *in)
{
    if (in->depth > 0)
        boo_complain(in, in->brackets[0], in->brackets[0] + 1, "this bracket is never closed",
                     "add its closing bracket");
    in->has_odd_bracket = in->has_odd_bracket || in->depth > 0;
    in->depth = 0;
    in->line.end = in->source->tokens.count;
    if (in->line.end > in->line.first)
        settle_indent(in);
    if (in->line.end > in->line.first || in->line.broken)
        PSK_PUSH(in->document->arena, in->source->lines, in->line);
    in->line = (boo_line){ .first = in->line.end };
}

/* The indentation from `start` on must be of the one character that the script began with. */
static void check_indent(boo_lexer *in, size_t start)
{
    const char *next = in->text + in->at;
    psk_text fixed = { .arena = in->document->arena };

    if (start == in->at || strchr("\r\n\f", *next) || starts_comment(next))
        return;
    if (!in->indent_character)
        in->indent_character = in->text[start];

    bool uses_tabs = in->indent_character == '\t';

    if (!memchr(in->text + start, uses_tabs ? ' ' : '\t', in->at - start))
        return;
    in->source->mixes_indents = true;
    psk_put_repeated(&fixed, in->indent_character,
                     in->line.indent / (uses_tabs ? BOO_TAB_WIDTH : 1));
    psk_offer_fix(boo_complain(in, start, in->at, "tabs and spaces are mixed in the indentation",
                               uses_tabs ? "indent with tabs, as the lines above do"
                                         : "indent with spaces, as the lines above do"),
                  PSK_UNSAFE_FIX, psk_span_of(start, in->at), psk_string(&fixed));
}

/* Inside brackets a line goes on. If one is never closed, it ends at a likely statement. */
static void take_line_break(boo_lexer *in)
{
    size_t start = ++in->at;
    size_t indent = take_indent(in);
    const char *next = in->text + in->at;
    const boo_token *before = previous(in);
    bool dangles = before && before->kind == BOO_SYMBOL && !strchr(")]}", *before->text);
    bool starts_statement = psk_starts_with(next, "def ") ||
                            (indent <= in->line.indent && !dangles && boo_is_name_character(*next));

    if (in->depth > 0 && !(starts_statement && in->guesses_line_ends))
        return;
    end_line(in);
    in->line.indent = indent;
    check_indent(in, start);
}

static void take_word(boo_lexer *in)
{
    size_t end = in->at + 1;

    while (boo_is_name_character(in->text[end]))
        end++;
    check_characters(in, end);

    boo_token *token = boo_add_token(in, BOO_WORD, end);

    token->is_keyword = psk_is_one_of(token->text, KEYWORDS);
}

static void take_next(boo_lexer *in)
{
    const char *text = in->text + in->at;

    if (*text == '\n' || *text == '\r') {
        take_line_break(in);
    } else if (joins_lines(text)) {
        take_continuation(in);
    } else if ((unsigned char)*text <= ' ' || *text == '\x7F') {
        if (!strchr(" \t\f", *text))
            check_characters(in, in->at + 1);
        in->at++;
    } else if (starts_comment(text)) {
        take_comment(in);
    } else if (psk_is_digit(*text) || (*text == '.' && psk_is_digit(text[1]))) {
        boo_take_number(in);
    } else if (strchr("\"'`", *text)) {
        boo_take_string(in);
    } else if (psk_starts_with(text, "[|")) {
        boo_take_quoted_code(in);
    } else if (pattern_size(in) > 0 && !divides(in)) {
        boo_add_token(in, BOO_EXOTIC, in->at + pattern_size(in));
    } else if (boo_is_name_character(*text) || *text == '@') {
        take_word(in);
    } else {
        take_symbol(in);
    }
}

static bool take_all(boo_lexer *in)
{
    psk_reporter *r = in->reporter;
    psk_document *document = in->document;
    boo_source *source = in->source;

    *source = (boo_source){ 0 };
    document->comments.count = 0;
    in->text = document->content.bytes;
    in->at = psk_bom_size(in->text, document->content.size);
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

/* How to read on after a mistake depends on the whole text, so a first pass is silent. */
bool boo_tokenize(psk_reporter *r, psk_document *document, boo_source *source)
{
    psk_reporter silent = { .arena = r->arena, .muted = true };
    boo_lexer *in = PSK_NEW(document->arena, boo_lexer);

    *in = (boo_lexer){ &silent, document, source };
    if (take_all(in) && !in->has_findings)
        return true;

    bool has_odd_bracket = in->has_odd_bracket || in->depth > 0;

    *in = (boo_lexer){ r, document, source, .guesses_line_ends = has_odd_bracket };
    return take_all(in);
}
