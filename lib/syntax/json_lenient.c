/* Reading JSON that may have mistakes, and finding a key in text that is not parsed. */
#include "syntax/json_reader.h"

#include "syntax/json_recover.h"

static void recover(psk_reporter *r, psk_document *document, psk_json_loader *loader)
{
    psk_json_source source = { .reporter = r, .document = document, .loader = loader };
    json_error_t refusal = loader->error;

    document->root = psk_recover_json(&source);
    /* jansson has the last word on what is JSON. */
    if (source.mistakes == 0 && document->root)
        psk_report(r, PSK_RULE_SYNTAX, psk_at_span(document, 0, 0), "this is not valid JSON: %s",
                   refusal.text);
}

void psk_read_json(psk_reporter *r, psk_document *document)
{
    psk_parse_json(r, document, recover);
}

/* Whether only a bracket, a comma or a line break, and perhaps a quote, come before `key`. */
static bool starts_member(const char *bytes, const char *key)
{
    if (key - bytes >= 3 && psk_quote_size(key - 3) == 3)
        key -= 3;
    else if (key > bytes && psk_quote_size(key - 1))
        return key - 1 == bytes || key[-2] != '\\';
    while (key > bytes && psk_is_among(key[-1], " \t"))
        key--;
    return key == bytes || psk_is_among(key[-1], "{,\r\n");
}

const char *psk_json_find_key(const char *bytes, const char *from, const char *key)
{
    size_t size = strlen(key);

    for (const char *found = from; (found = strstr(found, key)); found += size) {
        const char *after = found + size + psk_quote_size(found + size);

        after += strspn(after, PSK_SPACES);
        if (psk_is_among(*after, ":=") && starts_member(bytes, found))
            return after + 1 + strspn(after + 1, PSK_SPACES);
    }
    return NULL;
}

bool psk_json_has_key(const char *bytes, const char *key)
{
    return psk_json_find_key(bytes, bytes, key) != NULL;
}
