#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Test builds set this to 0. Each allocation is then a block of its own, which lets a sanitizer
 * see its edges and a test make it fail. */
#ifndef PSK_CHUNK_SIZE
#define PSK_CHUNK_SIZE 65536
#endif

enum { SNUG_CHUNK_SIZE = PSK_CHUNK_SIZE / 32 };

struct psk_chunk {
    struct psk_chunk *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static size_t chunk_size(const psk_arena *arena)
{
    return arena->is_snug ? SNUG_CHUNK_SIZE : PSK_CHUNK_SIZE;
}

void *psk_alloc_from_new_chunk(psk_arena *arena, size_t size, size_t padded)
{
    bool alone = padded > chunk_size(arena) / 4;
    size_t capacity = alone ? size : chunk_size(arena);
    struct psk_chunk *chunk = malloc(sizeof *chunk + capacity);

    if (!chunk)
        return NULL;
    chunk->next = arena->chunks;
    chunk->size = capacity;
    arena->chunks = chunk;
    if (!alone) {
        arena->next = chunk->bytes + padded;
        arena->room = capacity - padded;
    }
    return chunk->bytes;
}

void psk_out_of_memory(const psk_arena *arena)
{
    while (!arena->escape)
        arena = arena->parent;
    longjmp(*arena->escape, 1);
}

void *psk_grow(psk_arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;

    size_t larger = count < 4 ? 8 : count * 2;
    void *moved = psk_alloc_unset(arena, larger * item_size);

    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}

psk_cleanup *psk_defer(psk_arena *arena, void (*release)(void *resource))
{
    psk_cleanup *cleanup = PSK_NEW(arena, psk_cleanup);

    cleanup->release = release;
    cleanup->next = arena->cleanups;
    arena->cleanups = cleanup;
    return cleanup;
}

void psk_release(psk_cleanup *cleanup)
{
    if (cleanup->resource)
        cleanup->release(cleanup->resource);
    cleanup->resource = NULL;
}

void psk_arena_reset(psk_arena *arena)
{
    struct psk_chunk *spare = NULL;

    for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
        psk_release(arena->cleanups);
    while (arena->chunks) {
        struct psk_chunk *chunk = arena->chunks;

        arena->chunks = chunk->next;
        if (!spare && chunk->size == chunk_size(arena)) {
            spare = chunk;
            spare->next = NULL;
        } else {
            free(chunk);
        }
    }
    arena->chunks = spare;
    arena->next = spare ? spare->bytes : NULL;
    arena->room = spare ? spare->size : 0;
}

void psk_arena_free(psk_arena *arena)
{
    psk_arena_reset(arena);
    free(arena->chunks);
    arena->chunks = NULL;
    arena->next = NULL;
    arena->room = 0;
}

static void free_subarena(void *arena)
{
    psk_arena_free(arena);
}

psk_arena *psk_subarena(psk_arena *parent)
{
    psk_arena *arena = PSK_NEW(parent, psk_arena);

    arena->parent = parent;
    arena->is_snug = parent->is_snug;
    psk_defer(parent, free_subarena)->resource = arena;
    return arena;
}

bool psk_try(psk_arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *outer = arena->escape;

    if (setjmp(escape) != 0) {
        arena->escape = outer;
        return false;
    }
    arena->escape = &escape;
    work(context);
    arena->escape = outer;
    return true;
}
