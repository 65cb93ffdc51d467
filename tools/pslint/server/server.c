/* JSON-RPC: takes each message to its method, and answers it. */
#include "pslint/server/server.h"

/* One message, on its way from the header to the answer. */
typedef struct {
    lsp_server *s;
    uint64_t unread; /* bytes of its body */
    json_t *message; /* owned, since the id must outlast a lack of memory */
    json_t *result;
    bool is_notification;
    bool has_ended; /* the input has */
} exchange;

json_t *lsp_fail(lsp_server *s, lsp_error error, const char *message)
{
    s->error = error;
    s->error_message = message;
    return NULL;
}

static void release_value(void *value)
{
    json_decref(value);
}

json_t *lsp_hold(lsp_server *s, json_t *value)
{
    if (!value)
        psk_out_of_memory(s->scratch);
    psk_defer(s->scratch, release_value)->resource = value;
    return value;
}

json_t *lsp_string(lsp_server *s, const char *text)
{
    return json_string(psk_valid_utf8(s->scratch, text, strlen(text)));
}

void lsp_notify(lsp_server *s, const char *method, json_t *params)
{
    lsp_send(s, json_pack("{ssso}", "method", method, "params", params));
}

static bool is_id(const json_t *id)
{
    return json_is_string(id) || json_is_number(id);
}

/* NULL for a string that a NUL would cut short. */
static const char *whole_string(const json_t *value)
{
    const char *text = json_string_value(value);

    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

static const char *fault_in(const json_t *message)
{
    const char *version = whole_string(json_object_get(message, "jsonrpc"));
    const json_t *id = json_object_get(message, "id");
    const json_t *params = json_object_get(message, "params");

    if (!version || !psk_equal(version, "2.0"))
        return "a message must be an object with \"jsonrpc\": \"2.0\"";
    if (!whole_string(json_object_get(message, "method")))
        return "the method must be a string";
    if (id && !is_id(id))
        return "the id must be a number or a string";
    if (params && !json_is_object(params) && !json_is_array(params) && !json_is_null(params))
        return "the params must be an object or an array";
    return NULL;
}

static json_t *call(lsp_server *s, const char *name, const json_t *params, bool is_request)
{
    const lsp_method *method = lsp_method_named(name);
    bool is_in_turn =
        psk_equal(name, "initialize") ? s->stage == LSP_STARTING : s->stage == LSP_RUNNING;

    if (method && method->is_request != is_request)
        method = NULL;
    if (method && (is_in_turn || psk_equal(name, "exit")))
        return method->handle(s, params);
    if (!is_request)
        return NULL;
    if (s->stage == LSP_STARTING)
        return lsp_fail(s, LSP_NOT_INITIALIZED, "the first request must be initialize");
    if (s->stage == LSP_SHUT_DOWN)
        return lsp_fail(s, LSP_INVALID_REQUEST, "the server has been shut down");
    if (method)
        return lsp_fail(s, LSP_INVALID_REQUEST, "the server is initialized already");
    return lsp_fail(s, LSP_METHOD_NOT_FOUND,
                    psk_sprintf(s->scratch, "there is no request called %.80s", name));
}

static void dispatch(exchange *e)
{
    const json_t *method = json_object_get(e->message, "method");
    const char *fault = fault_in(e->message);

    /* A response is never answered, and the server waits for none. */
    if (!method &&
        (json_object_get(e->message, "result") || json_object_get(e->message, "error"))) {
        e->is_notification = true;
    } else if (fault) {
        lsp_fail(e->s, LSP_INVALID_REQUEST, fault);
    } else {
        e->is_notification = !json_object_get(e->message, "id");
        e->result = call(e->s, json_string_value(method), json_object_get(e->message, "params"),
                         !e->is_notification);
    }
}

static void receive(void *context)
{
    exchange *e = context;
    lsp_server *s = e->s;
    lsp_frame frame = lsp_read_header(s, &e->unread);
    json_error_t error;

    e->has_ended = frame == LSP_FRAME_END;
    if (frame != LSP_FRAME_READ)
        return;

    size_t size = (size_t)e->unread;
    char *body = psk_alloc_unset(s->scratch, size);

    e->unread = 0;
    if (!lsp_read_body(body, size)) {
        lsp_fail(s, LSP_PARSE_ERROR, "the input ends in the middle of a message");
        return;
    }
    e->message = json_loadb(body, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (e->message)
        dispatch(e);
    else
        lsp_fail(s, LSP_PARSE_ERROR,
                 psk_sprintf(s->scratch, "the message is not JSON, at byte %d: %s", error.position,
                             error.text));
}

static void answer(const exchange *e)
{
    lsp_server *s = e->s;
    json_t *id = json_object_get(e->message, "id");

    id = is_id(id) ? id : NULL;
    if (e->is_notification && s->error)
        lsp_notify(s, "window/logMessage",
                   json_pack("{siso}", "type", LSP_ERROR_MESSAGE, "message",
                             lsp_string(s, s->error_message)));
    else if (s->error)
        lsp_send(s, json_pack("{sO?s{siso}}", "id", id, "error", "code", (int)s->error, "message",
                              lsp_string(s, s->error_message)));
    else if (!e->is_notification)
        lsp_send(s, json_pack("{sO?sO?}", "id", id, "result", e->result));
}

/* False at the end of the input. */
static bool serve_one(lsp_server *s)
{
    exchange e = { .s = s };

    s->error = LSP_NO_ERROR;
    if (!psk_try(s->scratch, receive, &e)) {
        psk_arena_reset(s->scratch);
        lsp_fail(s, LSP_INTERNAL_ERROR, PSK_NO_MEMORY);
    }
    if (!e.has_ended)
        answer(&e);
    json_decref(e.message);
    json_decref(e.result);
    psk_arena_reset(s->scratch);
    return !e.has_ended && lsp_read_body(NULL, e.unread);
}

void lsp_serve(cli *c, const psk_lint_settings *settings)
{
    lsp_server *s = PSK_NEW(c->arena, lsp_server);

    *s = (lsp_server){ .c = c, .settings = settings, .scratch = psk_subarena(c->arena) };
    s->memo.arena = psk_subarena(c->arena);
    psk_defer(c->arena, lsp_close_documents)->resource = s;
    while (!s->has_exited && serve_one(s))
        continue;
    if (s->stage != LSP_SHUT_DOWN)
        cli_raise(c, CLI_HAS_ERRORS);
}
