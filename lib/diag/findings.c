#include "diag/findings.h"

#include "diag/limits.h"

enum { CONTEXT_BYTES = 100 };

static psk_diagnostic *add(psk_reporter *r, psk_severity severity, psk_rule_id rule,
                           psk_place place, const char *message)
{
    psk_diagnostic *finding = PSK_NEW(r->arena, psk_diagnostic);

    *finding = (psk_diagnostic){
        .rule = rule,
        .severity = severity,
        .document = place.document,
        .start.offset = place.span.start,
        .end.offset = place.span.end,
        .message = message,
        .used_by = r->used_by,
        .dormant = r->dormant,
        .effect = r->effect,
    };
    PSK_PUSH(r->arena, r->findings, finding);
    return finding;
}

psk_severity psk_severity_under(psk_level level, psk_severity usual)
{
    switch (level) {
    case PSK_LEVEL_NOTE:
        return PSK_NOTE;
    case PSK_LEVEL_WARNING:
        return PSK_WARNING;
    case PSK_LEVEL_ERROR:
        return PSK_ERROR;
    default:
        return usual;
    }
}

PSK_FORMAT(5, 0)
static psk_diagnostic *report(psk_reporter *r, psk_severity severity, psk_rule_id rule,
                              psk_place place, const char *format, va_list arguments)
{
    psk_document *document = place.document;
    psk_level level = document->levels ? document->levels[rule] : PSK_LEVEL_DEFAULT;

    if (r->lenient && severity == PSK_ERROR)
        severity = PSK_WARNING;
    if (r->hides_no_error && severity == PSK_ERROR &&
        (level == PSK_LEVEL_OFF || level == PSK_LEVEL_NOTE))
        level = PSK_LEVEL_WARNING;
    severity = psk_severity_under(level, severity);

    bool is_wanted = severity >= r->least || (r->tells_outside && rule == PSK_RULE_OUTSIDE_ROOT);
    bool hidden = level == PSK_LEVEL_OFF || !is_wanted;
    size_t *count = &document->finding_count[hidden ? PSK_NOTE : severity];

    if (r->muted || (hidden && !document->has_suppressions) || *count > PSK_MAX_FINDINGS)
        return NULL;

    const char *message = psk_vsprintf(r->arena, format, arguments);
    const char *identity = psk_sprintf(r->arena, "%p %u %d %s", (void *)document, place.span.start,
                                       (int)severity, message);

    if (!psk_map_add(r->arena, &r->seen, identity))
        return NULL;
    if (++*count <= PSK_MAX_FINDINGS) {
        psk_diagnostic *finding = add(r, severity, rule, place, message);

        finding->hidden = hidden;
        return finding;
    }
    if (!hidden)
        add(r, severity, PSK_RULE_TOO_MANY_FINDINGS,
            psk_at_span(document, document->content.size, document->content.size),
            psk_sprintf(r->arena, "this file has more %ss than the limit of %d that are shown",
                        psk_severity_names[severity], PSK_MAX_FINDINGS));
    return NULL;
}

psk_diagnostic *psk_report(psk_reporter *r, psk_rule_id rule, psk_place place, const char *format,
                           ...)
{
    va_list arguments;

    va_start(arguments, format);
    psk_diagnostic *finding = report(r, psk_rules[rule].severity, rule, place, format, arguments);
    va_end(arguments);
    return finding;
}

psk_diagnostic *psk_report_as(psk_reporter *r, psk_severity severity, psk_rule_id rule,
                              psk_place place, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    psk_diagnostic *finding = report(r, severity, rule, place, format, arguments);
    va_end(arguments);
    return finding;
}

bool psk_is_full_of_warnings(const psk_document *document)
{
    return document->finding_count[PSK_WARNING] > PSK_MAX_FINDINGS;
}

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

/* Returns how many characters it put. */
static size_t put_source(psk_text *excerpt, const char *bytes, size_t from, size_t to)
{
    size_t before = excerpt->size;

    for (const char *tab; (tab = memchr(bytes + from, '\t', to - from));
         from = (size_t)(tab - bytes) + 1) {
        psk_put_printable(excerpt, bytes + from, (size_t)(tab - bytes) - from);
        psk_put_char(excerpt, ' ');
    }
    psk_put_printable(excerpt, bytes + from, to - from);
    return psk_utf8_length(psk_string(excerpt) + before, excerpt->size - before);
}

/* The finding's line without its indentation, cut down if it is very long. */
static void quote_source(psk_diagnostic *finding)
{
    const psk_content *content = &finding->document->content;
    const char *bytes = content->bytes;
    psk_text excerpt = { .arena = finding->document->arena };
    size_t first = psk_bom_size(bytes, content->size);
    size_t start = finding->start.offset;
    size_t from = start;
    size_t to = start;

    while (from > first && !is_line_break(bytes[from - 1]) && start - from < CONTEXT_BYTES)
        from--;
    while (to < content->size && !is_line_break(bytes[to]) &&
           to - start < 2 * (size_t)CONTEXT_BYTES)
        to++;
    if (start - from == CONTEXT_BYTES)
        psk_put(&excerpt, "...");
    while (from < start && psk_is_space(bytes[from]))
        from++;

    size_t end = finding->end.offset < to ? finding->end.offset : to;

    finding->caret = excerpt.size;
    finding->caret += put_source(&excerpt, bytes, from, start);
    finding->caret_width = put_source(&excerpt, bytes, start, end);
    put_source(&excerpt, bytes, end, to);
    if (to < content->size && !is_line_break(bytes[to]))
        psk_put(&excerpt, "...");
    finding->excerpt = psk_string(&excerpt);
}

/* FNV-1a. */
uint64_t psk_digest(const psk_content *content)
{
    uint64_t digest = 0xcbf29ce484222325U;

    for (size_t i = 0; i < content->size; i++)
        digest = (digest ^ (unsigned char)content->bytes[i]) * 0x100000001b3U;
    return digest;
}

/* A file may have a thousand fixes, so `digests` remembers each by its path. */
static uint64_t digest_of(psk_arena *arena, psk_map *digests, const psk_document *document)
{
    uint64_t *digest = psk_map_get(digests, document->path);

    if (!digest) {
        digest = PSK_NEW(arena, uint64_t);
        *digest = psk_digest(&document->content);
        psk_map_set(arena, digests, document->path, digest);
    }
    return *digest;
}

static void locate(psk_diagnostic *finding)
{
    psk_document *document = finding->document;

    finding->start = psk_position_of(document, finding->start.offset);
    finding->end = psk_position_of(document, finding->end.offset);
    if (finding->fix.safety != PSK_NO_FIX) {
        finding->fix.start = psk_position_of(document, finding->fix.start.offset);
        finding->fix.end = psk_position_of(document, finding->fix.end.offset);
    }
    if (finding->rule != PSK_RULE_TOO_MANY_FINDINGS)
        quote_source(finding);
    if (!finding->gist)
        finding->gist = finding->message;
    finding->fingerprint =
        psk_fingerprint_at(psk_at_span(document, finding->start.offset, finding->end.offset));
    finding->file = document->path;
    finding->path = document->shown_path;
    finding->document = NULL;
}

static int compare_offsets(const void *a, const void *b)
{
    uint32_t first = (*(const psk_diagnostic *const *)a)->start.offset;
    uint32_t second = (*(const psk_diagnostic *const *)b)->start.offset;

    return (first > second) - (first < second);
}

int psk_compare_diagnostics(const void *a, const void *b)
{
    const psk_diagnostic *first = *(const psk_diagnostic *const *)a;
    const psk_diagnostic *second = *(const psk_diagnostic *const *)b;
    int order = strcmp(first->path, second->path);

    if (order == 0)
        order = compare_offsets(a, b);
    if (order == 0)
        order = (int)first->rule - (int)second->rule;
    if (order == 0)
        order = strcmp(first->message, second->message);
    /* Of the same finding from several uses, the one that matters most comes first. */
    if (order == 0)
        order = (first->dormant != NULL) - (second->dormant != NULL);
    if (order == 0)
        order = (int)second->severity - (int)first->severity;
    if (order == 0)
        order =
            strcmp(first->used_by ? first->used_by : "", second->used_by ? second->used_by : "");
    return order;
}

size_t psk_count_in_same_file(psk_diagnostics findings, size_t first)
{
    size_t next = first + 1;

    while (next < findings.count &&
           psk_equal(findings.items[next]->file, findings.items[first]->file))
        next++;
    return next - first;
}

psk_diagnostic *psk_copy_diagnostic(psk_arena *arena, const psk_diagnostic *finding)
{
    psk_diagnostic *copy = psk_copy(arena, finding, sizeof *finding);
    const char **strings[] = {
        &copy->message,          &copy->help,       &copy->fix.text, &copy->used_by, &copy->dormant,
        &copy->effect,           &copy->file,       &copy->path,     &copy->excerpt, &copy->gist,
        &copy->fingerprint.code, &copy->found_from, &copy->barred
    };

    for (size_t i = 0; i < PSK_COUNT(strings); i++)
        *strings[i] = psk_strdup(arena, *strings[i]);
    return copy;
}

void psk_detach(psk_reporter *r, psk_arena *arena, psk_diagnostics *detached)
{
    psk_map digests = { 0 };

    PSK_SORT(r->findings, compare_offsets);
    PSK_EACH (finding, r->findings) {
        if ((*finding)->fix.safety != PSK_NO_FIX)
            (*finding)->fix.basis = digest_of(r->arena, &digests, (*finding)->document);
        locate(*finding);
        PSK_PUSH(arena, *detached, psk_copy_diagnostic(arena, *finding));
    }
    r->findings.count = 0;
}
