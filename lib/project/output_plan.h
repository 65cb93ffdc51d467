/* Which path each converted file gets, and saving them. Nothing lands on a file that the run reads,
 * or on another result, whether or not the disk heeds letter case. */
#pragma once

#include "fs/guarded.h"
#include "fs/parallel.h"
#include "fs/plan.h"
#include "project/run.h"
#include "shared/conversion.h"

typedef enum { PSK_WRITABLE, PSK_SAME_ALREADY, PSK_DIFFERS } psk_standing;

/* One file in the plan. Several effects may share it. */
typedef struct psk_planned_file {
    const char *path;
    const char *owner; /* for messages: the input that it was claimed for */
    psk_payload payload;
    bool exists, is_input, is_queued;
    psk_standing standing;
    int error;                         /* from writing it */
    struct psk_planned_file *namesake; /* an earlier one that was wished the same name */
} psk_planned_file;

/* The files of one effect. If one of them is in the way, none is written. */
typedef struct {
    PSK_LIST(psk_planned_file *) files; /* the main one is last */
    psk_code failure;
} psk_file_set;

typedef PSK_LIST(psk_file_set *) psk_file_sets;

typedef struct {
    psk_run *run;
    const psk_format *target;
    const char *given; /* the output as the user wrote it */
    const char *path;  /* absolute, or NULL if nothing is saved */
    bool is_folder, force;
    psk_fs inputs; /* where the files that are copied come from */

    psk_guarded guarded;
    psk_plan plan;  /* in the guarded arena; its claimants are psk_planned_files */
    psk_map shared; /* by the path that was wished for: the children and assets that have a place */
    psk_map numbers; /* by the same: the last number tried */
    psk_map assets;  /* by folder and identity */
} psk_output_plan;

const char *psk_without_extension(psk_arena *arena, const char *path);
/* A planned path as the user would write it. */
const char *psk_shown_output(psk_arena *arena, const psk_output_plan *out, const char *path);
/* Whether the file at `path` has just that in it. */
bool psk_holds_payload(psk_arena *arena, const psk_fs *fs, const char *path,
                       const psk_payload *payload);

/* These four are for the run's own thread. They say why a place is refused, and return false. */

/* `normalized` is the input if it may be written over, or NULL. */
bool psk_claim_main(psk_output_plan *out, psk_planned_file *main, const char *normalized);
/* Claims only its folder, for files that are named later. */
bool psk_claim_folder_of(psk_output_plan *out, const psk_planned_file *main);
/* For a file of the whole run, whose name is fixed. */
bool psk_claim_own(psk_output_plan *out, psk_planned_file *file);
bool psk_claim_report(psk_output_plan *out, const char *given, psk_planned_file *report);

/* A place in `folder`, with a number if the name is taken. Files that are alike share one, unless
 * the payload is not known yet and so is all zeros. Any thread may call this, with an arena of its
 * own; names depend only on the order of the calls for one folder. */
psk_planned_file *psk_claim_free(psk_output_plan *out, psk_arena *arena, const char *folder,
                                 const psk_side_file *file);

/* For the run's own thread: the folder in `top` for the assets that several folders share, or NULL
 * if something else has its name. */
const char *psk_claim_asset_folder(psk_output_plan *out, const char *top);
/* The image or model of the same content that has a place in `folder`, or NULL. */
psk_planned_file *psk_find_asset(psk_output_plan *out, psk_arena *arena, const char *folder,
                                 const psk_side_file *file);
/* That one, or else a new place as psk_claim_free() gives it. */
psk_planned_file *psk_claim_asset(psk_output_plan *out, psk_arena *arena, const char *folder,
                                  const psk_side_file *file);

/* saving.c */

/* Writes the sets that have no failure, and gives one to each that cannot be written. */
void psk_save_sets(psk_output_plan *out, const psk_team *team, psk_file_sets sets);
/* Names the files of a use or a child in `folder` that an earlier run wrote, and this one has not.
 */
void psk_tell_stale_files(psk_output_plan *out, const char *folder);
