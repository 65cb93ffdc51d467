/* Shortens the paths of one column. Folders go first, the most widespread before the rest, but none
 * that tells two paths apart. A file's name is cut last. */
#pragma once

#include "base/map.h"
#include "base/text.h"

typedef struct {
    psk_arena *arena;
    size_t path_count; /* of different paths */
    psk_map endings;   /* for each ending of whole names, how many paths have it */
    psk_map folders;   /* for each folder's name, how many paths have it */
    size_t widespread; /* a folder that this many paths have is left out of all of them */
    psk_map taken;     /* for each short form that has been given out, its path */
    psk_map repeats;   /* for each of those, how many other paths came to the same */
} psdump_shortener;

psdump_shortener psdump_shortener_for(psk_arena *arena, psk_strings paths);

/* The rest take only paths that the shortener was made for. */

/* With only the folders that tell it from the others, as in "north/mage". */
const char *psdump_shortest_path(const psdump_shortener *s, const char *path);
/* Leaves the same folders out of every path, so that the column reads alike from top to bottom. */
void psdump_choose_folders(psdump_shortener *s, psk_strings paths, size_t room);
/* Paths that differ still differ afterwards. `room` is at least 1. */
const char *psdump_shorten_path(psdump_shortener *s, const char *path, size_t room);
/* The same for a text that has no folders. */
const char *psdump_shorten_text(psdump_shortener *s, const char *text, size_t room);
