/* Looks for the names of many files at once, in time that depends only on the size of the text. */
#pragma once

#include "base/map.h"
#include "fs/file.h"

typedef struct {
    psk_map names;
    psk_strings extensions; /* each once */
    size_t longest;
} psk_name_set;

typedef struct {
    const char *name;
    size_t offset;
} psk_found_name;

typedef PSK_LIST(psk_found_name) psk_found_names;

/* The last part of each of `paths`, which must last. */
psk_name_set psk_names_of(psk_arena *arena, psk_strings paths);
/* With `whole_only`, a name does not count where it is a part of a longer one. */
psk_found_names psk_find_names(psk_arena *arena, const psk_name_set *set, psk_content text,
                               bool whole_only);
