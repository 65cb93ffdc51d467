/* `pslint --fix -` is a filter: an editor puts what it prints in place of the user's text. So the
 * text is owed from the start, and is given back at exit unless a fixed one has been printed. It
 * is kept outside the arenas, and so outlasts bad usage and a lack of memory. */
#include "pslint/pslint.h"

#include "common/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    bool is_owed;
    char *bytes; /* what has been read */
    size_t size;
    bool has_ended;
} text;

static bool print(const char *bytes, size_t size)
{
    return size == 0 || cli_write_stream(CLI_OUTPUT, bytes, size);
}

/* Returns 0 or an errno. */
static int print_all(void)
{
    char block[BUFSIZ];

    if (!print(text.bytes, text.size))
        return errno;
    while (!text.has_ended) {
        size_t size = fread(block, 1, sizeof block, stdin);

        if (!print(block, size) || ferror(stdin))
            return errno;
        text.has_ended = size < sizeof block;
    }
    return fflush(stdout) == 0 ? 0 : errno;
}

static void give_back(void)
{
    int error = text.is_owed ? print_all() : 0;

    free(text.bytes);
    if (!error)
        return;
    if (!cli_is_closed_pipe(error))
        (void)fprintf(stderr, "pslint: cannot copy standard input to standard output: %s\n",
                      strerror(error));
    _Exit(CLI_FAILED);
}

/* A command line with a mistake is never parsed to its end, so this goes by its words. */
static bool looks_like_filter(int argc, char *const *argv)
{
    bool fixes = false;
    bool reads_input = false;

    for (int i = 1; i < argc; i++) {
        if (psk_is_one_of(argv[i], "--diff --help -h --version -V"))
            return false;
        fixes = fixes || psk_equal(argv[i], "--fix");
        reads_input = reads_input || psk_equal(argv[i], "-") || psk_starts_with(argv[i], "--stdin");
    }
    return fixes && reads_input;
}

void pslint_guard_input(int argc, char *const *argv)
{
    text.is_owed = looks_like_filter(argc, argv) && !cli_is_terminal(CLI_INPUT);
    /* C has room for 32 of these, so the first cannot fail. */
    (void)atexit(give_back);
}

bool pslint_hold_input(cli *c, psk_lint_settings *settings)
{
    /* One byte more shows that the text is past the limit. */
    size_t wanted = psk_file_size_limit() + 1;

    text.is_owed = true;
    text.bytes = malloc(wanted);
    if (!text.bytes)
        psk_out_of_memory(c->arena);

    text.size = fread(text.bytes, 1, wanted, stdin);
    text.has_ended = text.size < wanted;
    settings->input = text.bytes;
    settings->input_size = text.size;
    if (ferror(stdin))
        cli_fail(c, "cannot read standard input: %s", strerror(errno));
    return !ferror(stdin);
}

void pslint_release_input(void)
{
    text.is_owed = false;
}
