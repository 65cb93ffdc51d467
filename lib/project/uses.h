/* Finds and loads the uses that psk_examine() gives, and tells which of them are the same. */
#pragma once

#include "project/examine.h"
#include "project/task.h"

/* Start one with its first five members. The whole must have its first part. */
typedef struct {
    const psk_project *project;
    const psk_input *input;
    psk_worker *worker;
    psk_examined *whole;
    psk_arena *notes; /* for the maps below, and the lists of what uses each effect */
    psk_arena *spare; /* left by a use that turned out to be known, or NULL */

    psk_map by_key;  /* the index of each part */
    psk_map numbers; /* by label: how many uses have asked for it */
    psk_map credits; /* each part's index with each of its referring files */
    bool is_full;
} psk_use_list;

/* Moves the task's findings to the part, and adds the files that it could not read. */
void psk_take_findings(psk_input_task *t, psk_examined *part);
/* Checks and loads a use that has its document. */
void psk_load_part(psk_input_task *t, const psk_use *use, psk_examined *part);
/* Reads the task's input, which is a referring file. No effect is opened. */
psk_references psk_list_references(psk_input_task *t, psk_content content,
                                   const psk_format *format);

/* For an effect file. */
void psk_add_overridden_uses(psk_use_list *list);
/* Whether all that use it have overrides, and one of them has been loaded with no errors. */
bool psk_needs_no_bare_file(const psk_use_list *list);
/* The uses with no overrides. The bare file must be loaded, since most of them are just that. */
void psk_add_plain_uses(psk_use_list *list);

/* For a referring file. */
void psk_add_own_uses(psk_use_list *list, psk_references references);
