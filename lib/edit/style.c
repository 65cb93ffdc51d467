#include "edit/style.h"

enum { WIDEST_UNIT = 8 };

typedef struct {
    size_t lf, crlf, cr;
    size_t with_tabs, with_spaces;
    size_t steps[WIDEST_UNIT + 1]; /* how often a line has so many more spaces than the last */
    size_t spaces;                 /* of the last line */
} tally;

static void count_indentation(tally *t, const char *line)
{
    size_t spaces = strspn(line, " ");

    t->with_tabs += *line == '\t';
    t->with_spaces += *line == ' ';
    if (line[spaces] == '\t')
        return;
    if (spaces > t->spaces && spaces - t->spaces <= WIDEST_UNIT)
        t->steps[spaces - t->spaces]++;
    t->spaces = spaces;
}

static const char *count_line_end(tally *t, const char *end)
{
    if (psk_starts_with(end, "\r\n")) {
        t->crlf++;
        return end + 2;
    }
    t->lf += *end == '\n';
    t->cr += *end == '\r';
    return *end ? end + 1 : end;
}

static const char *commonest_line_end(const tally *t)
{
    if (t->cr > t->lf && t->cr > t->crlf)
        return "\r";
    return t->crlf > t->lf ? "\r\n" : "\n";
}

static const char *commonest_unit(psk_arena *arena, const tally *t, const char *usual)
{
    size_t width = 0;

    if (t->with_tabs > 0 && t->with_tabs >= t->with_spaces)
        return "\t";
    for (size_t i = 1; i <= WIDEST_UNIT; i++)
        if (t->steps[i] > t->steps[width])
            width = i;
    return width > 0 ? psk_sprintf(arena, "%*s", (int)width, "") : usual;
}

psk_style psk_style_of(const psk_document *document, const char *usual_unit)
{
    const psk_content *content = &document->content;
    const char *line = content->bytes + psk_bom_size(content->bytes, content->size);
    size_t comment = 0;
    tally t = { 0 };

    for (; *line; line = count_line_end(&t, line + strcspn(line, "\r\n"))) {
        const char *first = line + strspn(line, " \t");
        size_t at = (size_t)(first - content->bytes);

        while (comment < document->comments.count && document->comments.items[comment].end <= at)
            comment++;

        bool is_comment =
            comment < document->comments.count && document->comments.items[comment].start <= at;

        if (*first && !psk_is_space(*first) && !is_comment)
            count_indentation(&t, line);
    }
    return (psk_style){ commonest_line_end(&t), commonest_unit(document->arena, &t, usual_unit) };
}

psk_span psk_indentation_at(const psk_document *document, size_t offset)
{
    const char *bytes = document->content.bytes;
    size_t first = psk_bom_size(bytes, document->content.size);

    while (offset > first && !psk_is_among(bytes[offset - 1], "\r\n"))
        offset--;
    return psk_span_of(offset, offset + strspn(bytes + offset, " \t"));
}

psk_span psk_space_before(const psk_document *document, size_t offset)
{
    size_t start = offset;

    while (start > 0 && psk_is_space(document->content.bytes[start - 1]))
        start--;
    return psk_span_of(start, offset);
}

bool psk_has_line_break(const psk_document *document, psk_span span)
{
    for (size_t at = span.start; at < span.end; at++)
        if (psk_is_among(document->content.bytes[at], "\r\n"))
            return true;
    return false;
}
