/* Standard input, for a filter that must keep its own copy of what it reads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool psk_input_is_terminal(void);
/* Makes standard input give these bytes and end. `rest` becomes the open file that it was, for
 * psk_read_bytes(). Returns 0 or a code for psk_file_error(). */
int psk_replay_input(const char *bytes, size_t size, int *rest);
