/* The locale of a thread. */
#pragma once

#include <stdbool.h>

/* Calls `work` with this thread in the C locale, and returns its result. False if there is no
 * memory for that. */
bool psk_in_plain_locale(bool (*work)(void *context), void *context);
