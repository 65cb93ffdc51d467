/* Checks the open documents, and tells the client what was found. */
#include "pslint/server/server.h"

#include "project/survey.h"

static const int severities[PSK_SEVERITY_COUNT] = {
    [PSK_ERROR] = 1, [PSK_WARNING] = 2, [PSK_NOTE] = 3
};

typedef struct {
    lsp_server *s;
    PSK_LIST(lsp_document *) members;
} group_check;

json_t *lsp_diagnostic(lsp_server *s, const lsp_document *document, const psk_diagnostic *finding)
{
    const char *message = finding->help
                              ? psk_concat(s->scratch, finding->message, "\nhelp: ", finding->help)
                              : finding->message;

    return json_pack("{sosissssso}", "range",
                     lsp_range(&document->text, finding->start.offset, finding->end.offset),
                     "severity", severities[finding->severity], "source", "pslint", "code",
                     psk_rules[finding->rule].name, "message", lsp_string(s, message));
}

/* Sends nothing if the client has these findings already. */
static void publish(lsp_server *s, lsp_document *document)
{
    psk_text all = { .arena = s->scratch };

    PSK_EACH (item, document->findings)
        psk_putf(&all, "%u %u %d %d %s %s\n", (*item)->start.offset, (*item)->end.offset,
                 (int)(*item)->rule, (int)(*item)->severity, (*item)->message,
                 (*item)->help ? (*item)->help : "");

    uint64_t hash = psk_hash(psk_string(&all)) | 1;

    if (hash == document->published)
        return;

    json_t *list = lsp_hold(s, json_array());

    PSK_EACH (finding, document->findings)
        json_array_append(list, lsp_hold(s, lsp_diagnostic(s, document, *finding)));
    lsp_notify(s, "textDocument/publishDiagnostics",
               json_pack("{sssIsO}", "uri", document->uri, "version", document->version,
                         "diagnostics", list));
    document->published = hash;
}

static void note_source(const group_check *check, psk_map *noted, const char *path)
{
    if (lsp_document_at(check->s, path) &&
        psk_map_add(check->s->scratch, noted, psk_strdup(check->s->scratch, path)))
        PSK_EACH (member, check->members)
            PSK_PUSH(&(*member)->results, (*member)->sources,
                     psk_strdup(&(*member)->results, path));
}

static void take_batch(void *context, psk_batch *batch, psk_items *items)
{
    psk_map noted = { 0 };

    for (size_t i = 0; i < batch->count; i++) {
        PSK_EACH (input, batch->groups[i]->inputs) {
            note_source(context, &noted, (*input)->path);
            if ((*input)->outcome)
                PSK_EACH (reached, (*input)->outcome->reached)
                    note_source(context, &noted, reached->path);
        }
    }
    lsp_list_findings(((group_check *)context)->s, batch, items);
}

static void take_finding(void *context, const void *payload)
{
    const group_check *check = context;
    const psk_diagnostic *finding = payload;

    PSK_EACH (member, check->members)
        if (psk_equal((*member)->path, finding->file))
            PSK_PUSH(&(*member)->results, (*member)->findings,
                     psk_copy_diagnostic(&(*member)->results, finding));
}

static void complain(void *context, psk_problem problem)
{
    lsp_complain(((group_check *)context)->s, problem.text);
}

static void start_afresh(lsp_server *s, lsp_document *document, const char *group)
{
    const char *kept = psk_strdup(s->scratch, group);

    document->group = NULL;
    document->findings = (psk_diagnostics){ 0 };
    document->sources = (psk_strings){ 0 };
    psk_arena_reset(&document->results);
    document->group = psk_strdup(&document->results, kept);
}

/* `done` has the groups that were checked for this message. */
static void check_group(lsp_server *s, lsp_document *document, psk_map *done)
{
    group_check check = { .s = s };

    if (document->group && psk_map_add(s->scratch, done, psk_strdup(s->scratch, document->group))) {
        psk_arena *arena = psk_subarena(s->scratch);

        PSK_EACH (other, s->documents)
            if (lsp_in_one_group(*other, document))
                PSK_PUSH(s->scratch, check.members, *other);
        PSK_EACH (member, check.members)
            start_afresh(s, *member, (*member)->group);
        psk_drive(lsp_project_of(s, arena, document),
                  &(psk_driver){ take_batch, take_finding, complain, &check });
        psk_arena_free(arena);
    }
    publish(s, document);
    PSK_EACH (member, check.members)
        publish(s, *member);
}

static bool depends_on(const lsp_document *document, const lsp_document *source)
{
    PSK_EACH (path, document->sources)
        if (source->path && psk_equal(*path, source->path))
            return true;
    return false;
}

void lsp_check_edited(lsp_server *s, lsp_document *edited)
{
    psk_map done = { 0 };

    if (!edited->group)
        start_afresh(s, edited, lsp_group_of(s, edited));
    check_group(s, edited, &done);
    PSK_EACH (document, s->documents)
        if (depends_on(*document, edited))
            check_group(s, *document, &done);
}

json_t *lsp_check_all(lsp_server *s, const json_t *params)
{
    lsp_document *named = lsp_document_of(s, params);
    psk_map done = { 0 };

    psk_clear_memo(&s->memo);
    PSK_EACH (document, s->documents)
        start_afresh(s, *document, lsp_group_of(s, *document));
    if (named) {
        named->published = 0;
        check_group(s, named, &done);
    }
    PSK_EACH (document, s->documents)
        check_group(s, *document, &done);
    return NULL;
}
