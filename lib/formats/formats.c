#include "formats/format.h"

#include "core/path.h"

#include <strings.h>

extern const psk_format psk_glest, psk_txt, psk_gamecrom, psk_empeld, psk_psjson;

const psk_format *const psk_formats[] = { &psk_glest,  &psk_txt,    &psk_gamecrom,
                                          &psk_empeld, &psk_psjson, NULL };

enum { FORMAT_COUNT = PSK_COUNT(psk_formats) - 1 };

const psk_format *psk_format_named(const char *name)
{
    for (const psk_format *const *format = psk_formats; *format; format++)
        if (psk_equal((*format)->name, name) ||
            ((*format)->alias && psk_equal((*format)->alias, name)))
            return *format;
    return NULL;
}

const psk_format *psk_format_of_path(const char *path)
{
    /* From the left, so that .ps.json comes before .json. */
    for (const char *dot = psk_name_of(path); (dot = strchr(dot, '.')); dot++)
        for (const psk_format *const *format = psk_formats; *format; format++)
            if ((dot[1] | 0x20) == (*format)->extension[1] &&
                strcasecmp(dot, (*format)->extension) == 0)
                return *format;
    return NULL;
}

const char *psk_list_formats(psk_arena *arena)
{
    const char *names[FORMAT_COUNT + 1] = { 0 };

    for (size_t i = 0; i < FORMAT_COUNT; i++)
        names[i] = psk_formats[i]->name;
    return psk_list_words(arena, names);
}

/* A file saved as UTF-16, or with a stray NUL, is a broken effect and not some other file. */
static const char *without_nuls(psk_arena *arena, const psk_content *content)
{
    if (strlen(content->bytes) == content->size && !psk_is_utf16(content))
        return content->bytes + psk_bom_size(content->bytes, content->size);

    char *text = psk_alloc(arena, content->size + 1);
    size_t size = 0;

    for (size_t i = 0; i < content->size; i++)
        if (content->bytes[i] > 0)
            text[size++] = content->bytes[i];
    return text;
}

static psk_identity try_format(const psk_format *format, const char *text, bool named,
                               bool has_extension)
{
    psk_file_role role = format->sniff(text, named, has_extension);

    return (psk_identity){ role == PSK_OTHER_FILE ? NULL : format, role };
}

psk_identity psk_identify(psk_arena *arena, const char *path, const psk_content *content,
                          bool named)
{
    const psk_format *expected = psk_format_of_path(path);
    const char *text = without_nuls(arena, content);
    bool exact = expected && psk_ends_with(path, expected->extension);
    const char *ending = expected ? strrchr(expected->extension, '.') : NULL;
    psk_identity identity = { 0 };

    /* Backwards, so that psjson is tried before the JSON whose extension it may have. */
    for (size_t i = FORMAT_COUNT; i-- > 0 && !identity.format;) {
        const psk_format *format = psk_formats[i];

        if (ending && psk_equal(strrchr(format->extension, '.'), ending))
            identity = try_format(format, text, named, format == expected);
    }
    if (!exact && (named || expected || !*psk_extension_of(path)))
        for (size_t i = FORMAT_COUNT; i-- > 0 && !identity.format;)
            identity = try_format(psk_formats[i], text, named && !*psk_extension_of(path), false);
    return identity;
}

const psk_field *psk_extra_field(const psk_format *format, const char *key)
{
    const psk_field *field = psk_field_at(format->extras, key);

    if (!field)
        field = (format->keeps_any_key ? psk_field_named : psk_field_at)(format->fields, key);
    return field && !field->param && field->type != PSK_TYPE_GROUP ? field : NULL;
}

static psk_effect *play(psk_arena *arena, const psk_effect *stated, const psk_effect *parent,
                        psk_scale scale)
{
    psk_effect *played = psk_shallow_copy(arena, stated);

    if (played->dialect)
        played->dialect->interpret(played, parent, scale);
    PSK_EACH (child, played->children)
        if (child->merged)
            child->merged = play(arena, child->merged, played, scale);
    return played;
}

psk_effect *psk_play(psk_arena *arena, const psk_effect *stated, psk_scale scale)
{
    return play(arena, stated, NULL, scale);
}
