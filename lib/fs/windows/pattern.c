/* Patterns in a configuration, which mean the same here as to fnmatch() in the C locale. */
#include "fs/disk.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name;
    int (*has)(int c);
} classes[] = {
    { "[:alnum:]", isalnum }, { "[:alpha:]", isalpha }, { "[:blank:]", isblank },
    { "[:cntrl:]", iscntrl }, { "[:digit:]", isdigit }, { "[:graph:]", isgraph },
    { "[:lower:]", islower }, { "[:print:]", isprint }, { "[:punct:]", ispunct },
    { "[:space:]", isspace }, { "[:upper:]", isupper }, { "[:xdigit:]", isxdigit },
};

/* Each take_ function moves `pattern` past what it reads. */
static unsigned char take_character(const char **pattern)
{
    *pattern += **pattern == '\\' && (*pattern)[1];
    return (unsigned char)*(*pattern)++;
}

/* One character, range or class of a set. Whether it has `c`. */
static bool take_member(const char **pattern, unsigned char c)
{
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (strncmp(*pattern, classes[i].name, strlen(classes[i].name)) == 0) {
            *pattern += strlen(classes[i].name);
            return classes[i].has(c) != 0;
        }
    }

    unsigned char first = take_character(pattern);

    if (**pattern != '-' || !(*pattern)[1] || (*pattern)[1] == ']')
        return c == first;
    ++*pattern;
    return c <= take_character(pattern) && c >= first;
}

/* A bracket that is not closed stands for itself. */
static bool take_set(const char **pattern, unsigned char c)
{
    const char *at = ++*pattern;
    bool is_negated = *at == '!' || *at == '^';
    bool has = false;

    at += is_negated;
    for (const char *first = at; *at != ']' || at == first;) {
        if (!*at)
            return c == '[';
        has = take_member(&at, c) || has;
    }
    *pattern = at + 1;
    return has != is_negated;
}

static bool take_one(const char **pattern, unsigned char c)
{
    if (**pattern == '[')
        return take_set(pattern, c);
    if (strcmp(*pattern, "\\") == 0)
        return false;
    if (**pattern != '?')
        return **pattern && take_character(pattern) == c;
    ++*pattern;
    return true;
}

bool psk_name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *retry = NULL;

    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (take_one(&pattern, (unsigned char)*name)) {
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
