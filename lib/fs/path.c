#include "fs/path.h"

#include "base/text.h"
#include "fs/system_paths.h"

const char *psk_given_path(psk_arena *arena, const char *given)
{
    char path[PSK_PATH_SIZE];

    return psk_convert_path(given, path) ? psk_strdup(arena, path) : given;
}

bool psk_is_absolute(const char *path)
{
    return psk_root_size(path) > 0;
}

bool psk_is_root(const char *path)
{
    return *path && !*psk_without_root(path);
}

const char *psk_without_root(const char *path)
{
    return path + psk_root_size(path);
}

const char *psk_uri_of(psk_arena *arena, const char *path)
{
    psk_text uri = { .arena = arena };
    size_t root = psk_root_size(path);

    /* A share brings its own two slashes, before its server's name. */
    if (root > 0 && *path != '/')
        psk_put(&uri, "file:///");
    else if (root > 0)
        psk_put(&uri, root > 1 ? "file:" : "file://");
    for (size_t i = 0; path[i]; i++) {
        if (psk_is_word(path[i]) || psk_is_among(path[i], i < root ? "/-.~:" : "/-.~"))
            psk_put_char(&uri, path[i]);
        else
            psk_putf(&uri, "%%%02X", (unsigned)(unsigned char)path[i]);
    }
    return psk_string(&uri);
}

const char *psk_join(psk_arena *arena, const char *folder, const char *path)
{
    size_t head = strlen(folder);
    size_t rest = strlen(path);

    if (head == 0 || rest == 0)
        return head ? folder : path;
    head -= folder[head - 1] == '/';

    char *joined = psk_alloc_unset(arena, head + rest + 2);

    memcpy(joined, folder, head + 1);
    joined[head] = '/';
    memcpy(joined + head + 1, path, rest + 1);
    return joined;
}

const char *psk_normalize_into(char *out, const char *path)
{
    size_t root = psk_root_size(path);

    memcpy(out, path, root);
    path += root;
    if (root > 0 && out[root - 1] != '/')
        out[root++] = '/';

    size_t size = root;
    size_t kept = root; /* leading ".." parts, which nothing can cancel, end here */

    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = (size_t)(psk_find_or_end(path, '/') - path);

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

const char *psk_normalize(psk_arena *arena, const char *path)
{
    return psk_normalize_into(psk_alloc_unset(arena, strlen(path) + 2), path);
}

const char *psk_folder_of(psk_arena *arena, const char *path)
{
    size_t root = psk_root_size(path);
    const char *slash = strrchr(path + root, '/');

    if (!slash && root == 0)
        return ".";
    return psk_strndup(arena, path, slash ? (size_t)(slash - path) : root);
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
    size_t size = strlen(folder);

    size -= psk_is_root(folder) && folder[size - 1] == '/';
    if (strncmp(folder, path, size) != 0 || (path[size] != '/' && path[size] != '\0'))
        return NULL;
    return path + size + (path[size] == '/');
}

const char *psk_relative(psk_arena *arena, const char *folder, const char *path)
{
    psk_text up = { .arena = arena };
    const char *rest;

    for (; !(rest = psk_below(folder, path)); folder = psk_folder_of(arena, folder)) {
        if (psk_is_root(folder))
            return path;
        psk_put(&up, up.size ? "/.." : "..");
    }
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

void *psk_nearest(psk_arena *arena, const psk_map *map, const char *path)
{
    void *found = psk_map_get(map, path);

    while (!found && map->count > 0 && psk_is_absolute(path) && !psk_is_root(path)) {
        path = psk_folder_of(arena, path);
        found = psk_map_get(map, path);
    }
    return found;
}
