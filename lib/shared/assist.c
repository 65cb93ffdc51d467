#include "shared/assist.h"

#include "base/number.h"
#include "fs/path.h"
#include "shared/cursor.h"
#include "shared/format.h"
#include "shared/locate.h"

#include <math.h>
#include <stdlib.h>

static psk_cursor_context context_at(psk_checker *c, psk_use *use, size_t offset)
{
    const psk_document *document = use->document;
    psk_cursor_context cursor = { 0 };

    if (document->format->find_context && offset <= strlen(document->content.bytes))
        document->format->find_context(c, use, offset, &cursor);
    if (cursor.base)
        use->base = cursor.base;
    return cursor;
}

/* Hover */

static void put_fact(psk_text *out, const char *name, const char *fact)
{
    if (fact && *fact)
        psk_putf(out, "\n- %s: %s", name, fact);
}

static const char *default_of(psk_arena *arena, const psk_field *field, bool is_neutral)
{
    bool is_number = field->type == PSK_TYPE_NUMBER || field->type == PSK_TYPE_INTEGER;

    if (field->flags & PSK_REQUIRED)
        return "none, it is required";
    if (field->fallback)
        return psk_concat(arena, field->fallback, field->flags & PSK_IS_ASSUMED ? " (assumed)" : "",
                          "");
    if (!is_neutral || !field->param)
        return NULL;
    if (field->choices)
        return field->choices[(size_t)field->plain];
    if (field->type == PSK_TYPE_BOOL)
        return field->plain != 0 ? "true" : "false";
    return is_number && isfinite(field->plain) ? psk_sprintf(arena, "%g", field->plain) : NULL;
}

static psk_text describe_field(psk_arena *arena, const psk_use *use, const psk_field *field)
{
    psk_text out = { .arena = arena };

    psk_putf(&out, "**%s**", field->name);
    if (field->help)
        psk_putf(&out, "\n\n%s", psk_replace(arena, field->help, "<", "\\<"));
    psk_put_char(&out, '\n');
    put_fact(&out, "Unit", field->unit);
    put_fact(&out, "Range", psk_describe_range(arena, field));
    put_fact(&out, "Choices", field->choices ? psk_list_words(arena, field->choices) : NULL);
    put_fact(&out, "Default", default_of(arena, field, use->document->format->is_neutral));
    return out;
}

/* The value in seconds and world units, or NULL if it is not one to three numbers. */
static const char *in_neutral_units(const psk_checker *c, const psk_field *field, const char *text)
{
    const char *unit = field->param ? psk_params[field->param].unit : field->unit;
    psk_text out = { .arena = c->arena };

    if (field->type != PSK_TYPE_NUMBER && field->type != PSK_TYPE_INTEGER &&
        field->type != PSK_TYPE_VECTOR)
        return NULL;
    for (size_t i = 0; i < 3 && *text; i++) {
        char *end;
        double number = strtod(text, &end) * psk_factor(field, c->scale);

        if (end == text || !isfinite(number))
            return NULL;
        if (i == 1 && (field->flags & PSK_Y_DOWN))
            number = 0 - number;
        psk_putf(&out, "%s%s", i > 0 ? ", " : "", psk_digits(number, PSK_DIGITS_SHOWN).text);
        text = end + strspn(end, "," PSK_SPACES);
    }
    if (*text || out.size == 0)
        return NULL;
    if (unit)
        psk_putf(&out, " %s", unit);
    if (field->flags & PSK_Y_DOWN)
        psk_put(&out, ", with y up");
    return psk_string(&out);
}

psk_hover psk_hover_at(psk_checker *c, const psk_use *use, size_t offset)
{
    psk_use own = *use;
    psk_cursor_context cursor = context_at(c, &own, offset);

    if (!cursor.field)
        return (psk_hover){ 0 };

    psk_text out = describe_field(c->arena, use, cursor.field);

    if (cursor.meaning)
        put_fact(&out, "Value", cursor.meaning);
    else if (cursor.value)
        put_fact(&out, "Value", in_neutral_units(c, cursor.field, cursor.value));
    return (psk_hover){ .span = cursor.span, .markdown = psk_string(&out) };
}

/* Completion */

static void suggest_word(psk_arena *arena, psk_suggestions *all, psk_suggestion_kind kind,
                         const char *label, const char *text)
{
    PSK_PUSH(arena, all->list, (psk_suggestion){ .kind = kind, .label = label, .text = text });
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

static bool is_wanted_file(const psk_checker *c, const psk_use *use,
                           const psk_cursor_context *cursor, const char *name)
{
    const psk_format *own = use->document->format;
    const psk_format *named = psk_find_format_of_path(c->host.formats, name);
    const char *extension = psk_lower(c->arena, psk_extension_of(name));

    if (cursor->reference)
        return named == own || (named && own->is_neutral && psk_can_read(named));
    if (cursor->field->param == PSK_MODEL)
        return psk_is_one_of(extension, own->is_neutral ? ".g3d .gltf .glb" : ".g3d");
    if (cursor->field->param == PSK_ANIMATION)
        return !cursor->animations || psk_is_one_of(extension, cursor->animations);
    return psk_is_one_of(extension, ".png .jpg .jpeg .bmp .tga");
}

static int by_label(const void *a, const void *b)
{
    return strcmp(((const psk_suggestion *)a)->label, ((const psk_suggestion *)b)->label);
}

/* A name that would need escaping in some format is left out: no engine takes it either. */
static bool is_plain_name(psk_arena *arena, const char *name)
{
    return *name != '.' && !strpbrk(name, "\"'\\<>&;") &&
           psk_equal(name, psk_printable(arena, name));
}

/* Offers what is in the folder that has been typed so far. */
static void suggest_paths(psk_checker *c, const psk_use *use, const psk_cursor_context *cursor,
                          size_t offset, psk_suggestions *all)
{
    const char *text = use->document->content.bytes;

    for (size_t at = cursor->span.start; at < offset; at++)
        if (text[at] == '/')
            all->span.start = (uint32_t)at + 1;

    const char *way = psk_slice(use->document, psk_span_of(cursor->span.start, all->span.start));
    psk_location folder = { .presence = PSK_FOUND, .file = use->base };

    if (psk_depends_on_machine(c, use, way))
        return;
    if (*way)
        folder = psk_locate(c, use, psk_concat(c->arena, way, ".", ""));
    if (!psk_is_there(&folder))
        return;

    psk_entries entries = psk_entries_of(c, folder.file, NULL);
    const char *before = *way ? "" : or_nothing(cursor->before_word);

    PSK_EACH (entry, entries) {
        const char *name = entry->name;

        if (!is_plain_name(c->arena, name) ||
            psk_equal(psk_join(c->arena, folder.file, name), use->document->path))
            continue;
        if (psk_entry_at(c, folder.file, name).type == PSK_ENTRY_FOLDER)
            suggest_word(c->arena, all, PSK_SUGGEST_FOLDER, psk_concat(c->arena, name, "/", ""),
                         psk_concat(c->arena, before, name, "/"));
        else if (is_wanted_file(c, use, cursor, name))
            suggest_word(c->arena, all, PSK_SUGGEST_FILE, name,
                         psk_concat(c->arena, before, name, or_nothing(cursor->after_word)));
    }
    PSK_SORT(all->list, by_label);
}

static void suggest_choices(psk_arena *arena, const psk_cursor_context *cursor,
                            const char *const *choices, psk_suggestions *all)
{
    bool is_bare = cursor->field->type == PSK_TYPE_BOOL && !cursor->quotes_all;

    for (; *choices; choices++)
        suggest_word(arena, all, PSK_SUGGEST_CHOICE, *choices,
                     is_bare ? *choices
                             : psk_concat(arena, or_nothing(cursor->before_word), *choices,
                                          or_nothing(cursor->after_word)));
}

psk_suggestions psk_suggest_at(psk_checker *c, const psk_use *use, size_t offset)
{
    psk_use own = *use;
    psk_cursor_context cursor = context_at(c, &own, offset);
    psk_suggestions all = { .span = cursor.span };

    PSK_EACH (candidate, cursor.candidates)
        PSK_PUSH(
            c->arena, all.list,
            (psk_suggestion){ .kind = PSK_SUGGEST_FIELD,
                              .label = candidate->field->name,
                              .text = candidate->text,
                              .markdown = describe_field(c->arena, use, candidate->field).bytes });
    if (!cursor.is_value || !cursor.field)
        return all;
    if (cursor.reference || cursor.field->type == PSK_TYPE_PATH)
        suggest_paths(c, &own, &cursor, offset, &all);
    else if (cursor.field->choices)
        suggest_choices(c->arena, &cursor, cursor.field->choices, &all);
    else if (cursor.field->type == PSK_TYPE_BOOL)
        suggest_choices(c->arena, &cursor, PSK_WORDS("true", "false"), &all);
    return all;
}

/* Definition */

const char *psk_definition_at(psk_checker *c, const psk_use *use, size_t offset)
{
    psk_use own = *use;
    psk_cursor_context cursor = context_at(c, &own, offset);

    if (!cursor.reference || !*cursor.reference || psk_depends_on_machine(c, use, cursor.reference))
        return NULL;

    psk_location location = psk_locate_child(c, &own, cursor.reference);

    return psk_is_there(&location) && psk_entry_at(c, location.file, "").type == PSK_ENTRY_FILE
               ? location.file
               : NULL;
}
