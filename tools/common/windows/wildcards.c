/* Expands `*` and `?` as a Unix shell does, for the shells of Windows, which do not. */
#include "common/windows/console.h"

enum { LONGEST_PATH = 4096 };

static bool same_letter(const wchar_t *a, const wchar_t *b)
{
    return CompareStringOrdinal(a, 1, b, 1, TRUE) == CSTR_EQUAL;
}

/* Windows's own search also matches short names, so that *.jso finds a.json. */
static bool matches(const wchar_t *wanted, const wchar_t *name)
{
    const wchar_t *after_star = NULL;
    const wchar_t *retry = NULL;

    for (const wchar_t *at = name; *at;) {
        if (*wanted == L'*') {
            after_star = ++wanted;
            retry = at;
        } else if (*wanted == L'?') {
            wanted++;
            at += IS_HIGH_SURROGATE(*at) ? 2 : 1;
        } else if (*wanted && same_letter(wanted, at)) {
            wanted++;
            at++;
        } else if (after_star) {
            wanted = after_star;
            at = ++retry;
        } else {
            return false;
        }
    }
    return !wanted[wcsspn(wanted, L"*")];
}

static const wchar_t *widen(psk_arena *arena, const char *text)
{
    int room = (int)strlen(text) + 1;
    wchar_t *wide = PSK_ARRAY(arena, wchar_t, (size_t)room);

    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room);
    return wide;
}

static const char *narrow(psk_arena *arena, const wchar_t *wide)
{
    size_t room = 3 * wcslen(wide) + 1;
    char *text = psk_alloc(arena, room);

    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)room, NULL, NULL);
    return text;
}

/* Absolute, and in the \\?\ form, which is not limited to 260 characters. */
static const wchar_t *long_form(psk_arena *arena, const char *path)
{
    wchar_t wide[LONGEST_PATH] = L"";

    GetFullPathNameW(widen(arena, path), LONGEST_PATH, wide, NULL);

    const char *full = narrow(arena, wide);

    return widen(arena, psk_starts_with(full, "\\\\")
                            ? psk_concat(arena, "\\\\?\\UNC", full + 1, "")
                            : psk_concat(arena, "\\\\?\\", full, ""));
}

/* A slash at the end asks for a folder. */
static void add_if_there(psk_arena *arena, const char *path, psk_strings *found)
{
    bool wants_folder = psk_ends_with(path, "/");
    const char *bare = psk_strndup(arena, path, strlen(path) - wants_folder);
    DWORD attributes = GetFileAttributesW(long_form(arena, bare));

    if (attributes != INVALID_FILE_ATTRIBUTES &&
        (!wants_folder || attributes & FILE_ATTRIBUTE_DIRECTORY))
        PSK_PUSH(arena, *found, bare);
}

/* Puts each name that fits in place of the first part with a wildcard, and goes on with the rest.
 */
static void expand(psk_arena *arena, const char *path, psk_strings *found)
{
    const char *start = strpbrk(path, "*?");

    if (!start) {
        add_if_there(arena, path, found);
        return;
    }
    while (start > path && start[-1] != '/')
        start--;

    const char *folder = psk_strndup(arena, path, (size_t)(start - path));
    const char *rest = psk_find_or_end(start, '/');
    const wchar_t *part = widen(arena, psk_strndup(arena, start, (size_t)(rest - start)));
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(long_form(arena, psk_concat(arena, folder, "*", "")), &entry);

    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        const char *name = narrow(arena, entry.cFileName);
        bool is_hidden = *name == '.' && (*start != '.' || psk_is_one_of(name, ". .."));

        if (!is_hidden && !strpbrk(name, "*?") && matches(part, entry.cFileName))
            expand(arena, psk_concat(arena, folder, name, rest), found);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

void cli_expand_wildcards(psk_arena *arena, const char *path, psk_strings *paths)
{
    psk_strings found = { 0 };

    if (strpbrk(path, "*?"))
        expand(arena, path, &found);
    PSK_SORT(found, psk_compare_strings);
    PSK_EACH (match, found)
        PSK_PUSH(arena, *paths, *match);
}
