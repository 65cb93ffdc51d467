/* Turns the marks on an effect's values into a conversion's ledger. */
#pragma once

#include "convert/conversion.h"

/* Marks each value of `stated` by whether `read_back` still has it. */
void psk_mark_by_comparing(psk_conversion *conversion, const psk_effect *stated,
                           const psk_effect *read_back);
/* Comes first, and keeps what `read_back`, which is for another engine, says in other terms. */
void psk_mark_by_playing(psk_conversion *conversion, const psk_effect *stated,
                         const psk_effect *read_back);
/* `played` is NULL if the effect was written as stated. */
void psk_write_ledger(psk_conversion *conversion, const psk_effect *stated,
                      const psk_effect *played);
