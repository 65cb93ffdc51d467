#include "syntax/json_recover.h"

#include "diag/limits.h"

typedef struct {
    psk_json_source *source;
    psk_document *document;
    const char *text;
    size_t at;
    size_t last_end; /* of the last thing that was read */
    size_t indent;   /* of the current line */
    bool starts_line;
    long unclosed; /* how many more brackets the text opens than it closes */
    size_t depth;
    bool stopped;
} reader;

/* An object or an array that is being read. */
typedef struct {
    psk_node *node;
    char closer;
    size_t indent;    /* of the line that opens it */
    bool is_indented; /* its first item is further in than that */
    bool lacks_opener;
    bool has_separator;
    size_t separator; /* the place of the one after the last item */
} container;

static void offer(reader *in, psk_span span, const char *message, psk_safety safety,
                  const char *text)
{
    psk_diagnostic *finding = psk_json_mistake(in->source, span, message);

    psk_offer_text(finding, safety, text);
    if (!*text)
        psk_help(finding, "remove it");
}

static psk_span here(const reader *in)
{
    return psk_span_of(in->at, in->at + (in->text[in->at] != '\0'));
}

/* Reports at `span` that `text` is missing after the last thing that was read. */
static void offer_after_last(reader *in, psk_span span, const char *message, psk_safety safety,
                             const char *text)
{
    psk_diagnostic *finding = psk_json_mistake(in->source, span, message);

    psk_offer_fix(finding, safety, psk_span_of(in->last_end, in->last_end), text);
    psk_help(finding, "add %s after what comes before", text);
}

/* Where a value is due, #fa0 is a colour. */
static size_t comment_size(const char *text, bool value_is_due)
{
    if (psk_starts_with(text, "/*")) {
        const char *close = strstr(text + 2, "*/");

        return close ? (size_t)(close - text) + 2 : strlen(text);
    }
    if (psk_starts_with(text, "//") || (*text == '#' && !(value_is_due && psk_is_word(text[1]))))
        return strcspn(text, "\r\n");
    return 0;
}

/* A fix keeps each line, so the line breaks stay. What it removes may be worth keeping. */
static void skip_foreign(reader *in, size_t size, const char *message)
{
    psk_text breaks = { .arena = in->document->arena };
    psk_span span = psk_span_of(in->at, in->at + size);
    psk_diagnostic *finding = psk_json_mistake(in->source, span, message);

    for (; in->at < span.end; in->at++)
        if (psk_is_among(in->text[in->at], "\r\n"))
            psk_put_char(&breaks, in->text[in->at]);
    while (span.start > in->last_end && psk_is_among(in->text[span.start - 1], " \t"))
        span.start--;
    psk_offer_fix(finding, PSK_UNSAFE_FIX, span, psk_string(&breaks));
    psk_help(finding, "remove it");
}

static size_t odd_space_size(const char *text)
{
    static const char *const spaces[] = { PSK_NO_BREAK_SPACE, "\xE2\x80\x8B", "\xE2\x80\xAF",
                                          "\xE3\x80\x80",     "\xEF\xBB\xBF", "\f" };

    for (size_t i = 0; i < PSK_COUNT(spaces); i++)
        if (psk_starts_with(text, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

static void skip_odd_spaces(reader *in)
{
    psk_text plain = { .arena = in->document->arena };
    size_t start = in->at;

    for (size_t size; (size = odd_space_size(in->text + in->at)); in->at += size)
        psk_put_char(&plain, ' ');

    psk_diagnostic *finding =
        psk_json_mistake(in->source, psk_span_of(start, in->at), "this is not an ordinary space");

    psk_offer_text(finding, PSK_SAFE_FIX, psk_string(&plain));
    psk_help(finding, "type it again");
}

/* Returns the next character, which is a NUL at the end or past a limit. */
static char peek(reader *in, bool value_is_due)
{
    for (;;) {
        const char *text = in->text + in->at;
        size_t comment = comment_size(text, value_is_due);

        in->stopped = in->stopped || in->source->mistakes > PSK_MAX_FINDINGS;
        if (in->stopped)
            return '\0';
        if (*text == '\n') {
            in->indent = strspn(text + 1, " \t");
            in->starts_line = true;
        }
        if (psk_is_space(*text))
            in->at++;
        else if (comment > 0)
            skip_foreign(in, comment, "JSON has no comments");
        else if (odd_space_size(text))
            skip_odd_spaces(in);
        else
            return *text;
    }
}

static void advance(reader *in, size_t end)
{
    in->at = in->last_end = end;
    in->starts_line = false;
}

static bool is_at_key(const reader *in)
{
    const char *text = in->text + in->at;
    const char *after = text;

    if (psk_quote_size(text))
        after = in->text + psk_json_token(in->text, in->at, PSK_JSON_KEY).end;
    else
        while (psk_is_word(*after))
            after++;
    /* Not C:/fx or http://. */
    return after > text && after[strspn(after, " \t")] == ':' && !psk_is_among(after[1], "/\\");
}

static psk_node *read_value(reader *in, psk_node *parent);

static void read_colon(reader *in)
{
    char c = peek(in, true);
    size_t size = 1 + psk_starts_with(in->text + in->at, "=>");

    if (c == '=' || c == ';')
        offer(in, psk_span_of(in->at, in->at + size), "a colon must follow a key", PSK_SAFE_FIX,
              ":");
    else if (c != ':' && c && !psk_is_among(c, ",}]") && !is_at_key(in))
        offer_after_last(in, here(in), "a colon is missing before this", PSK_SAFE_FIX, ":");
    if (!psk_is_among(c, ":=;"))
        return;
    advance(in, in->at + size);
    while (psk_is_among(peek(in, true), ":=")) {
        offer(in, here(in), "one colon is enough", PSK_SAFE_FIX, "");
        advance(in, in->at + 1);
    }
}

static void read_member(reader *in, psk_node *object)
{
    psk_span token = psk_json_token(in->text, in->at, PSK_JSON_KEY);
    psk_node key = { .document = in->document, .text = "", .value_span = here(in) };

    if (psk_is_among(in->text[in->at], "{[")) {
        psk_json_mistake(in->source, here(in), "a key is missing before this");
        read_value(in, NULL);
        return;
    }
    psk_read_json_token(in->source, token, PSK_JSON_KEY, &key);
    advance(in, token.end);
    read_colon(in);

    psk_node *member = read_value(in, object);

    member->name = key.text;
    member->name_span = key.value_span;
    member->span.start = token.start;
}

static void read_separator(reader *in, container *list)
{
    if (list->has_separator || !list->node->first) {
        /* In an array it may stand for a value that was left out. */
        offer(in, here(in), "there is nothing before this to separate",
              list->closer == '}' ? PSK_SAFE_FIX : PSK_UNSAFE_FIX, "");
    } else {
        list->has_separator = true;
        list->separator = in->at;
    }
    in->at++;
    in->starts_line = false;
}

static void check_separator(reader *in, const container *list)
{
    if (list->has_separator && in->text[list->separator] == ';')
        offer(in, psk_span_of(list->separator, list->separator + 1),
              "JSON separates with commas, not semicolons", PSK_SAFE_FIX, ",");
    else if (!list->has_separator && list->node->first)
        offer_after_last(in, here(in), "a comma is missing before this", PSK_SAFE_FIX, ",");
}

/* Whether what comes next belongs to a container further out. */
static bool is_left_open(const reader *in, const container *list, char next)
{
    const psk_node *parent = list->node->parent;

    if (!next)
        return true;
    if (in->unclosed <= 0 || !parent)
        return false;
    if (psk_is_among(next, "}]"))
        return next != list->closer || (in->starts_line && in->indent < list->indent);
    if (list->is_indented && in->starts_line && in->indent <= list->indent)
        return true;
    return list->closer == ']' ? is_at_key(in) : next == '{' && parent->kind == PSK_NODE_ARRAY;
}

static void report_left_open(reader *in, const container *list)
{
    const char *closer = list->closer == '}' ? "}" : "]";
    psk_span end = psk_span_of(in->last_end, in->last_end);

    in->unclosed--;
    if (in->stopped || list->lacks_opener)
        return;

    psk_diagnostic *finding = psk_json_mistake(
        in->source, end, list->closer == '}' ? "a } is missing" : "a ] is missing");

    psk_offer_fix(finding, PSK_UNSAFE_FIX, end, closer);
    psk_help(finding, "add %s, probably here", closer);
}

/* Whether this bracket is one too many, since more members of the outermost object follow it. */
static bool closes_too_early(const reader *in, const container *list)
{
    const char *next = in->text + in->at + 1;

    next += strspn(next, PSK_SPACES);
    return in->unclosed < 0 && in->depth == 1 && list->node->first && psk_is_among(*next, ",\"");
}

static void read_closer(reader *in, const container *list)
{
    if (list->has_separator)
        offer(in, psk_span_of(list->separator, list->separator + 1),
              in->text[list->separator] == ',' ? "JSON allows no trailing comma"
                                               : "JSON has no semicolons",
              PSK_SAFE_FIX, "");
    if (in->text[in->at] != list->closer)
        offer(in, here(in), "this bracket is not the kind that was opened", PSK_UNSAFE_FIX,
              list->closer == '}' ? "}" : "]");
    advance(in, in->at + 1);
}

/* Returns whether it ends after a separator, which is then its parent's. */
static bool read_items(reader *in, container *list)
{
    for (;;) {
        char next = peek(in, list->closer == ']');

        if (psk_is_among(next, ",;")) {
            read_separator(in, list);
        } else if (is_left_open(in, list, next)) {
            report_left_open(in, list);
            return list->has_separator;
        } else if (psk_is_among(next, "}]") && closes_too_early(in, list)) {
            offer(in, here(in), "there is one closing bracket too many, here or above",
                  PSK_UNSAFE_FIX, "");
            in->unclosed++;
            in->at++;
        } else if (psk_is_among(next, "}]")) {
            read_closer(in, list);
            return false;
        } else {
            check_separator(in, list);
            if (!list->node->first)
                list->is_indented = in->starts_line && in->indent > list->indent;
            if (list->closer == '}')
                read_member(in, list->node);
            else
                read_value(in, list->node);
            list->has_separator = false;
        }
    }
}

static void read_container(reader *in, psk_node *node, size_t indent)
{
    char first = in->text[in->at];
    container list = { .node = node,
                       .closer = first == '[' ? ']' : '}',
                       .indent = indent,
                       .lacks_opener = !psk_is_among(first, "{[") };

    node->kind = first == '[' ? PSK_NODE_ARRAY : PSK_NODE_OBJECT;
    if (list.lacks_opener) {
        psk_help(psk_json_mistake(in->source, here(in), "a { is missing before this"),
                 "put { and } around the keys of an object");
        in->unclosed++;
    } else {
        advance(in, in->at + 1);
    }
    in->depth++;
    if (read_items(in, &list) && !in->stopped) {
        in->at = list.separator;
        in->starts_line = false;
    }
    in->depth--;
}

static void check_limits(reader *in)
{
    bool deep = in->depth > PSK_MAX_NESTING;

    if (in->stopped || (!deep && in->document->node_count <= PSK_MAX_NODES))
        return;
    psk_report_limit(in->source->reporter, (psk_place){ in->document, here(in) },
                     deep ? "the nesting" : "the number of values",
                     deep ? PSK_MAX_NESTING : PSK_MAX_NODES);
    in->stopped = true;
}

static psk_node *read_value(reader *in, psk_node *parent)
{
    check_limits(in);

    char first = peek(in, true);
    psk_node *node = psk_add_node(in->document, parent, PSK_NODE_NULL, here(in));
    bool in_array = parent && parent->kind == PSK_NODE_ARRAY;
    bool at_key = first && is_at_key(in);

    if (psk_is_among(first, "{[") || (at_key && (in->unclosed < 0 || !parent || in_array))) {
        read_container(in, node, in->indent);
    } else if (!first || at_key || psk_is_among(first, ",;}]")) {
        node->broken = true;
        node->span = node->value_span = psk_span_of(in->last_end, in->last_end);
        if (!in->stopped)
            psk_json_mistake(in->source, node->span, "a value is missing here");
    } else {
        psk_json_role role = in_array ? PSK_JSON_ITEM : PSK_JSON_MEMBER;
        psk_span token = psk_json_token(in->text, in->at, role);

        psk_read_json_token(in->source, token, role, node);
        advance(in, token.end);
    }
    node->span.end = (uint32_t)in->last_end;
    return node;
}

static long count_unclosed(const char *text)
{
    long count = 0;
    char last = '\0';

    for (size_t at = 0; text[at];) {
        size_t comment = comment_size(text + at, last == ':');
        char c = text[at];

        count += psk_is_among(c, "{[") - psk_is_among(c, "}]");
        if (comment > 0)
            at += comment;
        else if (psk_quote_size(text + at) && !psk_is_word(last))
            at = psk_json_token(text, at, last == ':' ? PSK_JSON_MEMBER : PSK_JSON_KEY).end;
        else
            at++;
        last = c == '\n' || (c != ' ' && c != '\t') ? c : last;
    }
    return count;
}

psk_node *psk_recover_json(psk_json_source *source)
{
    const psk_content *content = &source->document->content;
    reader in = { .source = source,
                  .document = source->document,
                  .text = content->bytes,
                  .unclosed = count_unclosed(content->bytes) };

    advance(&in, psk_bom_size(content->bytes, content->size));
    peek(&in, false);

    size_t before = strcspn(in.text + in.at, "{[");

    /* Such as `const fire =`, from a script. */
    if (before > 0 && in.text[in.at + before] && !is_at_key(&in))
        skip_foreign(&in, before, "nothing may stand before the first bracket");

    psk_node *root = read_value(&in, NULL);

    if (peek(&in, false)) {
        size_t end = content->size;

        while (psk_is_space(in.text[end - 1]))
            end--;
        if (end == in.at + 1 && psk_is_among(in.text[in.at], ",;"))
            offer(&in, here(&in), "nothing may follow the last bracket", PSK_SAFE_FIX, "");
        else if (psk_is_among(in.text[in.at + strspn(in.text + in.at, "," PSK_SPACES)], "{["))
            psk_help(psk_json_mistake(source, here(&in), "a JSON file holds only one value"),
                     "put [ and ] around them all, and commas between them");
        else
            skip_foreign(&in, end - in.at, "nothing may follow the last bracket");
    }
    return in.stopped || root->broken ? NULL : root;
}
