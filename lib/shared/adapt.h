/* What every format's adapt() has in common.
 *
 * A value is kept only if the adapter takes it, and what nothing takes is dropped. So an adapter
 * that forgets something makes the ledger gloomier, and never makes it lie. The functions here
 * write and take in one step: psk_carry() for a value that the target holds as it is, and the
 * psk_*_trait() functions for a part of the profile, with all the values that went into it. */
#pragma once

#include "shared/outputs.h"

/* Reasons that several formats give. */
#define PSK_FLATTENED "projected onto the screen, so its depth is lost"
#define PSK_LINE_AS_SPRITE "each line becomes a sprite of its width"
#define PSK_ROUNDED_TO_BYTES "rounded to 8 bits a channel"

typedef struct {
    psk_conversion *conversion;
    const psk_effect *played;
    psk_profile profile; /* a copy: whatever changes it calls psk_note_change() */
    psk_effect *effect;  /* the output, in the target's terms */
    psk_traits taken;
} psk_adapter;

/* Starts with an empty effect of the conversion's target. */
psk_adapter psk_start_adapting(psk_conversion *conversion, const psk_effect *played,
                               const psk_profile *profile);

/* Copies values that the target holds as they are. */
void psk_carry(const psk_adapter *a, const psk_param *params);
/* Sets `param` to a trait as it is. */
void psk_copy_trait(psk_adapter *a, psk_param param, psk_trait trait);
/* Sets `param` to the nearest that the target has to a trait. If `numbers` are not the trait's,
 * its values are approximated, as `how` says. */
void psk_fit_trait(psk_adapter *a, psk_param param, psk_trait trait, const double *numbers,
                   const char *how);
/* Sets `param` to a number that says `traits` in other terms. `how` is as for psk_take(). */
void psk_restate_traits(psk_adapter *a, psk_param param, psk_traits traits, double number,
                        const char *how);
/* Declares that the output has `traits` in some other way: exactly if `how` is NULL, and otherwise
 * as it says. A value that the profile has approximated already keeps the profile's reason. */
void psk_take(psk_adapter *a, psk_traits traits, const char *how);
/* Copies the three boxes to the offset, velocity and acceleration, leaving out what is zero. */
void psk_copy_motion(psk_adapter *a);
/* For an engine whose only acceleration is gravity. */
void psk_fit_gravity(psk_adapter *a);
/* For when a child has been written: its profile says where it stands. */
void psk_take_child_offset(psk_ledger *ledger, const psk_effect *played);
/* For an engine that gives all particles the same life. */
void psk_even_out_life(psk_adapter *a);
/* For an engine that gives all particles the same colour and opacity. */
void psk_even_out_color(psk_adapter *a);

/* Set a number of the adapter's own, and take nothing. Like all of the above but psk_carry(), they
 * round to the digits that a derived value deserves. False if a number had to be capped. */
bool psk_put_number(psk_effect *to, psk_param param, double number);
bool psk_put_numbers(psk_effect *to, psk_param param, const double *numbers);

/* Takes the depth out of the profile, for an engine that has only the screen. */
void psk_flatten(psk_adapter *a);
/* Turns the profile's lines into small sprites, for an engine that draws only sprites. */
void psk_make_sprites(psk_adapter *a);

/* Adds to the ledger a choice that the source leaves open. */
void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why);
enum { PSK_WHITE_PIXELS = 8 }; /* the width of psk_white_texture() */
/* For an engine that draws nothing without a texture, and a source that has none. Returns the path
 * of a white image, or NULL if the run copies no assets. The ledger says which: `otherwise` is its
 * reason in the second case. */
const char *psk_stand_in_texture(const psk_adapter *a, const char *otherwise);
