/* Messages on a stream: header lines, an empty line, and as many bytes as Content-Length says. */
#include "pslint/server/server.h"

#include <stdio.h>
#include <stdlib.h>

#define LENGTH_FIELD "content-length:"

enum { LINE_SIZE = 256 };

/* In lower case, without its line break. Of a long line, only the end is kept. */
static bool read_line(char line[LINE_SIZE])
{
    size_t size = 0;

    for (int c = getchar(); c != '\n'; c = getchar()) {
        if (c == EOF)
            return false;
        if (size == LINE_SIZE - 1) {
            size = LINE_SIZE / 2;
            memmove(line, line + LINE_SIZE - 1 - size, size);
        }
        if (c != '\r')
            line[size++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c + !c);
    }
    line[size] = '\0';
    return true;
}

static bool parse_length(const char *text, uint64_t *size)
{
    const char *digits = text + strspn(text, " \t");
    const char *end = digits + strspn(digits, PSK_DIGITS);

    if (end == digits || end[strspn(end, " \t")])
        return false;
    *size = strtoull(digits, NULL, 10);
    return true;
}

static lsp_frame refuse(lsp_server *s, lsp_error error, const char *message)
{
    lsp_fail(s, error, message);
    return LSP_FRAME_REFUSED;
}

lsp_frame lsp_read_header(lsp_server *s, uint64_t *size)
{
    char line[LINE_SIZE] = "";
    bool has_lines = false;
    bool has_length = false;

    *size = 0;
    while (!has_lines || *line) {
        if (!read_line(line))
            return LSP_FRAME_END;

        /* The body of a message with no length runs into the next header, which is found again. */
        const char *field = strstr(line, LENGTH_FIELD);

        has_lines = has_lines || *line;
        if (field && parse_length(field + strlen(LENGTH_FIELD), size))
            has_length = true;
    }
    if (!has_length)
        return refuse(s, LSP_PARSE_ERROR, "the header has no Content-Length that is a number");
    if (*size > LSP_MAX_MESSAGE_SIZE)
        return refuse(s, LSP_INVALID_REQUEST,
                      psk_sprintf(s->scratch, "the message's size is past the limit of %d MiB",
                                  LSP_MAX_MESSAGE_SIZE >> 20));
    return LSP_FRAME_READ;
}

bool lsp_read_body(char *bytes, uint64_t size)
{
    char skipped[BUFSIZ];

    if (bytes)
        return fread(bytes, 1, (size_t)size, stdin) == size;
    while (size > 0) {
        size_t part = size < sizeof skipped ? (size_t)size : sizeof skipped;

        if (fread(skipped, 1, part, stdin) != part)
            return false;
        size -= part;
    }
    return true;
}

void lsp_send(lsp_server *s, json_t *message)
{
    json_object_set_new(lsp_hold(s, message), "jsonrpc", json_string("2.0"));

    psk_cleanup *held = psk_defer(s->scratch, free);
    char *body = json_dumps(message, JSON_COMPACT);

    held->resource = body;
    if (!body)
        psk_out_of_memory(s->scratch);
    cli_print(s->c, psk_sprintf(s->scratch, "Content-Length: %zu\r\n\r\n", strlen(body)));
    cli_print(s->c, body);
    cli_flush(s->c);
    psk_release(held);
}
