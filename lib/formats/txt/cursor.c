/* What stands at a place in a txt file that is being typed. */
#include "formats/txt/txt.h"

#include "shared/cursor.h"

#include <strings.h>

#define RANGE_START "rndRange"

typedef struct {
    psk_span key, rest; /* `rest` follows the equals sign */
    bool has_equals;
} statement;

static size_t past_blank(const char *text, size_t at)
{
    at += strspn(text + at, PSK_SPACES);
    while (psk_starts_with(text + at, "//")) {
        at += strcspn(text + at, "\r\n");
        at += strspn(text + at, PSK_SPACES);
    }
    return at;
}

static bool is_range_at(const char *text)
{
    return strncasecmp(text, RANGE_START, strlen(RANGE_START)) == 0;
}

/* With no semicolon, a statement goes on past its line only after a comma or before a range. */
static size_t end_of_values(const char *text, size_t at)
{
    char last = '=';

    while (text[at] && text[at] != ';') {
        if (psk_is_among(text[at], "\r\n") || psk_starts_with(text + at, "//")) {
            size_t next = past_blank(text, at);
            bool is_number = psk_is_digit(text[next]) || psk_is_among(text[next], "-.");

            if (last != ',' && !is_number && !is_range_at(text + next))
                break;
            at = next;
            continue;
        }
        if (!psk_is_space(text[at]))
            last = text[at];
        at++;
    }
    return at;
}

static statement statement_at(const char *text, size_t start)
{
    size_t end = psk_word_at(text, start, "").end;
    size_t equals = end + strspn(text + end, " \t");
    statement s = { .key = psk_span_of(start, end), .has_equals = text[equals] == '=' };

    if (s.has_equals)
        s.rest = psk_span_of(equals + 1, end_of_values(text, equals + 1));
    else
        s.rest = psk_span_of(end, end + strcspn(text + end, ";\r\n"));
    return s;
}

static bool is_in_comment(const char *text, size_t offset)
{
    const char *comment = strstr(text + psk_line_start(text, offset), "//");

    return comment && comment < text + offset;
}

/* The values of a statement, and where its range starts, which is their end if it has none. */
static size_t range_start(const char *text, const psk_field *field, psk_span rest)
{
    size_t at = rest.start;

    while (at < rest.end && !(txt_range_name(field) && is_range_at(text + at)))
        at++;
    return at;
}

static const psk_field *range_row(psk_arena *arena, const psk_field *field)
{
    psk_field row = txt_range_field(arena, field);

    row.name = txt_range_name(field);
    row.help = psk_sprintf(arena, "How much %s varies.", field->name);
    if (txt_is_graph(field))
        row.param = PSK_NO_PARAM;
    else
        row.unit = field->unit;
    return psk_copy(arena, &row, sizeof row);
}

static void describe_range(const psk_document *document, statement range, size_t offset,
                           psk_cursor_context *cursor)
{
    cursor->field = range_row(document->arena, cursor->field);
    cursor->value = psk_slice(document, psk_trim_span(document->content.bytes, range.rest));
    cursor->is_value = offset > range.key.end;
    if (!cursor->is_value)
        psk_add_candidate(document->arena, cursor, cursor->field, cursor->field->name);
}

static void describe(const psk_document *document, statement s, size_t offset,
                     psk_cursor_context *cursor)
{
    const char *text = document->content.bytes;
    const psk_field *field = txt_field(psk_slice(document, s.key));

    cursor->field = field;
    cursor->is_value = offset > s.key.end;
    if (!field || !s.has_equals)
        return;

    size_t range = range_start(text, field, s.rest);
    psk_span values = psk_trim_span(text, psk_span_of(s.rest.start, range));

    cursor->value = psk_slice(document, values);
    if (txt_is_attachment(field))
        cursor->reference = cursor->value;
    if (field->param == PSK_DURATION && psk_equal(cursor->value, "0"))
        cursor->meaning = "never";
    if (range < s.rest.end && offset >= range) {
        describe_range(document, statement_at(text, range), offset, cursor);
    } else if (psk_touches(values, offset) && !txt_range_name(field)) {
        cursor->span = values;
    } else if (cursor->is_value && (field->flags & PSK_TAKES_RANGE) && range == s.rest.end &&
               cursor->span.start > values.start && !psk_is_digit(text[cursor->span.start])) {
        psk_add_candidate(document->arena, cursor, range_row(document->arena, field),
                          txt_range_name(field));
    }
}

void txt_find_context(psk_checker *c, const psk_use *use, size_t offset, psk_cursor_context *cursor)
{
    const psk_document *document = use->document;
    const char *text = document->content.bytes;
    bool *is_given = PSK_ARRAY(c->arena, bool, psk_txt.fields.count);
    size_t at = psk_bom_size(text, document->content.size);

    if (is_in_comment(text, offset))
        return;
    cursor->animations = ".xml .scml";
    cursor->span = psk_word_at(text, offset, ".-");
    while (text[at = past_blank(text, at)]) {
        statement s = statement_at(text, at);
        const psk_field *field = txt_field(psk_slice(document, s.key));

        if (psk_touches(psk_span_of(at, s.rest.end), offset))
            describe(document, s, offset, cursor);
        else if (field)
            is_given[field - psk_txt.fields.rows] = true;
        at = s.rest.end + (text[s.rest.end] == ';');
    }
    if (cursor->is_value || cursor->candidates.count > 0)
        return;
    PSK_EACH_FIELD (field, psk_txt.fields)
        if (!is_given[field - psk_txt.fields.rows])
            psk_add_candidate(c->arena, cursor, field, field->name);
}
