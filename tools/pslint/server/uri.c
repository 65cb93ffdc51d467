/* Between file URIs and paths. */
#include "pslint/server/server.h"

#include "core/path.h"

#include <stdlib.h>
#include <strings.h>

static bool skip_word(const char **text, const char *word)
{
    bool is_there = strncasecmp(*text, word, strlen(word)) == 0;

    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static bool is_escape(const char *text)
{
    return *text == '%' && psk_is_among(text[1], PSK_HEX_DIGITS) &&
           psk_is_among(text[2], PSK_HEX_DIGITS);
}

const char *lsp_path_of_uri(psk_arena *arena, const char *uri)
{
    psk_text path = { .arena = arena };

    if (!skip_word(&uri, "file:"))
        return NULL;
    if (skip_word(&uri, "//"))
        skip_word(&uri, "localhost");
    if (*uri != '/')
        return NULL;
    for (; *uri; uri++) {
        char c = *uri;

        if (is_escape(uri)) {
            c = (char)strtol((char[]){ uri[1], uri[2], '\0' }, NULL, 16);
            uri += 2;
        }
        if (!c || path.size + 1 >= PSK_PATH_SIZE)
            return NULL;
        psk_put_char(&path, c);
    }
    return psk_normalize(arena, psk_string(&path));
}

const char *lsp_uri_of_path(psk_arena *arena, const char *path)
{
    psk_text uri = { .arena = arena };

    psk_put(&uri, "file://");
    for (; *path; path++) {
        if (psk_is_word(*path) || psk_is_among(*path, "/-.~"))
            psk_put_char(&uri, *path);
        else
            psk_putf(&uri, "%%%02X", (unsigned)(unsigned char)*path);
    }
    return psk_string(&uri);
}
