/* What belongs to the process or the thread as a whole: its locale, signals and terminal. */
#pragma once

#include <stdbool.h>

typedef enum { PSK_STANDARD_OUTPUT, PSK_STANDARD_ERROR } psk_stream;

/* Calls `work` with this thread in the C locale, and returns its result. False if there is no
 * memory for that. */
bool psk_in_plain_locale(bool (*work)(void *context), void *context);

/* For a tool's main(), and never for the library. */
void psk_prepare_process(void);

bool psk_is_terminal(psk_stream stream);
