/* Checks one input, and notes which effects it leads to. */
#pragma once

#include "project/task.h"
#include "shared/layout.h"

#define PSK_UNUSED "nothing in the mod uses this effect"

/* An effect that a task came to. */
typedef struct psk_reached {
    const char *path;
    psk_use use;          /* with no document, parent or nodes */
    const char *referrer; /* its shown path; NULL when linting, or if the engine never gets here */
    bool is_child;
    bool dormant, muted;
} psk_reached;

typedef struct psk_outcome {
    psk_diagnostics findings;
    PSK_LIST(psk_reached) reached;
    psk_problems unreadable;
    psk_strings signs[PSK_ENGINE_COUNT]; /* as in psk_checker */
    bool is_loaded;                      /* a unit, resource or tileset that the engine loads */
    psk_mod mod;                         /* and its mod */
    bool is_broken;                      /* a referring file that cannot be read to its end */
} psk_outcome;

/* Checks an input: a lone effect by itself, and a unit with all the effects that it uses. */
void psk_check_input(const psk_project *project, psk_input *input, psk_worker *worker);

/* Checks an input that the engine may need as a referring file, though it is missing or is none. */
void psk_check_absent_referrer(const psk_project *project, psk_input *input, psk_neighbours near,
                               psk_worker *worker);

static inline bool psk_is_referrer(const psk_input *input)
{
    return input->role == PSK_REFERRING_FILE && input->outcome;
}
