#include "core/json_reader.h"

#include "core/limits.h"

#include <errno.h>
#include <jansson.h>

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    char *text; /* a copy of the source, with what JSON forbids blanked out */
    size_t at;
    psk_cleanup *held; /* what jansson parsed last */
} reader;

static size_t end_of_string(const char *text, size_t at)
{
    for (at++; text[at] && text[at] != '"' && text[at] != '\n'; at++)
        at += text[at] == '\\' && text[at + 1];
    return at + (text[at] == '"');
}

static size_t blank_comment(const reader *in, size_t start)
{
    const char *text = in->text;
    const char *close = text[start + 1] == '*' ? strstr(text + start + 2, "*/") : NULL;
    size_t end = close ? (size_t)(close - text) + 2
                       : start + strcspn(text + start, text[start + 1] == '*' ? "" : "\r\n");
    psk_help(psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_span(in->document, start, end),
                        "JSON has no comments, so the file cannot be loaded"),
             "remove the comment");
    memset(in->text + start, ' ', end - start);
    return end;
}

static void blank_trailing_comma(const reader *in, size_t at)
{
    psk_diagnostic *finding =
        psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_span(in->document, at, at + 1),
                   "JSON allows no trailing comma, so the file cannot be loaded");

    psk_offer_text(finding, PSK_SAFE_FIX, "");
    psk_help(finding, "remove the comma");
    in->text[at] = ' ';
}

/* Deals with what jansson would refuse without naming it. False past a limit. */
static bool prepare(const reader *in)
{
    const char *text = in->text;
    size_t depth = 0;
    size_t values = 0;
    size_t last = 0;

    for (size_t at = 0; text[at];) {
        char c = text[at];

        if (c == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            at = blank_comment(in, at);
            continue;
        }
        if ((c == '}' || c == ']') && text[last] == ',')
            blank_trailing_comma(in, last);
        depth += c == '{' || c == '[';
        depth -= depth > 0 && (c == '}' || c == ']');
        values += c == '{' || c == '[' || c == ',';
        if (depth > PSK_MAX_NESTING || values > PSK_MAX_NODES) {
            bool deep = depth > PSK_MAX_NESTING;

            psk_report_limit(in->reporter, psk_at_span(in->document, at, at + 1),
                             deep ? "the nesting" : "the number of values",
                             deep ? PSK_MAX_NESTING : PSK_MAX_NODES);
            return false;
        }
        last = psk_is_space(c) ? last : at;
        at = c == '"' ? end_of_string(text, at) : at + 1;
    }
    return true;
}

static const char *advice_for(const char *text, size_t start, size_t previous)
{
    if (text[start] == '\'' || psk_starts_with(text + start, "\xE2\x80"))
        return "JSON takes only straight double quotes";
    if (psk_is_digit(text[start]) && text[previous] == ',' && previous > 0 &&
        psk_is_digit(text[previous - 1]))
        return "this looks like a decimal comma: write a point";
    if (text[start] == '"' && !strchr(",:{[", text[previous]))
        return "is a comma or a colon missing before this?";
    if (text[start] == '.')
        return "a number needs a digit before its point";
    if (psk_is_letter(text[start]))
        return "keys and text need double quotes, and the only bare words are true, false and null";
    return NULL;
}

static void report_failure(const reader *in, const json_error_t *error)
{
    const char *text = in->text;
    size_t end = (size_t)error->position;
    const char *near = strstr(error->text, " near '");
    size_t length = near ? strlen(near) - strlen(" near ''") : 0;
    size_t start = end >= length ? end - length : 0;
    size_t previous = start - (start > 0);

    while (previous > 0 && psk_is_space(text[previous]))
        previous--;
    if (json_error_code(error) == json_error_invalid_utf8) {
        psk_help(psk_report(in->reporter, PSK_RULE_ENCODING,
                            psk_at_span(in->document, end, end + 1),
                            "this is not UTF-8, so the file cannot be loaded"),
                 "save the file as UTF-8");
        return;
    }
    if (json_error_code(error) == json_error_numeric_overflow) {
        psk_report(in->reporter, PSK_RULE_INVALID_NUMBER, psk_at_span(in->document, start, end),
                   "this number is too large to hold");
        return;
    }

    psk_diagnostic *finding =
        psk_report(in->reporter, PSK_RULE_SYNTAX, psk_at_span(in->document, start, end),
                   "this is not valid JSON: %s", error->text);
    const char *advice = advice_for(text, start, previous);

    if (advice)
        psk_help(finding, "%s", advice);
}

static void release_value(void *value)
{
    json_decref(value);
}

typedef struct {
    const char *next, *end;
    bool out_of_memory;
} feed;

/* With no memory for a long token, jansson 2.14 drops a byte of it and goes on. Only errno shows
 * that, and only until the next number, so it is looked at before each byte. */
static size_t feed_byte(void *buffer, size_t room, void *context)
{
    feed *source = context;

    source->out_of_memory = source->out_of_memory || errno == ENOMEM;
    if (source->out_of_memory || source->next == source->end || room == 0)
        return 0;
    *(char *)buffer = *source->next++;
    return 1;
}

/* The value lasts until the next call. */
static json_t *parse(const reader *in, psk_span span, size_t flags, json_error_t *error)
{
    feed source = { .next = in->text + span.start, .end = in->text + span.end };

    psk_release(in->held);
    errno = 0;
    in->held->resource = json_load_callback(
        feed_byte, &source, flags | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, error);
    if (source.out_of_memory || errno == ENOMEM ||
        (!in->held->resource &&
         (!*error->text || json_error_code(error) == json_error_out_of_memory)))
        psk_out_of_memory(in->document->arena);
    return in->held->resource;
}

/* From here on the text is known to be valid. It is walked in step with jansson's tree, whose
 * objects keep their order, to find where each name and value is. A tree cannot hold a key twice,
 * so for a file that has one the values below are NULL, and jansson is given one token at a time.
 */

static void skip(reader *in, const char *characters)
{
    in->at += strspn(in->text + in->at, characters);
}

static psk_span take_token(reader *in)
{
    size_t start = in->at;

    if (in->text[start] == '"')
        in->at = end_of_string(in->text, start);
    else
        in->at += strcspn(in->text + start, PSK_SPACES ",]}");
    return psk_span_of(start, in->at);
}

static psk_span inside_quotes(psk_span token)
{
    return psk_span_of(token.start + 1, token.end - 1);
}

static const json_t *parse_token(const reader *in, psk_span token)
{
    json_error_t error;

    return parse(in, token, 0, &error);
}

static psk_node *take_value(reader *in, psk_node *parent, json_t *value);

/* Moves to the next item of an array or an object. False, and past its end, if there is none. */
static bool find_item(reader *in)
{
    skip(in, PSK_SPACES ",");
    if (!strchr("}]", in->text[in->at]))
        return true;
    in->at++;
    return false;
}

static void take_items(reader *in, psk_node *node, const json_t *array)
{
    node->kind = PSK_NODE_ARRAY;
    in->at++;
    for (size_t i = 0; find_item(in); i++)
        take_value(in, node, json_array_get(array, i));
}

static void take_members(reader *in, psk_node *node, json_t *object)
{
    node->kind = PSK_NODE_OBJECT;
    in->at++;
    for (void *pair = json_object_iter(object); find_item(in);
         pair = json_object_iter_next(object, pair)) {
        psk_span key = take_token(in);
        const char *name =
            psk_strdup(in->document->arena,
                       pair ? json_object_iter_key(pair) : json_string_value(parse_token(in, key)));

        skip(in, PSK_SPACES ":");

        psk_node *member = take_value(in, node, json_object_iter_value(pair));

        member->name = name;
        member->name_span = inside_quotes(key);
        member->span.start = key.start;
    }
}

static void take_scalar(reader *in, psk_node *node, const json_t *value)
{
    psk_span token = take_token(in);

    if (!value)
        value = parse_token(in, token);
    if (json_is_string(value)) {
        node->kind = PSK_NODE_STRING;
        node->value_span = inside_quotes(token);
        node->text = psk_strdup(in->document->arena, json_string_value(value));
        return;
    }
    node->value_span = token;
    node->text = psk_slice(in->document, token);
    if (json_is_number(value)) {
        node->kind = PSK_NODE_NUMBER;
        node->number = json_number_value(value);
    } else if (json_is_boolean(value)) {
        node->kind = PSK_NODE_BOOL;
        node->number = json_is_true(value);
    }
}

static psk_node *take_value(reader *in, psk_node *parent, json_t *value)
{
    char first = in->text[in->at];
    psk_node *node =
        psk_add_node(in->document, parent, PSK_NODE_NULL, psk_span_of(in->at, in->at + 1));

    if (first == '{')
        take_members(in, node, value);
    else if (first == '[')
        take_items(in, node, value);
    else
        take_scalar(in, node, value);
    node->span.end = (uint32_t)in->at;
    return node;
}

void psk_read_json(psk_reporter *r, psk_document *document)
{
    const psk_content *content = &document->content;
    psk_span whole = psk_span_of(0, content->size);
    reader in = { .reporter = r,
                  .document = document,
                  .text = psk_strndup(document->arena, content->bytes, content->size),
                  .held = psk_defer(document->arena, release_value) };
    json_error_t error;

    memset(in.text, ' ', psk_bom_size(content->bytes, content->size));
    if (!prepare(&in))
        return;

    json_t *tree = parse(&in, whole, JSON_REJECT_DUPLICATES, &error);
    bool repeats_key = !tree && json_error_code(&error) == json_error_duplicate_key;

    if (tree || (repeats_key && parse(&in, whole, 0, &error))) {
        skip(&in, PSK_SPACES);
        document->root = take_value(&in, NULL, tree);
    } else {
        report_failure(&in, &error);
    }
    psk_release(in.held);
}

const char *psk_json_kind_name(const psk_node *node)
{
    static const char *const names[] = {
        [PSK_NODE_OBJECT] = "an object",   [PSK_NODE_ARRAY] = "an array",
        [PSK_NODE_STRING] = "a string",    [PSK_NODE_NUMBER] = "a number",
        [PSK_NODE_BOOL] = "true or false", [PSK_NODE_NULL] = "null",
    };

    return names[node->kind];
}

bool psk_json_has_key(const char *bytes, const char *key)
{
    size_t size = strlen(key);

    for (const char *found = bytes; (found = strstr(found, key)); found += size) {
        const char *after = found + size;

        if (found > bytes && strchr("\"'", found[-1]) && *after == found[-1] &&
            after[1 + strspn(after + 1, PSK_SPACES)] == ':')
            return true;
    }
    return false;
}
