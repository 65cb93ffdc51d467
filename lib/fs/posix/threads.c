#include "fs/threads.h"

#include <sched.h>
#include <unistd.h>

enum { STACK_SIZE = 4 * 1024 * 1024 };

size_t psk_count_cores(void)
{
#if defined(__EMSCRIPTEN__)
    return 1;
#elif defined(CPU_COUNT)
    cpu_set_t cores;

    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);

    return count > 0 ? (size_t)count : 1;
#endif
}

bool psk_start_thread(psk_thread *thread, void *(*work)(void *context), void *context)
{
    pthread_attr_t attributes;

    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    bool started = pthread_create(thread, &attributes, work, context) == 0;

    pthread_attr_destroy(&attributes);
    return started;
}

void psk_join_thread(psk_thread thread)
{
    pthread_join(thread, NULL);
}

void psk_run_once(psk_once *once, void (*work)(void))
{
    pthread_once(once, work);
}

void psk_init_mutex(psk_mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

void psk_lock_mutex(psk_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void psk_unlock_mutex(psk_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void psk_init_condition(psk_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void psk_wait(psk_condition *condition, psk_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void psk_wake_all(psk_condition *condition)
{
    pthread_cond_broadcast(condition);
}
