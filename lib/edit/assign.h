/* New values for the effects of one file. Each change is patched into the text, which is then read
 * again, so that the next one starts from what was really stored. */
#pragma once

#include "base/spelling.h"
#include "edit/assignment.h"
#include "shared/format.h"

typedef struct {
    psk_checker *checker;
    psk_use use;             /* its document has the text as it is now */
    psk_effects effects;     /* of that text */
    psk_strings notes;       /* what the user should know of the changes */
    struct psk_goals *goals; /* one for each effect */
} psk_draft;

/* A ranking, for a file with several effects: the higher stands. */
typedef enum {
    PSK_NO_SUCH_NAME,
    PSK_NO_PLACE,
    PSK_ASSIGNED,
    PSK_BELOW_ZERO,
    PSK_BAD_VALUE,
} psk_assign_status;

typedef struct {
    psk_assign_status status;
    const char *why; /* NULL for PSK_NO_SUCH_NAME and PSK_ASSIGNED */
} psk_assign_result;

/* The document's format must have slots. Whatever `use` overrides plays no part. */
psk_draft psk_start_draft(psk_checker *checker, psk_use use);
/* Assigns to each effect of the file, but not to their children. */
psk_assign_result psk_assign(psk_draft *d, const psk_assignment *a);
/* After the last assignment, sets again each named value that a later one has changed. Returns
 * NULL, or why they cannot all be as asked. */
const char *psk_settle(psk_draft *d);
/* Then notes what is not stored as asked, what else has changed, and a pool that is full. */
void psk_note_outcome(psk_draft *d);
/* Multiplies every length that the file holds, also for its children. */
void psk_scale_draft(psk_draft *d, double factor);
/* Returns the text of a unit, with each length multiplied that its `references` override. There
 * must be at least one, and each must have overrides. */
psk_content psk_scale_overrides(psk_checker *c, psk_references references, double factor);

/* The parameter in a name such as `size` or `color.red`, or PSK_NO_PARAM. */
psk_param psk_param_in_name(psk_arena *arena, const char *name);
/* Offers every name that psk_assign() knows for this file. */
void psk_spell_names(psk_draft *d, psk_speller *speller);
