#include "fs/system_paths.h"

size_t psk_root_size(const char *path)
{
    return *path == '/';
}

/* NOLINTNEXTLINE(readability-non-const-parameter): other systems fill it */
bool psk_convert_path(const char *given, char path[PSK_PATH_SIZE])
{
    (void)given;
    (void)path;
    return false;
}
