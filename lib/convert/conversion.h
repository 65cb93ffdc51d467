/* Converting one effect, and the ledger of what that costs. */
#pragma once

#include "formats/format.h"

typedef struct {
    const char *name;
    const char *text; /* the value in words, or NULL to take that from `value` */
    const psk_value *value;
    const char *child; /* the child that it belongs to, or NULL */
    psk_place place;   /* with no document if it is not written anywhere */
    psk_fate fate;
    const char *why;
} psk_ledger_entry;

typedef PSK_LIST(psk_ledger_entry) psk_ledger;

typedef struct {
    const char *name; /* of a child's file beside the main one; NULL for the main one */
    const char *text;
} psk_output;

/* Where the results will go. All zeros means one result, and no file. */
typedef struct {
    const char *stem;           /* children's files are named after it */
    const char *source_root;    /* the asset root of the input, if not its own folder */
    const char *folder_in_root; /* the output's folder, from the output's asset root */
    bool needs_children;        /* even of an effect that stays in its format */
    bool (*is_taken)(void *context, const char *name);
    /* Puts a copy of an asset beside the output, and returns its name there, or NULL. */
    const char *(*copy_asset)(void *context, const char *file, bool luminance);
    void *context;
} psk_destination;

typedef struct psk_conversion {
    psk_arena *arena;
    const psk_format *target;
    psk_scale scale;
    psk_engine engine; /* of Glest output; PSK_AUTO keeps the source's */
    psk_kind kind;
    psk_destination destination;

    PSK_LIST(psk_output) outputs; /* the main one is last */
    psk_ledger ledger;
    const char *refusal; /* why nothing could be written, or NULL */

    const psk_effect *source;
    psk_ledger assumed;
} psk_conversion;

/* Fills in the results. Whatever it writes has been checked. */
void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated);
/* The outputs as their engine would load them, or NULL. */
psk_effect *psk_read_back(const psk_conversion *conversion);

/* For a format's adapt(). */

void psk_assume(psk_conversion *conversion, const char *name, const char *value, const char *why);
/* The path of the texture or model as the target's engine wants it, or NULL if there is none. */
const char *psk_asset_path(psk_conversion *conversion, const psk_effect *played, psk_param param);
/* Writes a child to a file of its own, for an engine that starts it by `trigger`. Returns the path
 * by which to refer to it, or NULL if it cannot be written. */
const char *psk_convert_child(psk_conversion *conversion, const psk_child *child,
                              const psk_profile *parent, psk_trigger trigger);
/* Copies a value, or a run of values, that the target holds as it is. */
void psk_carry(psk_effect *to, const psk_effect *played, psk_param first, psk_param last);
/* These round to the digits that a derived value deserves. */
void psk_put_number(psk_effect *to, psk_param param, double number);
void psk_put_numbers(psk_effect *to, psk_param param, const double *numbers);
/* Sets `middle` and the spread after it, leaving out whichever is zero. */
void psk_put_box(psk_effect *to, psk_param middle, const psk_box *box);
/* Takes the depth out of `profile`, for an engine that has only the screen. */
void psk_flatten(const psk_effect *played, psk_profile *profile);
/* Turns lines into small sprites, for an engine that draws only sprites. */
void psk_make_sprites(const psk_conversion *conversion, const psk_effect *played,
                      psk_profile *profile);
/* For an engine that gives all particles the same life. */
void psk_even_out_life(const psk_effect *played);
