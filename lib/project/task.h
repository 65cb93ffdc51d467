/* The work on one input, which runs on any thread and changes nothing but that input. */
#pragma once

#include "project/project.h"

/* An effect that a task came to. */
typedef struct {
    const char *path;
    psk_use use; /* with no document, parent or overrides */
    bool dormant, muted;
} psk_reached;

typedef struct psk_outcome {
    psk_diagnostics findings;
    PSK_LIST(psk_reached) reached;
    psk_strings unreadable;
    psk_strings gae_files, megaglest_files;
    bool is_loaded; /* a unit, resource or tileset that the engine loads */
    psk_mod mod;    /* and its mod */
} psk_outcome;

/* Checks an input: a lone effect by itself, and a unit with all the effects that it uses. */
void psk_check_input(const psk_project *project, psk_input *input, psk_worker *worker);
/* The mod that would load the file, if anything in it used it; or NULL. */
const psk_mod *psk_owner_of(psk_arena *arena, const psk_input *input);

/* An input as the tools other than pslint need it. */
typedef struct {
    const char *shown;
    const psk_format *format; /* NULL if it is no effect */
    psk_effects effects;      /* as far as they could be read */
    psk_diagnostics errors;   /* but not for missing files */
    psk_strings unreadable;
} psk_examined;

/* The result lives in the worker's scratch arena. */
psk_examined psk_examine(const psk_project *project, const psk_input *input, psk_worker *worker);
/* The same, with a result that does not point into the batch, and so may outlive it. */
psk_examined psk_examine_to_keep(const psk_project *project, const psk_input *input,
                                 psk_worker *worker);
/* Whether there can be anything to examine. */
bool psk_is_wanted(const psk_input *input);
