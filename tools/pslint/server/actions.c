/* Code actions: a finding's own fix, all the safe fixes, and a comment that silences a finding. */
#include "pslint/server/server.h"

#include "project/fix.h"

#define QUICK_FIX "quickfix"
#define FIX_ALL "source.fixAll.pslint"

/* Each comment costs a check, and a selection may hold a thousand findings. */
enum { MOST_COMMENTS = 10 };

typedef struct {
    lsp_server *s;
    const lsp_document *document;
    json_t *actions;
} menu;

static json_t *edit_of(const menu *m, size_t start, size_t end, const char *text)
{
    return json_pack("{soso}", "range", lsp_range(&m->document->text, start, end), "newText",
                     lsp_string(m->s, text));
}

/* Returns the action, which the menu holds. */
static json_t *add_action(const menu *m, const char *kind, const char *title, json_t *edits)
{
    json_t *action = lsp_hold(
        m->s, json_pack("{s{s{so}}ss}", "edit", "changes", m->document->uri, edits, "kind", kind));

    json_object_set_new(action, "title", lsp_string(m->s, psk_printable(m->s->scratch, title)));
    json_array_append(m->actions, action);
    return action;
}

static json_t *add_quick_fix(const menu *m, const psk_diagnostic *finding, const char *title,
                             const psk_fix *fix)
{
    json_t *edit = edit_of(m, fix->start.offset, fix->end.offset, fix->text);
    json_t *action = add_action(m, QUICK_FIX, title, json_pack("[o]", edit));

    json_object_set_new(action, "diagnostics",
                        json_pack("[o]", lsp_diagnostic(m->s, m->document, finding)));
    return action;
}

static const char *title_of(const menu *m, const psk_fix *fix)
{
    psk_arena *arena = m->s->scratch;
    const char *old = psk_strndup(arena, m->document->text.content.bytes + fix->start.offset,
                                  fix->end.offset - fix->start.offset);

    if (!*old)
        return psk_sprintf(arena, "Insert '%.60s'", fix->text);
    if (!*fix->text)
        return psk_sprintf(arena, "Remove '%.60s'", old);
    return psk_sprintf(arena, "Change '%.60s' to '%.60s'", old, fix->text);
}

static void offer_fix(const menu *m, const psk_diagnostic *finding)
{
    const psk_fix *fix = &finding->fix;
    bool is_safe = fix->safety == PSK_SAFE_FIX;

    if (fix->safety == PSK_NO_FIX || fix->end.offset > m->document->text.content.size)
        return;

    const char *title =
        psk_concat(m->s->scratch, title_of(m, fix), is_safe ? "" : " (a guess)", "");

    json_t *action = add_quick_fix(m, finding, title, fix);

    if (m->s->takes_preferred_actions)
        json_object_set_new(action, "isPreferred", json_boolean(is_safe));
}

static void offer_comment(const menu *m, const psk_diagnostic *finding)
{
    psk_fix comment = lsp_silence(m->s, m->document, finding);

    if (comment.text)
        add_quick_fix(m, finding,
                      psk_sprintf(m->s->scratch, "Ignore %s here", psk_rules[finding->rule].name),
                      &comment);
}

static const char *line_of(psk_arena *arena, const lsp_text *text, size_t line)
{
    size_t start = text->lines.items[line];

    return psk_strndup(arena, text->content.bytes + start, lsp_end_of_line(text, line) - start);
}

/* An edit for each line that differs, which leaves the cursor and marks of the others alone. */
static json_t *edits_to(const menu *m, const psk_content *after)
{
    psk_arena *arena = m->s->scratch;
    const lsp_text *old = &m->document->text;
    lsp_text fixed = lsp_index_text(arena, after->bytes, after->size);
    json_t *edits = lsp_hold(m->s, json_array());

    if (fixed.lines.count != old->lines.count || strlen(after->bytes) < after->size)
        return json_pack("[{soss%}]", "range", lsp_range(old, 0, old->content.size), "newText",
                         after->bytes, after->size);
    for (size_t i = 0; i < old->lines.count; i++) {
        size_t start = old->lines.items[i];
        size_t end = lsp_end_of_line(old, i);
        const char *line = line_of(arena, &fixed, i);

        if (strlen(line) != end - start ||
            memcmp(line, old->content.bytes + start, end - start) != 0)
            json_array_append(edits, lsp_hold(m->s, edit_of(m, start, end, line)));
    }
    return json_incref(edits);
}

static bool is_own_file(void *context, const char *path)
{
    return psk_equal(((const menu *)context)->document->path, path);
}

static void fix_batch(void *context, psk_batch *batch, psk_items *items)
{
    const menu *m = context;
    psk_fixed_files files =
        psk_fix_within(batch, PSK_SAFE_FIX, (psk_fix_bounds){ is_own_file, context });

    (void)items;
    PSK_EACH (file, files)
        if (is_own_file(context, file->path) && file->count > 0)
            add_action(m, FIX_ALL, "Fix all that has one right answer", edits_to(m, &file->after));
}

static bool has_safe_fix(const lsp_document *document)
{
    PSK_EACH (finding, document->findings)
        if ((*finding)->fix.safety == PSK_SAFE_FIX)
            return true;
    return false;
}

/* Kinds are a hierarchy, with dots between the levels. */
static bool is_wanted(const json_t *only, const char *kind)
{
    for (size_t i = 0; i < json_array_size(only); i++) {
        const char *wanted = json_string_value(json_array_get(only, i));

        if (wanted && psk_starts_with(kind, wanted) &&
            (!*wanted || !kind[strlen(wanted)] || kind[strlen(wanted)] == '.'))
            return true;
    }
    return json_array_size(only) == 0;
}

static bool touches(const psk_diagnostic *finding, psk_span span)
{
    return finding->start.offset <= span.end && finding->end.offset >= span.start;
}

/* A client may list the findings of the cursor's whole line. */
static psk_diagnostics findings_at(const menu *m, psk_span span, const json_t *listed)
{
    psk_arena *arena = m->s->scratch;
    psk_diagnostics chosen = { 0 };
    psk_map starts = { 0 };
    psk_span other;

    for (size_t i = 0; i < json_array_size(listed); i++)
        if (lsp_span_of(&m->document->text, json_object_get(json_array_get(listed, i), "range"),
                        &other))
            psk_map_add(arena, &starts, psk_sprintf(arena, "%u", other.start));
    PSK_EACH (finding, m->document->findings)
        if (touches(*finding, span) ||
            psk_map_get(&starts, psk_sprintf(arena, "%u", (*finding)->start.offset)))
            PSK_PUSH(arena, chosen, *finding);
    return chosen;
}

bool lsp_uses_commands(const lsp_server *s)
{
    return !s->takes_action_literals && s->can_apply_edits;
}

static json_t *as_commands(const json_t *actions)
{
    json_t *commands = json_array();

    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);

        json_array_append_new(
            commands, json_pack("{sOsss[O]}", "title", json_object_get(action, "title"), "command",
                                LSP_APPLY_COMMAND, "arguments", json_object_get(action, "edit")));
    }
    return commands;
}

json_t *lsp_code_actions(lsp_server *s, const json_t *params)
{
    menu m = { .s = s,
               .document = lsp_document_of(s, params),
               .actions = lsp_hold(s, json_array()) };
    const json_t *context = json_object_get(params, "context");
    const json_t *only = json_object_get(context, "only");
    psk_span span;

    if (!json_object_get(params, "textDocument"))
        return lsp_fail(s, LSP_INVALID_PARAMS, "codeAction needs a textDocument");
    if (!m.document)
        return json_incref(m.actions);
    if (!lsp_span_of(&m.document->text, json_object_get(params, "range"), &span))
        return lsp_fail(s, LSP_INVALID_PARAMS, "codeAction needs a range");
    if (is_wanted(only, QUICK_FIX)) {
        psk_diagnostics chosen = findings_at(&m, span, json_object_get(context, "diagnostics"));

        PSK_EACH (finding, chosen)
            offer_fix(&m, *finding);
        for (size_t i = 0; i < chosen.count && i < MOST_COMMENTS; i++)
            offer_comment(&m, chosen.items[i]);
    }
    if (is_wanted(only, FIX_ALL) && has_safe_fix(m.document))
        psk_drive(lsp_project_of(s, psk_subarena(s->scratch), m.document),
                  &(psk_driver){ .process = fix_batch, .fail = lsp_pass_over, .context = &m });
    if (s->takes_action_literals)
        return json_incref(m.actions);
    return s->can_apply_edits ? as_commands(m.actions) : json_array();
}

json_t *lsp_execute_command(lsp_server *s, const json_t *params)
{
    const char *command = json_string_value(json_object_get(params, "command"));
    json_t *edit = json_array_get(json_object_get(params, "arguments"), 0);

    if (!lsp_uses_commands(s))
        return lsp_fail(s, LSP_INVALID_PARAMS, "this client has been offered no command");
    if (!command || !psk_equal(command, LSP_APPLY_COMMAND) || !json_is_object(edit))
        return lsp_fail(s, LSP_INVALID_PARAMS,
                        "the only command is " LSP_APPLY_COMMAND ", which takes an edit");
    lsp_send(s, json_pack("{sssss{sO}}", "id", psk_sprintf(s->scratch, "edit-%zu", ++s->requests),
                          "method", "workspace/applyEdit", "params", "edit", edit));
    return NULL;
}
