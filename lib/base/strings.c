/* Searching strings, and making changed copies of them. */
#include "base/text.h"

#include <strings.h>

char *psk_concat(psk_arena *arena, const char *first, const char *second, const char *third)
{
    size_t sizes[] = { strlen(first), strlen(second), strlen(third) + 1 };
    char *whole = psk_alloc_unset(arena, sizes[0] + sizes[1] + sizes[2]);

    memcpy(whole, first, sizes[0]);
    memcpy(whole + sizes[0], second, sizes[1]);
    memcpy(whole + sizes[0] + sizes[1], third, sizes[2]);
    return whole;
}

const char *psk_find_in(const char *bytes, size_t size, const char *word)
{
    size_t length = strlen(word);

    for (size_t at = 0; at + length <= size; at++) {
        const char *found = memchr(bytes + at, *word, size - length - at + 1);

        if (!found || memcmp(found, word, length) == 0)
            return found;
        at = (size_t)(found - bytes);
    }
    return NULL;
}

char *psk_lower(psk_arena *arena, const char *string)
{
    char *copy = psk_strndup(arena, string, strlen(string));

    for (char *c = copy; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    return copy;
}

const char *psk_replace(psk_arena *arena, const char *string, const char *from, const char *to)
{
    psk_text text = { .arena = arena };
    const char *rest = string;

    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from)) {
        psk_put_bytes(&text, rest, (size_t)(found - rest));
        psk_put(&text, to);
    }
    if (rest == string)
        return string;
    psk_put(&text, rest);
    return psk_string(&text);
}

static const char *tail(const char *string, const char *end)
{
    size_t size = strlen(string);
    size_t end_size = strlen(end);

    return size > end_size ? string + size - end_size : string;
}

bool psk_ends_with(const char *string, const char *end)
{
    return strcmp(tail(string, end), end) == 0;
}

bool psk_ends_with_any_case(const char *string, const char *end)
{
    return strcasecmp(tail(string, end), end) == 0;
}

size_t psk_quote_size(const char *text)
{
    if (psk_is_among(*text, "\"'`"))
        return 1;
    return psk_starts_with(text, "\xE2\x80") && psk_is_among(text[2], "\x98\x99\x9C\x9D\x9E") ? 3
                                                                                              : 0;
}
