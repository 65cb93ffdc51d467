#include "shared/encoding.h"

#include "diag/limits.h"
#include "shared/format.h"

/* Whether it starts with two characters of `width` bytes, all NUL but the first or the last. */
static bool starts_with_wide_ascii(const psk_content *content, size_t width)
{
    if (content->size < 2 * width)
        return false;

    size_t used = content->bytes[0] ? 0 : width - 1;

    for (size_t i = 0; i < 2 * width; i++)
        if ((content->bytes[i] != 0) != (i % width == used))
            return false;
    return true;
}

const char *psk_wide_encoding(const psk_content *content)
{
    const char *bytes = content->bytes;
    bool is_long = content->size >= 4;

    if (is_long && (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0))
        return "UTF-32";
    if (psk_starts_with(bytes, "\xFF\xFE") || psk_starts_with(bytes, "\xFE\xFF"))
        return "UTF-16";
    if (starts_with_wide_ascii(content, 4))
        return "UTF-32";
    return starts_with_wide_ascii(content, 2) ? "UTF-16" : NULL;
}

const char *psk_text_without_nuls(psk_arena *arena, const psk_content *content)
{
    if (strlen(content->bytes) == content->size && !psk_wide_encoding(content))
        return content->bytes + psk_bom_size(content->bytes, content->size);

    char *text = psk_alloc(arena, content->size + 1);
    size_t size = 0;

    for (size_t i = 0; i < content->size; i++)
        if ((signed char)content->bytes[i] > 0)
            text[size++] = content->bytes[i];
    return text;
}

void psk_report_encoding(psk_checker *c, psk_document *document)
{
    size_t nul = strlen(document->content.bytes);
    const char *wide = psk_wide_encoding(&document->content);

    if (wide) {
        document->content = (psk_content){ .bytes = "" };
        psk_help(psk_report(&c->out, PSK_RULE_ENCODING, psk_at_span(document, 0, 0),
                            "the file is saved as %s, which the engine cannot read", wide),
                 "save it as UTF-8");
    } else {
        psk_help(psk_report(&c->out, PSK_RULE_ENCODING, psk_at_span(document, nul, nul + 1),
                            "there is a NUL byte here, so the file is binary or damaged"),
                 "restore the file, or save it again as UTF-8 text");
    }
}

bool psk_is_readable_text(psk_checker *c, psk_document *document)
{
    const psk_content *content = &document->content;

    if (content->whole_size > PSK_MAX_FILE_SIZE) {
        psk_report(&c->out, PSK_RULE_LIMIT, psk_at_span(document, 0, 0),
                   "the file's size is past the limit of %d MiB", PSK_MAX_FILE_SIZE >> 20);
        return false;
    }
    if (psk_wide_encoding(content) ||
        (!document->format->reads_nul && strlen(content->bytes) < content->size)) {
        psk_report_encoding(c, document);
        return false;
    }
    return true;
}
