#include "fs/process.h"

#include <locale.h>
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
