/* From file URIs to paths. */
#include "pslint/server/server.h"

#include "fs/path.h"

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

    bool has_host = false;

    if (skip_word(&uri, "//localhost/") || skip_word(&uri, "///"))
        uri--;
    else
        has_host = psk_starts_with(uri, "//");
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

    const char *whole = psk_given_path(arena, psk_string(&path));
    const char *from_drive = psk_given_path(arena, whole + 1);

    /* A host is of use only where it can be the server of a share. */
    if (has_host && psk_without_root(whole) == whole + 1)
        return NULL;
    return psk_normalize(arena,
                         *from_drive != '/' && psk_is_absolute(from_drive) ? from_drive : whole);
}
