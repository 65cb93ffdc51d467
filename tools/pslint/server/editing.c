/* Hover, completion and go to definition. */
#include "pslint/server/server.h"

#include "fs/path.h"
#include "project/ask.h"

/* The protocol's CompletionItemKind. A client that lists no kinds knows only those up to 18. */
static const struct {
    int newer, older;
} item_kinds[] = {
    [PSK_SUGGEST_FIELD] = { 5, 5 },
    [PSK_SUGGEST_CHOICE] = { 20, 12 },
    [PSK_SUGGEST_FILE] = { 17, 17 },
    [PSK_SUGGEST_FOLDER] = { 19, 17 },
};

/* The answer is empty if there is no such document, or it is none of ours. */
static psk_answer ask(lsp_server *s, const json_t *params, psk_topic topic, const lsp_text **text)
{
    const lsp_document *document = lsp_document_of(s, params);
    psk_question question = { .topic = topic };

    if (!document)
        return (psk_answer){ 0 };
    *text = &document->text;
    if (!lsp_offset_of(*text, json_object_get(params, "position"), &question.offset)) {
        lsp_fail(s, LSP_INVALID_PARAMS, "the request needs a position");
        return (psk_answer){ 0 };
    }
    if (!document->identity.format)
        return (psk_answer){ 0 };
    question.path = document->path;
    question.identity = document->identity;
    question.content = document->text.content;
    return psk_ask(lsp_project_of(s, s->scratch, document), &question);
}

/* The only markup in our help is a name in bold, and an escape before each '<'. */
static json_t *plain_text(lsp_server *s, const char *markdown)
{
    return lsp_string(
        s, psk_replace(s->scratch, psk_replace(s->scratch, markdown, "**", ""), "\\<", "<"));
}

static json_t *markup(lsp_server *s, const char *markdown, bool is_taken)
{
    json_t *value = is_taken ? lsp_string(s, markdown) : plain_text(s, markdown);

    return json_pack("{ssso}", "kind", is_taken ? "markdown" : "plaintext", "value", value);
}

json_t *lsp_hover(lsp_server *s, const json_t *params)
{
    const lsp_text *text = NULL;
    psk_hover hover = ask(s, params, PSK_ASK_HOVER, &text).hover;

    if (!hover.markdown)
        return NULL;

    json_t *contents = markup(s, hover.markdown, s->takes_markdown_hover);

    return json_pack("{soso}", "contents", contents, "range",
                     lsp_range(text, hover.span.start, hover.span.end));
}

static json_t *documentation(lsp_server *s, const char *markdown)
{
    if (!markdown)
        return NULL;
    return s->takes_markdown_items ? markup(s, markdown, true) : plain_text(s, markdown);
}

static json_t *completion_item(lsp_server *s, const psk_suggestion *suggestion, json_t *range)
{
    json_t *label = lsp_hold(s, lsp_string(s, suggestion->label));
    json_t *text = lsp_hold(s, lsp_string(s, suggestion->text));
    int kind = s->takes_newer_item_kinds ? item_kinds[suggestion->kind].newer
                                         : item_kinds[suggestion->kind].older;

    return json_pack("{sOsis{sOsO}so*}", "label", label, "kind", kind, "textEdit", "range", range,
                     "newText", text, "documentation", documentation(s, suggestion->markdown));
}

json_t *lsp_complete(lsp_server *s, const json_t *params)
{
    const lsp_text *text = NULL;
    psk_suggestions all = ask(s, params, PSK_ASK_SUGGESTIONS, &text).suggestions;

    if (s->error)
        return NULL;
    if (all.list.count == 0)
        return json_array();

    json_t *items = lsp_hold(s, json_array());
    json_t *range = lsp_hold(s, lsp_range(text, all.span.start, all.span.end));

    PSK_EACH (suggestion, all.list)
        json_array_append_new(items, completion_item(s, suggestion, range));
    return json_incref(items);
}

json_t *lsp_find_definition(lsp_server *s, const json_t *params)
{
    const lsp_text *text = NULL;
    const char *path = ask(s, params, PSK_ASK_DEFINITION, &text).definition;

    if (!path)
        return NULL;

    const lsp_document *open = lsp_document_at(s, path);
    json_t *uri = lsp_string(s, open ? open->uri : psk_uri_of(s->scratch, path));

    return json_pack("{soso}", "uri", uri, "range", lsp_range(text, 0, 0));
}
