/* Looking for a path from one folder, in any letter case. */
#pragma once

#include "fs/exact.h"
#include "shared/checker.h"

typedef enum { PSK_MISSING, PSK_FOUND, PSK_OTHER_CASE, PSK_NOT_CHECKED_OUT } psk_presence;

typedef struct {
    psk_presence presence;
    const char *file;     /* absolute; for a missing file, where it should be */
    const char *spelling; /* the path with the letter case that it has on disk */
    bool outside;         /* of the mod */
    bool is_barred;       /* it is there, but beyond the boundary */
} psk_location;

/* What `path` leads to from the absolute `folder`, with the checker's overlay in place. */
psk_entry psk_entry_at(const psk_checker *c, const char *folder, const char *path);
bool psk_is_present(const psk_checker *c, const char *folder, const char *path);
/* Lists `folder`, unless `listing`, which may be NULL, has it already. */
psk_entries psk_entries_of(const psk_checker *c, const char *folder,
                           const struct psk_listing *listing);
psk_location psk_look_in(const psk_checker *c, const char *folder, const char *path);

static inline bool psk_is_there(const psk_location *location)
{
    return location->presence == PSK_FOUND || location->presence == PSK_OTHER_CASE;
}

static inline bool psk_can_open(const psk_location *location)
{
    return psk_is_there(location) && !location->is_barred;
}
