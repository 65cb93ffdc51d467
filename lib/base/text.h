/* Strings in an arena, and a buffer to build them in. */
#pragma once

#include "base/arena.h"
#include "base/printf.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#define PSK_PRINTF(format_at) PSK_FORMAT(format_at, (format_at) + 1)
#define PSK_REPLACEMENT "\xEF\xBF\xBD"
#define PSK_NO_BREAK_SPACE "\xC2\xA0"

/* Start one as `{ .arena = arena }`. */
typedef struct {
    psk_arena *arena;
    char *bytes;
    size_t size, capacity;
} psk_text;

/* Adds `size` bytes for the caller to fill in, and a NUL. */
static inline char *psk_extend(psk_text *text, size_t size)
{
    size_t needed = text->size + size + 1;

    if (needed >= text->capacity)
        text->bytes = psk_grow(text->arena, text->bytes, needed + 64, &text->capacity, 1);

    char *added = text->bytes + text->size;

    text->size += size;
    added[size] = '\0';
    return added;
}

static inline void psk_put_bytes(psk_text *text, const char *bytes, size_t size)
{
    if (size > 0)
        memcpy(psk_extend(text, size), bytes, size);
}

static inline void psk_put(psk_text *text, const char *string)
{
    psk_put_bytes(text, string, strlen(string));
}

static inline void psk_put_char(psk_text *text, char c)
{
    *psk_extend(text, 1) = c;
}

void psk_put_repeated(psk_text *text, char c, size_t count);
void psk_putf(psk_text *text, const char *format, ...) PSK_PRINTF(2);
/* Puts a user's text with U+FFFD for each control character and each byte that is not UTF-8. */
void psk_put_printable(psk_text *text, const char *bytes, size_t size);
const char *psk_string(const psk_text *text) __attribute__((returns_nonnull));

char *psk_strndup(psk_arena *arena, const char *bytes, size_t size)
    __attribute__((returns_nonnull));
/* NULL stays NULL. */
char *psk_strdup(psk_arena *arena, const char *string);
const char *psk_sprintf(psk_arena *arena, const char *format, ...) PSK_PRINTF(2);
const char *psk_vsprintf(psk_arena *arena, const char *format, va_list arguments) PSK_FORMAT(2, 0);
const char *psk_printable(psk_arena *arena, const char *string);
/* A copy with U+FFFD for each byte that is not UTF-8. */
const char *psk_valid_utf8(psk_arena *arena, const char *bytes, size_t size);
char *psk_concat(psk_arena *arena, const char *first, const char *second, const char *third);
char *psk_lower(psk_arena *arena, const char *string);
const char *psk_replace(psk_arena *arena, const char *string, const char *from, const char *to);

/* The length of the UTF-8 character at `bytes`, or 0 if there is none. */
size_t psk_utf8_decode(const char *bytes, size_t size, uint32_t *code);
void psk_put_utf8(psk_text *text, uint32_t code);
bool psk_is_ascii(const char *bytes, size_t size);
size_t psk_utf8_length(const char *bytes, size_t size);
/* Includes the marks that reorder a line, which can disguise it. */
bool psk_is_control(uint32_t code);
size_t psk_bom_size(const char *bytes, size_t size);
/* The size of the quote, straight or curly, that `text` starts with, or 0. */
size_t psk_quote_size(const char *text);

bool psk_ends_with(const char *string, const char *end);
bool psk_ends_with_any_case(const char *string, const char *end);
/* Whether `word` is one of the space-separated `words`. */
bool psk_is_one_of(const char *word, const char *words);

/* A list of words ends with NULL. */
#define PSK_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
/* -1 if it is not there. */
int psk_index_of(const char *const *words, const char *word);
/* "a, b or c" */
const char *psk_list_words(psk_arena *arena, const char *const *words);

/* The first `word` in `size` bytes, which may hold NULs; or NULL. */
const char *psk_find_in(const char *bytes, size_t size, const char *word);

/* The first `c`, or the end of the string. */
static inline const char *psk_find_or_end(const char *string, char c)
{
    const char *found = strchr(string, c);

    return found ? found : string + strlen(string);
}

static inline bool psk_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* For PSK_SORT() on psk_strings. */
static inline int psk_compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static inline bool psk_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

/* Never true of a NUL. */
static inline bool psk_is_among(char c, const char *characters)
{
    return c && strchr(characters, c);
}

static inline bool psk_is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool psk_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool psk_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool psk_is_word(char c)
{
    return psk_is_letter(c) || psk_is_digit(c) || c == '_';
}

static inline const char *psk_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#define PSK_SPACES " \t\r\n"
#define PSK_DIGITS "0123456789"
#define PSK_HEX_DIGITS "0123456789abcdefABCDEF"
