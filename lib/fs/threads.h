/* Threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
/* The room for Windows's own types, whose header would take many plain names. */
typedef void *psk_thread, *psk_mutex, *psk_condition, *psk_once;
#define PSK_NOT_YET NULL
#else
#include <pthread.h>
typedef pthread_t psk_thread;
typedef pthread_mutex_t psk_mutex;
typedef pthread_cond_t psk_condition;
typedef pthread_once_t psk_once;
#define PSK_NOT_YET PTHREAD_ONCE_INIT
#endif

/* Those that this process may use. */
size_t psk_count_cores(void);

bool psk_start_thread(psk_thread *thread, void *(*work)(void *context), void *context);
void psk_join_thread(psk_thread thread);

/* Calls `work` unless some thread has done so with this `once`, and returns when it is done. */
void psk_run_once(psk_once *once, void (*work)(void));

void psk_init_mutex(psk_mutex *mutex);
void psk_lock_mutex(psk_mutex *mutex);
void psk_unlock_mutex(psk_mutex *mutex);

void psk_init_condition(psk_condition *condition);
/* Lets go of `mutex` while it waits. It may return before anything has changed. */
void psk_wait(psk_condition *condition, psk_mutex *mutex);
void psk_wake_all(psk_condition *condition);
