/* pslint --server: the Language Server Protocol, on standard input and output.
 *
 * One message is handled at a time. A function that returns a `json_t *` gives the caller a
 * reference, and one that takes a `json_t *` that is not const takes the caller's. */
#pragma once

#include "project/fix.h"
#include "project/memo.h"
#include "pslint/pslint.h"

#include <jansson.h>

enum {
    LSP_MAX_MESSAGE_SIZE = 64 * 1024 * 1024,
    LSP_ERROR_MESSAGE = 1, /* the type of one that is shown or logged */
};

typedef enum {
    LSP_NO_ERROR = 0,
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_INTERNAL_ERROR = -32603,
    LSP_NOT_INITIALIZED = -32002,
} lsp_error;

/* What a client that takes no code action literals runs for a fix. */
#define LSP_APPLY_COMMAND "pslint.applyEdit"

typedef enum { LSP_STARTING, LSP_RUNNING, LSP_SHUT_DOWN } lsp_stage;

/* A text, and what it takes to find a place in it. */
typedef struct {
    psk_content content;
    PSK_LIST(size_t) lines; /* the offset at which each starts */
    bool is_ascii;
} lsp_text;

typedef struct {
    psk_arena arena;  /* holds all from here to `identity`, and is replaced by each edit */
    const char *uri;  /* as the client spells it */
    const char *path; /* absolute; NULL if the URI names no file */
    lsp_text text;
    json_int_t version;
    psk_identity identity; /* with no format if the file is none of ours */

    psk_arena results; /* holds the rest, and is emptied by each check */
    const char *group; /* documents that have the same one are checked together; or NULL */
    psk_diagnostics findings;
    psk_strings sources; /* the paths of the open documents that its check came to */
    uint64_t published;  /* a hash of what the client has, or 0 */
} lsp_document;

typedef struct {
    cli *c;
    const psk_lint_settings *settings;
    psk_arena *scratch; /* emptied after each message */
    lsp_stage stage;
    bool has_exited;
    /* What the client has said that it can do. */
    bool can_watch_files, can_apply_edits;
    bool takes_action_literals, takes_preferred_actions;
    bool takes_markdown_hover, takes_markdown_items, takes_newer_item_kinds;
    size_t requests; /* that have been sent to it */
    PSK_LIST(lsp_document *) documents;
    psk_memo memo;
    psk_map complaints; /* the failures that the user has been shown */

    lsp_error error; /* of the message in hand */
    const char *error_message;
} lsp_server;

/* Returns a request's result, where NULL stands for null. A notification's returns NULL. */
typedef json_t *lsp_handler(lsp_server *s, const json_t *params);

/* server.c */
/* Makes the answer to the message in hand an error. Returns NULL. */
json_t *lsp_fail(lsp_server *s, lsp_error error, const char *message);
/* Keeps `value` until the message is done with, and returns it. */
json_t *lsp_hold(lsp_server *s, json_t *value);
void lsp_notify(lsp_server *s, const char *method, json_t *params);
/* A string with U+FFFD for each byte that is not UTF-8. */
json_t *lsp_string(lsp_server *s, const char *text);

/* methods.c */
typedef struct {
    const char *name;
    lsp_handler *handle;
    bool is_request;
    const char *capability, *offer; /* a key of the server's capabilities, and its value as JSON */
} lsp_method;

/* NULL if there is none of that name. */
const lsp_method *lsp_method_named(const char *name);

/* framing.c */
typedef enum { LSP_FRAME_READ, LSP_FRAME_REFUSED, LSP_FRAME_END } lsp_frame;

/* Reads up to the body. `size` is what must be read or skipped next, even after a refusal. */
lsp_frame lsp_read_header(lsp_server *s, uint64_t *size);
/* False if the input ends first. With NULL for `bytes`, it skips them. */
bool lsp_read_body(char *bytes, uint64_t size);
void lsp_send(lsp_server *s, json_t *message);

/* uri.c */
/* NULL if it names no file on this machine. */
const char *lsp_path_of_uri(psk_arena *arena, const char *uri);

/* positions.c. The protocol counts from 0, and its columns are UTF-16 code units. */
/* `bytes` is not copied, and is followed by a NUL. */
lsp_text lsp_index_text(psk_arena *arena, const char *bytes, size_t size);
size_t lsp_line_at(const lsp_text *text, size_t offset);
/* Where the line's text ends, before its line break. */
size_t lsp_end_of_line(const lsp_text *text, size_t line);
/* False if `position` is none. One past the end of its line, or of the text, is at that end. */
bool lsp_offset_of(const lsp_text *text, const json_t *position, size_t *offset);
bool lsp_span_of(const lsp_text *text, const json_t *range, psk_span *span);
json_t *lsp_range(const lsp_text *text, size_t start, size_t end);

/* documents.c */
/* The one that `params.textDocument.uri` names, or NULL if it is not open. */
lsp_document *lsp_document_of(lsp_server *s, const json_t *params);
lsp_document *lsp_document_at(const lsp_server *s, const char *path);
void lsp_close_documents(void *server);
lsp_handler lsp_did_open, lsp_did_change, lsp_did_close;

/* events.c */
/* Whether opening or closing it can change a finding. */
bool lsp_document_matters(const lsp_server *s, const lsp_document *document);
lsp_handler lsp_did_save, lsp_did_change_files;

/* analysis.c */
/* Whether a check reads the document's text in place of its file. */
bool lsp_is_laid_over(const lsp_document *document);
/* The document's group as a project for psk_drive(), with every open text laid over its file. */
psk_project *lsp_project_of(lsp_server *s, psk_arena *arena, const lsp_document *document);
/* In the scratch arena. NULL for a file that is none of ours. */
const char *lsp_group_of(lsp_server *s, const lsp_document *document);
bool lsp_in_one_group(const lsp_document *a, const lsp_document *b);
/* Adds an item for each finding that no baseline knows. */
void lsp_list_findings(lsp_server *s, psk_batch *batch, psk_items *items);
/* Shows the user what cannot be read, unless it has been shown already. */
void lsp_complain(lsp_server *s, const char *message);
/* For a driver whose failures the check for findings has shown already. */
void lsp_pass_over(void *context, psk_problem problem);

/* editing.c */
lsp_handler lsp_hover, lsp_complete, lsp_find_definition;

/* diagnostics.c */
json_t *lsp_diagnostic(lsp_server *s, const lsp_document *document, const psk_diagnostic *finding);
/* Checks a document that was edited, and those that it affects, and publishes the findings. */
void lsp_check_edited(lsp_server *s, lsp_document *edited);
/* The same for all, after a change on disk. */
lsp_handler lsp_check_all;

/* actions.c */
/* Whether fixes go out as commands, which the server carries out by asking for an edit. */
bool lsp_uses_commands(const lsp_server *s);
lsp_handler lsp_code_actions, lsp_execute_command;

/* silence.c */
/* A comment to put in. Its text is NULL if none would silence the finding. */
psk_fix lsp_silence(lsp_server *s, const lsp_document *document, const psk_diagnostic *finding);
