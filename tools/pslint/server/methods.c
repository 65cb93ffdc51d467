/* The table of methods, and those that start and end the server. */
#include "pslint/server/server.h"

static lsp_handler initialize, watch_files, shut_down, leave;

/* clang-format off */
static const lsp_method methods[] = {
    { "initialize", initialize, .is_request = true },
    { "initialized", watch_files },
    { "shutdown", shut_down, .is_request = true },
    { "exit", leave },
    { "textDocument/hover", lsp_hover, .is_request = true, .capability = "hoverProvider", .offer = "true" },
    { "textDocument/completion", lsp_complete, .is_request = true, .capability = "completionProvider",
      .offer = "{\"triggerCharacters\": [\"<\", \"\\\"\", \"/\", \".\"]}" },
    { "textDocument/definition", lsp_find_definition, .is_request = true, .capability = "definitionProvider", .offer = "true" },
    { "textDocument/didOpen", lsp_did_open },
    /* Whole texts are asked for, so that the edit after a refused message puts all right again. */
    { "textDocument/didChange", lsp_did_change, .capability = "textDocumentSync",
      .offer = "{\"openClose\": true, \"change\": 1, \"save\": true}" },
    { "textDocument/didSave", lsp_did_save },
    { "textDocument/didClose", lsp_did_close },
    { "textDocument/codeAction", lsp_code_actions, .is_request = true, .capability = "codeActionProvider",
      .offer = "{\"codeActionKinds\": [\"quickfix\", \"source.fixAll\", \"source.fixAll.pslint\"]}" },
    { "workspace/executeCommand", lsp_execute_command, .is_request = true, .capability = "executeCommandProvider",
      .offer = "{\"commands\": [\"" LSP_APPLY_COMMAND "\"]}" },
    { "workspace/didChangeWatchedFiles", lsp_did_change_files },
};
/* clang-format on */

const lsp_method *lsp_method_named(const char *name)
{
    for (size_t i = 0; i < PSK_COUNT(methods); i++)
        if (psk_equal(methods[i].name, name))
            return &methods[i];
    return NULL;
}

/* A client lists its formats in the order in which it likes them. */
static bool prefers_markdown(const json_t *kinds)
{
    const char *first = json_string_value(json_array_get(kinds, 0));

    return first && psk_equal(first, "markdown");
}

static void read_capabilities(lsp_server *s, const json_t *client)
{
    const json_t *workspace = json_object_get(client, "workspace");
    const json_t *watching = json_object_get(workspace, "didChangeWatchedFiles");
    const json_t *document = json_object_get(client, "textDocument");
    const json_t *action = json_object_get(document, "codeAction");
    const json_t *hover = json_object_get(document, "hover");
    const json_t *completion = json_object_get(document, "completion");
    const json_t *item = json_object_get(completion, "completionItem");
    const json_t *item_kind = json_object_get(completion, "completionItemKind");

    s->can_watch_files = json_is_true(json_object_get(watching, "dynamicRegistration"));
    s->can_apply_edits = json_is_true(json_object_get(workspace, "applyEdit"));
    s->takes_action_literals = json_is_object(json_object_get(action, "codeActionLiteralSupport"));
    s->takes_preferred_actions = json_is_true(json_object_get(action, "isPreferredSupport"));
    s->takes_markdown_hover = prefers_markdown(json_object_get(hover, "contentFormat"));
    s->takes_markdown_items = prefers_markdown(json_object_get(item, "documentationFormat"));
    s->takes_newer_item_kinds = json_is_array(json_object_get(item_kind, "valueSet"));
}

static json_t *initialize(lsp_server *s, const json_t *params)
{
    json_t *capabilities = lsp_hold(s, json_pack("{ss}", "positionEncoding", "utf-16"));

    read_capabilities(s, json_object_get(params, "capabilities"));
    for (size_t i = 0; i < PSK_COUNT(methods); i++)
        if (methods[i].capability)
            json_object_set(capabilities, methods[i].capability,
                            lsp_hold(s, json_loads(methods[i].offer, JSON_DECODE_ANY, NULL)));
    if (!lsp_uses_commands(s))
        json_object_del(capabilities, "executeCommandProvider");
    if (!s->takes_action_literals)
        json_object_set_new(capabilities, "codeActionProvider", json_boolean(s->can_apply_edits));
    s->stage = LSP_RUNNING;
    return json_pack("{sOs{ssss}}", "capabilities", capabilities, "serverInfo", "name", "pslint",
                     "version", PSK_VERSION);
}

/* Any file may matter, since an asset can have any name. */
static json_t *watch_files(lsp_server *s, const json_t *params)
{
    (void)params;
    if (s->can_watch_files)
        lsp_send(s, json_pack("{sssss{s[{sssss{s[{ss}]}}]}}", "id", "watch", "method",
                              "client/registerCapability", "params", "registrations", "id", "files",
                              "method", "workspace/didChangeWatchedFiles", "registerOptions",
                              "watchers", "globPattern", "**/*"));
    s->can_watch_files = false;
    return NULL;
}

static json_t *shut_down(lsp_server *s, const json_t *params)
{
    (void)params;
    s->stage = LSP_SHUT_DOWN;
    return NULL;
}

static json_t *leave(lsp_server *s, const json_t *params)
{
    (void)params;
    s->has_exited = true;
    return NULL;
}
