#include "shared/json_cursor.h"

#include "diag/limits.h"

enum { DEEPEST = 64 };

typedef struct {
    psk_span whole, inside;
    bool is_quoted, is_closed;
} word;

typedef struct {
    psk_document *document;
    const char *text;
    size_t at, offset, depth;
    psk_node *open;    /* the innermost object or array */
    psk_node *pending; /* the member whose value is due */
    bool is_settled;   /* `place` is known */
    psk_json_place place;
} walker;

static void settle(walker *w, const psk_node *node, bool is_value, word found)
{
    const psk_node *object = w->open;

    if (w->is_settled)
        return;
    for (; object && object->kind == PSK_NODE_ARRAY; object = object->parent) {
        node = object;
        is_value = true;
    }
    w->is_settled = true;
    w->place = (psk_json_place){ .object = object,
                                 .member = node,
                                 .span = found.inside,
                                 .is_value = is_value,
                                 .is_quoted = found.is_quoted,
                                 .is_closed = found.is_closed };
}

static void settle_between_words(walker *w)
{
    settle(w, w->pending, w->pending != NULL,
           (word){ .inside = psk_span_of(w->offset, w->offset) });
}

/* A string that is not closed ends with its line, short of the punctuation there. */
static word word_at(const char *text, size_t start, size_t offset)
{
    size_t end = start + 1;

    if (text[start] != '"') {
        end += strcspn(text + end, "{}[]:,\"" PSK_SPACES);
        return (word){ .whole = psk_span_of(start, end), .inside = psk_span_of(start, end) };
    }
    while (text[end] && !psk_is_among(text[end], "\"\r\n"))
        end += text[end] == '\\' && psk_is_among(text[end + 1], "\"\\") ? 2 : 1;

    /* A quote before a word opens the next string. */
    bool is_closed = text[end] == '"' && !psk_is_word(text[end + 1]);

    while (!is_closed && end > start + 1 && end != offset && psk_is_among(text[end - 1], " \t,}]"))
        end--;
    return (word){ .whole = psk_span_of(start, end + is_closed),
                   .inside = psk_span_of(start + 1, end),
                   .is_quoted = true,
                   .is_closed = is_closed };
}

static psk_node *start_value(walker *w, psk_node_kind kind)
{
    psk_node *node = w->pending;

    if (!node)
        node = psk_add_node(w->document, w->open, kind, psk_span_of(w->at, w->at));
    node->kind = kind;
    w->pending = NULL;
    return node;
}

static void read_word(walker *w)
{
    word found = word_at(w->text, w->at, w->offset);
    const char *after = w->text + found.whole.end;
    bool is_key =
        w->open->kind == PSK_NODE_OBJECT && (!w->pending || after[strspn(after, " \t")] == ':');
    psk_node *node;

    if (is_key) {
        w->pending = NULL;
        node = start_value(w, PSK_NODE_NULL);
        node->name = psk_slice(w->document, found.inside);
    } else {
        node = start_value(w, PSK_NODE_STRING);
        node->text =
            psk_replace(w->document->arena, psk_slice(w->document, found.inside), "\\/", "/");
        node->text = psk_replace(w->document->arena, node->text, "\\\\", "\\");
    }
    if (psk_touches(found.inside, w->offset))
        settle(w, node, !is_key, found);
    else if (psk_touches(found.whole, w->offset))
        w->is_settled = true;
    w->at = found.whole.end;
}

static void open_bracket(walker *w)
{
    w->open = start_value(w, w->text[w->at] == '{' ? PSK_NODE_OBJECT : PSK_NODE_ARRAY);
    w->depth++;
    w->at++;
}

static void read_punctuation(walker *w)
{
    char c = w->text[w->at];

    if (c == '{' || c == '[') {
        open_bracket(w);
        return;
    }
    if (c == ':' && w->open->kind == PSK_NODE_OBJECT) {
        w->pending = w->open->last && w->open->last->kind == PSK_NODE_NULL ? w->open->last : NULL;
    } else {
        w->pending = NULL;
    }
    if (c == '}' || c == ']') {
        w->open = w->open->parent;
        w->depth--;
    }
    w->at++;
}

static size_t comment_size(const char *text)
{
    const char *end;

    if (psk_starts_with(text, "//"))
        return strcspn(text, "\r\n");
    if (!psk_starts_with(text, "/*"))
        return 0;
    end = strstr(text + 2, "*/");
    return end ? (size_t)(end - text) + 2 : strlen(text);
}

static void step(walker *w)
{
    w->at += strspn(w->text + w->at, PSK_SPACES);

    size_t comment = comment_size(w->text + w->at);
    bool is_word = !comment && w->text[w->at] && !psk_is_among(w->text[w->at], "{}[]:,");

    if (w->offset < w->at || (w->offset == w->at && !is_word))
        settle_between_words(w);
    if (is_word)
        read_word(w);
    else if (!comment && w->text[w->at])
        read_punctuation(w);
    w->at += comment;
    w->is_settled = w->is_settled || (comment && w->offset <= w->at);
}

psk_json_place psk_json_place_at(psk_document *document, size_t offset)
{
    walker w = { .document = document, .text = document->content.bytes, .offset = offset };

    w.at = strcspn(w.text, "{[");
    if (!w.text[w.at] || offset <= w.at)
        return w.place;
    open_bracket(&w);
    document->root = w.open;
    while (w.open && w.text[w.at]) {
        if (w.depth > DEEPEST || document->node_count > PSK_MAX_NODES)
            return w.place;
        step(&w);
    }
    settle_between_words(&w);
    return w.place;
}

static const char *value_of(const psk_node *member)
{
    psk_text text = { .arena = member->document->arena };

    if (member->kind != PSK_NODE_ARRAY)
        return member->text;
    PSK_EACH_CHILD (item, member)
        psk_putf(&text, "%s%s", item->text, item->next ? ", " : "");
    return psk_string(&text);
}

void psk_fill_json_context(const psk_json_place *place, psk_fields fields,
                           psk_cursor_context *cursor)
{
    psk_arena *arena = place->object->document->arena;
    const psk_field *own = place->member ? psk_field_named(fields, place->member->name) : NULL;

    cursor->span = place->span;
    cursor->is_value = place->is_value;
    cursor->before_word = place->is_quoted ? "" : "\"";
    cursor->after_word = place->is_closed ? "" : "\"";
    if (own) {
        cursor->field = own;
        cursor->value = value_of(place->member);
    }
    PSK_EACH_FIELD (field, fields)
        if (!place->is_value && (field == own || !psk_member(place->object, field->name)))
            psk_add_candidate(
                arena, cursor, field,
                psk_concat(arena, cursor->before_word, field->name, cursor->after_word));
}
