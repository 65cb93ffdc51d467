#include "fs/staging.h"

#include "fs/wasm/host.h"

#include <errno.h>

int psk_check_entry(const char *path)
{
    psk_status status;

    return js_status(path, false, &status);
}

int psk_check_writable(const char *path)
{
    return js_check_writable(path);
}

int psk_create_file(const char *path, const char *like, const char *bytes, size_t size)
{
    return js_create(path, like, bytes, size);
}

int psk_link_file(const char *path, const char *new_path)
{
    return js_link(path, new_path);
}

int psk_rename_file(const char *path, const char *new_path)
{
    return js_rename(path, new_path);
}

int psk_make_folder(const char *path)
{
    return js_make_folder(path);
}

int psk_remove_folder(const char *path)
{
    return js_remove_folder(path);
}

int psk_sync_entry(const char *path)
{
    return js_sync(path);
}

/* An instance runs one tool on one thread, and the host keeps one lock for it. */
static bool has_lock;

int psk_lock_folder(const char *path, psk_folder_lock *lock)
{
    int error = has_lock ? EBUSY : js_lock(path);

    lock->descriptor = 0;
    has_lock = has_lock || !error;
    return error;
}

void psk_unlock_folder(psk_folder_lock lock)
{
    (void)lock;
    js_unlock();
    has_lock = false;
}

/* The host holds off signals for as long as it has the lock. */
void psk_run_critical(psk_critical_work work)
{
    work.run(&work);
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
