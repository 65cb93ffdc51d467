#include "convert/formats.h"

const psk_format *psk_format_named(const char *name)
{
    return psk_find_format(psk_formats, name);
}

const psk_format *psk_format_of_path(const char *path)
{
    return psk_find_format_of_path(psk_formats, path);
}

const psk_format *psk_source_format_of_path(const char *path)
{
    const psk_format *format = psk_format_of_path(path);

    return format && psk_can_read(format) ? format : NULL;
}

const psk_format *psk_target_of_path(const char *path)
{
    const psk_format *format = psk_format_of_path(path);

    for (psk_format_list other = psk_formats; format && *other; other++)
        if ((*other)->is_neutral && psk_ends_with((*other)->extension, format->extension))
            return *other;
    return format;
}

psk_identity psk_identify_input(psk_arena *arena, const psk_format *from, const char *path,
                                const psk_content *content, bool named)
{
    if (!from)
        return psk_identify(arena, psk_formats, path, content, named);

    psk_identity identity =
        psk_identify(arena, (const psk_format *[]){ from, NULL }, path, content, named);

    if (identity.format)
        return identity;
    return named ? (psk_identity){ from, PSK_EFFECT_FILE }
                 : psk_identify(arena, psk_formats, path, content, false);
}

static const char *list_formats(psk_arena *arena, bool (*is_listed)(const psk_format *))
{
    psk_strings names = { 0 };

    for (psk_format_list format = psk_formats; *format; format++)
        if (is_listed(*format))
            PSK_PUSH(arena, names, (*format)->name);
    PSK_PUSH(arena, names, NULL);
    return psk_list_words(arena, names.items);
}

const char *psk_list_sources(psk_arena *arena)
{
    return list_formats(arena, psk_can_read);
}

const char *psk_list_targets(psk_arena *arena)
{
    return list_formats(arena, psk_can_write);
}
