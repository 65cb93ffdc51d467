#include "convert/comments.h"

#include "convert/formats.h"
#include "shared/suppress.h"

#include <inttypes.h>

/* An element or a statement, with a key that is the same in the source and in the output. */
typedef struct {
    const char *key;
    const psk_node *node;
} statement;

typedef PSK_LIST(statement) statements;

typedef struct {
    size_t at; /* in the output */
    psk_span comment;
    bool trails; /* `at` is the end of a line, and otherwise the start of one */
} insertion;

typedef PSK_LIST(insertion) insertions;

static void list_below(psk_arena *arena, const psk_node *node, const char *key, statements *list)
{
    psk_map counts = { 0 };

    PSK_EACH_CHILD (child, node) {
        if (child->kind != PSK_NODE_ELEMENT)
            continue;

        const char *name = psk_lower(arena, child->name);
        size_t *count = psk_map_get(&counts, name);

        if (!count) {
            count = PSK_NEW(arena, size_t);
            psk_map_set(arena, &counts, name, count);
        }

        const char *own = psk_sprintf(arena, "%" PRIx64 "/%s#%zu", psk_hash(key), name, ++*count);

        PSK_PUSH(arena, *list, (statement){ own, child });
        list_below(arena, child, own, list);
    }
}

static int compare_statements(const void *a, const void *b)
{
    uint32_t first = ((const statement *)a)->node->span.start;
    uint32_t second = ((const statement *)b)->node->span.start;

    return (first > second) - (first < second);
}

/* In the order of the text. The root counts if it is written, as XML's is. */
static statements statements_of(psk_arena *arena, const psk_node *root)
{
    statements list = { .items = PSK_NEW(arena, statement), .capacity = 1 };

    if (root->document->content.bytes[root->span.start] == '<')
        PSK_PUSH(arena, list, (statement){ "", root });
    list_below(arena, root, "", &list);
    PSK_SORT(list, compare_statements);
    return list;
}

/* Returns where the output has each of the source's statements, or else the next that it has. */
static const psk_node **find_in_output(psk_arena *arena, statements source, const psk_node *root)
{
    const psk_node **found = PSK_ARRAY(arena, const psk_node *, source.count + 1);
    statements written = statements_of(arena, root);
    psk_map by_key = { 0 };

    PSK_EACH (each, written)
        psk_map_set(arena, &by_key, each->key, (void *)each->node);
    for (size_t i = source.count; i-- > 0;) {
        found[i] = psk_map_get(&by_key, source.items[i].key);
        found[i] = found[i] ? found[i] : found[i + 1];
    }
    return found;
}

/* A docstring is on the line below what it describes. */
static bool is_docstring(const char *bytes, psk_span comment)
{
    return bytes[comment.start] == '"' || bytes[comment.start] == '\'';
}

/* A suppression is for what follows it, wherever it stands. */
static bool trails(const psk_document *source, const psk_node *before, psk_span comment)
{
    const char *bytes = source->content.bytes;

    return before->span.start >= psk_line_start(bytes, comment.start) &&
           !psk_find_in(bytes + comment.start, comment.end - comment.start, PSK_SUPPRESSION_MARK);
}

static void put_comment(psk_text *out, const char *bytes, psk_span comment)
{
    comment = psk_trim_span(bytes, comment);
    for (size_t at = comment.start; at < comment.end; at++)
        if (bytes[at] != '\0' && !(bytes[at] == '\r' && bytes[at + 1] == '\n'))
            psk_put_char(out, bytes[at]);
}

/* How many statements start before the comment, given that `known` do. */
static size_t count_before(statements all, size_t known, psk_span comment)
{
    while (known < all.count && all.items[known].node->span.start < comment.start)
        known++;
    return known;
}

/* Names a comment by its words and by the statement before it. */
static const char *key_of(psk_arena *arena, const psk_document *document, statements all,
                          size_t before, psk_span comment)
{
    psk_text key = { .arena = arena };

    psk_put(&key, before > 0 ? all.items[before - 1].key : "");
    put_comment(&key, document->content.bytes, comment);
    return psk_string(&key);
}

/* The comments that the writer has put in: its own, and those in code that it copies whole. */
static psk_map comments_written(psk_arena *arena, const psk_document *output, psk_map *lines)
{
    statements all = statements_of(arena, output->root);
    psk_map keys = { 0 };
    size_t next = 0;

    PSK_EACH (comment, output->comments) {
        size_t line = psk_line_start(output->content.bytes, comment->start);

        next = count_before(all, next, *comment);
        psk_map_add(arena, &keys, key_of(arena, output, all, next, *comment));
        psk_map_add(arena, lines, psk_sprintf(arena, "%zu", line));
    }
    return keys;
}

static insertions place_comments(psk_arena *arena, const psk_document *source,
                                 const psk_document *output)
{
    const char *text = output->content.bytes;
    statements all = statements_of(arena, source->root);
    const psk_node **found = find_in_output(arena, all, output->root);
    psk_map commented_lines = { 0 };
    psk_map written = comments_written(arena, output, &commented_lines);
    insertions list = { 0 };
    size_t next = 0;

    PSK_EACH (comment, source->comments) {
        insertion place = { .at = output->content.size, .comment = *comment };

        next = count_before(all, next, *comment);
        if (psk_map_get(&written, key_of(arena, source, all, next, *comment)))
            continue;

        const psk_node *owner = next > 0 && found[next - 1] != found[next] ? found[next - 1] : NULL;

        if (owner && is_docstring(source->content.bytes, *comment)) {
            place.at = owner->span.start;
            place.trails = true;
        } else if (owner && trails(source, all.items[next - 1].node, *comment)) {
            place.at = psk_line_start(text, owner->span.start);
            /* Two comments at the end of one line would be read back as one. */
            place.trails = !psk_map_get(&commented_lines, psk_sprintf(arena, "%zu", place.at));
        } else if (next == 0 && *text != '<') {
            place.at = 0;
        } else if (found[next]) {
            place.at = psk_line_start(text, found[next]->span.start);
        }
        if (place.trails)
            place.at = (size_t)(psk_find_or_end(text + place.at, '\n') - text);
        PSK_PUSH(arena, list, place);
    }
    return list;
}

static int compare_insertions(const void *a, const void *b)
{
    const insertion *first = a;
    const insertion *second = b;

    if (first->at != second->at)
        return first->at > second->at ? 1 : -1;
    return (first->comment.start > second->comment.start) -
           (first->comment.start < second->comment.start);
}

static const char *insert(psk_arena *arena, const char *text, const char *source, insertions list)
{
    psk_text out = { .arena = arena };
    size_t copied = 0;

    PSK_SORT(list, compare_insertions);
    PSK_EACH (each, list) {
        psk_put_bytes(&out, text + copied, each->at - copied);
        copied = each->at;

        const char *line = text + psk_line_start(text, copied);
        bool has_own_line = !each->trails || is_docstring(source, each->comment);

        if (each->trails)
            psk_put_char(&out, has_own_line ? '\n' : ' ');
        if (has_own_line)
            psk_put_bytes(&out, line, strspn(line, " \t"));
        put_comment(&out, source, each->comment);
        if (!each->trails)
            psk_put_char(&out, '\n');
    }
    psk_put(&out, text + copied);
    return psk_string(&out);
}

const char *psk_restore_comments(const psk_conversion *conversion, psk_effect *stated,
                                 const char *text)
{
    psk_arena *arena = conversion->arena;
    const psk_document *source = stated->document;

    if (source->format != conversion->target || source->comments.count == 0)
        return text;

    psk_checker c = psk_checker_new(arena, (psk_host){ .formats = psk_formats });

    c.out.muted = true;

    const psk_document *output =
        psk_read_document(&c, "", psk_content_of(text, strlen(text)), source->format);

    if (!output->root)
        return text;
    stated->leftovers.items =
        psk_copy(arena, stated->leftovers.items, stated->leftovers.count * sizeof(psk_leftover));
    stated->leftovers.capacity = stated->leftovers.count;
    PSK_EACH (leftover, stated->leftovers)
        if (leftover->place.document == source && psk_equal(leftover->name, "comment"))
            leftover->travels_as_text = true;
    return insert(arena, text, source->content.bytes, place_comments(arena, source, output));
}
