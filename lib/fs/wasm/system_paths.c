/* One module serves every system, so it asks which this is. */
#include "fs/system_paths.h"

#include "fs/drives.h"
#include "fs/wasm/host.h"

#include <stdio.h>

static bool is_windows(void)
{
    static enum { NOT_ASKED, YES, NO } answer;

    if (answer == NOT_ASKED)
        answer = js_is_windows() ? YES : NO;
    return answer == YES;
}

size_t psk_root_size(const char *path)
{
    return is_windows() ? psk_windows_root_size(path) : *path == '/';
}

static bool make_absolute(const char *given, char path[PSK_PATH_SIZE])
{
    const char drive[] = { given[0], ':', '\0' };
    char folder[PSK_PATH_SIZE];

    return psk_disk_resolve(drive, folder) &&
           snprintf(path, PSK_PATH_SIZE, "%s/%s", folder, given + 2) < PSK_PATH_SIZE;
}

bool psk_convert_path(const char *given, char path[PSK_PATH_SIZE])
{
    return is_windows() && psk_convert_windows_path(given, path, make_absolute);
}
