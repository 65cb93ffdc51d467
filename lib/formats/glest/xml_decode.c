/* MegaGlest's reading of a name or a value, for those that libxml2 refuses or would change. */
#include "formats/glest/glest.h"
#include "formats/glest/xml.h"

#include <stdlib.h>

static const struct {
    const char *entity;
    char meaning;
} entities[] = {
    { "&lt;", '<' }, { "&gt;", '>' }, { "&amp;", '&' }, { "&quot;", '"' }, { "&apos;", '\'' },
};

/* Returns how much of `text` was an entity, or 0: the engine leaves an unknown one as it is. */
static size_t put_entity(psk_text *out, const char *text)
{
    for (size_t i = 0; i < PSK_COUNT(entities); i++) {
        if (psk_starts_with(text, entities[i].entity)) {
            psk_put_char(out, entities[i].meaning);
            return strlen(entities[i].entity);
        }
    }
    if (text[1] != '#')
        return 0;

    char *end;
    unsigned long code = text[2] == 'x' ? strtoul(text + 3, &end, 16) : strtoul(text + 2, &end, 10);

    if (code == 0 || code > 0x10FFFF || *end != ';')
        return 0;
    psk_put_utf8(out, (uint32_t)code);
    return (size_t)(end - text) + 1;
}

const char *xml_as_engine_reads(const xml_tree *tree, psk_span span)
{
    psk_arena *arena = tree->document->arena;
    size_t size = span.end - span.start;
    const char *text = psk_strndup(arena, tree->text + span.start, size);
    psk_text out = { .arena = arena };

    if (psk_is_ascii(text, size) && !strchr(text, '&'))
        return text;
    while (*text) {
        size_t taken = *text == '&' ? put_entity(&out, text) : 0;

        if (taken == 0)
            psk_put_char(&out, text[taken++]);
        text += taken;
    }
    return psk_valid_utf8(arena, psk_string(&out), out.size);
}

/* The size of the numeric reference at `text` if the engine refuses it, or else 0. It takes hex
 * digits even in a decimal one. */
static size_t bad_reference_size(const char *text)
{
    bool is_hex = text[2] == 'x';
    const char *digits = text + strlen("&#") + is_hex;
    const char *end = digits + strspn(digits, PSK_HEX_DIGITS);

    if (*end == ';' && strtoul(digits, NULL, is_hex ? 16 : 10) <= 0x10FFFF)
        return 0;
    return (size_t)(end - text) + (*end == ';');
}

void xml_check_references(const xml_tree *tree)
{
    for (const char *text = tree->text; (text = strstr(text, "&#")); text++) {
        size_t at = (size_t)(text - tree->text);
        size_t size = bad_reference_size(text);

        if (size > 0)
            psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                                psk_at_span(tree->document, at, at + size),
                                "this is no character reference" GLEST_REFUSED),
                     "write &amp; for the character &, or a reference such as &#65; or &#x41;");
    }
}
