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

/* Whether a file with the extension of `expected` may be in `format`, as a .json may be psjson. */
static bool shares_ending(const psk_format *format, const psk_format *expected)
{
    const char *ending = strrchr(expected->extension, '.');

    return psk_ends_with(format->extension, ending) ||
           (format->other_extension && psk_equal(format->other_extension, ending));
}

typedef struct {
    const psk_format *format;
    psk_claim claim;
    bool has_extension;
} candidate;

static bool beats(const candidate *a, const candidate *b)
{
    if (a->claim.score != b->claim.score || !b->format)
        return a->claim.score > b->claim.score;
    if (a->has_extension != b->has_extension)
        return a->has_extension;
    return strcmp(a->format->name, b->format->name) < 0;
}

/* A baseline or a manifest quotes effects, and so could pass for one. */
static bool is_about_effects(const char *text)
{
    text += psk_bom_size(text, strnlen(text, 3));
    text += strspn(text, PSK_SPACES);
    if (*text != '{')
        return false;
    text += 1 + strspn(text + 1, PSK_SPACES);
    return psk_starts_with(text, "\"" PSK_BASELINE_KEY "\"") ||
           psk_starts_with(text, "\"" PSK_MANIFEST_KEY "\"");
}

psk_identity psk_identify(psk_arena *arena, psk_format_list formats, const char *path,
                          const psk_content *content, bool named)
{
    const psk_format *expected = psk_find_format_of_path(formats, path);
    const char *text = psk_text_without_nuls(arena, content);
    bool is_bare = !*psk_extension_of(path);
    /* Only a file with exactly one format's extension is never taken for an unrelated format. */
    bool may_be_any = expected ? !psk_ends_with(path, expected->extension) : named || is_bare;
    candidate best = { 0 };

    if (expected && expected->layout && expected->layout->is_placed_as_referrer(path, text))
        return (psk_identity){ expected, PSK_REFERRING_FILE };
    if (is_about_effects(text))
        return (psk_identity){ 0 };
    /* A binary file that has no effect's name, such as a program, may still quote effects. */
    if (!named && !expected && strlen(content->bytes) != content->size &&
        !psk_wide_encoding(content))
        return (psk_identity){ 0 };
    for (; *formats; formats++) {
        candidate next = { .format = *formats };
        bool is_related = expected && shares_ending(next.format, expected);

        if (!psk_can_read(next.format) || !(is_related || may_be_any))
            continue;
        next.has_extension = is_related && psk_equal(next.format->extension, expected->extension);
        next.claim = next.format->sniff(text, named && (is_related || is_bare), next.has_extension);
        if (beats(&next, &best))
            best = next;
    }
    if (!best.format)
        return (psk_identity){ 0 };
    return (psk_identity){ best.format,
                           best.claim.is_referrer ? PSK_REFERRING_FILE : PSK_EFFECT_FILE };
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
