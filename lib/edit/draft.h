/* What the kinds of assignment share. */
#pragma once

#include "edit/assign.h"
#include "edit/assign_slots.h"

#define PSK_NOTHING_TO_START_FROM                                                                  \
    ((psk_assign_result){ PSK_NO_PLACE, "the file has no value to start from, so use =" })

/* An effect at one point of an edit. */
typedef struct {
    const psk_effect *stated, *played;
} psk_version;

/* What the user wants of one parameter. */
typedef struct {
    const char *name; /* as it was typed; NULL if it was not named, and so is free to change */
    const psk_value *asked; /* NULL if it is whatever was stored */
    psk_version set_in;     /* just after it was last set, or else before the edit */
    psk_param stands_for;   /* of a curve: the named value that it has taken in */
    bool is_implied;        /* it is a spread that was only multiplied along with its middle */
    bool is_by_scale;       /* it is a size, which the file holds as a scale */
} psk_goal;

typedef struct psk_goals {
    psk_version first;
    psk_goal of[PSK_PARAM_COUNT];
    psk_strings own_names; /* the format's own names that were assigned to */
} psk_goals;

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
/* Sets the value again in the effect whose turn it is. False if it has no place there. */
bool psk_patch_goal(psk_revision *r, const psk_goal *goal, psk_param param);
/* assign_curve.c. Gives `value` a new curve, and returns NULL or what is wrong. For = it may have
 * had none. */
const char *psk_assign_curve(psk_arena *arena, const psk_assignment *a, psk_type type,
                             psk_value *value);
/* assign_own.c: by the format's own. */
psk_assign_result psk_assign_own(psk_draft *d, const psk_assignment *a);

/* assign_goals.c */

psk_version psk_version_of(const psk_draft *d, size_t index);
void psk_start_goals(psk_draft *d);
/* After an assignment by the format's own `name`, whose row is that of `named` or of no parameter.
 * Any other value that the field holds a part of is no longer as an earlier assignment asked. */
void psk_follow_own_name(psk_draft *d, size_t index, const char *name, psk_param named,
                         psk_version before);

/* assign_stored.c */

/* What psdump shows, or NULL. */
const psk_value *psk_shown_value(const psk_effect *stated, const psk_effect *played,
                                 psk_param param);
/* The same, or else what the value counts as. */
psk_value psk_present_value(const psk_effect *stated, const psk_effect *played, psk_param param);
/* The same, but a size that is held as a scale is the width at birth. */
psk_value psk_value_for(const psk_goal *goal, psk_param param, psk_version version);
/* The width at birth that a scale of 1 gives. */
double psk_unscaled_size(const psk_effect *played);
bool psk_is_as_wanted(const psk_value *stored, const psk_value *wanted);
/* Whether the format could hold anything like the value that `assigned` has in `wanted`. */
bool psk_is_held(psk_param assigned, const psk_effect *wanted, psk_version now);
/* Makes goals of a value and, if `with_spread`, of its spread. `goal` is what they share. */
void psk_record_goal(psk_goals *goals, psk_param param, psk_goal goal, const psk_effect *wanted,
                     bool with_spread);

/* Most engines load a file with one of these below 0, and then show nothing or nonsense. */
static inline bool psk_is_amount(psk_param param)
{
    return psk_is_one_of(psk_params[param].name, "life rate gap pool size size_end");
}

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

/* A file cannot tell whether another plays it as a child, and some values act only then. */
static inline psk_effect *psk_play_as_child(const psk_draft *d, const psk_effect *stated)
{
    psk_effect *child = psk_shallow_copy(d->checker->arena, stated);

    child->is_child = true;
    return psk_play_in_draft(d, child);
}
