/* Writes a user's text so that XML reads it back the same. */
#include "syntax/xml.h"

static const char *entity_for(char c)
{
    switch (c) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

void psk_put_xml_text(psk_text *out, const char *text)
{
    for (; *text; text++) {
        const char *entity = entity_for(*text);
        uint32_t code;
        size_t length = psk_utf8_decode(text, strnlen(text, 4), &code);

        if (entity)
            psk_put(out, entity);
        else if (length == 0 || (code < ' ' && !psk_is_space(*text)) || code == 0xFFFE ||
                 code == 0xFFFF)
            psk_put(out, PSK_REPLACEMENT);
        else if (psk_is_control(code))
            psk_putf(out, "&#%u;", code);
        else
            psk_put_bytes(out, text, length);
        text += length > 1 ? length - 1 : 0;
    }
}

void psk_put_xml_attribute(psk_text *out, const char *name, const char *text)
{
    psk_putf(out, " %s=\"", name);
    psk_put_xml_text(out, text);
    psk_put_char(out, '"');
}
