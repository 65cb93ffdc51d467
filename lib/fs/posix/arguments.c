#include "fs/arguments.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): other systems change it */
bool psk_take_arguments(int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    return true;
}
