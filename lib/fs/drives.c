#include "fs/drives.h"

#include <string.h>
#include <strings.h>

static bool has_drive(const char *path)
{
    return ((*path >= 'A' && *path <= 'Z') || (*path >= 'a' && *path <= 'z')) && path[1] == ':';
}

size_t psk_windows_root_size(const char *path)
{
    if (has_drive(path))
        return path[2] == '/' ? 3 : 0;
    if (path[0] != '/' || path[1] != '/')
        return *path == '/';

    size_t server = strcspn(path + 2, "/");
    size_t share = server > 0 && path[2 + server] ? strcspn(path + 3 + server, "/") : 0;
    size_t size = 3 + server + share;

    return share > 0 ? size + (path[size] == '/') : 1;
}

static void cut(char *text, size_t count)
{
    memmove(text, text + count, strlen(text + count) + 1);
}

bool psk_convert_windows_path(const char *given, char path[PSK_PATH_SIZE],
                              psk_drive_resolver *make_absolute)
{
    const char *name = strcasecmp(given, "NUL") == 0 ? PSK_NULL_DEVICE : given;
    size_t size = strlen(name);

    if (size + 1 >= PSK_PATH_SIZE)
        return false;
    memcpy(path, name, size + 1);
    if (has_drive(given) && given[2] != '/' && given[2] != '\\' && !make_absolute(given, path))
        return false;
    /* In "my mod\", which completion in a shell makes, the backslash escapes the last quote. */
    for (char *c = path; *c; c++)
        if (*c == '\\' || (*c == '"' && !c[1]))
            *c = '/';
    if (strncmp(path, "//?/UNC/", strlen("//?/UNC/")) == 0)
        cut(path + 2, strlen("?/UNC/"));
    else if (strncmp(path, "//?/", strlen("//?/")) == 0 && has_drive(path + strlen("//?/")))
        cut(path, strlen("//?/"));
    if (has_drive(path) && *path >= 'a')
        *path = (char)(*path - 'a' + 'A');
    size = strlen(path);
    if (size > 0 && psk_windows_root_size(path) == size && path[size - 1] != '/')
        memcpy(path + size, "/", 2);
    return strcmp(path, given) != 0;
}
