/* Windows's errors as the C library's, so that a message reads the same on every system. */
#include "fs/windows/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* An error that the table lacks is this, less its number. */
enum { UNLISTED = -100, NUMBER_MASK = 0xFFFF, MESSAGE_SIZE = 256 };

static const struct {
    DWORD number;
    int code;
} codes[] = {
    { ERROR_FILE_NOT_FOUND, ENOENT },
    { ERROR_PATH_NOT_FOUND, ENOENT },
    { ERROR_INVALID_DRIVE, ENOENT },
    { ERROR_BAD_NETPATH, ENOENT },
    { ERROR_BAD_NET_NAME, ENOENT },
    { ERROR_INVALID_NAME, PSK_BAD_NAME },
    { ERROR_BAD_PATHNAME, PSK_BAD_NAME },
    { ERROR_NO_UNICODE_TRANSLATION, PSK_BAD_NAME },
    { ERROR_DIRECTORY, ENOTDIR },
    { ERROR_ACCESS_DENIED, EACCES },
    { ERROR_WRITE_PROTECT, EROFS },
    { ERROR_SHARING_VIOLATION, PSK_IN_USE },
    { ERROR_LOCK_VIOLATION, PSK_IN_USE },
    { ERROR_USER_MAPPED_FILE, PSK_IN_USE },
    { ERROR_FILE_EXISTS, EEXIST },
    { ERROR_ALREADY_EXISTS, EEXIST },
    { ERROR_DISK_FULL, ENOSPC },
    { ERROR_HANDLE_DISK_FULL, ENOSPC },
    { ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG },
    { ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG },
    { ERROR_CANT_RESOLVE_FILENAME, ELOOP },
    { ERROR_TOO_MANY_OPEN_FILES, EMFILE },
    { ERROR_NOT_ENOUGH_MEMORY, ENOMEM },
    { ERROR_OUTOFMEMORY, ENOMEM },
    { ERROR_BROKEN_PIPE, EPIPE },
    { ERROR_NO_DATA, EPIPE },
};

int psk_last_error(void)
{
    DWORD number = GetLastError();

    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        if (codes[i].number == number)
            return codes[i].code;
    return UNLISTED - (int)(number & NUMBER_MASK);
}

/* The text lasts until this thread's next call. */
static const char *describe(DWORD number)
{
    static _Thread_local char text[3 * MESSAGE_SIZE];
    wchar_t wide[MESSAGE_SIZE];
    DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                    FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                NULL, number, 0, wide, MESSAGE_SIZE, NULL);

    while (size > 0 && wcschr(L". \r\n", wide[size - 1]))
        wide[--size] = L'\0';
    if (size == 0 || !psk_narrow(wide, text, sizeof text))
        (void)snprintf(text, sizeof text, "Windows error %lu", number);
    return text;
}

const char *psk_system_error(int code)
{
    switch (code) {
    case PSK_IN_USE:
        return PSK_IN_USE_TEXT;
    case PSK_BAD_NAME:
        return PSK_BAD_NAME_TEXT;
    case ELOOP:
        return "Too many levels of symbolic links";
    case ENAMETOOLONG:
        return "File name too long";
    default:
        return code <= UNLISTED ? describe((DWORD)(UNLISTED - code)) : strerror(code);
    }
}
