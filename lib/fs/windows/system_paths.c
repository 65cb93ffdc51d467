/* Paths between UTF-8 and Windows's wide characters. */
#include "fs/system_paths.h"

#include "fs/windows/system.h"

#include <errno.h>
#include <string.h>

#define LONG_FORM L"\\\\?\\"
#define LONG_SHARE_FORM L"\\\\?\\UNC\\"
#define DEVICE_FORM L"\\\\.\\"

size_t psk_root_size(const char *path)
{
    return psk_windows_root_size(path);
}

bool psk_narrow(const wchar_t *wide, char *text, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, (int)size, NULL,
                               NULL) > 0;
}

static bool widen(const char *text, wchar_t *wide, int size)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, size) > 0;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* `full` has room for `size` characters. */
static int make_full(const char *path, wchar_t *full, DWORD size)
{
    psk_wide_path given;

    if (!*path)
        return ENOENT;
    if (!widen(path, given.text, PSK_PATH_SIZE))
        return psk_last_error();

    DWORD length = GetFullPathNameW(given.text, size, full, NULL);

    if (length == 0)
        return psk_last_error();
    return length < size ? 0 : ENAMETOOLONG;
}

int psk_widen_path(const char *path, psk_wide_path *wide)
{
    wchar_t full[PSK_PATH_SIZE - sizeof LONG_SHARE_FORM] = L"";
    int error = make_full(path, full, sizeof full / sizeof *full);

    wide->text[0] = L'\0';
    if (error)
        return error;
    if (starts_with(full, DEVICE_FORM) || starts_with(full, LONG_FORM))
        return PSK_NOT_REGULAR;
    /* After a colon comes a hidden stream of a file, and the others are wildcards to Windows. */
    if (wcspbrk(full + 2, L":*?\"<>|"))
        return PSK_BAD_NAME;

    bool is_shared = starts_with(full, L"\\\\");
    const wchar_t *start = is_shared ? LONG_SHARE_FORM : LONG_FORM;
    const wchar_t *rest = is_shared ? full + 2 : full;

    wmemcpy(wide->text, start, wcslen(start));
    wmemcpy(wide->text + wcslen(start), rest, wcslen(rest) + 1);
    return 0;
}

static bool make_absolute(const char *given, char path[PSK_PATH_SIZE])
{
    psk_wide_path full;

    return make_full(given, full.text, PSK_PATH_SIZE) == 0 &&
           psk_narrow(full.text, path, PSK_PATH_SIZE);
}

bool psk_convert_path(const char *given, char path[PSK_PATH_SIZE])
{
    return psk_convert_windows_path(given, path, make_absolute);
}
