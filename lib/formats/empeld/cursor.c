/* What stands at a place in an Empeld script that is being typed. */
#include "formats/empeld/empeld.h"

#include "base/number.h"
#include "shared/cursor.h"
#include "syntax/quantity.h"

#define BLEND_TYPE "ParticleBlendMode"

static size_t quoted_size(const char *text, const char *opener, const char *closer)
{
    const char *end = strstr(text + strlen(opener), closer);

    return end ? (size_t)(end - text) + strlen(closer) : strlen(text) + 1;
}

/* Of the comment or string that `text` starts with, or 0. One left open takes in its line's end. */
static size_t aside_size(const char *text)
{
    if (psk_starts_with(text, "/*"))
        return quoted_size(text, "/*", "*/");
    if (psk_starts_with(text, "\"\"\""))
        return quoted_size(text, "\"\"\"", "\"\"\"");
    if (*text == '#' || psk_starts_with(text, "//"))
        return strcspn(text, "\r\n") + 1;
    if (psk_is_among(*text, "\"'"))
        return strcspn(text + 1, *text == '"' ? "\"\r\n" : "'\r\n") + 2;
    return 0;
}

/* The comment or string that `offset` is inside, or an empty span. */
static psk_span aside_at(const char *text, size_t offset)
{
    for (size_t at = 0; at < offset;) {
        size_t size = aside_size(text + at);

        if (at + size > offset)
            return psk_span_of(at, at + size);
        at += size ? size : 1;
    }
    return (psk_span){ 0 };
}

/* Whether a line indented by `depth` stands in the class itself, and not in a method. */
static bool is_in_class(const char *text, size_t line, size_t depth)
{
    while (line > 0) {
        line = psk_line_start(text, line - 1);

        size_t indent = strspn(text + line, " \t");
        const char *first = text + line + indent;

        if (indent < depth && psk_is_letter(*first))
            return psk_starts_with(first, "class ") || psk_starts_with(first, "public class ");
    }
    return false;
}

static size_t back_over_spaces(const char *text, size_t at)
{
    while (at > 0 && psk_is_among(text[at - 1], " \t"))
        at--;
    return at;
}

static psk_span word_before(const char *text, size_t at)
{
    return psk_span_of(psk_word_at(text, at, "").start, at);
}

static bool is_particle(const psk_document *document, psk_span name)
{
    const char *declared =
        psk_concat(document->arena, psk_slice(document, name), " as Particle", "");

    return name.end > name.start && strstr(document->content.bytes, declared);
}

/* The rows that a name which starts at `start` may be one of. */
static psk_fields fields_at(const psk_document *document, size_t start)
{
    const char *text = document->content.bytes;

    if (start > 0 && text[start - 1] == '.') {
        psk_span owner = word_before(text, start - 1);
        const char *name = psk_slice(document, owner);
        const psk_field *variable = psk_field_named(psk_empeld.fields, name);

        if (variable)
            return variable->members;
        if (psk_equal(name, "self"))
            return psk_empeld.fields;
        return is_particle(document, owner) ? empeld_particle_fields : (psk_fields){ 0 };
    }
    if (psk_equal(psk_slice(document, word_before(text, back_over_spaces(text, start))), "def"))
        return empeld_methods;
    return psk_empeld.fields;
}

/* The row of what is assigned to by an equals sign just before `start`, or NULL. */
static const psk_field *assigned_at(const psk_document *document, size_t start)
{
    const char *text = document->content.bytes;
    size_t sign = back_over_spaces(text, start);

    if (sign == 0 || text[sign - 1] != '=')
        return NULL;

    psk_span name = word_before(text, back_over_spaces(text, sign - 1));

    return psk_field_named(fields_at(document, name.start), psk_slice(document, name));
}

/* Only a plain number is shown: anything else takes the whole script to work out. */
static void read_number(psk_arena *arena, const char *text, psk_cursor_context *cursor)
{
    text += strspn(text, " \t");

    psk_quantity number = psk_read_quantity(text);
    const char *rest = text + number.size + strspn(text + number.size, " \t");

    if (number.size == 0 || number.unit || number.is_worked_out ||
        (*rest && !psk_is_among(*rest, "#\r\n") && !psk_starts_with(rest, "//")))
        return;
    cursor->value = psk_strdup(arena, psk_digits(number.value, PSK_DIGITS_STORED).text);
    if (cursor->field->param == PSK_RATE)
        cursor->meaning =
            number.value > 0
                ? psk_concat(arena, psk_digits(1 / number.value, PSK_DIGITS_SHOWN).text, " ",
                             psk_params[PSK_RATE].unit)
                : "";
}

static const psk_field *method_row(psk_arena *arena, const psk_field *method)
{
    psk_field row = { .name = method->name,
                      .help = psk_sprintf(arena, "`def %s%s`: %s", method->name, method->unit,
                                          method->help) };

    return psk_copy(arena, &row, sizeof row);
}

static void describe_method(const psk_document *document, psk_cursor_context *cursor)
{
    psk_arena *arena = document->arena;
    const psk_field *own = empeld_method_row(psk_slice(document, cursor->span));
    bool has_signature = document->content.bytes[cursor->span.end] == '(';

    cursor->field = own ? method_row(arena, own) : NULL;
    PSK_EACH_FIELD (method, empeld_methods)
        psk_add_candidate(arena, cursor, method_row(arena, method),
                          has_signature ? method->name
                                        : psk_concat(arena, method->name, method->unit, ":"));
}

static void describe_name(const psk_document *document, psk_cursor_context *cursor)
{
    const char *text = document->content.bytes;
    psk_fields fields = fields_at(document, cursor->span.start);
    size_t line = psk_line_start(text, cursor->span.start);
    const char *after = text + cursor->span.end + strspn(text + cursor->span.end, " \t");

    if (fields.rows == empeld_methods.rows) {
        describe_method(document, cursor);
        return;
    }
    cursor->field = psk_field_named(fields, psk_slice(document, cursor->span));
    if (cursor->field && *after == '=')
        read_number(document->arena, after + 1, cursor);
    if (cursor->span.start > 0 && (text[cursor->span.start - 1] == '.' ||
                                   (back_over_spaces(text, cursor->span.start) == line &&
                                    is_in_class(text, line, cursor->span.start - line))))
        PSK_EACH_FIELD (field, fields)
            psk_add_candidate(document->arena, cursor, field, field->name);
}

static void describe_string(const psk_document *document, psk_span string,
                            psk_cursor_context *cursor)
{
    const char *text = document->content.bytes;

    if (!psk_is_among(text[string.start], "\"'"))
        return;
    cursor->field = assigned_at(document, string.start);
    cursor->is_value = true;
    cursor->span = psk_span_of(string.start + 1, string.end - 1);
    if (text[cursor->span.end] != text[string.start])
        cursor->after_word = psk_strndup(document->arena, text + string.start, 1);
}

void empeld_find_context(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor)
{
    const psk_document *document = use->document;
    const char *text = document->content.bytes;
    psk_span aside = aside_at(text, offset);
    psk_span dotted = psk_word_at(text, offset, ".");
    const psk_field *assigned = assigned_at(document, dotted.start);

    if (aside.end > 0) {
        describe_string(document, aside, cursor);
        return;
    }
    cursor->span = psk_word_at(text, offset, "");
    if (cursor->span.start > dotted.start && psk_starts_with(text + dotted.start, BLEND_TYPE ".")) {
        cursor->field = empeld_blend_field;
        cursor->is_value = true;
        return;
    }
    describe_name(document, cursor);
    if (!assigned || cursor->field || cursor->candidates.count > 0)
        return;
    cursor->field = assigned;
    cursor->is_value = true;
    cursor->span = dotted;
    cursor->before_word = assigned == empeld_blend_field ? BLEND_TYPE "." : "\"";
    cursor->after_word = assigned == empeld_blend_field ? "" : "\"";
    read_number(c->arena, text + dotted.start, cursor);
}
