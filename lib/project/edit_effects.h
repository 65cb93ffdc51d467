/* The effects that `set` and `scale` change. */
#pragma once

#include "edit/assign.h"
#include "project/edit.h"

/* The draft has at least one effect. `real_path` lasts as long as the run. */
typedef void psk_draft_editor(void *context, psk_draft *d, const char *real_path);

/* Calls `edit` once for each effect file in the run's paths, and for each that a named unit uses.
 * Lists the changes, and tells the drafts' notes. Returns the set of those files' real paths. */
psk_map psk_edit_effects(psk_editor *e, psk_draft_editor *edit, void *context);

/* As psk_open_input(), and tells whether the file has a syntax error. */
psk_document *psk_open_to_patch(const psk_editor *e, const psk_input *input, psk_input_task *t,
                                bool *is_broken);
