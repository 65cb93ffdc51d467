#include "base/text.h"

#include <stdio.h>

void psk_put_repeated(psk_text *text, char c, size_t count)
{
    memset(psk_extend(text, count), c, count);
}

const char *psk_string(const psk_text *text)
{
    return text->size > 0 ? text->bytes : "";
}

const char *psk_vsprintf(psk_arena *arena, const char *format, va_list arguments)
{
    char small[512];
    va_list again;

    va_copy(again, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track of va_copy() */
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);

    size_t size = length > 0 ? (size_t)length : 0;

    if (size < sizeof small)
        return psk_strndup(arena, small, size);

    char *large = psk_alloc(arena, size + 1);

    (void)vsnprintf(large, size + 1, format, arguments);
    return large;
}

const char *psk_sprintf(psk_arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *string = psk_vsprintf(arena, format, arguments);
    va_end(arguments);
    return string;
}

void psk_putf(psk_text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    psk_put(text, psk_vsprintf(text->arena, format, arguments));
    va_end(arguments);
}

char *psk_strndup(psk_arena *arena, const char *bytes, size_t size)
{
    char *copy = psk_alloc_unset(arena, size + 1);

    memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *psk_strdup(psk_arena *arena, const char *string)
{
    return string ? psk_strndup(arena, string, strlen(string)) : NULL;
}

size_t psk_utf8_decode(const char *bytes, size_t size, uint32_t *code)
{
    static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
    const unsigned char *unit = (const unsigned char *)bytes;

    *code = unit[0];
    if (unit[0] < 0x80)
        return 1;

    size_t length = 2 + (size_t)(unit[0] >= 0xE0) + (size_t)(unit[0] >= 0xF0);

    if (unit[0] < 0xC0 || unit[0] > 0xF4 || length > size)
        return 0;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((unit[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (unit[i] & 0x3FU);
    }
    if (*code < least[length] || *code > 0x10FFFF || (*code >= 0xD800 && *code <= 0xDFFF))
        return 0;
    return length;
}

void psk_put_utf8(psk_text *text, uint32_t code)
{
    static const uint32_t lead[] = { 0x00, 0xC0, 0xE0, 0xF0 };
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    psk_put_char(text, (char)(lead[more] | code >> (6 * more)));
    while (more-- > 0)
        psk_put_char(text, (char)(0x80 | (code >> (6 * more) & 0x3F)));
}

bool psk_is_ascii(const char *bytes, size_t size)
{
    uint64_t all = 0;

    for (uint64_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        all |= word;
    }
    while (size > 0)
        all |= (unsigned char)bytes[--size];
    return (all & 0x8080808080808080U) == 0;
}

size_t psk_utf8_length(const char *bytes, size_t size)
{
    size_t count = 0;

    for (size_t i = 0; i < size; i++)
        count += ((unsigned char)bytes[i] & 0xC0) != 0x80;
    return count;
}

bool psk_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static void put_fixed(psk_text *text, const char *bytes, size_t size, bool keep_controls)
{
    size_t good_from = 0;

    for (size_t at = 0; at < size;) {
        if (bytes[at] >= ' ' && bytes[at] <= '~') {
            at++;
            continue;
        }

        uint32_t code;
        size_t length = psk_utf8_decode(bytes + at, size - at, &code);

        if (length == 0 || (!keep_controls && psk_is_control(code))) {
            psk_put_bytes(text, bytes + good_from, at - good_from);
            psk_put(text, PSK_REPLACEMENT);
            length += length == 0;
            good_from = at + length;
        }
        at += length;
    }
    psk_put_bytes(text, bytes + good_from, size - good_from);
}

void psk_put_printable(psk_text *text, const char *bytes, size_t size)
{
    put_fixed(text, bytes, size, false);
}

const char *psk_printable(psk_arena *arena, const char *string)
{
    psk_text text = { .arena = arena };

    psk_put_printable(&text, string, strlen(string));
    return psk_string(&text);
}

const char *psk_valid_utf8(psk_arena *arena, const char *bytes, size_t size)
{
    psk_text text = { .arena = arena };

    put_fixed(&text, bytes, size, true);
    return psk_string(&text);
}

size_t psk_bom_size(const char *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool psk_is_one_of(const char *word, const char *words)
{
    while (*words) {
        const char *rest = word;

        for (; *rest && *rest == *words && *rest != ' '; rest++)
            words++;
        if (!*rest && (!*words || *words == ' '))
            return true;
        while (*words && *words++ != ' ')
            ;
    }
    return false;
}

int psk_index_of(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (psk_equal(words[i], word))
            return i;
    return -1;
}

const char *psk_list_words(psk_arena *arena, const char *const *words)
{
    psk_text text = { .arena = arena };

    for (size_t i = 0; words[i]; i++) {
        if (i > 0)
            psk_put(&text, words[i + 1] ? ", " : " or ");
        psk_put(&text, words[i]);
    }
    return psk_string(&text);
}
