/* psdump --diff: what changed between two files or folders. */
#pragma once

#include "psdump/psdump.h"

/* An effect of one side: a bare file, or a use. */
typedef struct {
    const char *file;   /* from its side's root */
    const char *system; /* "#NAME" for one system of a scene, or "" */
    const char *use;    /* "#NAME" for a use with a name of its own, or "" */
    psk_strings users;  /* from its side's root */
    bool is_bare, has_errors;
    const psk_effect *stated, *played; /* NULL if nothing could be read */
} diff_effect;

/* A reference, by a unit in a folder, to a file that is not there. */
typedef struct {
    const char *user; /* from its side's root */
    const psk_diagnostic *finding;
} diff_gap;

typedef struct {
    const char *root;     /* absolute: the folder, or the one that the file is in */
    const char *mod_root; /* of a named file's mod, or NULL */
    bool is_folder;
    PSK_LIST(diff_effect) effects;
    PSK_LIST(diff_gap) gaps;
    psk_map sound_referrers; /* the units and the like that were read, from the root */
} diff_side;

/* One parameter that differs. A value is NULL where it is not set. */
typedef struct {
    const char *child; /* "" for the effect itself, or else the way down to the child */
    const char *name, *unit;
    const psk_value *old, *new;
} diff_change;

typedef PSK_LIST(diff_change) diff_changes;

typedef enum { DIFF_CHANGED, DIFF_ADDED, DIFF_REMOVED, DIFF_UNREADABLE } diff_status;

/* One effect in the report. */
typedef struct {
    diff_status status;
    const char *path, *old_path;
    const diff_effect *old, *new; /* NULL on the side that lacks it */
    psk_strings users;
    diff_changes changes;
    psk_summary old_cost, new_cost; /* nan where there is nothing to play */
} diff_entry;

typedef PSK_LIST(diff_entry) diff_entries;

typedef struct {
    psk_arena *arena;
    diff_side old, new;
} diff_sides;

/* diff_side.c. Tells of what cannot be read, and raises the status. */
diff_side diff_read_side(cli *c, const char *path);

/* diff_values.c. Both effects must have been read. */
diff_changes diff_changes_of(const diff_sides *sides, const diff_effect *old,
                             const diff_effect *new);
bool diff_is_same(const diff_sides *sides, const diff_effect *old, const diff_effect *new);

/* diff_pairs.c. Sorted by path, and with no costs yet. */
diff_entries diff_entries_of(const diff_sides *sides);

/* diff_report.c */
void diff_put_table(psk_text *out, diff_entries entries, bool color);
void diff_put_json(psk_text *out, diff_entries entries, cli_status status);

/* diff.c */
void psdump_diff(cli *c, const psdump_settings *settings);
