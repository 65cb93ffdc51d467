#include "fs/process.h"

#include "fs/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool psk_in_plain_locale(bool (*work)(void *context), void *context)
{
    const char *current = setlocale(LC_ALL, NULL);

    if (!current || strcmp(current, "C") == 0)
        return work(context);

    char *callers = _strdup(current);

    if (!callers)
        return false;

    /* The old msvcrt.dll refuses this, and there the change is the whole process's. */
    int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);

    (void)setlocale(LC_ALL, "C");

    bool result = work(context);

    (void)setlocale(LC_ALL, callers);
    if (scope != -1)
        _configthreadlocale(scope);
    free(callers);
    return result;
}

void psk_prepare_process(void)
{
    /* An empty card reader is then an error that can be explained, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    psk_prepare_console();
}
