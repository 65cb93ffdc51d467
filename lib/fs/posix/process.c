#include "fs/process.h"

#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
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

/* glibc sets 64 MiB of addresses aside for each thread, which soon uses up a `ulimit -v`. */
static void spare_addresses(void)
{
#ifdef M_ARENA_MAX
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void psk_prepare_process(void)
{
    /* A closed pipe or a file size limit is then an error from write(), which can be explained. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    spare_addresses();
}

bool psk_is_terminal(psk_stream stream)
{
    return isatty(stream == PSK_STANDARD_OUTPUT ? STDOUT_FILENO : STDERR_FILENO);
}
