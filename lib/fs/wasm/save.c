#include "fs/save.h"

#include "base/text.h"
#include "fs/drives.h"
#include "fs/wasm/host.h"

#include <stdio.h>

bool psk_is_open_stream(const char *path)
{
    return psk_starts_with(path, "/dev/std") || psk_starts_with(path, "/dev/fd/") ||
           psk_starts_with(path, "/proc/self/fd/") ||
           (js_is_windows() && psk_equal(path, PSK_NULL_DEVICE));
}

static int write_to_stream(FILE *stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 ? 0 : errno;
}

/* Neither Windows nor a page has these three devices. */
int psk_write_file(const char *path, const char *bytes, size_t size)
{
    if (psk_equal(path, PSK_NULL_DEVICE))
        return 0;
    if (psk_equal(path, "/dev/stdout"))
        return write_to_stream(stdout, bytes, size);
    if (psk_equal(path, "/dev/stderr"))
        return write_to_stream(stderr, bytes, size);

    int error = js_write(path, bytes, size);

    return error == ENXIO ? PSK_NOT_REGULAR : error;
}

int psk_update_file(const char *path, psk_old_text old, const char *bytes, size_t size)
{
    return js_update(path, old.bytes, old.size, bytes, size);
}

int psk_remove_file(const char *path)
{
    return js_remove(path);
}
