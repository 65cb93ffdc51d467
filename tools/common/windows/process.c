#include "common/windows/console.h"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>

/* How the C library gives wmain() its arguments. It is documented, but in no header. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands,
                   int *new_mode);

/* Those that main() gets have lost whatever the system's code page lacks. */
static bool take_arguments(int *count, char ***arguments)
{
    wchar_t **wide;
    wchar_t **environment;
    int new_mode = 0;

    if (__wgetmainargs(count, &wide, &environment, FALSE, &new_mode) != 0)
        return false;

    size_t list_size = ((size_t)*count + 1) * sizeof(char *);
    size_t room = 0;

    for (int i = 0; i < *count; i++)
        room += 3 * wcslen(wide[i]) + 1;
    *arguments = calloc(list_size + room, 1);
    if (!*arguments)
        return false;

    char *text = (char *)*arguments + list_size;

    for (int i = 0; i < *count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, (int)room, NULL, NULL);

        (*arguments)[i] = text;
        text += size;
        room -= (size_t)size;
    }
    return true;
}

bool cli_prepare_process(int *count, char ***arguments)
{
    /* An empty card reader is then an error that can be explained, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    cli_prepare_console();
    return take_arguments(count, arguments);
}

static void show_progress(void *unused)
{
    (void)unused;
    cli_show_progress();
}

void cli_start_progress_thread(void)
{
    (void)_beginthread(show_progress, 0, NULL);
}

void cli_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}

void cli_lock_output(bool lock)
{
    static SRWLOCK mutex = SRWLOCK_INIT;

    (lock ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&mutex);
}
