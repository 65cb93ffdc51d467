/* The texts that the editor has open. */
#include "pslint/server/server.h"

#include "fs/file.h"
#include "fs/path.h"

#include <stdlib.h>

static const json_t *member_of(const json_t *params, const char *key)
{
    return json_object_get(json_object_get(params, "textDocument"), key);
}

/* As a project has it: links are resolved in the folder, but not in the name. */
static const char *file_of(psk_arena *arena, const char *uri)
{
    const char *path = lsp_path_of_uri(arena, uri);

    if (!path || psk_is_folder(&psk_disk, path))
        return NULL;
    return psk_join(arena, psk_real_path(arena, &psk_disk, psk_folder_of(arena, path)),
                    psk_name_of(path));
}

lsp_document *lsp_document_at(const lsp_server *s, const char *path)
{
    PSK_EACH (document, s->documents)
        if (path && (*document)->path && psk_equal((*document)->path, path))
            return *document;
    return NULL;
}

/* One file has many URIs, since clients differ in what they escape. */
lsp_document *lsp_document_of(lsp_server *s, const json_t *params)
{
    const char *uri = json_string_value(member_of(params, "uri"));

    if (!uri)
        return NULL;
    PSK_EACH (document, s->documents)
        if (psk_equal((*document)->uri, uri))
            return *document;
    return lsp_document_at(s, file_of(s->scratch, uri));
}

static void free_document(void *resource)
{
    lsp_document *document = resource;

    psk_arena_free(&document->arena);
    psk_arena_free(&document->results);
    free(document);
}

void lsp_close_documents(void *server)
{
    lsp_server *s = server;

    while (s->documents.count > 0)
        free_document(s->documents.items[--s->documents.count]);
}

/* A file must show that it is an effect, but then stays one while an edit has it in pieces. */
static psk_identity identify(lsp_server *s, const lsp_document *document, const psk_content *text)
{
    if (!document->path)
        return (psk_identity){ 0 };

    psk_identity identity = psk_identify(s->scratch, psk_formats, document->path, text,
                                         document->identity.format != NULL);

    return identity.format ? identity : document->identity;
}

/* The document is left as it was if memory runs out. */
static void set_text(lsp_server *s, lsp_document *document, const psk_content *content,
                     const json_t *params)
{
    psk_arena *arena = psk_subarena(s->scratch);
    psk_arena old = document->arena;
    psk_identity identity = identify(s, document, content);
    const char *uri = psk_strdup(arena, document->uri);
    const char *path = psk_strdup(arena, document->path);

    document->text =
        lsp_index_text(arena, psk_copy(arena, content->bytes, content->size + 1), content->size);
    document->uri = uri;
    document->path = path;
    document->identity = identity;
    document->version = json_integer_value(member_of(params, "version"));
    document->findings = (psk_diagnostics){ 0 };
    document->published = 0;
    document->arena = *arena;
    *arena = old; /* and so is freed with the scratch arena */
}

static psk_content content_of(const json_t *string)
{
    size_t size = json_string_length(string);

    return psk_content_of(json_string_value(string), size);
}

static lsp_document *add_document(lsp_server *s, const char *uri, const psk_content *text,
                                  const json_t *params)
{
    psk_cleanup *held = psk_defer(s->scratch, free_document);
    lsp_document *document = calloc(1, sizeof *document);

    if (!document)
        psk_out_of_memory(s->scratch);
    held->resource = document;
    document->arena.parent = document->results.parent = s->scratch;
    document->uri = uri;
    document->path = file_of(s->scratch, uri);
    set_text(s, document, text, params);
    PSK_PUSH(s->c->arena, s->documents, document);
    held->resource = NULL;
    return document;
}

json_t *lsp_did_open(lsp_server *s, const json_t *params)
{
    const char *uri = json_string_value(member_of(params, "uri"));
    psk_content text = content_of(member_of(params, "text"));
    lsp_document *document = lsp_document_of(s, params);

    if (!uri || !text.bytes)
        return lsp_fail(s, LSP_INVALID_PARAMS, "didOpen needs a textDocument with uri and text");
    if (document)
        set_text(s, document, &text, params);
    else
        document = add_document(s, uri, &text, params);
    if (lsp_document_matters(s, document))
        return lsp_check_all(s, params);
    lsp_check_edited(s, document);
    return NULL;
}

static bool apply_change(psk_arena *arena, lsp_text *text, const json_t *change)
{
    psk_content added = content_of(json_object_get(change, "text"));
    const json_t *range = json_object_get(change, "range");
    psk_span span = psk_span_of(0, text->content.size);
    psk_text changed = { .arena = arena };

    if (!added.bytes || (range && !json_is_null(range) && !lsp_span_of(text, range, &span)))
        return false;
    psk_put_bytes(&changed, text->content.bytes, span.start);
    psk_put_bytes(&changed, added.bytes, added.size);
    psk_put_bytes(&changed, text->content.bytes + span.end, text->content.size - span.end);
    *text = lsp_index_text(arena, psk_string(&changed), changed.size);
    return changed.size <= LSP_MAX_MESSAGE_SIZE;
}

json_t *lsp_did_change(lsp_server *s, const json_t *params)
{
    lsp_document *document = lsp_document_of(s, params);
    const json_t *changes = json_object_get(params, "contentChanges");
    psk_arena *arenas[] = { psk_subarena(s->scratch), psk_subarena(s->scratch) };

    if (!document || !json_is_array(changes))
        return lsp_fail(s, LSP_INVALID_PARAMS, "didChange needs an open file and contentChanges");

    lsp_text text = document->text;

    for (size_t i = 0; i < json_array_size(changes); i++) {
        psk_arena_reset(arenas[i % 2]);
        if (!apply_change(arenas[i % 2], &text, json_array_get(changes, i)))
            return lsp_fail(s, LSP_INVALID_PARAMS,
                            "a change has no text, a wrong range or too large a result");
    }
    set_text(s, document, &text.content, params);
    lsp_check_edited(s, document);
    return NULL;
}

json_t *lsp_did_close(lsp_server *s, const json_t *params)
{
    lsp_document *document = lsp_document_of(s, params);
    size_t kept = 0;

    if (!document)
        return NULL;
    psk_defer(s->scratch, free_document)->resource = document;
    PSK_EACH (other, s->documents)
        if (*other != document)
            s->documents.items[kept++] = *other;
    s->documents.count = kept;
    lsp_notify(s, "textDocument/publishDiagnostics",
               json_pack("{sss[]}", "uri", document->uri, "diagnostics"));
    return lsp_document_matters(s, document) ? lsp_check_all(s, params) : NULL;
}
