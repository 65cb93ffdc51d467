/* From a played effect to the effect that a target format states.
 *
 * A format's state() gets an effect that is lowered already, and says it in the format's own terms.
 * The helpers here write a value and keep it in one step, and what nothing writes is dropped. So a
 * state() that forgets something makes the ledger gloomier, and never makes it lie. */
#pragma once

#include "lower/lower.h"
#include "shared/conversion.h"

typedef struct psk_stating {
    psk_conversion *conversion;
    psk_lowering lowering;
    const psk_effect *played, *lowered;
    psk_effect *effect; /* the output */
    bool is_written[PSK_PARAM_COUNT];
} psk_stating;

/* Lowers `played` to what the conversion's target holds, and states it in that format's terms. */
const psk_effect *psk_lower_for(psk_conversion *conversion, const psk_effect *played);

/* Writes lowered values as they are, and their plain values where they are not set. */
void psk_state_each(psk_stating *s, const psk_param *params);
/* Writes every value that acts and is not yet written, other than paths. */
void psk_state_rest(psk_stating *s);
/* Sets `param` to a number that says `from` in other terms: exactly if `how` is NULL, and otherwise
 * as it says. */
void psk_restate(psk_stating *s, psk_param param, double number, const psk_param *from,
                 const char *how);
/* The same for a path, which may be NULL. */
void psk_restate_path(psk_stating *s, psk_param param, const char *path, const char *how);
/* Makes `stated` the output if, as `replayed` shows, it plays just as the source does but for
 * `optional`. Whatever comes out the same is kept. */
bool psk_state_replayed(psk_stating *s, psk_effect *stated, const psk_effect *replayed,
                        const psk_param *optional);
/* Drops lowered values that the format turns out to have no place for. */
void psk_omit(psk_stating *s, const psk_param *params, const char *why);
/* Sets a value of the format's own, and keeps nothing. False if it had to be capped. */
bool psk_set_derived(psk_effect *effect, psk_param param, const double *numbers);

/* States a child that is loaded, and keeps its reference if it still starts in the same way.
 * `shift` is what the engine takes off the child's place. */
psk_effect *psk_state_child(psk_stating *parent, const psk_child *child, psk_trigger trigger,
                            psk_vector shift);
/* The same, to a file of its own. Returns the path by which to refer to it, or NULL if it cannot be
 * written. */
const char *psk_write_child(psk_stating *parent, const psk_child *child, psk_trigger trigger,
                            psk_vector shift);

/* Writes each child, for a format in which one effect cannot refer to another. */
void psk_write_children_apart(psk_stating *parent);

/* Adds to the ledger a choice that the source leaves open. */
void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why);

enum { PSK_WHITE_PIXELS = 8 }; /* the width of psk_white_texture() */
/* For an engine that draws nothing without a texture, and a source that has none. Returns the path
 * of a white image, or NULL if the run copies no assets. The ledger says which: `otherwise` is its
 * reason in the second case. */
const char *psk_stand_in_texture(psk_conversion *conversion, const char *otherwise);
