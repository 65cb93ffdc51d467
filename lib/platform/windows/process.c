#include "platform/process.h"

#include "platform/input.h"
#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The console is the shell's too, and is left as it was found. */
static struct {
    UINT code_page;
    bool is_open[2]; /* by psk_stream */
    DWORD modes[2];
} console;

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

static HANDLE handle_of(psk_stream stream)
{
    return GetStdHandle(stream == PSK_STANDARD_OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static void restore_console(void)
{
    SetConsoleOutputCP(console.code_page);
    for (psk_stream stream = PSK_STANDARD_OUTPUT; stream <= PSK_STANDARD_ERROR; stream++)
        if (console.is_open[stream])
            SetConsoleMode(handle_of(stream), console.modes[stream]);
}

static void leave_console(void)
{
    (void)fflush(stdout);
    restore_console();
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    restore_console();
    return FALSE;
}

/* Has it take UTF-8, and the escapes for colour. */
static void prepare_console(void)
{
    for (psk_stream stream = PSK_STANDARD_OUTPUT; stream <= PSK_STANDARD_ERROR; stream++)
        console.is_open[stream] = GetConsoleMode(handle_of(stream), &console.modes[stream]);
    if (!console.is_open[PSK_STANDARD_OUTPUT] && !console.is_open[PSK_STANDARD_ERROR])
        return;
    console.code_page = GetConsoleOutputCP();
    (void)atexit(leave_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    for (psk_stream stream = PSK_STANDARD_OUTPUT; stream <= PSK_STANDARD_ERROR; stream++)
        if (console.is_open[stream])
            SetConsoleMode(handle_of(stream), console.modes[stream] | ENABLE_PROCESSED_OUTPUT |
                                                  ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void psk_prepare_process(void)
{
    /* An empty card reader is then an error that can be explained, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    prepare_console();
}

/* isatty() would say yes to NUL as well. */
static bool is_console(HANDLE handle)
{
    DWORD mode;

    return GetConsoleMode(handle, &mode);
}

bool psk_is_terminal(psk_stream stream)
{
    return is_console(handle_of(stream));
}

bool psk_input_is_terminal(void)
{
    return is_console(GetStdHandle(STD_INPUT_HANDLE));
}
