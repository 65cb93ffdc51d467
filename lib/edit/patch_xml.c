/* Patches to XML, with the document's own quotes, spacing and indentation. */
#include "edit/syntaxes.h"

#include "syntax/xml.h"

static const char *bytes_of(const psk_node *node)
{
    return node->document->content.bytes;
}

static const psk_node *last_of_kind(const psk_node *parent, psk_node_kind kind)
{
    const psk_node *last = NULL;

    PSK_EACH_CHILD (child, parent)
        if (child->kind == kind)
            last = child;
    return last;
}

/* The node itself or its first descendant that passes the test, or NULL. */
static const psk_node *find_within(const psk_node *node, bool (*passes)(const psk_node *))
{
    const psk_node *found = passes(node) ? node : NULL;

    for (const psk_node *child = node->first; child && !found; child = child->next)
        found = find_within(child, passes);
    return found;
}

/* A node to take the style from, as near to `node` as there is one. */
static const psk_node *find_near(const psk_node *node, bool (*passes)(const psk_node *))
{
    const psk_node *found = NULL;

    for (; node && !found; node = node->parent)
        found = find_within(node, passes);
    return found;
}

static bool is_quoted_attribute(const psk_node *node)
{
    return node->kind == PSK_NODE_ATTRIBUTE && node->value_span.start > node->name_span.end &&
           psk_is_among(bytes_of(node)[node->value_span.start - 1], "\"'");
}

static bool is_empty_tag(const psk_node *node)
{
    return node->kind == PSK_NODE_ELEMENT && node->span.end >= 2 &&
           psk_starts_with(bytes_of(node) + node->span.end - 2, "/>");
}

static char quote_of(const psk_node *attribute)
{
    return bytes_of(attribute)[attribute->value_span.start - 1];
}

static const char *escaped(psk_arena *arena, const char *text)
{
    psk_text out = { .arena = arena };

    psk_put_xml_text(&out, text);
    return psk_string(&out);
}

/* Text that is escaped for double quotes, made fit for `quote`. */
static const char *between(psk_arena *arena, char quote, const char *text)
{
    return quote == '\'' ? psk_replace(arena, text, "'", "&apos;") : text;
}

/* `="value"`, with the spacing and quotes of `model`, which may be NULL. */
static void put_assignment(psk_text *out, const psk_node *model, const char *value)
{
    if (!model) {
        psk_putf(out, "=\"%s\"", value);
        return;
    }

    psk_span opening = psk_span_of(model->name_span.end, model->value_span.start);
    const char *equals = psk_slice(model->document, opening);
    bool is_plain = strspn(equals, " \t=\"'") == strlen(equals);

    if (is_plain)
        psk_put(out, equals);
    else
        psk_putf(out, "=%c", quote_of(model));
    psk_putf(out, "%s%c", between(out->arena, quote_of(model), value), quote_of(model));
}

/* Returns the end of the tag at `source`. */
static const char *put_tag(psk_text *out, const psk_node *near, const char *source)
{
    for (; *source && *source != '>'; source++) {
        if (psk_starts_with(source, "=\"")) {
            const char *end = psk_find_or_end(source + 2, '"');

            put_assignment(out, find_near(near, is_quoted_attribute),
                           psk_strndup(out->arena, source + 2, (size_t)(end - source) - 2));
            source = *end ? end : end - 1;
        } else if (psk_starts_with(source, "/>")) {
            const psk_node *model = find_near(near, is_empty_tag);

            psk_put(out, model && bytes_of(model)[model->span.end - 3] == ' ' ? " /" : "/");
        } else if (!psk_starts_with(source, " />")) {
            psk_put_char(out, *source);
        }
    }
    psk_put_char(out, '>');
    return *source ? source + 1 : source;
}

typedef struct {
    const psk_node *near;
    const char *lead;    /* what stands before an element at this level */
    const char *in_pair; /* and between two elements of the source, such as a key and its value */
} placing;

static void put_break(psk_text *out, psk_patches *p, const placing *at, size_t depth)
{
    psk_put(out, at->lead);
    if (strpbrk(at->lead, "\r\n"))
        for (size_t i = 0; i < depth; i++)
            psk_put(out, psk_patch_style(p)->unit);
}

static const char *styled(psk_patches *p, const placing *at, const char *source)
{
    psk_text out = { .arena = p->document->arena };
    size_t depth = 0;
    bool holds_no_element = false;

    for (source += strspn(source, PSK_SPACES); *source == '<';) {
        bool closes = source[1] == '/';

        depth -= closes && depth > 0;
        if (out.size > 0 && !closes && depth == 0)
            psk_put(&out, at->in_pair);
        else if (out.size > 0 && !(closes && holds_no_element))
            put_break(&out, p, at, depth);
        source = put_tag(&out, at->near, source);
        holds_no_element = !closes && source[-2] != '/';
        depth += holds_no_element;

        size_t size = strcspn(source, "<");

        if (strspn(source, PSK_SPACES) < size)
            psk_put_bytes(&out, source, size);
        source += size;
    }
    return psk_string(&out);
}

static placing placing_like(psk_patches *p, const psk_node *model)
{
    psk_span space = psk_space_before(p->document, model->span.start);
    placing at = { .near = model, .lead = psk_slice(p->document, space) };

    if (psk_has_line_break(p->document, space))
        at.lead = psk_new_line_like(p, model->span.start);
    at.in_pair = at.lead;
    if (psk_is_plist_pair(model)) {
        space = psk_space_before(p->document, model->first->span.start);
        at.in_pair = psk_has_line_break(p->document, space)
                         ? psk_new_line_like(p, model->first->span.start)
                         : psk_slice(p->document, space);
    }
    return at;
}

/* Gives an element with no children of its own `text` and then `closing`, to hold. */
static void fill(psk_patches *p, const psk_node *element, const char *text, const char *closing)
{
    psk_arena *arena = p->document->arena;
    psk_patch patch = { .text = text, .filled = element, .closing = closing };

    if (is_empty_tag(element)) {
        patch.span = psk_space_before(p->document, element->span.end - strlen("/>"));
        patch.span.end = element->span.end;
        patch.text = psk_concat(arena, ">", text, "");
        patch.closing = psk_sprintf(arena, "%s</%s>", closing, element->name);
    } else {
        patch.span = psk_space_before(p->document, element->value_span.end);
        /* MegaGlest cuts the character after a comment, which must not be a tag's. */
        if (*text == '<' && patch.span.start > element->value_span.start)
            patch.text = psk_concat(arena, " ", text, "");
    }
    PSK_PUSH(arena, p->list, patch);
}

static void add_first_child(psk_patches *p, const psk_node *parent, const char *source)
{
    psk_arena *arena = p->document->arena;
    bool has_own_line = psk_starts_line(p->document, parent->span.start);
    const char *outer = has_own_line ? psk_new_line_like(p, parent->span.start) : "";
    const char *lead = has_own_line ? psk_concat(arena, outer, psk_patch_style(p)->unit, "") : "";
    const char *text =
        psk_concat(arena, lead, styled(p, &(placing){ parent, lead, lead }, source), "");
    psk_patch *earlier = psk_filling_of(p, parent);

    if (earlier)
        earlier->text = psk_concat(arena, earlier->text, text, "");
    else
        fill(p, parent, text, outer);
}

static void add(psk_patches *p, const psk_node *parent, const psk_node *after, const char *source)
{
    if (!after || after->kind != PSK_NODE_ELEMENT)
        after = last_of_kind(parent, PSK_NODE_ELEMENT);
    if (!after) {
        add_first_child(p, parent, source);
        return;
    }

    placing at = placing_like(p, after);
    size_t offset = after->span.end;

    if (strpbrk(at.lead, "\r\n"))
        offset = psk_past_remarks(p->document, offset);
    psk_patch_insert(p, offset,
                     psk_concat(p->document->arena, at.lead, styled(p, &at, source), ""));
}

static void replace(psk_patches *p, const psk_node *node, const char *source)
{
    placing at = placing_like(p, node);

    psk_patch_span(p, node->span, styled(p, &at, source));
}

/* Where an element's text is, without the white space and the comments around it. */
static psk_span text_span(const psk_node *element)
{
    const psk_document *document = element->document;
    psk_span span = element->value_span;

    span.start += (uint32_t)strspn(bytes_of(element) + span.start, PSK_SPACES);
    PSK_EACH (comment, document->comments)
        if (comment->start == span.start && comment->end <= span.end)
            span.start =
                comment->end + (uint32_t)strspn(bytes_of(element) + comment->end, PSK_SPACES);
    if (span.start == span.end)
        return span;
    span.end = psk_space_before(document, span.end).start;
    for (size_t i = document->comments.count; i-- > 0;)
        if (document->comments.items[i].end == span.end)
            span.end = psk_space_before(document, document->comments.items[i].start).start;
    return span;
}

static void set_value(psk_patches *p, const psk_node *node, const char *text)
{
    psk_arena *arena = p->document->arena;
    const char *value = escaped(arena, text);

    if (is_quoted_attribute(node))
        psk_patch_span(p, node->value_span, between(arena, quote_of(node), value));
    else if (node->kind == PSK_NODE_ATTRIBUTE)
        psk_patch_span(p, node->value_span,
                       !*value || strpbrk(value, " /'=") ? psk_concat(arena, "\"", value, "\"")
                                                         : value);
    else if (is_empty_tag(node))
        fill(p, node, value, "");
    else
        psk_patch_span(p, text_span(node), value);
}

void psk_patch_add_attribute(psk_patches *p, const psk_node *element, const char *name,
                             const char *text)
{
    const psk_node *last = last_of_kind(element, PSK_NODE_ATTRIBUTE);
    psk_text out = { .arena = p->document->arena };
    bool has_own_line = last && psk_starts_line(p->document, last->span.start);

    psk_putf(&out, "%s%s", has_own_line ? psk_new_line_like(p, last->span.start) : " ", name);
    put_assignment(&out, find_near(element, is_quoted_attribute), escaped(out.arena, text));
    psk_patch_insert(
        p, last ? last->value_span.end + is_quoted_attribute(last) : element->name_span.end,
        psk_string(&out));
}

const psk_patcher psk_xml_patcher = {
    .usual_unit = "\t",
    .set_value = set_value,
    .replace = replace,
    .add = add,
};
