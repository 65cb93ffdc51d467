#include "fs/parallel.h"

#include "fs/enter.h"
#include "fs/threads.h"

#include <jansson.h>
#include <stdatomic.h>

enum { MOST_WORKERS = 64 };

typedef struct {
    psk_task *task;
    void *context;
    size_t count;
    size_t stride; /* tasks taken at a time: neighbours share folders, and so caches and locks */
    atomic_size_t next;
    atomic_bool failed;
} queue;

typedef struct {
    queue *queue;
    psk_worker *worker;
    psk_thread thread;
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

static void take_tasks(void *context)
{
    const shift *s = context;
    queue *q = s->queue;

    for (size_t first; (first = atomic_fetch_add(&q->next, q->stride)) < q->count && !q->failed;) {
        for (size_t i = first; i < first + q->stride && i < q->count; i++) {
            q->task(q->context, i, s->worker);
            psk_arena_reset(s->worker->scratch);
        }
    }
}

static void *work(void *context)
{
    shift *s = context;

    if (!psk_enter(s->worker->kept, take_tasks, s))
        s->queue->failed = true;
    return NULL;
}

void psk_team_run(const psk_team *team, size_t count, psk_task *task, void *context)
{
    queue q = {
        .task = task, .context = context, .count = count, .stride = 1 + count / (team->size * 128)
    };
    shift shifts[MOST_WORKERS] = { { .queue = &q, .worker = team->workers } };
    size_t running = 1;

    /* jansson seeds its hashes at first use, which must not happen on two threads at once. */
    json_object_seed(0);
    /* A thread that cannot be started only leaves more for the others. */
    for (; running < team->size && running < count; running++) {
        shifts[running] = (shift){ .queue = &q, .worker = &team->workers[running] };
        if (!psk_start_thread(&shifts[running].thread, work, &shifts[running]))
            break;
    }
    work(&shifts[0]);
    for (size_t i = 1; i < running; i++)
        psk_join_thread(shifts[i].thread);
    if (q.failed)
        psk_out_of_memory(team->arena);
}
