/* Loads the parts that psk_examine() gives, names them, and tells which of them are the same. */
#pragma once

#include "project/examine.h"
#include "project/task.h"

/* No use has the index of the input itself. */
enum { PSK_NO_USE = 0 };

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
    bool has_bare_key;

    psk_map joined; /* by index: the key that a projectile's part had before it got a splash */
    const psk_input *listed;   /* the referring file that was read last, or NULL */
    psk_references references; /* and what it refers to */
} psk_use_list;

/* Moves the task's findings to the part, and adds the files that it could not read. */
void psk_take_findings(psk_input_task *t, psk_examined *part);
/* Checks and loads a use that has its document. */
void psk_load_part(psk_input_task *t, const psk_use *use, psk_examined *part);
/* Reads the task's input, which is a referring file. No effect is opened. */
psk_references psk_list_references(psk_input_task *t, psk_content content,
                                   const psk_format *format);

/* `overrider` is the path of the referring file whose overrides it has, or NULL. */
const char *psk_key_of_part(psk_arena *arena, const psk_examined *part, const char *overrider);
void psk_note_key(psk_use_list *list, const char *key, size_t index);
/* Notes that `referrer` uses the part. `cue` may be NULL. */
void psk_credit_part(psk_use_list *list, size_t index, const char *referrer, const psk_cue *cue);
/* Of a referring file's own uses, the first with no overrides goes by its file's name. */
void psk_name_use(psk_use_list *list, psk_examined *part, const psk_input *referrer,
                  bool is_overridden);
psk_examined psk_load_use(const psk_use_list *list, psk_worker *worker, const char *file,
                          psk_use use);
/* Whether another part may be added. The first refusal is reported. */
bool psk_has_room_for_part(psk_use_list *list);
/* Each use is loaded in an arena of its own, since many turn out to be one that is there already.
 */
psk_worker psk_lend_worker(psk_use_list *list);
void psk_take_back_worker(psk_use_list *list, const psk_worker *own);
/* The analysis kept none of the referring file's text, so it is read again. */
psk_references psk_references_of(psk_use_list *list, const psk_input *referrer);

static inline bool psk_is_sound_part(const psk_examined *part)
{
    return part->effects.count > 0 && part->errors.count == 0;
}
