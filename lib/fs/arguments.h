/* The command line. */
#pragma once

#include <stdbool.h>

/* Changes main()'s arguments into UTF-8 ones, which last as long as the process. False if there is
 * no memory for that. */
bool psk_take_arguments(int *count, char ***arguments);
