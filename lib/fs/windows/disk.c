#include "fs/disk.h"

#include "fs/file.h"
#include "fs/save.h"
#include "fs/system_paths.h"
#include "fs/windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct psk_open_folder {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool has_entry; /* one that is not handed out yet */
    char name[3 * MAX_PATH];
};

/* An open file is its handle, of which only 32 bits count. */
static HANDLE handle_of(int file)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return file == PSK_STANDARD_INPUT ? GetStdHandle(STD_INPUT_HANDLE) : (HANDLE)(intptr_t)file;
}

int psk_open_existing(const psk_wide_path *path, DWORD access, HANDLE *handle)
{
    *handle = CreateFileW(path->text, access, PSK_SHARE_ALL, NULL, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle == INVALID_HANDLE_VALUE ? psk_last_error() : 0;
}

/* Nothing can have a name that Windows does not allow. */
static int open_path(const char *path, DWORD access, HANDLE *handle)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    *handle = NULL;
    if (!error)
        error = psk_open_existing(&wide, access, handle);
    return error == PSK_BAD_NAME ? ENOENT : error;
}

static int status_from(HANDLE handle, psk_status *status)
{
    BY_HANDLE_FILE_INFORMATION found;

    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *status = (psk_status){ .type = PSK_ENTRY_OTHER };
        return 0;
    }
    if (!GetFileInformationByHandle(handle, &found))
        return psk_last_error();
    *status = (psk_status){
        .type =
            found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PSK_ENTRY_FOLDER : PSK_ENTRY_FILE,
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .device = found.dwVolumeSerialNumber,
        .inode = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
    };
    return 0;
}

int psk_disk_status(const char *path, psk_status *status)
{
    HANDLE handle;

    *status = (psk_status){ .type = PSK_ENTRY_NONE };
    if (strcmp(path, PSK_STANDARD_INPUT_PATH) == 0)
        return status_from(handle_of(PSK_STANDARD_INPUT), status);

    int error = open_path(path, FILE_READ_ATTRIBUTES, &handle);

    if (error == PSK_NOT_REGULAR) {
        status->type = PSK_ENTRY_OTHER;
        return 0;
    }
    if (error)
        return error;
    error = status_from(handle, status);
    CloseHandle(handle);
    return error;
}

/* A junction counts as a link. A file that a cloud drive has yet to fetch does not. */
static psk_entry_type type_from(DWORD attributes, DWORD tag)
{
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag))
        return PSK_ENTRY_LINK;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PSK_ENTRY_FOLDER : PSK_ENTRY_FILE;
}

bool psk_is_true_folder(const char *path)
{
    psk_wide_path wide;
    WIN32_FIND_DATAW entry;

    /* A short name, such as PROGRA~1, stands for the long one as a link would. */
    if (psk_widen_path(path, &wide) != 0 || wcschr(wcsrchr(wide.text, L'\\'), L'~'))
        return false;

    DWORD attributes = GetFileAttributesW(wide.text);

    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_DIRECTORY))
        return false;
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return true;

    HANDLE search = FindFirstFileW(wide.text, &entry);

    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return type_from(entry.dwFileAttributes, entry.dwReserved0) == PSK_ENTRY_FOLDER;
}

bool psk_disk_resolve(const char *path, char resolved[PSK_PATH_SIZE])
{
    psk_wide_path full;
    psk_wide_path final;
    char text[PSK_PATH_SIZE];
    HANDLE handle;

    if (psk_is_open_stream(path)) {
        memcpy(resolved, path, strlen(path) + 1);
        return true;
    }
    if (psk_widen_path(path, &full) != 0 ||
        psk_open_existing(&full, FILE_READ_ATTRIBUTES, &handle) != 0)
        return false;

    DWORD length = GetFinalPathNameByHandleW(handle, final.text, PSK_PATH_SIZE, VOLUME_NAME_DOS);

    CloseHandle(handle);
    /* Some drives, such as RAM disks, cannot tell. */
    return length < PSK_PATH_SIZE &&
           psk_narrow(length > 0 ? final.text : full.text, text, sizeof text) &&
           psk_convert_path(text, resolved);
}

bool psk_disk_link_text(const char *path, char text[PSK_PATH_SIZE])
{
    (void)path;
    *text = '\0';
    return false;
}

bool psk_has_hard_links(const char *path)
{
    BY_HANDLE_FILE_INFORMATION found;
    HANDLE handle;

    if (open_path(path, GENERIC_READ, &handle) != 0)
        return false;

    bool has_links = GetFileInformationByHandle(handle, &found) && found.nNumberOfLinks > 1;

    CloseHandle(handle);
    return has_links;
}

int psk_open_to_read(const char *path, int *file, psk_status *status)
{
    HANDLE handle;
    int error = open_path(path, GENERIC_READ, &handle);

    *status = (psk_status){ .type = PSK_ENTRY_NONE };
    *file = (int)(intptr_t)handle;
    if (error)
        return error;
    error = status_from(handle, status);
    if (!error && status->type != PSK_ENTRY_FILE)
        error = status->type == PSK_ENTRY_FOLDER ? EISDIR : PSK_NOT_REGULAR;
    if (error)
        CloseHandle(handle);
    return error;
}

int psk_read_bytes(int file, char *bytes, size_t wanted, size_t *size)
{
    *size = 0;
    for (DWORD got = 1; got > 0 && *size < wanted; *size += got) {
        DWORD asked = (DWORD)min(wanted - *size, PSK_LARGEST_TRANSFER);

        /* A pipe that its writer has closed is at its end. */
        if (!ReadFile(handle_of(file), bytes + *size, asked, &got, NULL))
            return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF
                       ? 0
                       : psk_last_error();
    }
    return 0;
}

int psk_seek(int file, uint64_t at)
{
    LARGE_INTEGER offset = { .QuadPart = (LONGLONG)at };

    return SetFilePointerEx(handle_of(file), offset, NULL, FILE_BEGIN) ? 0 : psk_last_error();
}

void psk_close_file(int file)
{
    CloseHandle(handle_of(file));
}

static int start_search(const char *path, psk_open_folder *folder)
{
    psk_wide_path pattern;
    int error = psk_widen_path(path, &pattern);

    if (error)
        return error == PSK_BAD_NAME ? ENOENT : error;

    size_t size = wcslen(pattern.text);

    size -= pattern.text[size - 1] == L'\\';
    wmemcpy(pattern.text + size, L"\\*", 3);
    folder->search = FindFirstFileExW(pattern.text, FindExInfoBasic, &folder->entry,
                                      FindExSearchNameMatch, NULL, FIND_FIRST_EX_LARGE_FETCH);
    folder->has_entry = folder->search != INVALID_HANDLE_VALUE;
    if (folder->has_entry)
        return 0;
    /* An empty drive does not even have ".". */
    error = psk_last_error();
    return error == ENOENT && psk_is_folder(&psk_disk, path) ? 0 : error;
}

int psk_open_listing(const char *path, psk_open_folder **folder)
{
    *folder = malloc(sizeof **folder);

    int error = *folder ? start_search(path, *folder) : ENOMEM;

    if (error) {
        free(*folder);
        *folder = NULL;
    }
    return error;
}

const char *psk_next_entry(psk_open_folder *folder, psk_entry_type *type, int *error)
{
    *error = 0;
    if (folder->search == INVALID_HANDLE_VALUE)
        return NULL;
    if (!folder->has_entry && !FindNextFileW(folder->search, &folder->entry)) {
        *error = GetLastError() == ERROR_NO_MORE_FILES ? 0 : psk_last_error();
        return NULL;
    }
    folder->has_entry = false;
    *type = type_from(folder->entry.dwFileAttributes, folder->entry.dwReserved0);
    /* What is not Unicode becomes U+FFFD, so that such a file is reported and not passed over. */
    WideCharToMultiByte(CP_UTF8, 0, folder->entry.cFileName, -1, folder->name, sizeof folder->name,
                        NULL, NULL);
    return folder->name;
}

void psk_close_listing(void *folder)
{
    const psk_open_folder *open = folder;

    if (open->search != INVALID_HANDLE_VALUE)
        FindClose(open->search);
    free(folder);
}
