/* What the kinds of assignment share. */
#pragma once

#include "edit/assign.h"
#include "edit/assign_slots.h"

#define PSK_NOTHING_TO_START_FROM                                                                  \
    ((psk_assign_result){ PSK_NO_PLACE, "the file has no value to start from, so use =" })

/* One assignment to the effects of a draft. */
typedef struct {
    psk_draft *draft;
    psk_arena *arena;
    psk_patches patches;
    size_t index; /* of the effect whose turn it is */
} psk_revision;

psk_revision psk_start_revision(psk_draft *d);
/* Gives the draft the patched text and its effects. */
void psk_finish_revision(psk_revision *r);
/* The slots of the effect whose turn it is. `s` has the values for them. */
psk_slotting psk_list_slots(const psk_revision *r, psk_slotting s);
/* Patches the file where `after` differs from `before`. Returns `after` with its slots. */
psk_slotting psk_patch_effect(psk_revision *r, const psk_effect *before, psk_slotting after);
void psk_note_of_draft(psk_draft *d, const char *format, ...) PSK_PRINTF(2);

/* Makes particles larger in a format whose sizes are multiples of its texture's. */
void psk_enlarge(psk_effect *effect, double factor);

/* assign_param.c: by psdump's names. */
psk_assign_result psk_assign_param(psk_draft *d, const psk_assignment *a);
/* assign_curve.c. Gives `value` a new curve, and returns NULL or what is wrong. For = it may have
 * had none. */
const char *psk_assign_curve(psk_arena *arena, const psk_assignment *a, psk_type type,
                             psk_value *value);
/* assign_own.c: by the format's own. */
psk_assign_result psk_assign_own(psk_draft *d, const psk_assignment *a);

/* assign_stored.c */

/* What psdump shows, or NULL. */
const psk_value *psk_shown_value(const psk_effect *stated, const psk_effect *played,
                                 psk_param param);
/* The same, or else what the value counts as. */
psk_value psk_present_value(const psk_effect *stated, const psk_effect *played, psk_param param);
/* Notes where `now`, which was read from the new text, is not as `wanted`. False if the format
 * could not hold anything like the new value. */
bool psk_check_stored(psk_draft *d, psk_param assigned, const psk_effect *before,
                      const psk_effect *wanted, const psk_effect *now);

static inline psk_assign_result psk_weightier(psk_assign_result a, psk_assign_result b)
{
    return b.status > a.status ? b : a;
}

static inline psk_effect *psk_revised_effect(const psk_revision *r)
{
    return r->draft->effects.items[r->index];
}

static inline psk_effect *psk_play_in_draft(const psk_draft *d, const psk_effect *stated)
{
    return psk_play(d->checker->arena, stated, d->checker->scale);
}
