/* Hover, completion and go to definition. */
#include "pslint/server/server.h"

#include "core/path.h"
#include "project/ask.h"

/* The protocol's CompletionItemKind. */
static const int item_kinds[] = {
    [PSK_SUGGEST_FIELD] = 5,
    [PSK_SUGGEST_CHOICE] = 20,
    [PSK_SUGGEST_FILE] = 17,
    [PSK_SUGGEST_FOLDER] = 19,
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

/* Our Markdown has only bold, code and escapes. */
static const char *plain_text(psk_arena *arena, const char *markdown)
{
    psk_text plain = { .arena = arena };
    bool in_code = false;

    for (const char *c = markdown; *c; c++) {
        if (*c == '`')
            in_code = !in_code;
        else if (!in_code && *c == '\\' && c[1])
            psk_put_char(&plain, *++c);
        else if (in_code || *c != '*')
            psk_put_char(&plain, *c);
    }
    return psk_string(&plain);
}

static json_t *markup(lsp_server *s, const char *markdown, bool is_taken)
{
    const char *text = is_taken ? markdown : plain_text(s->scratch, markdown);

    return json_pack("{ssso}", "kind", is_taken ? "markdown" : "plaintext", "value",
                     lsp_string(s, text));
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

static json_t *completion_item(lsp_server *s, const psk_suggestion *suggestion, json_t *range)
{
    json_t *label = lsp_hold(s, lsp_string(s, suggestion->label));
    json_t *text = lsp_hold(s, lsp_string(s, suggestion->text));
    json_t *help =
        suggestion->markdown ? markup(s, suggestion->markdown, s->takes_markdown_items) : NULL;

    return json_pack("{sOsis{sOsO}so*}", "label", label, "kind", item_kinds[suggestion->kind],
                     "textEdit", "range", range, "newText", text, "documentation", help);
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
