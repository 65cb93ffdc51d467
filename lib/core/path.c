#include "core/path.h"

#include "core/text.h"
#include "platform/files.h"

const char *psk_join(psk_arena *arena, const char *folder, const char *path)
{
    size_t head = strlen(folder);
    size_t rest = strlen(path);

    if (head == 0 || rest == 0)
        return head ? folder : path;
    head -= folder[head - 1] == '/';

    char *joined = psk_alloc_unset(arena, head + rest + 2);

    *(char *)mempcpy(joined, folder, head) = '/';
    memcpy(joined + head + 1, path, rest + 1);
    return joined;
}

const char *psk_normalize(psk_arena *arena, const char *path)
{
    char *out = psk_alloc_unset(arena, strlen(path) + 2);
    size_t root = *path == '/';
    size_t size = root;
    size_t kept = root; /* leading ".." parts, which nothing can cancel, end here */

    out[0] = '/';
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = (size_t)(strchrnul(path, '/') - path);

        bool up = length == 2 && path[0] == '.' && path[1] == '.';

        if (length == 0 || (length == 1 && *path == '.') || (up && root && size == root))
            continue;
        if (up && size > kept) {
            while (size > kept && out[--size] != '/')
                ;
            continue;
        }
        if (size > root)
            out[size++] = '/';
        memcpy(out + size, path, length);
        size += length;
        kept = up ? size : kept;
    }
    out[size] = '\0';
    return size > 0 ? out : ".";
}

const char *psk_folder_of(psk_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash)
        return ".";
    return slash == path ? "/" : psk_strndup(arena, path, (size_t)(slash - path));
}

const char *psk_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

const char *psk_extension_of(const char *path)
{
    const char *name = psk_name_of(path);
    const char *dot = strrchr(name, '.');

    return dot && dot != name ? dot : name + strlen(name);
}

const char *psk_stem_of(psk_arena *arena, const char *path)
{
    const char *name = psk_name_of(path);

    return psk_strndup(arena, name, (size_t)(psk_extension_of(name) - name));
}

const char *psk_below(const char *folder, const char *path)
{
    size_t size = psk_equal(folder, "/") ? 0 : strlen(folder);

    if (strncmp(folder, path, size) != 0 || (path[size] != '/' && path[size] != '\0'))
        return NULL;
    return path + size + (path[size] == '/');
}

const char *psk_relative(psk_arena *arena, const char *folder, const char *path)
{
    psk_text up = { .arena = arena };
    const char *rest;

    for (; !(rest = psk_below(folder, path)); folder = psk_folder_of(arena, folder))
        psk_put(&up, up.size ? "/.." : "..");
    return up.size || *rest ? psk_join(arena, psk_string(&up), rest) : ".";
}

const char *psk_plain_name(psk_arena *arena, const char *name)
{
    enum { LONGEST = 60 };
    char *plain = psk_lower(arena, name);
    size_t size = 0;

    for (const char *c = plain; *c && size < LONGEST; c++) {
        if (psk_is_word(*c) || (*c == '-' && size > 0))
            plain[size++] = *c;
        else if (size > 0 && plain[size - 1] != '_')
            plain[size++] = '_';
    }
    plain[size] = '\0';
    return plain;
}

static bool part_matches(const char *pattern, size_t pattern_size, const char *name, size_t size)
{
    char pattern_part[PSK_NAME_SIZE] = "";
    char name_part[PSK_NAME_SIZE] = "";

    if (pattern_size >= PSK_NAME_SIZE || size >= PSK_NAME_SIZE)
        return false;
    memcpy(pattern_part, pattern, pattern_size);
    memcpy(name_part, name, size);
    return psk_name_matches(pattern_part, name_part);
}

static const char *next_part(const char *path)
{
    path += strcspn(path, "/");
    return path + (*path == '/');
}

bool psk_glob_matches(const char *pattern, const char *path)
{
    /* Where to try again, one folder deeper, after a part fails to match. */
    const char *retry_pattern = *next_part(pattern) ? NULL : pattern;
    const char *retry_path = path;

    if (*pattern == '/' || psk_starts_with(pattern, "./"))
        pattern = next_part(pattern);
    if (!*pattern)
        return false;
    while (*pattern) {
        size_t size = strcspn(pattern, "/");

        if (size == 2 && psk_starts_with(pattern, "**")) {
            retry_pattern = pattern = next_part(pattern);
            retry_path = path;
        } else if (*path && part_matches(pattern, size, path, strcspn(path, "/"))) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (retry_pattern && *retry_path) {
            pattern = retry_pattern;
            path = retry_path = next_part(retry_path);
        } else {
            return false;
        }
    }
    return true;
}
