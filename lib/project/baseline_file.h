/* A baseline, and its form as JSON. */
#pragma once

#include "diag/findings.h"

typedef struct {
    const char *rule; /* by name, since another version of pskit may have other rules */
    const char *message;
    psk_fingerprint fingerprint;
    double cost; /* of what is over a budget; otherwise 0 */
    psk_severity severity;
    bool is_never_loaded;

    /* What this run has learnt. With neither, nothing is known of it. */
    bool is_found, was_looked_for;
} psk_known;

typedef struct {
    const char *name; /* from the baseline's folder */
    PSK_LIST(psk_known) findings;
    bool is_renamed; /* in this run */
} psk_known_file;

typedef struct {
    psk_arena *arena;
    psk_fs fs;                 /* where its files are looked up */
    const char *path, *folder; /* absolute */
    const char *error;         /* "path:line:column: message", or NULL */
    bool is_damaged;           /* the error is in a baseline, and not in a newer one */
    PSK_LIST(psk_known_file *) files;
    psk_map by_name;
    bool is_indexed;
    psk_map gone; /* by finding: the known files that had it, and no longer exist */
} psk_baseline;

psk_baseline *psk_new_baseline(psk_arena *arena, const psk_fs *fs, const char *path);
/* One with an error has no findings. */
psk_baseline *psk_read_baseline(psk_arena *arena, const psk_fs *fs, const char *path,
                                const char *shown_path);
/* Adds the file if it is not there. */
psk_known_file *psk_known_file_named(psk_baseline *baseline, const char *name);
/* Sorts the baseline, and puts all of it but what is fixed. Returns how many findings that is. */
size_t psk_put_baseline(psk_text *out, psk_baseline *baseline);

static inline bool psk_is_fixed(const psk_known *known)
{
    return known->was_looked_for && !known->is_found;
}
