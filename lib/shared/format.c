/* Telling which format a name, a path or a file is. */
#include "shared/format.h"

#include "fs/path.h"
#include "shared/encoding.h"
#include "shared/layout.h"

#include <strings.h>

const psk_format *psk_find_format(psk_format_list formats, const char *name)
{
    for (const psk_format *const *format = formats; *format; format++)
        if (psk_equal((*format)->name, name) ||
            ((*format)->alias && psk_equal((*format)->alias, name)))
            return *format;
    return NULL;
}

const psk_format *psk_find_format_of_path(psk_format_list formats, const char *path)
{
    /* From the left, so that .ps.json comes before .json. */
    for (const char *dot = psk_name_of(path); (dot = strchr(dot, '.')); dot++)
        for (const psk_format *const *format = formats; *format; format++)
            if ((dot[1] | 0x20) == (*format)->extension[1] &&
                strcasecmp(dot, (*format)->extension) == 0)
                return *format;
    return NULL;
}

static psk_identity try_format(const psk_format *format, const char *text, bool named,
                               bool has_extension)
{
    psk_file_role role =
        psk_can_read(format) ? format->sniff(text, named, has_extension) : PSK_OTHER_FILE;

    return (psk_identity){ role == PSK_OTHER_FILE ? NULL : format, role };
}

/* It quotes effects, and so could pass for one. */
static bool is_baseline(const char *text)
{
    text += psk_bom_size(text, strnlen(text, 3));
    text += strspn(text, PSK_SPACES);
    return *text == '{' &&
           psk_starts_with(text + 1 + strspn(text + 1, PSK_SPACES), "\"" PSK_BASELINE_KEY "\"");
}

psk_identity psk_identify(psk_arena *arena, psk_format_list formats, const char *path,
                          const psk_content *content, bool named)
{
    const psk_format *expected = psk_find_format_of_path(formats, path);
    const char *text = psk_text_without_nuls(arena, content);
    bool exact = expected && psk_ends_with(path, expected->extension);
    const char *ending = expected ? strrchr(expected->extension, '.') : NULL;
    psk_identity identity = { 0 };
    size_t count = 0;

    if (expected && expected->layout && expected->layout->is_placed_as_referrer(path, text))
        return (psk_identity){ expected, PSK_REFERRING_FILE };
    if (is_baseline(text))
        return identity;
    /* A binary file that has no effect's name, such as a program, may still quote effects. */
    if (!named && !expected && strlen(content->bytes) != content->size &&
        !psk_wide_encoding(content))
        return identity;
    while (formats[count])
        count++;

    /* Backwards, so that psjson is tried before the JSON whose extension it may have. */
    for (size_t i = count; i-- > 0 && !identity.format;) {
        const psk_format *format = formats[i];

        if (ending && psk_equal(strrchr(format->extension, '.'), ending))
            identity = try_format(format, text, named, format == expected);
    }
    if (!exact && (named || expected || !*psk_extension_of(path)))
        for (size_t i = count; i-- > 0 && !identity.format;)
            identity = try_format(formats[i], text, named && !*psk_extension_of(path), false);
    return identity;
}

const psk_field *psk_field_with_key(const psk_format *format, const char *key)
{
    const psk_field *field = psk_field_at(format->extras, key);

    if (field)
        return field;
    return format->keeps_any_key ? psk_field_named(format->fields, key)
                                 : psk_field_at(format->fields, key);
}

const psk_field *psk_extra_field(const psk_format *format, const char *key)
{
    const psk_field *field = psk_field_with_key(format, key);

    return field && !field->param && field->type != PSK_TYPE_GROUP ? field : NULL;
}

const psk_layout *psk_layout_of(psk_format_list formats, const psk_mod *mod)
{
    const psk_layout *layout = mod->layout;

    for (; !layout && *formats; formats++)
        layout = (*formats)->layout;
    return layout;
}
