/* Patches to JSON, with the document's own spacing and indentation. */
#include "edit/syntaxes.h"

#include "base/json_writer.h"
#include "syntax/json_reader.h"

typedef struct {
    const char *colon, *comma; /* with their spaces */
    const char *new_line;      /* with the indentation; NULL: all stays on one line */
} spacing;

static bool is_member(const psk_node *node)
{
    return node->parent && node->parent->kind == PSK_NODE_OBJECT;
}

static bool is_container(const psk_node *node)
{
    return node->kind == PSK_NODE_OBJECT || node->kind == PSK_NODE_ARRAY;
}

/* With its quotes or brackets. */
static psk_span whole_value(const psk_node *node)
{
    return psk_span_of(node->value_span.start - (node->kind == PSK_NODE_STRING), node->span.end);
}

static spacing spacing_near(psk_patches *p, const psk_node *node)
{
    spacing s = { .colon = ": ", .comma = ", " };

    while (node && !is_member(node))
        node = node->parent;
    if (!node)
        return s;

    psk_span colon = psk_span_of(node->name_span.end + 1, whole_value(node).start);
    const char *text = psk_slice(p->document, colon);

    if (psk_index_of(PSK_WORDS(":", ": ", " : "), text) >= 0)
        s.colon = text;
    if (psk_equal(text, ":"))
        s.comma = ",";
    return s;
}

static void put_line(psk_text *out, psk_patches *p, const spacing *s, size_t depth)
{
    psk_put(out, s->new_line);
    for (size_t i = 0; i < depth; i++)
        psk_put(out, psk_patch_style(p)->unit);
}

/* An array of scalars, and an empty object, stay on one line. */
static bool is_short(const char *opening)
{
    if (*opening == '{')
        return opening[1 + strspn(opening + 1, PSK_SPACES)] == '}';
    return opening[1 + strcspn(opening + 1, "[]{")] == ']';
}

static const char *styled(psk_patches *p, const spacing *s, const char *source)
{
    psk_text out = { .arena = p->document->arena };
    size_t depth = 0;
    bool breaks = s->new_line != NULL;

    for (size_t size = 1; *source; source += size) {
        size = *source == '"' ? psk_json_string_end(source, 0) : 1;
        if (psk_is_among(*source, "]}")) {
            if (breaks)
                put_line(&out, p, s, --depth);
            breaks = s->new_line != NULL;
        }
        if (*source == ':')
            psk_put(&out, s->colon);
        else if (*source == ',' && !breaks)
            psk_put(&out, s->comma);
        else if (!psk_is_space(*source))
            psk_put_bytes(&out, source, size);
        if (psk_is_among(*source, "[{")) {
            breaks = breaks && !is_short(source);
            depth += breaks;
        }
        if (breaks && psk_is_among(*source, "[{,"))
            put_line(&out, p, s, depth);
    }
    return psk_string(&out);
}

static void add_first(psk_patches *p, const psk_node *parent, const char *source)
{
    psk_arena *arena = p->document->arena;
    spacing s = spacing_near(p, parent);
    psk_patch *earlier = psk_filling_of(p, parent);
    const char *outer = "";

    if (psk_starts_line(p->document, parent->span.start)) {
        outer = psk_new_line_like(p, parent->span.start);
        s.new_line = psk_concat(arena, outer, psk_patch_style(p)->unit, "");
    }

    const char *text = psk_concat(arena, s.new_line ? s.new_line : "", styled(p, &s, source), "");

    if (earlier)
        earlier->text = psk_concat(arena, earlier->text, s.new_line ? "," : s.comma, text);
    else
        PSK_PUSH(arena, p->list,
                 (psk_patch){ psk_span_of(parent->value_span.start + 1, parent->span.end - 1), text,
                              parent, outer });
}

static void add(psk_patches *p, const psk_node *parent, const psk_node *after, const char *source)
{
    if (!parent->first) {
        add_first(p, parent, source);
        return;
    }
    if (!after)
        after = parent->last;

    psk_arena *arena = p->document->arena;
    spacing s = spacing_near(p, after);
    const char *separator = s.comma;

    if (psk_starts_line(p->document, after->span.start)) {
        s.new_line = psk_new_line_like(p, after->span.start);
        separator = psk_concat(arena, ",", s.new_line, "");
    }
    psk_patch_insert(p, after->span.end, psk_concat(arena, separator, styled(p, &s, source), ""));
}

static void replace(psk_patches *p, const psk_node *node, const char *source)
{
    spacing s = spacing_near(p, node);
    bool was_on_one_line = is_container(node) && !psk_has_line_break(p->document, node->span);

    if (psk_starts_line(p->document, node->span.start) && !was_on_one_line)
        s.new_line = psk_new_line_like(p, node->span.start);
    psk_patch_span(p, whole_value(node), styled(p, &s, source));
}

static void set_value(psk_patches *p, const psk_node *node, const char *text)
{
    if (node->kind == PSK_NODE_STRING) {
        psk_arena *arena = p->document->arena;

        text = psk_json_items_as_text(psk_json_new(arena, "[s]", psk_json_text(arena, text)));
        if (strstr(psk_slice(p->document, node->value_span), "\\/"))
            text = psk_replace(arena, text, "/", "\\/");
    }
    psk_patch_span(p, whole_value(node), text);
}

const psk_patcher psk_json_patcher = {
    .usual_unit = "  ",
    .set_value = set_value,
    .replace = replace,
    .add = add,
};
