#include "fs/threads.h"

#include "fs/windows/system.h"

#include <process.h>
#include <stdlib.h>

enum { STACK_SIZE = 4 * 1024 * 1024 };

_Static_assert(sizeof(INIT_ONCE) == sizeof(psk_once) && sizeof(SRWLOCK) == sizeof(psk_mutex),
               "threads.h gives each a pointer's room");

typedef struct {
    void *(*work)(void *context);
    void *context;
} job;

size_t psk_count_cores(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all;

    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? (size_t)__builtin_popcountll(allowed) : 1;
}

static unsigned WINAPI run_job(void *given)
{
    job own = *(job *)given;

    free(given);
    own.work(own.context);
    return 0;
}

bool psk_start_thread(psk_thread *thread, void *(*work)(void *context), void *context)
{
    job *given = malloc(sizeof *given);

    if (!given)
        return false;
    *given = (job){ .work = work, .context = context };
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it returns a handle as a number */
    *thread = (HANDLE)_beginthreadex(NULL, STACK_SIZE, run_job, given,
                                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!*thread)
        free(given);
    return *thread != NULL;
}

void psk_join_thread(psk_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void psk_run_once(psk_once *once, void (*work)(void))
{
    BOOL is_first;

    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) && is_first) {
        work();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

void psk_init_mutex(psk_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void psk_lock_mutex(psk_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void psk_unlock_mutex(psk_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void psk_init_condition(psk_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void psk_wait(psk_condition *condition, psk_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void psk_wake_all(psk_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
