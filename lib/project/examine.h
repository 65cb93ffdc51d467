/* Loads one input, as its mod uses it, for the tools other than pslint. */
#pragma once

#include "project/project.h"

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
