#include "fs/parallel.h"

#include "fs/enter.h"
#include "fs/threads.h"

#include <jansson.h>
#include <stdatomic.h>
#include <stdint.h>

enum { MOST_WORKERS = 64 };

typedef struct {
    psk_task *task;
    void *context;
    size_t count, threads;
    size_t stride; /* tasks taken at a time: neighbours share folders, and so caches and locks */
    atomic_size_t next;
    atomic_bool failed;
    psk_mutex mutex;
    psk_condition has_moved_on;
    size_t reached[MOST_WORKERS]; /* each thread has no task left before this one */
} queue;

typedef struct psk_shift {
    queue *queue;
    psk_worker *worker;
    psk_thread thread;
    size_t number;
} shift;

psk_team psk_team_new(psk_arena *arena, size_t size)
{
    size_t wanted = size > 0 ? size : psk_count_cores();
    psk_team team = { .arena = arena, .size = wanted < MOST_WORKERS ? wanted : MOST_WORKERS };

    team.workers = PSK_ARRAY(arena, psk_worker, team.size);
    for (size_t i = 0; i < team.size; i++) {
        /* A worker's arenas live inside another, so that no two threads write to one cache line. */
        psk_arena *own = psk_subarena(arena);

        team.workers[i].kept = psk_subarena(own);
        team.workers[i].scratch = psk_subarena(team.workers[i].kept);
    }
    return team;
}

static void move_on(const shift *s, size_t task)
{
    queue *q = s->queue;

    psk_lock_mutex(&q->mutex);
    q->reached[s->number] = task;
    psk_wake_all(&q->has_moved_on);
    psk_unlock_mutex(&q->mutex);
}

void psk_wait_for_earlier_tasks(const psk_worker *worker)
{
    const shift *s = worker->shift;
    queue *q = s->queue;

    psk_lock_mutex(&q->mutex);
    for (size_t other = 0; other < q->threads; other++)
        while (q->reached[other] < q->reached[s->number])
            psk_wait(&q->has_moved_on, &q->mutex);
    psk_unlock_mutex(&q->mutex);
}

static void take_tasks(void *context)
{
    const shift *s = context;
    queue *q = s->queue;

    for (size_t first; (first = atomic_fetch_add(&q->next, q->stride)) < q->count && !q->failed;) {
        move_on(s, first);
        for (size_t i = first; i < first + q->stride && i < q->count; i++) {
            q->task(q->context, i, s->worker);
            psk_arena_reset(s->worker->scratch);
        }
    }
}

static void *work(void *context)
{
    shift *s = context;

    s->worker->shift = s;
    if (!psk_enter(s->worker->kept, take_tasks, s))
        s->queue->failed = true;
    s->worker->shift = NULL;
    move_on(s, SIZE_MAX);
    return NULL;
}

void psk_team_run(const psk_team *team, size_t count, psk_task *task, void *context)
{
    queue q = { .task = task,
                .context = context,
                .count = count,
                .threads = team->size < count ? team->size : count,
                .stride = 1 + count / (team->size * 128) };
    shift shifts[MOST_WORKERS] = { { .queue = &q, .worker = team->workers } };
    size_t running = 1;

    /* jansson seeds its hashes at first use, which must not happen on two threads at once. */
    json_object_seed(0);
    psk_init_mutex(&q.mutex);
    psk_init_condition(&q.has_moved_on);
    /* A thread that cannot be started only leaves more for the others. */
    for (; running < q.threads; running++) {
        shifts[running] =
            (shift){ .queue = &q, .worker = &team->workers[running], .number = running };
        if (!psk_start_thread(&shifts[running].thread, work, &shifts[running]))
            break;
    }
    for (size_t unstarted = running; unstarted < q.threads; unstarted++)
        move_on(&(shift){ .queue = &q, .number = unstarted }, SIZE_MAX);
    work(&shifts[0]);
    for (size_t i = 1; i < running; i++)
        psk_join_thread(shifts[i].thread);
    if (q.failed)
        psk_out_of_memory(team->arena);
}
