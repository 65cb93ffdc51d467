/* "Did you mean": finds the known name that a typed one was meant to be. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Start one as `{ .typed = name }`, offer it every known name, then read `best`. */
typedef struct {
    const char *typed;
    const char *best; /* NULL if nothing was close */
    size_t distance;
} psk_speller;

/* True if `name` is the closest so far. Letter case, '-', '_' and spaces count for nothing. */
bool psk_spell(psk_speller *speller, const char *name);
/* The closest of a NULL-terminated list, or NULL. */
const char *psk_closest(const char *typed, const char *const *names);
/* Whether the two are names that particle editors give to the same thing. */
bool psk_are_synonyms(const char *typed, const char *name);
