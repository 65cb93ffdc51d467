#include "base/map.h"

#include <string.h>

/* FNV-1a, eight bytes at a time, since most keys are long paths. */
uint64_t psk_hash(const char *string)
{
    uint64_t hash = 0xCBF29CE484222325U;
    size_t size = strlen(string);

    for (uint64_t word; size >= sizeof word; string += sizeof word, size -= sizeof word) {
        memcpy(&word, string, sizeof word);
        hash = (hash ^ word) * 0x100000001B3U;
        hash ^= hash >> 32;
    }
    for (; size > 0; string++, size--)
        hash = (hash ^ (unsigned char)*string) * 0x100000001B3U;
    hash *= 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static psk_map_entry *find(const psk_map *map, const char *key, uint64_t hash)
{
    for (size_t at = (size_t)hash;; at++) {
        psk_map_entry *entry = &map->entries[at & (map->capacity - 1)];

        if (!entry->key || (entry->hash == hash && strcmp(entry->key, key) == 0))
            return entry;
    }
}

static void enlarge(psk_arena *arena, psk_map *map)
{
    psk_map larger = { .count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16 };

    larger.entries = PSK_ARRAY(arena, psk_map_entry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *find(&larger, map->entries[i].key, map->entries[i].hash) = map->entries[i];
    *map = larger;
}

void *psk_map_get(const psk_map *map, const char *key)
{
    return map->count > 0 ? find(map, key, psk_hash(key))->value : NULL;
}

void psk_map_set(psk_arena *arena, psk_map *map, const char *key, void *value)
{
    uint64_t hash = psk_hash(key);

    if (map->count * 3 >= map->capacity * 2)
        enlarge(arena, map);

    psk_map_entry *entry = find(map, key, hash);

    map->count += !entry->key;
    *entry = (psk_map_entry){ key, value, hash };
}

psk_map psk_copy_map(psk_arena *arena, const psk_map *map)
{
    return (psk_map){ psk_copy(arena, map->entries, map->capacity * sizeof *map->entries),
                      map->count, map->capacity };
}

bool psk_map_add(psk_arena *arena, psk_map *map, const char *key)
{
    size_t before = map->count;

    psk_map_set(arena, map, key, map);
    return map->count > before;
}
