#include "syntax/json_reader.h"

#include "diag/limits.h"
#include "syntax/json_load.h"

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const char *text;
    size_t at;
    psk_json_loader *loader;
    psk_json_loader second; /* for a token that is parsed again */
} reader;

size_t psk_json_string_end(const char *text, size_t at)
{
    for (at++; text[at] && text[at] != '"' && text[at] != '\n'; at++)
        at += text[at] == '\\' && text[at + 1];
    return at + (text[at] == '"');
}

static bool is_within_limits(const reader *in)
{
    const char *text = in->text;
    size_t depth = 0;
    size_t values = 0;

    for (size_t at = 0; text[at];) {
        char c = text[at];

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
        at = c == '"' ? psk_json_string_end(text, at) : at + 1;
    }
    return true;
}

/* The value lasts until the next call. */
static json_t *parse(const reader *in, psk_span span, size_t flags)
{
    return psk_json_load(in->loader, in->text + span.start, span.end - span.start, flags);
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
        in->at = psk_json_string_end(in->text, start);
    else
        in->at += strcspn(in->text + start, PSK_SPACES ",]}");
    return psk_span_of(start, in->at);
}

/* With no memory to enlarge its buffer for a token, jansson 2.14 drops a byte and says nothing. So
 * a long token is parsed again, to compare. NULL for a short one. */
static const json_t *parse_again(reader *in, psk_span token)
{
    enum { FIRST_BUFFER = 16 };
    size_t size = token.end - token.start;

    return size < FIRST_BUFFER ? NULL : psk_json_load(&in->second, in->text + token.start, size, 0);
}

static psk_span inside_quotes(psk_span token)
{
    return psk_span_of(token.start + 1, token.end - 1);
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
                       pair ? json_object_iter_key(pair) : json_string_value(parse(in, key, 0)));
        const json_t *again = parse_again(in, key);

        if (again && !psk_equal(json_string_value(again), name))
            psk_out_of_memory(in->document->arena);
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
        value = parse(in, token, 0);

    const json_t *again = parse_again(in, token);

    if (again && !json_equal(again, value))
        psk_out_of_memory(in->document->arena);
    node->value_span = json_is_string(value) ? inside_quotes(token) : token;
    psk_set_json_scalar(node, value, json_is_string(value) ? "" : psk_slice(in->document, token));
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

void psk_parse_json(psk_reporter *r, psk_document *document, psk_json_refusal *refused)
{
    const psk_content *content = &document->content;
    psk_span whole = psk_span_of(psk_bom_size(content->bytes, content->size), content->size);
    psk_json_loader loader = psk_json_loader_new(document->arena);
    reader in = { .reporter = r,
                  .document = document,
                  .text = content->bytes,
                  .at = whole.start,
                  .loader = &loader,
                  .second = psk_json_loader_new(document->arena) };

    if (!is_within_limits(&in))
        return;

    json_t *tree = parse(&in, whole, JSON_REJECT_DUPLICATES);
    bool repeats_key = !tree && json_error_code(&loader.error) == json_error_duplicate_key;

    if (tree || (repeats_key && parse(&in, whole, 0))) {
        skip(&in, PSK_SPACES);
        document->root = take_value(&in, NULL, tree);
    } else {
        refused(r, document, &loader);
    }
    psk_release(loader.held);
    psk_release(in.second.held);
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
