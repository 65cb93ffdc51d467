#include "format/encoding.h"

#include "core/limits.h"
#include "format/format.h"

bool psk_is_utf16(const psk_content *content)
{
    const char *bytes = content->bytes;

    if (psk_starts_with(bytes, "\xFF\xFE") || psk_starts_with(bytes, "\xFE\xFF"))
        return true;
    return content->size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] &&
           !bytes[0] != !bytes[1];
}

void psk_report_encoding(psk_checker *c, psk_document *document)
{
    size_t nul = strlen(document->content.bytes);

    if (psk_is_utf16(&document->content)) {
        document->content = (psk_content){ .bytes = "" };
        psk_help(psk_report(&c->out, PSK_RULE_ENCODING, psk_at_span(document, 0, 0),
                            "the file is saved as UTF-16, which the engine cannot read"),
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
    if (psk_is_utf16(content) ||
        (!document->format->reads_nul && strlen(content->bytes) < content->size)) {
        psk_report_encoding(c, document);
        return false;
    }
    return true;
}
