/* Memory that is freed all at once, and the one way out when there is none left.
 *
 * Allocation never returns NULL. It unwinds to the innermost psk_try() on the arena or on one of
 * its parents, so whatever else a function holds while it allocates needs psk_defer(). */
#pragma once

#include <setjmp.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define PSK_NO_MEMORY "there is not enough memory"

/* Enough for a double, even where a pointer has 4 bytes. */
enum { PSK_ALIGNMENT = 8 };

typedef struct psk_cleanup {
    void (*release)(void *resource);
    void *resource; /* NULL: nothing to release */
    struct psk_cleanup *next;
} psk_cleanup;

/* All zeros is an empty arena. One thread at a time may use it. */
typedef struct psk_arena {
    struct psk_chunk *chunks;
    char *next;
    size_t room;
    psk_cleanup *cleanups;
    struct psk_arena *parent;
    jmp_buf *escape;
    bool is_snug; /* it takes small blocks, as do its subarenas, since it is kept for long */
} psk_arena;

_Noreturn void psk_out_of_memory(const psk_arena *arena);
void *psk_alloc_from_new_chunk(psk_arena *arena, size_t size, size_t padded);

/* Memory that is not zeroed, or NULL, for callers that must tidy up before they unwind. */
static inline void *psk_alloc_or_null(psk_arena *arena, size_t size)
{
    size_t padded = (size / PSK_ALIGNMENT + 1) * PSK_ALIGNMENT;
    char *memory = arena->next;

    if (padded > arena->room)
        return psk_alloc_from_new_chunk(arena, size, padded);
    arena->next += padded;
    arena->room -= padded;
    return memory;
}

/* Memory that is not zeroed. */
static inline void *psk_alloc_unset(psk_arena *arena, size_t size)
{
    void *memory = psk_alloc_or_null(arena, size);

    if (!memory)
        psk_out_of_memory(arena);
    return memory;
}

/* Zeroed memory. */
static inline void *psk_alloc(psk_arena *arena, size_t size)
{
    return memset(psk_alloc_unset(arena, size), 0, size);
}

static inline void *psk_copy(psk_arena *arena, const void *bytes, size_t size)
{
    void *copy = psk_alloc_unset(arena, size);

    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

/* An arena that can be emptied by itself, and is freed with its parent. */
psk_arena *psk_subarena(psk_arena *parent);
/* Frees everything, but keeps one block for the next round of work. */
void psk_arena_reset(psk_arena *arena);
void psk_arena_free(psk_arena *arena);

/* Make the cleanup first, then acquire the resource and store it there. */
psk_cleanup *psk_defer(psk_arena *arena, void (*release)(void *resource));
void psk_release(psk_cleanup *cleanup);

/* Calls `work`. False if it ran out of memory. */
bool psk_try(psk_arena *arena, void (*work)(void *context), void *context);

void *psk_grow(psk_arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));
/* Unlike qsort(), keeps ties in their order on every system, and takes an empty list. */
void psk_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *));

#define PSK_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PSK_NEW(arena, type) ((type *)psk_alloc(arena, sizeof(type)))
#define PSK_ARRAY(arena, type, count) ((type *)psk_alloc(arena, (count) * sizeof(type)))

/* A growing array. Pushing may move the items. */
#define PSK_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define PSK_PUSH(arena, list, ...)                                                                 \
    ((list).items = psk_grow(arena, (void *)(list).items, (list).count, &(list).capacity,          \
                             sizeof *(list).items),                                                \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define PSK_EACH(item, list)                                                                       \
    for (__typeof__(&*(list).items) item = (list).items;                                           \
         item && item < (list).items + (list).count; item++)
#define PSK_SORT(list, compare)                                                                    \
    psk_sort((void *)(list).items, (list).count, sizeof *(list).items, compare)

typedef PSK_LIST(const char *) psk_strings;
