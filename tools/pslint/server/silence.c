/* Finds the place for a comment that silences a finding, by trying it. */
#include "pslint/server/server.h"

#include "shared/suppress.h"

typedef struct {
    lsp_server *s;
    const lsp_document *document;
    const psk_diagnostic *finding;
    size_t moved_to;             /* the finding's offset, with the comment in */
    long change[PSK_RULE_COUNT]; /* in the number of the document's findings */
    bool remains;
} trial;

static void take_batch(void *context, psk_batch *batch, psk_items *items)
{
    lsp_list_findings(((trial *)context)->s, batch, items);
}

static void take_finding(void *context, const void *payload)
{
    trial *t = context;
    const psk_diagnostic *finding = payload;

    if (!psk_equal(finding->file, t->document->path))
        return;
    t->change[finding->rule]++;
    if (finding->rule == t->finding->rule && finding->start.offset == t->moved_to)
        t->remains = true;
}

/* Whether the finding goes, and no other comes. */
static bool works(lsp_server *s, const lsp_document *document, const psk_diagnostic *finding,
                  const psk_fix *comment)
{
    psk_arena *arena = psk_subarena(s->scratch);
    psk_project *project = lsp_project_of(s, arena, document);
    const psk_content *old = &document->text.content;
    size_t at = comment->start.offset;
    psk_text text = { .arena = arena };
    trial t = { .s = s,
                .document = document,
                .finding = finding,
                .moved_to = finding->start.offset + strlen(comment->text) };

    psk_put_bytes(&text, old->bytes, at);
    psk_put(&text, comment->text);
    psk_put_bytes(&text, old->bytes + at, old->size - at);

    psk_content content = psk_content_of(text.bytes, text.size);

    psk_map_set(arena, &project->overlay, document->path, &content);
    PSK_EACH (known, document->findings)
        t.change[(*known)->rule]--;
    psk_drive(project, &(psk_driver){ take_batch, take_finding, lsp_pass_over, &t });
    psk_arena_free(arena);
    for (size_t rule = 0; rule < PSK_RULE_COUNT; rule++)
        if (t.change[rule] > 0)
            return false;
    return !t.remains && t.change[finding->rule] < 0;
}

/* Where the innermost statement or element around `offset` starts. */
static size_t statement_at(lsp_server *s, const lsp_document *document, size_t offset)
{
    psk_arena *arena = psk_subarena(s->scratch);
    psk_checker checker = psk_checker_new(arena, (psk_host){ .formats = psk_formats });
    const psk_document *tree = psk_read_document(&checker, document->path, document->text.content,
                                                 document->identity.format);
    size_t start = offset;

    for (const psk_node *node = tree->root; node;) {
        bool is_around = node->kind != PSK_NODE_ATTRIBUTE && node->span.start <= offset &&
                         offset <= node->span.end;

        start = is_around ? node->span.start : start;
        node = is_around ? node->first : node->next;
    }
    psk_arena_free(arena);
    return start;
}

/* Where the line of `offset` starts, after any byte order mark. */
static size_t line_start(const lsp_text *text, size_t offset)
{
    size_t start = text->lines.items[lsp_line_at(text, offset)];

    return start > 0 ? start : psk_bom_size(text->content.bytes, text->content.size);
}

static size_t first_word(const lsp_text *text, size_t offset)
{
    size_t start = line_start(text, offset);

    return start + strspn(text->content.bytes + start, " \t");
}

static const char *line_break_of(psk_arena *arena, const lsp_text *text)
{
    size_t end = lsp_end_of_line(text, 0);

    if (text->lines.count == 1)
        return "\n";
    return psk_strndup(arena, text->content.bytes + end, text->lines.items[1] - end);
}

static psk_fix comment_at(psk_arena *arena, const lsp_document *document, psk_rule_id rule,
                          size_t offset)
{
    const lsp_text *text = &document->text;
    const psk_format *format = document->identity.format;
    size_t start = line_start(text, offset);
    psk_text comment = { .arena = arena };

    psk_putf(&comment, "%s " PSK_SUPPRESSION_MARK " ignore %s", format->comment_start,
             psk_rules[rule].name);
    if (format->comment_end)
        psk_putf(&comment, " %s", format->comment_end);
    psk_put(&comment, line_break_of(arena, text));
    psk_put_bytes(&comment, text->content.bytes + start, first_word(text, offset) - start);
    return (psk_fix){ .start.offset = (uint32_t)offset,
                      .end.offset = (uint32_t)offset,
                      .text = psk_string(&comment) };
}

psk_fix lsp_silence(lsp_server *s, const lsp_document *document, const psk_diagnostic *finding)
{
    const psk_format *format = document->identity.format;

    if (!format || !format->comment_start)
        return (psk_fix){ 0 };

    size_t statement = statement_at(s, document, finding->start.offset);
    size_t above = first_word(&document->text, statement);
    /* A comment that ends with its line reads best on a line of its own. */
    size_t places[] = { format->comment_end ? statement : above, statement };

    for (size_t i = 0; i < PSK_COUNT(places) && (i == 0 || places[i] != places[0]); i++) {
        psk_fix comment = comment_at(s->scratch, document, finding->rule, places[i]);

        if (works(s, document, finding, &comment))
            return comment;
    }
    return (psk_fix){ 0 };
}
