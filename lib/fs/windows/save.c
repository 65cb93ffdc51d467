#include "fs/save.h"

#include "fs/file.h"
#include "fs/staging.h"
#include "fs/windows/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A virus scanner or an indexer holds a file for a moment after it changes. */
    TRIES = 10,
    PAUSE_MILLISECONDS = 30,
    KEPT_ATTRIBUTES =
        FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
};

/* Makes the folder that `path` is in, and those above it. */
static int make_folders_of(wchar_t *path)
{
    wchar_t *slash = wcsrchr(path, L'\\');

    if (!slash || slash[-1] == L':' || slash[-1] == L'?')
        return ENOENT;
    *slash = L'\0';

    int error = CreateDirectoryW(path, NULL) ? 0 : psk_last_error();

    if (error == ENOENT) {
        error = make_folders_of(path);
        if (!error && !CreateDirectoryW(path, NULL))
            error = psk_last_error();
    }
    if (error == EEXIST)
        error = GetFileAttributesW(path) & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
    *slash = L'\\';
    return error;
}

static int create_new(const psk_wide_path *path, HANDLE *handle)
{
    *handle =
        CreateFileW(path->text, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    return *handle == INVALID_HANDLE_VALUE ? psk_last_error() : 0;
}

/* The name has no effect's extension, so one left by a kill is never read. */
static int create_temporary(const psk_wide_path *beside, psk_wide_path *path, HANDLE *handle)
{
    const wchar_t *slash = wcsrchr(beside->text, L'\\');
    size_t head = slash ? (size_t)(slash - beside->text) + 1 : 0;

    *path = *beside;
    for (unsigned attempt = 0;; attempt++) {
        char name[PSK_NAME_SIZE];

        (void)snprintf(name, sizeof name, ".pskit-%lu-%u.tmp", GetCurrentThreadId(), attempt);
        if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, path->text + head,
                                 (int)(PSK_PATH_SIZE - head)))
            return ENAMETOOLONG;

        int error = create_new(path, handle);

        if (error == ENOENT || error == ENOTDIR) {
            error = make_folders_of(path->text);
            if (!error)
                error = create_new(path, handle);
        }
        if (error != EEXIST)
            return error;
    }
}

static int write_fully(HANDLE handle, const char *bytes, size_t size)
{
    for (DWORD put; size > 0; bytes += put, size -= put)
        if (!WriteFile(handle, bytes, (DWORD)min(size, PSK_LARGEST_TRANSFER), &put, NULL))
            return psk_last_error();
    return 0;
}

static int flush(HANDLE handle)
{
    return FlushFileBuffers(handle) ? 0 : psk_last_error();
}

/* Returns the first error. */
static int close_after(HANDLE handle, int error)
{
    return !CloseHandle(handle) && !error ? psk_last_error() : error;
}

static int open_to_write(const psk_wide_path *path, HANDLE *handle)
{
    int error = psk_open_existing(path, GENERIC_WRITE, handle);

    for (int tries = 1; error == PSK_IN_USE && tries < TRIES; tries++) {
        Sleep(PAUSE_MILLISECONDS);
        error = psk_open_existing(path, GENERIC_WRITE, handle);
    }
    return error;
}

/* Fails if the file may not be written to. */
static int examine(const psk_wide_path *path, BY_HANDLE_FILE_INFORMATION *old)
{
    HANDLE handle;
    int error = open_to_write(path, &handle);

    if (error)
        return error;
    return close_after(handle, GetFileInformationByHandle(handle, old) ? 0 : psk_last_error());
}

/* False if the file has an access list, and it cannot be copied. */
static bool copy_access_list(const psk_wide_path *from, const psk_wide_path *to)
{
    DWORD size = 0;

    GetFileSecurityW(from->text, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    if (size == 0)
        return GetLastError() != ERROR_ACCESS_DENIED;

    void *list = malloc(size);
    bool copied = list &&
                  GetFileSecurityW(from->text, DACL_SECURITY_INFORMATION, list, size, &size) &&
                  (SetFileSecurityW(to->text, DACL_SECURITY_INFORMATION, list) ||
                   GetLastError() == ERROR_NOT_SUPPORTED);

    free(list);
    return copied;
}

/* Gives a new file the old one's attributes and access list. False if something would be lost. */
static bool take_after(const psk_wide_path *fresh, const psk_wide_path *path,
                       const BY_HANDLE_FILE_INFORMATION *old)
{
    DWORD kept = old->dwFileAttributes & KEPT_ATTRIBUTES;

    return old->nNumberOfLinks <= 1 && !(old->dwFileAttributes & FILE_ATTRIBUTE_ENCRYPTED) &&
           (!kept || SetFileAttributesW(fresh->text, kept | FILE_ATTRIBUTE_ARCHIVE)) &&
           copy_access_list(path, fresh);
}

static int move_to(HANDLE handle, size_t at)
{
    LARGE_INTEGER offset = { .QuadPart = (LONGLONG)at };

    return SetFilePointerEx(handle, offset, NULL, FILE_BEGIN) ? 0 : psk_last_error();
}

/* The size is set first, so that a full disk shows before any old byte is lost. */
static int write_in_place(const psk_wide_path *path, const char *bytes, size_t size)
{
    HANDLE handle;
    int error = open_to_write(path, &handle);

    if (error)
        return error;
    error = move_to(handle, size);
    if (!error && !SetEndOfFile(handle))
        error = psk_last_error();
    if (!error)
        error = move_to(handle, 0);
    if (!error)
        error = write_fully(handle, bytes, size);
    return close_after(handle, error ? error : flush(handle));
}

/* ReplaceFile() would leave a moment with no file. A rename is refused as "access denied" while
 * any program has the old file open. */
static int rename_over(const psk_wide_path *fresh, const psk_wide_path *path)
{
    for (int tries = 1; !MoveFileExW(fresh->text, path->text, MOVEFILE_REPLACE_EXISTING); tries++) {
        int error = psk_last_error();

        if (error != EACCES && error != PSK_IN_USE)
            return error;
        if (tries == TRIES)
            return GetFileAttributesW(path->text) == INVALID_FILE_ATTRIBUTES ? error : PSK_IN_USE;
        Sleep(PAUSE_MILLISECONDS);
    }
    return 0;
}

/* `expected` is NULL if any text may be replaced. */
static int save(const char *name, bool exists, const psk_old_text *expected, const char *bytes,
                size_t size)
{
    BY_HANDLE_FILE_INFORMATION old = { 0 };
    psk_wide_path path;
    psk_wide_path temporary;
    HANDLE handle = NULL;
    int error = psk_widen_path(name, &path);

    if (!error && exists)
        error = examine(&path, &old);
    if (!error)
        error = create_temporary(&path, &temporary, &handle);
    if (error)
        return error;
    error = write_fully(handle, bytes, size);
    error = close_after(handle, !error && exists ? flush(handle) : error);

    /* Another name of an output may lie anywhere, so it keeps the old text. */
    if (!expected)
        old.nNumberOfLinks = 1;

    bool renames = !exists || take_after(&temporary, &path, &old);

    if (!error && expected && !psk_file_holds(name, expected->bytes, expected->size))
        error = ESTALE;
    if (!error)
        error = renames ? rename_over(&temporary, &path) : write_in_place(&path, bytes, size);
    if (error || !renames)
        DeleteFileW(temporary.text);
    return error;
}

/* These have their Unix names, so that one script serves every system. */
bool psk_is_open_stream(const char *path)
{
    return strcmp(path, PSK_NULL_DEVICE) == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/stderr") == 0;
}

static int write_to_stream(const char *path, const char *bytes, size_t size)
{
    FILE *stream = strcmp(path, "/dev/stdout") == 0 ? stdout : stderr;

    if (strcmp(path, PSK_NULL_DEVICE) == 0)
        return 0;
    return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 ? 0 : errno;
}

int psk_write_file(const char *path, const char *bytes, size_t size)
{
    if (psk_is_open_stream(path))
        return write_to_stream(path, bytes, size);

    psk_entry_type type = psk_type_at(&psk_disk, path);

    if (type == PSK_ENTRY_FOLDER)
        return EISDIR;
    return save(path, type != PSK_ENTRY_NONE, NULL, bytes, size);
}

int psk_update_file(const char *path, psk_old_text old, const char *bytes, size_t size)
{
    int error = save(path, true, &old, bytes, size);

    return error == ENOENT ? ESTALE : error;
}

int psk_remove_file(const char *path)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    return error || DeleteFileW(wide.text) ? error : psk_last_error();
}

int psk_check_writable(const char *path)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    return error ? error : examine(&wide, &(BY_HANDLE_FILE_INFORMATION){ 0 });
}

/* As far as it can. */
static void copy_attributes(const char *like, const psk_wide_path *fresh)
{
    BY_HANDLE_FILE_INFORMATION old = { 0 };
    psk_wide_path path;

    if (psk_widen_path(like, &path) != 0 || examine(&path, &old) != 0)
        return;
    old.nNumberOfLinks = 1;
    (void)take_after(fresh, &path, &old);
}

int psk_create_file(const char *path, const char *like, const char *bytes, size_t size)
{
    psk_wide_path wide;
    HANDLE handle = NULL;
    int error = psk_widen_path(path, &wide);

    if (!error)
        error = create_new(&wide, &handle);
    if (error)
        return error;
    error = close_after(handle, write_fully(handle, bytes, size));
    if (!error && like)
        copy_attributes(like, &wide);
    return error;
}

int psk_rename_file(const char *path, const char *new_path)
{
    psk_wide_path old;
    psk_wide_path fresh;
    int error = psk_widen_path(path, &old);

    if (!error)
        error = psk_widen_path(new_path, &fresh);
    return error ? error : rename_over(&old, &fresh);
}

/* NTFS logs changes to a folder in their order, and has no call to sync one. */
int psk_sync_entry(const char *path)
{
    psk_wide_path wide;
    HANDLE handle = NULL;
    int error = psk_widen_path(path, &wide);

    if (error || psk_is_folder(&psk_disk, path))
        return error;
    error = open_to_write(&wide, &handle);
    return error ? error : close_after(handle, flush(handle));
}
