#include "convert/formats.h"

extern const psk_format psk_glest, psk_txt, psk_gamecrom, psk_empeld, psk_psjson, psk_godot;

const psk_format *const psk_formats[] = { &psk_glest,  &psk_txt,   &psk_gamecrom, &psk_empeld,
                                          &psk_psjson, &psk_godot, NULL };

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

    return format == &psk_gamecrom ? &psk_psjson : format;
}

static const char *list_formats(psk_arena *arena, bool only_sources)
{
    const char *names[PSK_COUNT(psk_formats)] = { 0 };
    size_t count = 0;

    for (psk_format_list format = psk_formats; *format; format++)
        if (!only_sources || psk_can_read(*format))
            names[count++] = (*format)->name;
    return psk_list_words(arena, names);
}

const char *psk_list_sources(psk_arena *arena)
{
    return list_formats(arena, true);
}

const char *psk_list_targets(psk_arena *arena)
{
    return list_formats(arena, false);
}
