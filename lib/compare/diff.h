/* What changed between the effects of two files or folders. */
#pragma once

#include "diag/findings.h"
#include "fs/file.h"
#include "model/effect.h"
#include "shared/cue.h"

#include <pskit-types.h>

/* An effect of one side: a bare file, or a use. */
typedef struct {
    const char *file;    /* from its side's root */
    const char *system;  /* "#NAME" for one system of a scene, or "" */
    const char *use;     /* "#NAME" for a use with a name of its own, or "" */
    const char *format;  /* its name, or "" */
    psk_strings used_by; /* from its side's root */
    psk_cues cues;       /* with their referrers as in `used_by` */
    bool is_bare, has_errors;
    bool has_unread_assets;  /* they lie outside the boundary */
    bool has_moved;          /* of a bare file: psk_follow_moves() has told all there is of it */
    const char *likeness;    /* kept by psk_likeness_number() */
    psk_diagnostics missing; /* the errors for its missing textures and models */
    const psk_effect *stated, *played; /* NULL if nothing could be read */
} psk_diff_effect;

/* A reference, by a unit in a folder, to a file that is not there. */
typedef struct {
    const char *referrer; /* from its side's root */
    const psk_diagnostic *finding;
} psk_diff_gap;

typedef struct {
    const char *root;     /* absolute: the folder, or the one that the file is in */
    const char *mod_root; /* of a named file's mod, or NULL */
    const psk_fs *fs;
    bool is_folder;
    PSK_LIST(psk_diff_effect) effects;
    PSK_LIST(psk_diff_gap) gaps;
    psk_map sound_referrers; /* the units and the like that were read, from the root */
    psk_map followed;        /* the places of the cues that psk_follow_moves() has told of */
} psk_diff_side;

/* One parameter that differs. A value is NULL where it is not set. */
typedef struct {
    const char *child; /* "" for the effect itself, or else the way down to the child */
    const char *name, *unit;
    const psk_value *old, *new;
    bool is_of_asset;
} psk_diff_change;

typedef PSK_LIST(psk_diff_change) psk_diff_changes;

typedef enum {
    PSK_DIFF_CHANGED,
    PSK_DIFF_ADDED,
    PSK_DIFF_REMOVED,
    PSK_DIFF_UNREADABLE
} psk_diff_status;

/* One effect in the report. */
typedef struct {
    psk_diff_status status;
    const char *path, *old_path;
    const psk_diff_effect *old, *new; /* NULL on the side that lacks it */
    const char *referrer;             /* if it is about that file's use alone */
    psk_strings used_by;
    psk_diff_changes changes;
    psk_strings events;  /* of one that came or went: the labels of its cues */
    const char *same_as; /* of one that came or went: the file played in its place, or NULL */
    psk_summary old_cost, new_cost; /* nan where there is nothing to play */
} psk_diff_entry;

typedef PSK_LIST(psk_diff_entry) psk_diff_entries;

typedef enum { PSK_MOVED, PSK_MERGED, PSK_REPOINTED } psk_move_kind;

/* Another file is played in place of one, and plays the same. */
typedef struct {
    psk_move_kind kind;
    const char *old_path, *path;
    psk_strings used_by;
} psk_diff_move;

typedef PSK_LIST(psk_diff_move) psk_diff_moves;

/* A texture or model that could not be read, so that nobody knows whether it differs. */
typedef struct {
    const char *file; /* absolute */
    bool is_old;
} psk_diff_unknown;

/* What the comparisons have learnt so far. */
typedef struct {
    psk_map fingerprints; /* by file, of the assets that have been read */
    psk_map numbers;      /* by likeness, which is long: a short name for it */
    psk_map unknown_files;
    PSK_LIST(psk_diff_unknown) unknowns;
} psk_diff_notes;

typedef struct {
    psk_arena *arena;
    psk_diff_side old, new;
    bool skips_assets;
    psk_diff_notes *notes;
} psk_diff_sides;

/* changes.c */
/* Both effects must have been read. */
psk_diff_changes psk_changes_of(const psk_diff_sides *sides, const psk_diff_effect *old,
                                const psk_diff_effect *new);
bool psk_is_same_effect(const psk_diff_sides *sides, const psk_diff_effect *old,
                        const psk_diff_effect *new);
/* The unit of a parameter in this effect, or NULL. */
const char *psk_unit_of(const psk_effect *played, psk_param param);
/* The way down to a child. `parent` is "" at the top. */
const char *psk_child_label(psk_arena *arena, const char *parent, const char *name);

/* cues.c */

/* Equal for two cues that play an effect at the same event, time and place. */
const char *psk_key_of_cue(psk_arena *arena, const psk_cue *cue);
/* Tells it from every other cue of its side. */
const char *psk_place_of_cue(psk_arena *arena, const psk_cue *cue);
psk_diff_changes psk_changes_of_cues(psk_arena *arena, psk_cues old, psk_cues new);
psk_diff_changes psk_changes_of_heights(psk_arena *arena, const psk_owner *old,
                                        const psk_owner *new);

/* pairs.c */

/* Whether the sides are folders, or files in two copies of a mod, so that uses can be paired. */
bool psk_are_two_versions(const psk_diff_sides *sides);
/* Adds an entry, with no costs yet, for each difference that is no move. */
void psk_pair_effects(const psk_diff_sides *sides, psk_diff_entries *entries);

/* moves.c */

/* For two folders, before psk_pair_effects(). An effect that moved and changed gets one entry. One
 * that only moved is removed and added, and each of those entries has `same_as`. */
psk_diff_moves psk_follow_moves(psk_diff_sides *sides, psk_diff_entries *entries);

/* entries.c */

/* "#NAME", or "" for a bare file if `referrer` is NULL. */
const char *psk_name_of_use(psk_arena *arena, const psk_diff_effect *effect, const char *referrer);
/* The labels of the cues, each once. Only those of `referrer`, unless that is NULL. */
psk_strings psk_events_of(psk_arena *arena, psk_cues cues, const char *referrer);
/* Sorts them by path, and numbers each use whose name is taken. */
void psk_order_entries(psk_arena *arena, psk_diff_entries entries);

/* referrers.c */

/* The units, resources and tilesets that play effects on either side. */
typedef struct {
    size_t count;
    psk_strings changed; /* those that play something else, sorted */
} psk_diff_referrers;

/* Goes by what is played and when, whichever files hold it. */
psk_diff_referrers psk_compare_referrers(const psk_diff_sides *sides, psk_diff_entries entries);

/* Equal for two effects that play the same, if their assets could be read. */
const char *psk_likeness_number(const psk_diff_sides *sides, const psk_diff_side *side,
                                psk_diff_effect *effect);
/* As far as is known. Values that the engine ignores make no difference. */
bool psk_plays_the_same(const psk_diff_sides *sides, psk_diff_effect *old, psk_diff_effect *new);
