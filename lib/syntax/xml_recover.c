/* Walks the tags of a file that is not well-formed XML. What the engine's own parser refuses is an
 * error, what it takes is at most a warning, and each mistake is reported once. */
#include "syntax/xml_tree.h"

#include "diag/limits.h"

typedef struct {
    xml_tree *tree;
    const char *text;
    size_t at;
} walker;

static PSK_PRINTF(3) psk_diagnostic *refuse(const walker *w, psk_span span, const char *format, ...)
{
    psk_document *document = w->tree->document;
    va_list arguments;

    va_start(arguments, format);
    const char *message = psk_vsprintf(document->arena, format, arguments);
    va_end(arguments);
    w->tree->mistakes++;
    return psk_report(w->tree->reporter, PSK_RULE_SYNTAX, (psk_place){ document, span },
                      "%s" XML_REFUSED, message);
}

static psk_diagnostic *tolerate(const walker *w, psk_span span, const char *what)
{
    if (!w->tree->dialect->is_lenient)
        return refuse(w, span, "%s", what);

    psk_place place = { w->tree->document, span };
    const char *stricter = w->tree->dialect->stricter_engine;

    if (stricter)
        return psk_report(w->tree->reporter, PSK_RULE_LOOSE_XML, place,
                          "%s: that is not XML, so %s may refuse the file", what, stricter);
    return psk_report(w->tree->reporter, PSK_RULE_LOOSE_XML, place,
                      "%s: the engine takes that, but it is not XML", what);
}

static psk_span take_until(walker *w, const char *stops)
{
    size_t start = w->at;

    w->at += strcspn(w->text + start, stops);
    return psk_span_of(start, w->at);
}

static bool skip_spaces(walker *w)
{
    size_t count = strspn(w->text + w->at, PSK_SPACES);

    w->at += count;
    return count > 0;
}

/* Where the value would end if its closing quote is missing, or 0 if that seems to be there. */
static size_t end_without_quote(const char *text, size_t start, size_t quote)
{
    if (text[quote] && strchr(PSK_SPACES "/>", text[quote + 1]) && text[quote - 1] != '=')
        return 0;

    size_t end = start;

    while (end < quote && !strchr(">\r\n", text[end]))
        end++;
    if (end < quote || !text[quote])
        return end - (end > start && text[end - 1] == '/');
    while (end > start && !psk_is_space(text[end - 1]))
        end--;
    return end > start && text[quote - 1] == '=' ? end - 1 : 0;
}

static void check_markup_in_value(const walker *w, psk_span value)
{
    for (size_t at = value.start; at < value.end; at++) {
        const char *c = w->text + at;

        if (!w->tree->dialect->takes_bad_references && psk_starts_with(c, "&#"))
            continue;
        if (*c == '<' || (*c == '&' && c[1 + strspn(c + 1, "#xltgmpquos" PSK_HEX_DIGITS)] != ';')) {
            psk_help(tolerate(w, psk_span_of(at, at + 1),
                              *c == '<' ? "a value holds a bare <" : "a value holds a bare &"),
                     "write %s", *c == '<' ? "&lt;" : "&amp;");
            return;
        }
    }
}

static void take_quoted_value(walker *w, psk_span name)
{
    size_t start = w->at + 1;
    size_t quote = (size_t)(psk_find_or_end(w->text + start, w->text[w->at]) - w->text);
    size_t end = end_without_quote(w->text, start, quote);
    psk_node *attribute = xml_add_attribute(w->tree, name, psk_span_of(start, end ? end : quote));

    w->at = end ? end : quote + 1;
    attribute->broken = end != 0;
    if (!end)
        check_markup_in_value(w, attribute->value_span);
    else if (w->text[end])
        psk_help(refuse(w, psk_span_of(start - 1, end), "this value has no closing quote"),
                 "add %c after it", w->text[start - 1]);
}

/* A bare word after a value may be more of it, as in path=my star.bmp. */
static bool ends_value(const char *rest)
{
    rest += strspn(rest, PSK_SPACES);
    if (*rest == '/' || *rest == '>')
        return true;
    rest += strcspn(rest, XML_NAME_ENDS);
    return rest[strspn(rest, PSK_SPACES)] == '=';
}

static void take_bare_value(walker *w, psk_span name)
{
    psk_span value = take_until(w, PSK_SPACES "<>");

    if (value.end > value.start && w->text[value.end - 1] == '/' && w->text[value.end] == '>')
        w->at = --value.end;

    const char *bare = psk_slice(w->tree->document, value);
    bool curly = psk_starts_with(bare, "\xE2\x80");
    /* An engine that takes a bare value ends it at a slash, and refuses a quote in it. */
    bool is_taken = w->tree->dialect->takes_bare_values && !curly && !strpbrk(bare, "/\"'");

    xml_add_attribute(w->tree, name, value)->broken = !is_taken;
    if (!w->text[w->at])
        return;

    const char *what = curly ? "this value has curly quotes" : "this value is not in quotes";
    psk_diagnostic *finding = is_taken ? tolerate(w, value, what) : refuse(w, value, "%s", what);

    psk_help(finding, "put a straight quote on each side");
    if (!curly && *bare && !strpbrk(bare, "\"'="))
        psk_offer_text(finding, ends_value(w->text + w->at) ? PSK_SAFE_FIX : PSK_UNSAFE_FIX,
                       psk_sprintf(w->tree->document->arena, "\"%s\"", bare));
}

static void take_attribute(walker *w, bool spaced)
{
    psk_span name = take_until(w, XML_NAME_ENDS);

    skip_spaces(w);
    if (name.start == name.end) {
        psk_span junk = { name.start, (w->at++, take_until(w, PSK_SPACES "/<>").end) };

        if (!w->tree->open->broken)
            refuse(w, junk, "this does not belong in a tag");
        w->tree->open->broken = true;
        return;
    }
    if (!spaced)
        psk_offer_fix(tolerate(w, name, "there is no space before this attribute"), PSK_SAFE_FIX,
                      psk_span_of(name.start, name.start), " ");
    if (w->text[w->at] != '=') {
        if (w->text[w->at] && !w->tree->open->broken)
            psk_help(refuse(w, name, "this attribute has no = and no value"),
                     "write name=\"value\"");
        w->tree->open->broken = true;
        w->at = name.end;
        return;
    }
    w->at++;
    skip_spaces(w);
    if (w->text[w->at] == '"' || w->text[w->at] == '\'')
        take_quoted_value(w, name);
    else
        take_bare_value(w, name);
}

/* Returns whether the element is empty. */
static bool take_attributes(walker *w, psk_node *element)
{
    for (;;) {
        bool spaced = skip_spaces(w);
        const char *c = w->text + w->at;
        size_t gap = *c == '/' ? strspn(c + 1, PSK_SPACES) : 0;

        if (*c == '>' || (*c == '/' && c[1 + gap] == '>')) {
            if (gap > 0)
                psk_offer_text(refuse(w, psk_span_of(w->at, w->at + gap + 2),
                                      "there is a space between / and >"),
                               PSK_SAFE_FIX, "/>");
            w->at += *c == '>' ? 1 : gap + 2;
            return *c == '/';
        }
        if (*c == '<' || (*c == '/' && c[1 + gap] == '<')) {
            psk_help(refuse(w, element->name_span, "this tag never ends"), "end it with /> or >");
            element->broken = true;
            w->at += *c == '/';
            return *c == '/';
        }
        if (!*c || w->tree->mistakes > PSK_MAX_SYNTAX_ERRORS || !xml_is_within_limits(w->tree))
            return false;
        take_attribute(w, spaced);
    }
}

static void check_repeated_attributes(walker *w, const psk_node *element)
{
    psk_map seen = { 0 };

    PSK_EACH_CHILD (attribute, element)
        if (!psk_map_add(w->tree->document->arena, &seen, attribute->name))
            psk_help(refuse(w, attribute->name_span, "%.60s is given twice", attribute->name),
                     "remove one of them");
}

static void take_start_tag(walker *w)
{
    size_t start = w->at++;
    bool spaced = skip_spaces(w);
    psk_span name = take_until(w, XML_NAME_ENDS);

    if (w->text[w->at] && (spaced || name.start == name.end))
        psk_help(refuse(w, psk_span_of(start, start + 1), "no name follows this <"),
                 "remove what stands between < and the name, or write &lt; in text");
    if (name.start == name.end) {
        xml_add_gap(w->tree, start);
        w->tree->done = w->at;
        return;
    }

    psk_node *element = xml_open(w->tree, start, name);
    bool is_empty = take_attributes(w, element);

    element->name = xml_decode(w->tree, name);
    for (psk_node *attribute = element->first; attribute; attribute = attribute->next) {
        attribute->name = xml_decode(w->tree, attribute->name_span);
        attribute->text = xml_decode(w->tree, attribute->value_span);
    }
    if (!w->tree->dialect->takes_repeated_attributes)
        check_repeated_attributes(w, element);
    xml_end_start_tag(w->tree, w->at);
    if (is_empty)
        xml_close(w->tree, w->at, w->at);
}

/* Counts no further once it is past `enough`. */
static size_t indent_of(const psk_node *node, size_t enough)
{
    const char *bytes = node->document->content.bytes;
    size_t width = 0;

    for (size_t at = node->span.start; at > 0 && width <= enough && strchr(" \t", bytes[at - 1]);
         at--)
        width += bytes[at - 1] == '\t' ? 4 : 1;
    return width;
}

/* Whether `child` was meant to be inside `element`, whose closing tag is missing. */
static bool belongs_in(const psk_xml_dialect *dialect, const psk_node *element, size_t indent,
                       const psk_node *child)
{
    if (child->kind != PSK_NODE_ELEMENT)
        return true;

    psk_xml_nesting nesting =
        dialect->nesting_of ? dialect->nesting_of(element, child) : PSK_XML_UNKNOWN;

    return nesting == PSK_XML_UNKNOWN ? indent_of(child, indent) > indent
                                      : nesting == PSK_XML_INSIDE;
}

/* Closes the open element where it should have ended, and gives the rest to its parent. */
static void close_unclosed(walker *w)
{
    psk_node *element = w->tree->open;
    psk_node *rest = element->first;
    size_t done = w->tree->done;
    size_t indent = indent_of(element, SIZE_MAX);

    if (!element->broken)
        psk_help(refuse(w, element->name_span, "<%.80s> is never closed", element->name),
                 "end the tag with />, or add </%.80s>", element->name);
    element->broken = true;
    element->first = element->last = NULL;
    xml_close(w->tree, element->span.end, element->span.end);
    w->tree->done = done;
    for (bool inside = true; rest;) {
        psk_node *child = rest;

        rest = rest->next;
        inside = inside && belongs_in(w->tree->dialect, element, indent, child);
        psk_append_node(inside ? element : element->parent, child);
    }
}

/* An element that ended with "/>" and has a closing tag as well takes what stands between. */
static bool reopen_empty(walker *w, const char *name)
{
    psk_node *parent = w->tree->open;
    psk_node *element = NULL;

    for (psk_node *child = parent->first; child; child = child->next)
        if (child->kind == PSK_NODE_ELEMENT && psk_equal(child->name, name))
            element = child;
    if (!element || psk_xml_has_closing_tag(element))
        return element != NULL;
    for (psk_node *child = element->next, *next; child; child = next) {
        next = child->next;
        psk_append_node(element, child);
    }
    element->next = NULL;
    parent->last = element;
    return true;
}

/* Whether no element is opened after this. */
static bool ends_file(const walker *w)
{
    const char *next = strchr(w->text + w->at, '<');

    return !next || next[1] == '/';
}

static void take_end_tag(walker *w)
{
    xml_tree *tree = w->tree;
    size_t start = w->at;

    xml_add_gap(tree, start);
    w->at += 2;

    psk_span span = take_until(w, XML_NAME_ENDS);
    const char *name = psk_slice(tree->document, span);
    const psk_node *match = tree->open;

    skip_spaces(w);
    if (w->text[w->at] != '>' && !w->text[w->at + strcspn(w->text + w->at, "<>")] &&
        tree->depth > 0) {
        tree->done = w->at = tree->size;
        return;
    }
    if (w->text[w->at] != '>')
        psk_help(refuse(w, span, "this closing tag does not end with >"), "write </%.80s>", name);
    take_until(w, "<>");
    w->at += w->text[w->at] == '>';
    while (match != tree->top && !psk_equal(match->name, name))
        match = match->parent;
    if (tree->depth == 0 && tree->dialect->takes_strays) {
        psk_help(tolerate(w, span, "this tag closes nothing"), "remove it");
        tree->done = w->at;
        return;
    }
    if (match == tree->top && tree->depth == 1 && tree->dialect->may_take_any_ending &&
        ends_file(w)) {
        psk_diagnostic *finding = tolerate(w, span, "this does not match the root's name");

        psk_offer_text(finding, PSK_UNSAFE_FIX, tree->open->name);
        psk_help(finding, "write %.200s, since some versions of the engine refuse this",
                 tree->open->name);
        xml_close(tree, start, w->at);
        return;
    }
    if (match == tree->top && (reopen_empty(w, name) || tree->depth == 0)) {
        psk_help(refuse(w, span, "</%.80s> closes nothing that is open", name),
                 "remove it, or the / from the end of its start tag");
        tree->done = w->at;
        return;
    }
    if (match == tree->top)
        psk_offer_text(refuse(w, span, "</%.80s> does not match <%.80s>", name, tree->open->name),
                       PSK_UNSAFE_FIX, tree->open->name);
    while (match != tree->top && tree->open != match)
        close_unclosed(w);
    xml_close(tree, start, w->at);
}

static void report_early_end(walker *w)
{
    xml_tree *tree = w->tree;
    psk_node *root = tree->open;
    size_t end = tree->size;

    while (root != tree->top && root->parent != tree->top)
        root = root->parent;
    while (end > 0 && psk_is_space(tree->document->content.bytes[end - 1]))
        end--;
    if (tree->size < tree->document->content.size)
        psk_help(psk_report(tree->reporter, PSK_RULE_ENCODING,
                            psk_at_span(tree->document, tree->size, tree->size + 1),
                            "the engine stops reading at this NUL byte" XML_REFUSED),
                 "restore the file, or remove the byte");
    else if (root != tree->top && !tree->unclosed)
        psk_help(refuse(w, psk_span_of(end, end), "the file ends before </%.80s>", root->name),
                 "restore the missing end");
    else if (!tree->unclosed)
        refuse(w, psk_span_of(0, 0), tree->size == 0 ? "the file is empty" : "there is no element");
    while (tree->depth > 0) {
        tree->open->broken = true;
        if (tree->open->parent != tree->top && tree->open->last &&
            tree->open->last->kind == PSK_NODE_ELEMENT)
            close_unclosed(w);
        else
            xml_close(tree, tree->size, tree->size);
    }
    if (root != tree->top && root->last && root->last->broken)
        root->last->kind = PSK_NODE_NULL; /* the tag that was cut in two says nothing more */
}

static void report_beside_root(walker *w)
{
    bool seen_root = false;

    PSK_EACH_CHILD (node, w->tree->top) {
        if (node->kind == PSK_NODE_TEXT && seen_root && w->tree->dialect->takes_strays)
            psk_help(tolerate(w, node->span, "there is text after the root element"),
                     "remove it, or make it a comment");
        else if (node->kind == PSK_NODE_TEXT)
            psk_help(refuse(w, node->span, "there is text outside the root element"),
                     "remove it, or make it a comment");
        else if (seen_root && !w->tree->dialect->is_lenient)
            psk_help(refuse(w, node->name_span, "<%.80s> is a second root element", node->name),
                     "remove it, or move it inside the root");
        else if (seen_root)
            psk_help(
                psk_report(w->tree->reporter, PSK_RULE_LOOSE_XML, psk_at_name(node),
                           "the engine ignores <%.80s>, since it reads only the first root element",
                           node->name),
                "remove it, or move it inside the root");
        seen_root = seen_root || node->kind == PSK_NODE_ELEMENT;
    }
}

/* Whether the engine has stopped, at text after the root. */
static bool is_past_reading(const walker *w)
{
    const xml_tree *tree = w->tree;

    return tree->dialect->takes_strays && tree->depth == 0 && tree->top->last &&
           tree->top->last->kind == PSK_NODE_ELEMENT &&
           tree->done + strspn(w->text + tree->done, PSK_SPACES) < w->at;
}

bool xml_recover(xml_tree *tree)
{
    walker w = { .tree = tree, .text = tree->text };

    for (take_until(&w, "<");
         w.text[w.at] && tree->mistakes <= PSK_MAX_SYNTAX_ERRORS && xml_is_within_limits(tree);
         take_until(&w, "<")) {
        if (is_past_reading(&w))
            w.at = tree->size;
        else if (w.text[w.at + 1] == '/')
            take_end_tag(&w);
        else
            take_start_tag(&w);
    }
    if (!xml_is_within_limits(tree)) {
        bool deep = tree->depth > PSK_MAX_NESTING;

        psk_report_limit(tree->reporter, psk_at_span(tree->document, w.at, w.at),
                         deep ? "the nesting" : "the number of elements and attributes",
                         deep ? PSK_MAX_NESTING : PSK_MAX_NODES);
        return false;
    }
    if (tree->mistakes > PSK_MAX_SYNTAX_ERRORS) {
        psk_report_as(tree->reporter, PSK_ERROR, PSK_RULE_TOO_MANY_FINDINGS,
                      psk_at_span(tree->document, w.at, w.at),
                      "the rest is not read, since the syntax errors are past the limit of %d",
                      PSK_MAX_SYNTAX_ERRORS);
        return false;
    }
    if (tree->depth == 0)
        xml_add_gap(tree, tree->size);
    if (tree->depth > 0 || !tree->top->first)
        report_early_end(&w);
    report_beside_root(&w);
    return true;
}
