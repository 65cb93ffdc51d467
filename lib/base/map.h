/* A hash table from strings to pointers. Keys are not copied. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const char *key;
    void *value;
    uint64_t hash;
} psk_map_entry;

/* All zeros is an empty map. */
typedef struct {
    psk_map_entry *entries;
    size_t count, capacity;
} psk_map;

void *psk_map_get(const psk_map *map, const char *key);
void psk_map_set(psk_arena *arena, psk_map *map, const char *key, void *value);
/* Uses the map as a set. False if `key` was already there. */
bool psk_map_add(psk_arena *arena, psk_map *map, const char *key);
psk_map psk_copy_map(psk_arena *arena, const psk_map *map);
/* GitLab reports' fingerprints are made of this, so its results must not change. */
uint64_t psk_hash(const char *string);
