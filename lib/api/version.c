/* What both libraries say of themselves. */
#include <pskit.h>

#include "diag/limits.h"

const char *psk_version(void)
{
    return PSK_VERSION;
}

size_t psk_file_size_limit(void)
{
    return PSK_MAX_FILE_SIZE;
}
