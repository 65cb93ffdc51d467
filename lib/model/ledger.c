#include "model/ledger.h"

enum { FIRST_CAPACITY = 128 };

typedef struct {
    const psk_value *value;
    psk_verdict verdict;
} slot;

/* A hash table by the value's address. */
struct psk_ledger {
    psk_arena *arena;
    slot *slots;
    size_t count, capacity;
};

const char *const psk_fate_names[] = {
    [PSK_UNDECIDED] = "undecided", [PSK_KEPT] = "kept",       [PSK_APPROXIMATED] = "approximated",
    [PSK_DROPPED] = "dropped",     [PSK_ASSUMED] = "assumed",
};

psk_ledger *psk_ledger_new(psk_arena *arena)
{
    psk_ledger empty = { arena, PSK_ARRAY(arena, slot, FIRST_CAPACITY), 0, FIRST_CAPACITY };

    return psk_copy(arena, &empty, sizeof empty);
}

static slot *find(const psk_ledger *ledger, const psk_value *value)
{
    for (size_t at = (size_t)((uintptr_t)value * 0x9E3779B97F4A7C15U >> 32);; at++) {
        slot *found = &ledger->slots[at % ledger->capacity];

        if (!found->value || found->value == value)
            return found;
    }
}

static void enlarge(psk_ledger *ledger)
{
    psk_ledger old = *ledger;

    ledger->capacity *= 2;
    ledger->slots = PSK_ARRAY(ledger->arena, slot, ledger->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *find(ledger, old.slots[i].value) = old.slots[i];
}

static psk_verdict *open_verdict(psk_ledger *ledger, const psk_value *value)
{
    if (2 * ledger->count >= ledger->capacity)
        enlarge(ledger);

    slot *found = find(ledger, value);

    ledger->count += !found->value;
    found->value = value;
    return &found->verdict;
}

psk_verdict psk_verdict_on(const psk_ledger *ledger, const psk_value *value)
{
    return ledger ? find(ledger, value)->verdict : (psk_verdict){ 0 };
}

bool psk_is_lost(const psk_ledger *ledger, const psk_value *value)
{
    return psk_verdict_on(ledger, value).fate > PSK_KEPT;
}

void psk_record_fate(psk_ledger *ledger, const psk_value *value, psk_fate fate, const char *why)
{
    if (!ledger || !value)
        return;

    psk_verdict *verdict = open_verdict(ledger, value);

    if (fate >= verdict->fate) {
        verdict->fate = fate;
        verdict->why = why;
    }
    /* A value that only repeats its engine's default still acts, through what is derived from it.
     */
    for (size_t i = 0; i < PSK_COUNT(value->from); i++)
        psk_mark_even_if_idle(ledger, value->from[i], fate, why);
}

void psk_keep(psk_ledger *ledger, const psk_value *value)
{
    psk_record_fate(ledger, value, PSK_KEPT, NULL);
}

void psk_mark(psk_ledger *ledger, const psk_value *value, psk_fate fate, const char *why)
{
    if (value && value->idle)
        psk_keep(ledger, value);
    else
        psk_record_fate(ledger, value, fate, why);
}

void psk_approximate(psk_ledger *ledger, const psk_value *value, const char *how)
{
    psk_mark(ledger, value, PSK_APPROXIMATED, how);
}

void psk_drop(psk_ledger *ledger, const psk_value *value, const char *why)
{
    psk_mark(ledger, value, PSK_DROPPED, why);
}

void psk_mark_each(psk_ledger *ledger, const psk_effect *effect, const psk_param *params,
                   psk_fate fate, const char *why)
{
    for (; *params; params++)
        psk_mark(ledger, effect->values[*params], fate, why);
}

void psk_mark_even_if_idle(psk_ledger *ledger, const psk_value *value, psk_fate fate,
                           const char *why)
{
    if (value && psk_is_written(value))
        psk_record_fate(ledger, value, fate, why);
    else
        psk_mark(ledger, value, fate, why);
}

void psk_explain_absence(psk_ledger *ledger, const psk_value *value, const char *why)
{
    if (ledger && value && psk_verdict_on(ledger, value).fate == PSK_UNDECIDED)
        open_verdict(ledger, value)->why = why;
}
