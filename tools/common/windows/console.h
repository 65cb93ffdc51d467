#pragma once

#include "common/system.h"

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

/* Has it take the escapes for colour, until the process ends. */
void cli_prepare_console(void);
