#include "edit/tidy.h"

#include "edit/syntaxes.h"
#include "edit/tidier.h"
#include "shared/format.h"

const psk_span *psk_comment_at(psk_tidier *t, size_t offset)
{
    for (; t->next_comment < t->document->comments.count; t->next_comment++) {
        const psk_span *comment = &t->document->comments.items[t->next_comment];

        if (offset < comment->end)
            return comment->start <= offset ? comment : NULL;
    }
    return NULL;
}

/* Copies the text up to the white space before `offset`, and returns that space. */
static psk_span take_space(psk_tidier *t, size_t offset)
{
    psk_span space = psk_space_before(t->document, offset);

    psk_put_bytes(&t->out, t->bytes + t->copied, space.start - t->copied);
    t->copied = offset;
    return space;
}

static bool is_at_start(const psk_tidier *t, psk_span space)
{
    return space.start <= psk_bom_size(t->bytes, t->document->content.size);
}

void psk_start_line(psk_tidier *t, size_t offset, size_t depth)
{
    psk_span space = take_space(t, offset);

    if (is_at_start(t, space))
        return;
    if (!psk_has_line_break(t->document, space))
        psk_put(&t->out, t->style.line_end);
    for (size_t at = space.start; at < space.end; at++)
        if (psk_is_among(t->bytes[at], "\r\n"))
            psk_put_char(&t->out, t->bytes[at]);
    for (size_t i = 0; i < depth; i++)
        psk_put(&t->out, t->style.unit);
}

void psk_reindent(psk_tidier *t, size_t offset, size_t depth)
{
    psk_span space = psk_space_before(t->document, offset);

    if (is_at_start(t, space) || psk_has_line_break(t->document, space))
        psk_start_line(t, offset, depth);
}

void psk_join_line(psk_tidier *t, size_t offset, const char *space)
{
    take_space(t, offset);
    psk_put(&t->out, space);
}

/* With one line end: the last line's own, if it has one. */
static void end_file(psk_tidier *t)
{
    psk_span space = take_space(t, t->document->content.size);
    const char *end = t->bytes + space.start + strspn(t->bytes + space.start, " \t");

    if (is_at_start(t, space))
        return;
    if (!*end)
        psk_put(&t->out, t->style.line_end);
    else
        psk_put_bytes(&t->out, end, psk_starts_with(end, "\r\n") ? 2 : 1);
}

psk_content psk_tidied(const psk_document *document)
{
    static void (*const walks[])(psk_tidier * t) = {
        [PSK_SYNTAX_XML] = psk_tidy_xml,
        [PSK_SYNTAX_JSON] = psk_tidy_json,
        [PSK_SYNTAX_STATEMENTS] = psk_tidy_statements,
    };
    const char *unit = psk_patcher_of(document)->usual_unit;
    psk_tidier t = { .document = document,
                     .bytes = document->content.bytes,
                     .style = { psk_style_of(document, unit).line_end, unit },
                     .out.arena = document->arena };

    walks[document->format->syntax](&t);
    end_file(&t);
    return psk_content_of(psk_string(&t.out), t.out.size);
}
