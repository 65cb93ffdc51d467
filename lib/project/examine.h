/* Loads one input, as its mod uses it, for the tools other than pslint.
 *
 * An effect file gives itself, bare, and then each use that makes something else of it: with
 * overrides, with other textures, or as another kind. A unit, resource or tileset gives each of its
 * uses once. */
#pragma once

#include "project/project.h"
#include "shared/cue.h"

#define PSK_MAX_USES 2000 /* that one input gives */

/* What is known of an effect besides its values. */
typedef struct {
    const char *label;   /* its file's shown path, with "#NAME" for a use or a system of a scene */
    psk_strings used_by; /* the shown paths of the files that use it in this way */
    bool plays_on_arrival; /* it is also the `on_arrival` of another effect of the same input */
    psk_cues cues;         /* one for each of their references to it */
} psk_usage;

typedef struct psk_examined {
    const char *shown;        /* with "#NAME" for a use of its own */
    const char *path;         /* absolute */
    const psk_format *format; /* NULL if it is no effect and uses none */
    psk_effects effects;      /* as far as they could be read */
    psk_usage *usages;        /* one for each of `effects` */
    psk_diagnostics errors;   /* but not for missing assets and children */
    psk_diagnostics
        warnings; /* of files beyond the boundary, and of a referring file's missing effects */
    psk_diagnostics missing; /* the errors that `errors` leaves out */
    psk_problems unreadable;
    bool is_referrer; /* it refers to effects, and is none itself */
    bool is_unused;   /* by its mod, so its errors are shown as warnings and fail nothing */

    /* Only in the whole. The first part is the input itself, which for a referring file has no
     * effects. Each other part is one use, with its own errors. The whole has the effects of the
     * first part and of each use that has no errors; and the errors of the first part, or for a
     * referring file of all. */
    PSK_LIST(struct psk_examined) parts;

    /* Only in a use. */
    const char *referrer; /* its referring file's name, with no extension */
    const char
        *name;       /* `referrer`, numbered if need be; NULL if it goes by its file's name alone */
    const char *key; /* the same for all uses that give the same effect */
    bool has_other_splash; /* an earlier part is the same projectile */
} psk_examined;

/* The result lives in the worker's scratch arena. */
psk_examined psk_examine(const psk_project *project, const psk_input *input, psk_worker *worker);
/* The same, with a result that does not point into the batch, and so may outlive it. Only
 * each `used_by` and `cues`, which can be as long as the mod is large, are in the worker's kept
 * arena. */
psk_examined psk_examine_to_keep(const psk_project *project, const psk_input *input,
                                 psk_worker *worker);
/* Whether there can be anything to examine. */
bool psk_is_wanted(const psk_input *input);
