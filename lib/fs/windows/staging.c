/* What writes or renames a file is in save.c, whose helpers it shares. */
#include "fs/staging.h"

#include "base/map.h"
#include "fs/windows/system.h"

#include <inttypes.h>
#include <stdio.h>

int psk_check_entry(const char *path)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    if (error)
        return error;
    return GetFileAttributesW(wide.text) == INVALID_FILE_ATTRIBUTES ? psk_last_error() : 0;
}

int psk_link_file(const char *path, const char *new_path)
{
    psk_wide_path old;
    psk_wide_path fresh;
    int error = psk_widen_path(path, &old);

    if (!error)
        error = psk_widen_path(new_path, &fresh);
    return error || CreateHardLinkW(fresh.text, old.text, NULL) ? error : psk_last_error();
}

int psk_make_folder(const char *path)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    return error || CreateDirectoryW(wide.text, NULL) ? error : psk_last_error();
}

int psk_remove_folder(const char *path)
{
    psk_wide_path wide;
    int error = psk_widen_path(path, &wide);

    return error || RemoveDirectoryW(wide.text) ? error : psk_last_error();
}

/* A folder cannot be locked, so a mutex that is named after it stands in. */
int psk_lock_folder(const char *path, psk_folder_lock *lock)
{
    char name[PSK_NAME_SIZE];

    (void)snprintf(name, sizeof name, "Global\\pskit-%016" PRIx64, psk_hash(path));

    HANDLE mutex = CreateMutexA(NULL, FALSE, name);

    if (!mutex)
        return psk_last_error();
    WaitForSingleObject(mutex, INFINITE);
    lock->handle = mutex;
    return 0;
}

void psk_unlock_folder(psk_folder_lock lock)
{
    ReleaseMutex(lock.handle);
    CloseHandle(lock.handle);
}

static BOOL WINAPI ignore_keys(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void psk_run_critical(psk_critical_work work)
{
    SetConsoleCtrlHandler(ignore_keys, TRUE);
    work.run(&work);
    SetConsoleCtrlHandler(ignore_keys, FALSE);
}

bool psk_is_abandoned(const psk_critical_work *work)
{
    (void)work;
    return false;
}

int psk_write_out(const char *path)
{
    return psk_sync_entry(path);
}
