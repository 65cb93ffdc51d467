/* psk_create_file() and psk_check_writable() are in save.c, whose helpers they share. */
#include "fs/staging.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int error_of(int returned)
{
    return returned == 0 ? 0 : errno;
}

int psk_check_entry(const char *path)
{
    struct stat status;

    return error_of(lstat(path, &status));
}

int psk_link_file(const char *path, const char *new_path)
{
    return error_of(link(path, new_path));
}

int psk_rename_file(const char *path, const char *new_path)
{
    return error_of(rename(path, new_path));
}

int psk_make_folder(const char *path)
{
    return error_of(mkdir(path, 0777));
}

int psk_remove_folder(const char *path)
{
    return error_of(rmdir(path));
}

int psk_sync_entry(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    if (descriptor < 0)
        return errno;

    int error = error_of(fsync(descriptor));

    close(descriptor);
    /* Some file systems cannot sync a folder. */
    return error == EINVAL || error == ENOTSUP ? 0 : error;
}

int psk_write_out(const char *path)
{
#ifdef __linux__
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0)
        return errno;

    int error = error_of(sync_file_range(descriptor, 0, 0,
                                         SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE |
                                             SYNC_FILE_RANGE_WAIT_AFTER));

    close(descriptor);
    if (error != ENOSYS)
        return error;
#endif
    return psk_sync_entry(path);
}

/* A child shares the lock, which lasts until both processes have let go. */
int psk_lock_folder(const char *path, psk_folder_lock *lock)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (descriptor < 0)
        return errno;
    /* Some network file systems have no such locks. The journal itself then keeps others out. */
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
        continue;
    lock->descriptor = descriptor;
    return 0;
}

void psk_unlock_folder(psk_folder_lock lock)
{
    close(lock.descriptor);
}

static _Noreturn void be_child(const psk_critical_work *work, int result_pipe)
{
    /* A signal to the parent's whole group does not reach another session. */
    (void)setsid();
    work->run(work);
    (void)!write(result_pipe, work->result, work->result_size);
    _exit(0);
}

/* False if no child can be started. */
static bool run_in_child(psk_critical_work work)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;
    work.parent = getpid();

    pid_t child = fork();

    if (child == 0)
        be_child(&work, ends[1]);
    close(ends[1]);
    if (child > 0) {
        size_t size;

        (void)psk_read_bytes(ends[0], work.result, work.result_size, &size);
        (void)waitpid(child, NULL, 0);
        if (size != work.result_size)
            work.recover(&work);
    }
    close(ends[0]);
    return child > 0;
}

void psk_run_critical(psk_critical_work work)
{
    sigset_t all;
    sigset_t callers;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &callers);
    if (!work.may_fork || !run_in_child(work))
        work.run(&work);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

bool psk_is_abandoned(const psk_critical_work *work)
{
    return work->parent != 0 && getppid() != work->parent;
}
