/* What a person means by text that stands for a number: `3s`, `50%`, `Math.PI * 2`. */
#pragma once

#include "diag/findings.h"

typedef struct {
    size_t size; /* of the text that it takes up, with its unit; 0 if there is no quantity */
    double value;
    bool is_worked_out; /* from a sum or a constant */
    bool has_pi;
    const struct psk_unit *unit; /* or NULL */
} psk_quantity;

/* Reads the quantity that `text` starts with. */
psk_quantity psk_read_quantity(const char *text);
/* Offers the plain number for a finding. `unit` is the one that is due, as a field names it, or
 * NULL for seconds and whatever else was written. `most` caps the safety. Returns the number. */
const char *psk_offer_quantity(psk_arena *arena, psk_diagnostic *finding, psk_span span,
                               psk_quantity quantity, const char *unit, psk_safety most);
