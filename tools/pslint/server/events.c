/* Tells the events that can change a finding from those that cannot. */
#include "pslint/server/server.h"

#include "fs/file.h"
#include "fs/path.h"

/* The protocol's FileChangeType. */
enum { CREATED = 1, CHANGED, DELETED };

/* An asset may have any name, but then an effect has that name in it. */
static bool is_named_by_an_effect(const lsp_server *s, const char *lower_name)
{
    PSK_EACH (document, s->documents)
        if ((*document)->identity.format &&
            strstr(psk_lower(s->scratch, (*document)->text.content.bytes), lower_name))
            return true;
    return false;
}

static bool could_be_read(const lsp_server *s, const char *path)
{
    const char *name = psk_lower(s->scratch, psk_name_of(path));
    const char *baseline = s->settings->baseline;

    return psk_source_format_of_path(name) || psk_image_type_of_name(name) ||
           psk_ends_with(name, ".g3d") || is_named_by_an_effect(s, name) ||
           (baseline && psk_equal(psk_name_of(baseline), psk_name_of(path)));
}

bool lsp_document_matters(const lsp_server *s, const lsp_document *document)
{
    return document->identity.format ||
           (lsp_is_laid_over(document) && could_be_read(s, document->path));
}

static bool change_matters(const lsp_server *s, const json_t *file, json_int_t type)
{
    const char *uri = json_string_value(json_object_get(file, "uri"));
    const char *path = uri ? lsp_path_of_uri(s->scratch, uri) : NULL;

    if (!path || strstr(path, "/.git/"))
        return false;
    /* One event may stand for a whole folder, and nothing tells whether what has gone was one. */
    return type == DELETED || (type == CREATED && psk_is_folder(&psk_disk, path)) ||
           could_be_read(s, path);
}

json_t *lsp_did_save(lsp_server *s, const json_t *params)
{
    if (change_matters(s, json_object_get(params, "textDocument"), CHANGED))
        lsp_check_all(s, params);
    return NULL;
}

json_t *lsp_did_change_files(lsp_server *s, const json_t *params)
{
    const json_t *changes = json_object_get(params, "changes");

    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);

        if (change_matters(s, change, json_integer_value(json_object_get(change, "type"))))
            return lsp_check_all(s, params);
    }
    return NULL;
}
