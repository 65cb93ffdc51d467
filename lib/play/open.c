/* Opening a file in libpskit-play, in place of api/open.c. */
#include "api/file.h"

#include "diag/limits.h"
#include "play/resolved.h"

typedef struct {
    psk_file *file;
    const char *bytes, *name;
    size_t size;
    psk_checker checker;
    psk_effect *effect;
} opening;

static void read_bytes(void *context)
{
    opening *o = context;
    psk_arena *arena = &o->file->arena;
    psk_document *document = PSK_NEW(arena, psk_document);
    bool is_too_long = o->size > PSK_MAX_FILE_SIZE;
    size_t size = is_too_long ? 0 : o->size;

    *document = (psk_document){
        .arena = arena,
        .path = psk_strdup(arena, o->name),
        .content = { .bytes = psk_strndup(arena, o->bytes, size), .size = size },
    };
    if (is_too_long)
        psk_report_limit(&o->checker.out, psk_at_span(document, 0, 0), "the file's size in bytes",
                         PSK_MAX_FILE_SIZE);
    else
        o->effect = psk_read_resolved(&o->checker, document);
}

static psk_code code_of(psk_rule_id rule)
{
    if (rule == PSK_RULE_NOT_AN_EFFECT)
        return PSK_NOTHING_FOUND;
    return rule == PSK_RULE_LIMIT ? PSK_PAST_LIMIT : PSK_HAS_ERRORS;
}

static psk_problem problem_of(psk_arena *arena, const char *name, const psk_diagnostic *finding)
{
    psk_text text = { .arena = arena };

    psk_putf(&text, "%s:%zu:%zu: %s", name, finding->start.line, finding->start.column,
             finding->message);
    if (finding->help)
        psk_putf(&text, "; %s", finding->help);
    return (psk_problem){ code_of(finding->rule), psk_printable(arena, psk_string(&text)) };
}

static void keep_outcome(void *context)
{
    const opening *o = context;
    psk_file *file = o->file;
    psk_diagnostics errors = o->checker.out.findings;

    if (errors.count > 0) {
        file->error = file->fault = problem_of(&file->arena, o->name, errors.items[0]);
        return;
    }
    PSK_PUSH(&file->arena, file->effects, o->effect);
    file->played = file->effects;
}

/* False if there is no memory. */
static bool fill(opening *o)
{
    psk_arena *arena = &o->file->arena;

    o->checker = (psk_checker){ .arena = arena, .out.arena = arena };

    /* A second error ends the reading in the same way as a lack of memory does. */
    bool has_outcome = psk_try(arena, read_bytes, o) || o->checker.out.findings.count > 0;

    return has_outcome && psk_try(arena, keep_outcome, o);
}

psk_file *psk_open_memory(const void *bytes, size_t size, const char *name,
                          const psk_options *options)
{
    psk_file *file = calloc(1, sizeof *file);
    opening o = { .file = file, .bytes = bytes, .size = size, .name = name && *name ? name : "-" };

    (void)options;
    if (!file)
        return NULL;
    file->arena.is_snug = true;
    if (!bytes)
        file->error = file->fault = (psk_problem){ PSK_BAD_REQUEST, "no file was given" };
    if (!bytes || fill(&o))
        return file;
    psk_close(file);
    return NULL;
}
