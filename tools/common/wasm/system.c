#include "common/system.h"

#include <errno.h>
#include <stdio.h>

/* From web/src/imports.ts. */
bool js_is_terminal(cli_stream stream);
size_t js_terminal_width(void);
/* Gives the size of the paths that match, each with its NUL, and fills `paths` if they fit. */
size_t js_expand_wildcards(const char *path, char *paths, size_t room);

/* NOLINTNEXTLINE(readability-non-const-parameter): other systems change it */
bool cli_prepare_process(int *count, char ***arguments)
{
    static char buffer[1 << 16];

    (void)count;
    (void)arguments;
    /* musl would leave the module for each line, or each 1,024 bytes. */
    (void)setvbuf(stdout, buffer, js_is_terminal(CLI_OUTPUT) ? _IOLBF : _IOFBF, sizeof buffer);
    return true;
}

void cli_expand_wildcards(psk_arena *arena, const char *path, psk_strings *paths)
{
    if (!strpbrk(path, "*?"))
        return;

    size_t size = js_expand_wildcards(path, NULL, 0);
    char *found = psk_alloc(arena, size + 1);

    js_expand_wildcards(path, found, size);
    for (; *found; found += strlen(found) + 1)
        PSK_PUSH(arena, *paths, found);
}

bool cli_is_terminal(cli_stream stream)
{
    return js_is_terminal(stream);
}

size_t cli_terminal_width(void)
{
    return js_terminal_width();
}

bool cli_write_stream(cli_stream stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream == CLI_OUTPUT ? stdout : stderr) == size;
}

bool cli_is_closed_pipe(int error)
{
    return error == EPIPE;
}

/* There is one thread, so no progress is shown, and nothing waits or is locked. */

void cli_start_progress_thread(void)
{
}

void cli_sleep(unsigned milliseconds)
{
    (void)milliseconds;
}

void cli_lock_output(bool lock)
{
    (void)lock;
}
