#include "fs/output.h"

#include <stdio.h>

bool psk_write_stream(psk_stream stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream == PSK_STANDARD_OUTPUT ? stdout : stderr) == size;
}
