#include "fs/input.h"

#include <unistd.h>

bool psk_input_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}
