#include "fs/process.h"

#include <locale.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

bool psk_in_plain_locale(bool (*work)(void *context), void *context)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    if (!plain)
        return false;

    locale_t callers = uselocale(plain);
    bool result = work(context);

    uselocale(callers);
    freelocale(plain);
    return result;
}
