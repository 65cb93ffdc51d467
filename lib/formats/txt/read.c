/* Reads the txt syntax, and goes on at the next statement after a mistake.
 *
 *     file      = { statement | prose }
 *     statement = key "=" (path | values [[","] range "=" values]) ";"
 *     values    = word { "," word }
 */
#include "formats/txt/txt.h"

#include "diag/limits.h"
#include "syntax/quantity.h"

#include <strings.h>

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const char *text;
    size_t at;
    size_t last_end;  /* of the last thing that belongs to the statement */
    size_t commented; /* comments up to here have been recorded */
} reader;

static size_t space_size(const char *text)
{
    return psk_is_space(*text) ? 1 : psk_starts_with(text, PSK_NO_BREAK_SPACE) ? 2 : 0;
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && text[1] == '/';
}

/* Returns whether it passed the end of a line. */
static bool skip_blank(reader *in)
{
    bool new_line = false;

    for (;;) {
        const char *text = in->text + in->at;
        size_t size = starts_comment(text) ? strcspn(text, "\r\n") : space_size(text);

        if (size == 0)
            return new_line;
        if (*text == '/' && in->at >= in->commented) {
            in->commented = in->at + size;
            PSK_PUSH(in->document->arena, in->document->comments,
                     psk_span_of(in->at, in->commented));
        }
        new_line = new_line || *text == '\n' || *text == '\r';
        in->at += size;
    }
}

static psk_span word_at(const reader *in, size_t start)
{
    size_t end = start;

    while (in->text[end] && !strchr(",;=", in->text[end]) && !space_size(in->text + end) &&
           !starts_comment(in->text + end))
        end++;
    return psk_span_of(start, end);
}

static bool is_before_equals(reader *in, psk_span word)
{
    size_t at = in->at;

    in->at = word.end;
    skip_blank(in);

    bool found = in->text[in->at] == '=';

    in->at = at;
    return found;
}

static psk_place place_of(const reader *in, psk_span span)
{
    return (psk_place){ in->document, span };
}

static void report_missing_equals(const reader *in, const psk_node *node)
{
    psk_diagnostic *finding = psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_name(node),
                                         "there is no = after %.60s", node->name);
    bool has_colon = in->text[in->at] == ':';

    if (!psk_is_among(in->text[in->at], ";("))
        psk_offer_fix(
            finding, has_colon ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
            psk_span_of(node->name_span.end, has_colon ? in->at + 1 : node->name_span.end), " =");
    psk_help(finding, "write %.60s = ...;", node->name);
}

static psk_node *add_named(reader *in, psk_node *parent, psk_span name)
{
    psk_node *node = psk_add_node(in->document, parent, PSK_NODE_ELEMENT, name);

    node->name = psk_slice(in->document, name);
    in->at = name.end;
    skip_blank(in);
    if (in->text[in->at] != '=')
        report_missing_equals(in, node);
    in->at += psk_is_among(in->text[in->at], "=:");
    if (in->text[in->at] == '=') {
        psk_diagnostic *finding =
            psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_span(in->document, in->at, in->at + 1),
                       "one = is enough");

        psk_offer_text(finding, PSK_SAFE_FIX, "");
        psk_help(finding, "remove it");
        in->at++;
    }
    in->last_end = in->at;
    return node;
}

/* Without the quotes around it. */
static psk_span unquoted(const reader *in, psk_span span)
{
    psk_span inside = psk_span_of(span.start + psk_quote_size(in->text + span.start), span.end);

    for (uint32_t size = 1; size <= 3 && inside.start + size < span.end; size++)
        if (psk_quote_size(in->text + span.end - size) == size)
            inside.end = span.end - size;
    /* A name may start or end with an apostrophe. */
    if ((inside.start == span.start || inside.end == span.end) && in->text[span.start] != '"' &&
        in->text[span.end - 1] != '"')
        return span;
    return inside.start < inside.end ? inside : span;
}

static void add_value(reader *in, psk_node *parent, psk_span span)
{
    psk_span inside = unquoted(in, span);
    psk_node *node = psk_add_node(in->document, parent, PSK_NODE_STRING, inside);

    node->text = psk_slice(in->document, inside);
    in->at = in->last_end = span.end;
    if ((inside.start != span.start || inside.end != span.end) &&
        (txt_field(parent->name) || parent->parent->parent))
        psk_offer_text(
            psk_report(in->reporter, PSK_RULE_SYNTAX, place_of(in, span),
                       "values are written without quotes, so these would be read as part of it"),
            strstr(node->text, "//") ? PSK_UNSAFE_FIX : PSK_SAFE_FIX, node->text);
}

/* Where a bare path, or a line of prose, ends. */
static size_t end_of_text(const reader *in, const char *stops)
{
    const char *text = in->text;
    size_t end = in->at;

    for (size_t at = in->at; text[at] && !strchr(stops, text[at]);) {
        size_t space = space_size(text + at);

        if (starts_comment(text + at) && (at > end || text[at + 2] == '/'))
            break;
        at += space ? space : 1;
        end = space ? end : at;
    }
    return end;
}

static void read_path(reader *in, psk_node *statement)
{
    skip_blank(in);

    size_t end = end_of_text(in, ";=\r\n");
    size_t next = end + strspn(in->text + end, " \t");

    /* With the semicolon missing, the word before the next = is the next key. */
    if (in->text[next] == '=') {
        while (end > in->at && !psk_is_space(in->text[end - 1]))
            end--;
        while (end > in->at && psk_is_space(in->text[end - 1]))
            end--;
    }
    if (end > in->at)
        add_value(in, statement, psk_span_of(in->at, end));
}

static void report_missing_semicolon(const reader *in, const psk_node *statement, bool after_comma)
{
    psk_span span = psk_span_of(in->last_end - after_comma, in->last_end);
    psk_diagnostic *finding =
        psk_report(in->reporter, PSK_RULE_MISSING_SEMICOLON, place_of(in, span),
                   "%.60s does not end with a semicolon", statement->name);

    /* Where a statement with no value, or with another mistake, was meant to end is a guess. */
    psk_offer_text(finding, statement->first && !statement->broken ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                   ";");
    psk_help(finding, after_comma ? "write ; in place of this comma" : "add ; here");
}

static void report_in(const reader *in, psk_node *statement, psk_span span, const char *message)
{
    if (!statement->broken && txt_field(statement->name))
        psk_report(in->reporter, PSK_RULE_SYNTAX, place_of(in, span), "%s", message);
    statement->broken = true;
}

/* For a mistake that leaves no doubt about the values. */
static void fix_in(const reader *in, const psk_node *statement, psk_span span, const char *message,
                   psk_fix fix)
{
    if (statement->broken || !txt_field(statement->name))
        return;

    psk_diagnostic *finding =
        psk_report(in->reporter, PSK_RULE_SYNTAX, place_of(in, span), "%s", message);

    psk_offer_fix(finding, fix.safety, psk_span_of(fix.start.offset, fix.end.offset), fix.text);
    psk_help(finding, *fix.text ? "add the comma" : "remove it");
}

static void remove_in(const reader *in, const psk_node *statement, size_t at, const char *message)
{
    psk_span span = psk_span_of(at, at + 1);

    fix_in(in, statement, span, message,
           (psk_fix){ .safety = PSK_SAFE_FIX,
                      .start.offset = span.start,
                      .end.offset = span.end,
                      .text = "" });
}

/* A value, which takes in the spaces of `3 s` or `60 * 1000`, and leaves out a closing bracket. */
static psk_span value_at(const reader *in, psk_span word)
{
    size_t end = word.start + psk_read_quantity(in->text + word.start).size;

    if (end >= word.end)
        return psk_span_of(word.start, word_at(in, end).end);
    while (word.end > word.start + 1 && psk_is_among(in->text[word.end - 1], ")]}"))
        word.end--;
    return word;
}

static bool is_stray_bracket(const reader *in)
{
    return psk_is_among(in->text[in->at], "()[]{}") &&
           psk_read_quantity(in->text + in->at).size == 0;
}

static bool is_range_name(const reader *in, psk_span word)
{
    return strncasecmp(in->text + word.start, "rnd", 3) == 0;
}

static bool looks_like_value(const reader *in, psk_span word)
{
    const char *text = in->text + word.start;

    return strchr("+-." PSK_DIGITS, *text) ||
           (word.end - word.start == 8 && strspn(text, PSK_HEX_DIGITS) >= 8);
}

static void read_value(reader *in, psk_node *statement, psk_node *list, psk_span word,
                       bool needs_comma)
{
    const char *message = "a comma is missing before this value";
    const psk_field *field = txt_field(statement->name);
    bool takes_several = field && (field->type == PSK_TYPE_VECTOR || txt_is_graph(field));

    if (needs_comma && takes_several && looks_like_value(in, word))
        fix_in(in, statement, word, message,
               (psk_fix){ .safety = PSK_SAFE_FIX,
                          .start.offset = (uint32_t)in->last_end,
                          .end.offset = (uint32_t)in->last_end,
                          .text = "," });
    else if (needs_comma)
        report_in(in, statement, word,
                  takes_several ? message : "one value is due, and this is a second");
    add_value(in, list, value_at(in, word));
}

static void read_values(reader *in, psk_node *statement)
{
    psk_node *list = statement;
    bool after_comma = false;

    while (in->document->node_count <= PSK_MAX_NODES) {
        bool new_line = skip_blank(in);
        char c = in->text[in->at];
        psk_span word = word_at(in, in->at);
        bool needs_comma = list->first && !after_comma;

        if (c == ';') {
            if (after_comma)
                remove_in(in, statement, in->last_end - 1, "no value follows this comma");
            in->last_end = ++in->at;
            return;
        }
        if (c == ',' || c == '=') {
            if (c == '=' || !needs_comma)
                report_in(in, statement, psk_span_of(in->at, in->at + 1),
                          "a value is missing before this");
            in->last_end = ++in->at;
        } else if (is_stray_bracket(in)) {
            remove_in(in, statement, in->at, "values are written without brackets");
            in->last_end = ++in->at;
        } else if (c && is_range_name(in, word)) {
            if (list != statement)
                report_in(in, statement, word, "a statement can have only one range");
            list = add_named(in, statement, word);
        } else if (!c || is_before_equals(in, word) ||
                   (needs_comma && (new_line || c == '#') && !looks_like_value(in, word))) {
            report_missing_semicolon(in, statement, after_comma);
            return;
        } else {
            read_value(in, statement, list, word, needs_comma);
        }
        after_comma = c == ',';
    }
}

/* A key is the word or words before an =. Without the =, it must be known and look like the start
 * of a statement. */
static bool find_key(reader *in, psk_span *key)
{
    enum { LONGEST_KEY = 40 };
    const char *text = in->text + in->at;
    size_t size = 0;

    *key = word_at(in, in->at);
    if (key->end > key->start && psk_is_letter(*text) && is_before_equals(in, *key))
        return true;
    while (size < LONGEST_KEY && (psk_is_word(text[size]) || text[size] == ' '))
        size++;
    if (size > 0 && text[size] == '=') {
        *key = psk_span_of(in->at, end_of_text(in, "="));
        return true;
    }
    for (size = 0; psk_is_word(text[size]);)
        size++;
    *key = psk_span_of(in->at, in->at + size);

    char after = text[size + strspn(text + size, " \t")];

    return txt_field(psk_slice(in->document, *key)) &&
           ((after && strchr(":+-" PSK_DIGITS, after)) ||
            in->text[end_of_text(in, ";\r\n")] == ';');
}

static void read_statement(reader *in, psk_node *root)
{
    psk_span key;

    if (!find_key(in, &key)) {
        size_t end = end_of_text(in, "\r\n");

        psk_add_node(in->document, root, PSK_NODE_TEXT, psk_span_of(in->at, end));
        in->at = end;
        return;
    }

    psk_node *statement = add_named(in, root, key);
    const psk_field *field = txt_field(statement->name);

    if (field && field->type == PSK_TYPE_PATH)
        read_path(in, statement);
    read_values(in, statement);
    statement->span.end = (uint32_t)in->last_end;
}

void txt_read(psk_reporter *r, psk_document *document)
{
    const psk_content *content = &document->content;
    reader in = { r, document, content->bytes, psk_bom_size(content->bytes, content->size) };
    psk_node *root = psk_add_node(document, NULL, PSK_NODE_ELEMENT, (psk_span){ 0 });

    for (skip_blank(&in); in.text[in.at] && document->node_count <= PSK_MAX_NODES;
         skip_blank(&in)) {
        if (in.text[in.at] == ';')
            in.at++;
        else
            read_statement(&in, root);
    }
    if (document->node_count > PSK_MAX_NODES)
        psk_report_limit(r, psk_at_span(document, in.at, in.at), "the number of values",
                         PSK_MAX_NODES);
    else
        document->root = root;
}

psk_claim txt_sniff(const char *bytes, bool named, bool has_extension)
{
    for (const char *line = bytes; *line; line += strcspn(line, "\r\n")) {
        char key[32] = "";
        size_t size = 0;

        line += strspn(line, PSK_SPACES);
        for (; size + 1 < sizeof key && psk_is_word(line[size]); size++)
            key[size] = line[size];

        bool assigns = line[size + strspn(line + size, PSK_SPACES)] == '=';
        bool ends = line[strcspn(line, ";\r\n")] == ';';

        if (size == 0 || !(assigns || ends))
            continue;

        bool is_trusted = named && has_extension;

        if (txt_field(key) && (is_trusted || (assigns && (has_extension || ends))))
            return psk_claim_by(PSK_BY_KEYS);
        if (is_trusted && assigns && ends)
            return psk_claim_by(PSK_BY_NAME);
    }
    return PSK_NO_CLAIM;
}
