/* Decodes the text of elements, and the names and values that libxml2 refuses or would change. */
#include "syntax/xml_tree.h"

#include <stdlib.h>

static const struct {
    const char *entity;
    char meaning;
} entities[] = {
    { "&lt;", '<' }, { "&gt;", '>' }, { "&amp;", '&' }, { "&quot;", '"' }, { "&apos;", '\'' },
};

/* Returns how much of `text` was an entity, or 0: an unknown one stays as it is. */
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

const char *xml_decode(const xml_tree *tree, psk_span span)
{
    psk_arena *arena = tree->document->arena;
    size_t size = span.end - span.start;
    const char *text = psk_strndup(arena, tree->text + span.start, size);
    bool makes_spaces = !tree->dialect->keeps_white_space;
    psk_text out = { .arena = arena };

    if (psk_is_ascii(text, size) && !strpbrk(text, makes_spaces ? "&\t\r\n" : "&"))
        return text;
    while (*text) {
        size_t taken = *text == '&' ? put_entity(&out, text) : 0;

        if (makes_spaces && psk_is_space(*text)) {
            psk_put_char(&out, ' ');
            taken = psk_starts_with(text, "\r\n") ? 2 : 1;
        }
        if (taken == 0)
            psk_put_char(&out, text[taken++]);
        text += taken;
    }
    return psk_valid_utf8(arena, psk_string(&out), out.size);
}

static const char *find_or(const char *text, const char *end, const char *token)
{
    const char *found = psk_find_in(text, (size_t)(end - text), token);

    return found ? found : end;
}

static void put_lines(psk_text *out, const char *text, const char *end)
{
    for (const char *cr; (cr = memchr(text, '\r', (size_t)(end - text))); text = cr + 1) {
        psk_put_bytes(out, text, (size_t)(cr - text));
        if (cr[1] != '\n')
            psk_put_char(out, '\n');
    }
    psk_put_bytes(out, text, (size_t)(end - text));
}

/* Returns the end of the reference, CDATA, comment or instruction at `text`. */
static const char *put_markup(psk_text *out, const char *text, const char *end)
{
    size_t taken = *text == '&' ? put_entity(out, text) : 0;

    if (taken > 0)
        return text + taken;
    if (psk_starts_with(text, "<![CDATA[")) {
        end = find_or(text, end, "]]>");
        put_lines(out, text + strlen("<![CDATA["), end);
        return end + strlen("]]>");
    }
    if (psk_starts_with(text, "<!--"))
        return find_or(text + strlen("<!--"), end, "-->") + strlen("-->");
    if (psk_starts_with(text, "<?"))
        return find_or(text, end, "?>") + strlen("?>");
    psk_put_char(out, *text);
    return text + 1;
}

/* What stands between two tags. */
static void put_data(psk_text *out, const char *text, const char *end)
{
    while (text < end) {
        const char *markup = text + strcspn(text, "<&");

        put_lines(out, text, markup < end ? markup : end);
        text = markup < end ? put_markup(out, markup, end) : end;
    }
}

/* Leaves out white space that only lays out the elements. */
static void put_data_beside_child(psk_text *out, const xml_tree *tree, size_t start, size_t end)
{
    const char *bytes = tree->document->content.bytes;

    size_t word = start;

    while (word < end && psk_is_space(bytes[word]))
        word++;
    if (word == end)
        return;
    if (start + strspn(tree->text + start, PSK_SPACES) < end ||
        (start < end && psk_find_in(bytes + start, end - start, "<![CDATA[")))
        put_data(out, bytes + start, bytes + end);
}

void xml_set_texts(const xml_tree *tree, psk_node *element)
{
    const psk_document *document = tree->document;
    const char *bytes = document->content.bytes;
    size_t at = element->value_span.start, end = element->value_span.end;
    psk_text out = { .arena = document->arena };

    for (psk_node *child = element->first; child; child = child->next) {
        if (child->kind != PSK_NODE_ELEMENT)
            continue;
        xml_set_texts(tree, child);
        if (child->span.start >= at && child->span.end <= end) {
            put_data_beside_child(&out, tree, at, child->span.start);
            at = child->span.end;
        }
    }
    if (at > element->value_span.start) {
        put_data_beside_child(&out, tree, at, end);
    } else if (!document->recovered && at + strcspn(bytes + at, "<&\r") == end) {
        element->text = psk_slice(document, element->value_span);
        return;
    } else {
        put_data(&out, bytes + at, bytes + end);
    }
    if (out.size > 0)
        element->text = psk_valid_utf8(document->arena, psk_string(&out), out.size);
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

void xml_check_references(xml_tree *tree)
{
    for (const char *text = tree->text; (text = strstr(text, "&#")); text++) {
        size_t at = (size_t)(text - tree->text);
        size_t size = bad_reference_size(text);

        tree->mistakes += size > 0;
        if (size > 0)
            psk_help(psk_report(tree->reporter, PSK_RULE_SYNTAX,
                                psk_at_span(tree->document, at, at + size),
                                "this is no character reference" XML_REFUSED),
                     "write &amp; for the character &, or a reference such as &#65; or &#x41;");
    }
}
