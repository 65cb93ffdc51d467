/* Finding the file that a path in an effect means. */
#pragma once

#include "format/checker.h"

#define PSK_COMMON_DATA "$COMMONDATAPATH"

/* Remembers large folders between checks, so that many missing files cost one listing. */
typedef struct psk_folder_cache {
    psk_arena *arena;
    psk_map folders;
} psk_folder_cache;

typedef enum { PSK_MISSING, PSK_FOUND, PSK_OTHER_CASE, PSK_NOT_CHECKED_OUT } psk_presence;

typedef struct {
    psk_presence presence;
    const char *file;     /* absolute; for a missing file, where it should be */
    const char *spelling; /* the path with the letter case that it has on disk */
    bool outside;         /* of the mod */
} psk_location;

/* The first of MegaGlest's path variables in `path`, or NULL. */
const char *psk_variable_in(const char *path);
/* Whether `path` leads somewhere else for each player, or to no file at all. */
bool psk_depends_on_machine(const char *path);
psk_location psk_locate(psk_checker *c, const psk_use *use, const char *path);
/* A psjson file's child may have been converted along with it. */
psk_location psk_locate_child(psk_checker *c, const psk_use *use, const char *path);
/* Reports all that can be wrong with a location but its letter case. `what` is "texture" or the
 * like. */
void psk_report_location(psk_checker *c, const psk_use *use, const psk_node *node, const char *what,
                         const psk_location *location);
/* Checks a path of a format with no rules of its own for paths. Returns its file, or NULL. */
const char *psk_check_path(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what);

static inline bool psk_is_there(const psk_location *location)
{
    return location->presence == PSK_FOUND || location->presence == PSK_OTHER_CASE;
}
