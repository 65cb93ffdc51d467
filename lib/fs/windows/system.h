/* What the files of this folder share: Windows's own paths, errors and handles. */
#pragma once

#include "fs/drives.h"

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

enum {
    PSK_IN_USE = PSK_OUTSIDE - 1,
    PSK_BAD_NAME = PSK_OUTSIDE - 2,
    PSK_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    PSK_LARGEST_TRANSFER = 1 << 20, /* of one read or write */
};

/* Absolute, and in the \\?\ form, which is not limited to 260 characters. */
typedef struct {
    wchar_t text[PSK_PATH_SIZE];
} psk_wide_path;

/* PSK_NOT_REGULAR for the name of a device, such as NUL. */
int psk_widen_path(const char *path, psk_wide_path *wide);
/* False if it does not fit, or is not Unicode. */
bool psk_narrow(const wchar_t *wide, char *text, size_t size);

/* GetLastError() as a code for psk_file_error(). Never 0. */
int psk_last_error(void);

/* Opens a file or a folder that exists, and hinders no other program. */
int psk_open_existing(const psk_wide_path *path, DWORD access, HANDLE *handle);
