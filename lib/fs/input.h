/* What standard input is connected to. */
#pragma once

#include <stdbool.h>

bool psk_input_is_terminal(void);
