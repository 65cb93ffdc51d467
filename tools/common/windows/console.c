/* Text in any script, and in colour, on a console. */
#include "common/windows/console.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 4096, LONGEST_CHARACTER = 4 };

/* By cli_stream. The console is the shell's too, so its modes are put back. */
static struct {
    bool is_console;
    DWORD mode;
} streams[CLI_ERROR + 1];
static UINT code_page;

static HANDLE handle_of(cli_stream stream)
{
    static const DWORD numbers[] = { STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE };

    return GetStdHandle(numbers[stream]);
}

static void add_to_modes(DWORD added)
{
    for (cli_stream stream = CLI_OUTPUT; stream <= CLI_ERROR; stream++)
        if (streams[stream].is_console)
            SetConsoleMode(handle_of(stream), streams[stream].mode | added);
}

static void restore_modes(void)
{
    add_to_modes(0);
    SetConsoleOutputCP(code_page);
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    restore_modes();
    return FALSE;
}

void cli_prepare_console(void)
{
    for (cli_stream stream = CLI_OUTPUT; stream <= CLI_ERROR; stream++)
        streams[stream].is_console = GetConsoleMode(handle_of(stream), &streams[stream].mode);
    code_page = GetConsoleOutputCP();
    /* For an output called /dev/stdout, which the library writes as bytes. */
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_modes);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    add_to_modes(ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* As much as fits in a block, up to the start of a character. */
static size_t next_block_size(const char *bytes, size_t size)
{
    size_t end = BLOCK_SIZE;

    if (size <= end)
        return size;
    while (end > BLOCK_SIZE - LONGEST_CHARACTER && (bytes[end] & 0xC0) == 0x80)
        end--;
    return end;
}

/* Wide characters come out right whatever the console's code page is. */
static bool write_to_console(HANDLE console, const char *bytes, size_t size)
{
    while (size > 0) {
        wchar_t wide[BLOCK_SIZE];
        size_t taken = next_block_size(bytes, size);
        int count = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)taken, wide, BLOCK_SIZE);
        DWORD put;

        if (!WriteConsoleW(console, wide, (DWORD)count, &put, NULL)) {
            errno = EIO;
            return false;
        }
        bytes += taken;
        size -= taken;
    }
    return true;
}

bool cli_write_stream(cli_stream stream, const char *bytes, size_t size)
{
    FILE *file = stream == CLI_OUTPUT ? stdout : stderr;

    if (streams[stream].is_console)
        return write_to_console(handle_of(stream), bytes, size);
    /* Windows buffers standard error too, when that is a pipe or a file. */
    return fwrite(bytes, 1, size, file) == size && (file == stdout || fflush(file) == 0);
}

/* isatty() would say yes to NUL as well. */
bool cli_is_terminal(cli_stream stream)
{
    DWORD mode;

    return GetConsoleMode(handle_of(stream), &mode);
}

/* The last column is left out, since an older console starts a new line once that is filled. */
size_t cli_terminal_width(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;

    if (!GetConsoleScreenBufferInfo(handle_of(CLI_OUTPUT), &screen))
        return 0;
    return (size_t)(screen.srWindow.Right - screen.srWindow.Left);
}

/* The C library gives EINVAL for most of them. */
bool cli_is_closed_pipe(int error)
{
    return error == EPIPE || error == EINVAL;
}
