/* What only a command line needs from the system. posix/ and windows/ each have all of it. */
#pragma once

#include "common/cli.h"

/* Sets up signals and the console, and makes main()'s arguments UTF-8 ones that last as long as the
 * process. False if there is no memory. */
bool cli_prepare_process(int *count, char ***arguments);
/* Adds what a path's wildcards match to `paths`, where the shell leaves that to the program. */
void cli_expand_wildcards(psk_arena *arena, const char *path, psk_strings *paths);

bool cli_is_terminal(cli_stream stream);
/* The columns of the terminal that standard output goes to, or 0 if that is not known. */
size_t cli_terminal_width(void);
/* As fwrite(). A terminal must get whole UTF-8 characters. False, with errno set, if it fails. */
bool cli_write_stream(cli_stream stream, const char *bytes, size_t size);
/* Whether a write failed because the other end of a pipe was closed. */
bool cli_is_closed_pipe(int error);

/* Calls cli_show_progress() on a thread that nothing waits for. */
void cli_start_progress_thread(void);
void cli_sleep(unsigned milliseconds);
/* Takes or lets go of the one lock that keeps the threads' output apart. */
void cli_lock_output(bool lock);
