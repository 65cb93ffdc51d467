/* Plans an edit of some files. A planner only lists changes: its caller checks and saves them. */
#pragma once

#include "edit/changes.h"
#include "project/run.h"
#include "project/task.h"

typedef struct {
    psk_run *run;
    psk_arena *arena; /* lasts as long as the run */

    /* What the command was given besides the run's paths. */
    psk_strings assignments;
    double factor;
    bool is_preview;
    const char *old_path, *new_path; /* of a move: absolute, with links resolved in their folders */

    /* The files, analysed for their uses: those of the run's paths, or for a move all that may
     * refer to `old_path`. */
    psk_strings searched;
    psk_project *project;
    psk_batch *batch;             /* has every group, the loose one first */
    PSK_LIST(psk_input *) inputs; /* of all the groups */
    psk_team team;

    psk_changes changes;
} psk_editor;

/* Whatever a planner tells the run with a code other than PSK_OK stops the edit. */
typedef void psk_planner(psk_editor *e);

void psk_plan_set(psk_editor *e);
void psk_plan_scale(psk_editor *e);
void psk_plan_move(psk_editor *e);
void psk_plan_merge(psk_editor *e);
void psk_plan_format(psk_editor *e);

/* Fills in the editor's files. What cannot be read is told. */
void psk_open_for_edit(psk_editor *e, psk_strings paths);
/* Notes the links in the given folders that cannot be followed, and so are not edited. */
void psk_mention_links_outside(const psk_editor *e);
/* Ends a remark about the first of `count` files. */
const char *psk_likewise(psk_arena *arena, size_t count);
/* An absolute path as the user would write it. */
const char *psk_edit_shown(const psk_editor *e, const char *path);
/* The path with links resolved in its folder, but not in its name. */
const char *psk_entry_path(const psk_editor *e, const char *path);
/* The path that the link at such an entry holds, or NULL if it is no link. */
const char *psk_link_text(const psk_editor *e, const char *entry);
void psk_tell_in_the_way(psk_editor *e, const char *path);
/* Starts a task on `input`, in the worker's scratch arena, and parses the file. Its syntax errors
 * are in the task's checker. NULL if it cannot be read, or is in no format. */
psk_document *psk_open_input(const psk_editor *e, const psk_input *input, psk_worker *worker,
                             psk_input_task *t);

/* These add to `e->changes`, on the run's thread. They take absolute paths that may have links, and
 * copy what they are given. They tell the run if the change is not allowed. */

/* A link stays, and the file that it leads to changes. */
void psk_edit_text(psk_editor *e, const char *path, psk_content before, psk_content after);
/* A link is removed, and not the file that it leads to. */
void psk_edit_remove(psk_editor *e, const char *path);
/* `after` is NULL if the bytes stay. A link is replaced by a copy of its target. */
void psk_edit_rename(psk_editor *e, const char *path, const char *new_path,
                     const psk_content *after);

/* edit_save.c. These tell the run of whatever goes wrong. */

/* Writes all of `e->changes`, or none. */
void psk_save_edit(psk_editor *e, bool may_fork);
/* Undoes each interrupted edit of `e->project`; a preview only mentions it. Returns whether files
 * may have changed. */
bool psk_recover_edits(psk_editor *e);

/* Warns of each edit that has not ended. */
void psk_mention_journals(psk_run *run, const psk_project *project);
