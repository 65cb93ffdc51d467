/* What a conversion has made of each value. Values never change, so their fates are kept here.
 *
 * A mark passes up to the values that the marked one is derived from. A fate only ever gets worse,
 * the last reason for it stands, and an idle value is kept. A NULL value takes no mark, and a NULL
 * ledger records none. */
#pragma once

#include "model/effect.h"

/* No value is ever PSK_ASSUMED: that is for the entries of a report that have none. */
typedef enum { PSK_UNDECIDED, PSK_KEPT, PSK_APPROXIMATED, PSK_DROPPED, PSK_ASSUMED } psk_fate;

extern const char *const psk_fate_names[];

typedef struct {
    psk_fate fate;
    const char *why;
} psk_verdict;

typedef struct psk_ledger psk_ledger;

psk_ledger *psk_ledger_new(psk_arena *arena);
/* All zeros for a value with no mark. */
psk_verdict psk_verdict_on(const psk_ledger *ledger, const psk_value *value);
/* Whether it is approximated or dropped. */
bool psk_is_lost(const psk_ledger *ledger, const psk_value *value);

/* Only for the helpers that write a value. */
void psk_keep(psk_ledger *ledger, const psk_value *value);
void psk_approximate(psk_ledger *ledger, const psk_value *value, const char *how);
void psk_drop(psk_ledger *ledger, const psk_value *value, const char *why);
void psk_mark(psk_ledger *ledger, const psk_value *value, psk_fate fate, const char *why);
/* `params` ends with PSK_NO_PARAM. */
void psk_mark_each(psk_ledger *ledger, const psk_effect *effect, const psk_param *params,
                   psk_fate fate, const char *why);
/* For an output that acts otherwise even than an idle value that its author wrote: "for ever" is
 * lost on an effect that must end. */
void psk_mark_even_if_idle(psk_ledger *ledger, const psk_value *value, psk_fate fate,
                           const char *why);
/* The same, whoever gave the value. */
void psk_record_fate(psk_ledger *ledger, const psk_value *value, psk_fate fate, const char *why);

/* This counts only if the value stays undecided. */
void psk_explain_absence(psk_ledger *ledger, const psk_value *value, const char *why);
